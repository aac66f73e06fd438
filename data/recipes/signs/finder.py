"""Trains the network that finds lines of text, symbols and arrows: python -m signs.finder WORK"""

import math
import random
import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from pictograms.figures import chance
from pictograms.lettering import Pixels
from torch import nn
from torch.nn import functional

from . import frames
from .frames import Frame, Patch, Truth
from .training import Residual, convolution, doubled, mobilenet_stages, train

STEPS, BATCH, WIDTH, HEIGHT, STRIDE = 16_000, 10, 288, 224, 4
# The outputs for each cell. The core of a line has four, for the cell's quarters.
CORE, SYMBOL, ARROW, IS_SIGN, LOG_HEIGHT, ANGLE, LOG_WIDTH, X, Y, OUTPUTS = (
    0,
    4,
    5,
    6,
    7,
    8,
    9,
    10,
    11,
    12,
)
# In pixels. Anything smaller need not be found, and may be.
LEAST_TEXT, LEAST_SYMBOL = 4.8, 8.5


class Finder(nn.Module):
    """Takes BGR from 0 to 255, in a size that is a multiple of 32."""

    def __init__(self) -> None:
        super().__init__()
        stages = mobilenet_stages()
        self.down = nn.ModuleList([stages[0], stages[1], nn.Sequential(*stages[2:4])])
        self.wide = nn.Sequential(
            convolution(112, 64, 2), *(Residual(convolution(64, 64)) for _ in range(3))
        )
        self.sides = nn.ModuleList(
            [convolution(24, 32, size=1), convolution(40, 48, size=1), convolution(112, 64, size=1)]
        )
        self.up = nn.ModuleList(
            [
                convolution(32, 32),
                nn.Sequential(convolution(48, 48), convolution(48, 32, size=1)),
                nn.Sequential(Residual(convolution(64, 64)), convolution(64, 48, size=1)),
            ]
        )
        self.head = nn.Conv2d(32, OUTPUTS, 1)
        self.head.bias.data[:IS_SIGN] = -4
        self.head.bias.data[[LOG_HEIGHT, LOG_WIDTH]] = 2.7

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        x, levels = (image.flip(1) - 115) / 58, []
        for stage in self.down:
            levels.append(x := stage(x))
        x = self.wide(x)
        for level in (2, 1, 0):
            x = self.up[level](doubled(x) + self.sides[level](levels[level]))
        return self.head(x)


class Targets:
    def __init__(self) -> None:
        cells = (HEIGHT // STRIDE, WIDTH // STRIDE)
        self.core, self.core_weight = np.zeros((2, HEIGHT // 2, WIDTH // 2), np.float32)
        self.values, self.weights = np.zeros((2, OUTPUTS, *cells), np.float32)
        self.core_weight[:], self.weights[[SYMBOL, ARROW]] = 1, 1
        self.y, self.x = (np.indices(cells, np.float32) + 0.5) * STRIDE

    @staticmethod
    def _fill(plane: Pixels, patch: Patch, value: float) -> None:
        corners = patch.corners() * len(plane) / HEIGHT - 0.5
        cv2.fillConvexPoly(plane, np.round(corners * 16).astype(np.int32), value, shift=4)

    def ignore(self, patch: Patch) -> None:
        for plane in (self.core_weight, self.weights[SYMBOL], self.weights[ARROW]):
            self._fill(plane, patch, 0)

    def _regress(self, where: Pixels, weight: float, values: dict[int, float | Pixels]) -> None:
        for output, value in values.items():
            np.copyto(self.values[output], value, where=where)
            self.weights[output][where] = weight

    def add_text(self, patch: Patch, is_sign: bool) -> None:
        # Filling rounds outwards by a cell in all.
        width = max(patch.width - 0.3 * patch.height, 0.3 * patch.height, 2) - 2
        core = Patch(patch.x, patch.y, width, max(0.5 * patch.height, 2.6) - 2, patch.angle)
        self._fill(self.core, core, 1)
        # A lone digit has few cells, and matters as much as a line.
        worth = max(1, 300 / (patch.width * patch.height), 4 * patch.height / patch.width)
        self._fill(self.core_weight, core, min(5, worth))
        where = np.zeros_like(self.x)
        self._fill(where, core, 1)
        values = {IS_SIGN: is_sign, LOG_HEIGHT: math.log(patch.height), ANGLE: patch.angle}
        self._regress(where > 0, 1 / max(1, where.sum()), values)

    def add_shape(self, patch: Patch, output: int) -> None:
        spread = max(2.5, 0.17 * (patch.width * patch.height) ** 0.5)
        heat = np.exp(-((self.x - patch.x) ** 2 + (self.y - patch.y) ** 2) / (2 * spread**2))
        heat /= heat.max()
        np.maximum(self.values[output], heat, out=self.values[output])
        where = heat > 0.5
        self.weights[output][where] = 1
        sizes = {
            LOG_HEIGHT: math.log(patch.height),
            LOG_WIDTH: math.log(patch.width),
            ANGLE: patch.angle,
        }
        shifts = {X: (patch.x - self.x) / patch.width, Y: (patch.y - self.y) / patch.height}
        self._regress(where, 1 / where.sum(), sizes | shifts)

    def add_all(self, elements: list[Truth], patches: list[Patch]) -> None:
        for element, patch in zip(elements, patches, strict=True):
            if (
                abs(patch.x - WIDTH / 2) > (WIDTH + patch.width) / 2
                or abs(patch.y - HEIGHT / 2) > (HEIGHT + patch.height) / 2
            ):
                continue
            kind, is_cut = element["kind"], not (0 < patch.x < WIDTH and 0 < patch.y < HEIGHT)
            is_small = (
                patch.height < LEAST_TEXT
                if kind == "text"
                else max(patch.width, patch.height) < LEAST_SYMBOL
            )
            if kind == "photograph" or is_small or (is_cut and kind != "text"):
                self.ignore(patch)
            if kind == "text" and not is_small:
                self.add_text(patch, element["is_sign"])
            elif not is_small and not is_cut:
                self.add_shape(patch, ARROW if kind == "arrow" else SYMBOL)


def tile(frame: Frame) -> tuple[Pixels, Targets]:
    image, elements = frames.decoded(frame[0]), frame[1]
    scale = math.exp(random.uniform(-0.5, 0.25)) if chance(0.8) else random.uniform(1.3, 2)
    size = np.array([WIDTH, HEIGHT]) / scale
    spare = image.shape[1::-1] - size
    corner = spare * np.random.random(2)
    if elements and chance(0.6):
        centre = random.choice(elements)["corners"].mean(0)
        corner = np.clip(centre - size * np.random.uniform(0.2, 0.8, 2), 0, spare)
    (left, top), (across, down) = corner.astype(int), size.astype(int)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    image = cv2.resize(
        image[top : top + down, left : left + across], (WIDTH, HEIGHT), interpolation=method
    )
    if chance(0.3):
        image = image[..., np.random.permutation(3)]
    stretch, targets = (WIDTH / across, HEIGHT / down), Targets()
    targets.add_all(elements, [Patch.of((e["corners"] - (left, top)) * stretch) for e in elements])
    return image, targets


def losses(finder: Finder, tiles: list[tuple[Pixels, Targets]]) -> torch.Tensor:
    def stacked(name: str) -> torch.Tensor:
        return torch.from_numpy(np.stack([getattr(targets, name) for _, targets in tiles]))

    out = finder(
        torch.from_numpy(np.stack([image for image, _ in tiles])).permute(0, 3, 1, 2).float()
    )
    core, core_weight, values, weights = map(stacked, ("core", "core_weight", "values", "weights"))
    logits = functional.pixel_shuffle(out[:, CORE:SYMBOL], 2)[:, 0]
    said, area = logits.sigmoid() * core_weight, (core * core_weight).sum() + 1
    text = (
        functional.binary_cross_entropy_with_logits(logits, core, core_weight, reduction="sum")
        / area
    )
    text = text + 1 - 2 * (said * core).sum() / (said.sum() + area)

    # CenterNet's focal loss.
    logits, heat = out[:, SYMBOL:IS_SIGN], values[:, SYMBOL:IS_SIGN]
    at_peak = (1 - logits.sigmoid()) ** 2 * functional.logsigmoid(logits)
    elsewhere = (1 - heat) ** 4 * logits.sigmoid() ** 2 * functional.logsigmoid(-logits)
    peaks = -(torch.where(heat == 1, at_peak, elsewhere) * weights[:, SYMBOL:IS_SIGN]).sum() / (
        (heat == 1).sum() + 5
    )

    count = weights[:, LOG_HEIGHT].sum() + 1
    errors = ((out - values).abs() * weights)[:, LOG_HEIGHT:].sum((0, 2, 3)) / count
    is_sign = functional.binary_cross_entropy_with_logits(
        out[:, IS_SIGN], values[:, IS_SIGN], weights[:, IS_SIGN], reduction="sum"
    )
    return torch.stack(
        [text, peaks, errors @ torch.tensor([1.5, 2.5, 1.5, 1.5, 1.5]), is_sign / count]
    )


def main(work: Path) -> None:
    finder, fitted = Finder(), frames.load(work, is_validation=False)
    held_out = [tile(frame) for frame in frames.load(work, is_validation=True)[:120]]
    train(
        finder,
        lambda _: losses(finder, [tile(frame) for frame in random.sample(fitted, BATCH)]).sum(),
        lambda: f"held-out text, peaks, sizes, signs {losses(finder, held_out).numpy().round(3)}",
        STEPS,
        work / "finder.pt",
        frozen=[finder.down[0]],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
