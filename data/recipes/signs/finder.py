"""Trains the network that finds lines of text, symbols and arrows: python -m signs.finder WORK"""

import math
import random
import sys
from dataclasses import replace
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
from .training import MODELS, Residual, convolution, doubled, mobilenet_stages, start_from, train

STEPS, BATCH, WIDTH, HEIGHT, STRIDE = 8000, 10, 288, 224, 4
# The outputs for each cell. The core of a line has four, for the cell's quarters. An axis is the
# sine and the cosine of twice its angle, so that it is the same either way up.
CORE, SYMBOL, ARROW, IS_SIGN, LOG_HEIGHT, BASE_SINE, LOG_WIDTH, X, Y = 0, *range(4, 12)
BASE_COSINE, UPRIGHT_SINE, UPRIGHT_COSINE, IS_STRUCK, OUTPUTS = range(12, 17)
# In pixels. Anything smaller need not be found, and may be.
LEAST_TEXT, LEAST_SYMBOL = 4.8, 8.5


def decoder() -> nn.ModuleList:
    """The layers at strides of 4, 8 and 16."""
    return nn.ModuleList(
        [
            convolution(32, 32),
            nn.Sequential(convolution(48, 48), convolution(48, 32, size=1)),
            nn.Sequential(Residual(convolution(64, 64)), convolution(64, 48, size=1)),
        ]
    )


def gain(image: torch.Tensor) -> torch.Tensor:
    """How much a dim frame is brightened."""
    deviation, mean = torch.std_mean(image[..., ::4, ::4], (1, 2, 3), correction=0, keepdim=True)
    return (180 / (mean + 2 * deviation + 1)).clamp(1, 4)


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
        self.up = decoder()
        self.head = nn.Conv2d(32, OUTPUTS, 1)
        self.head.bias.data[:IS_SIGN] = -4
        self.head.bias.data[[LOG_HEIGHT, LOG_WIDTH]] = 2.7
        self.head.weight.data[BASE_COSINE:] = 0
        self.head.bias.data[BASE_COSINE:] = torch.tensor([1, 0, 1, -4])

    def forward(self, image: torch.Tensor) -> torch.Tensor:
        x, levels = (image.flip(1) * (gain(image) / 58) - 115 / 58), []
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

    @staticmethod
    def _described(patch: Patch, element: Truth) -> dict[int, float | Pixels]:
        upright = patch.lean - (math.pi / 2 if element["is_stacked"] else 0)
        return {
            IS_SIGN: element["is_sign"],
            IS_STRUCK: element["is_struck"],
            LOG_HEIGHT: math.log(patch.height),
            BASE_SINE: math.sin(2 * patch.angle),
            BASE_COSINE: math.cos(2 * patch.angle),
            UPRIGHT_SINE: math.sin(2 * upright),
            UPRIGHT_COSINE: math.cos(2 * upright),
        }

    def add_text(self, patch: Patch, element: Truth) -> None:
        # Filling rounds outwards by a cell in all.
        width = max(patch.width - 0.3 * patch.height, 0.3 * patch.height, 2) - 2
        core = replace(patch, width=width, height=max(0.5 * patch.height, 2.6) - 2)
        self._fill(self.core, core, 1)
        # A lone digit has few cells, and matters as much as a line.
        worth = max(1, 300 / (patch.width * patch.height), 4 * patch.height / patch.width)
        self._fill(self.core_weight, core, min(5, worth))
        where = np.zeros_like(self.x)
        self._fill(where, core, 1)
        self._regress(where > 0, 1 / max(1, where.sum()), self._described(patch, element))

    def add_shape(self, patch: Patch, element: Truth) -> None:
        output = ARROW if element["kind"] == "arrow" else SYMBOL
        spread = max(2.5, 0.17 * (patch.width * patch.height) ** 0.5)
        heat = np.exp(-((self.x - patch.x) ** 2 + (self.y - patch.y) ** 2) / (2 * spread**2))
        heat /= heat.max()
        np.maximum(self.values[output], heat, out=self.values[output])
        where = heat > 0.5
        self.weights[output][where] = 1
        sizes = self._described(patch, element) | {LOG_WIDTH: math.log(patch.width)}
        shifts = {X: (patch.x - self.x) / patch.width, Y: (patch.y - self.y) / patch.height}
        self._regress(where, 1 / where.sum(), sizes | shifts)

    def add_all(self, elements: list[Truth], patches: list[Patch]) -> None:
        for element, patch in zip(elements, patches, strict=True):
            low, high = patch.corners().min(0), patch.corners().max(0)
            if (high < 0).any() or (low > (WIDTH, HEIGHT)).any():
                continue
            kind, is_cut = element["kind"], not (0 < patch.x < WIDTH and 0 < patch.y < HEIGHT)
            is_small = (
                patch.height < LEAST_TEXT
                if kind == "text"
                else max(patch.width, patch.height) < LEAST_SYMBOL
            )
            if kind == "photograph" or is_small or (is_cut and kind != "text"):
                self.ignore(patch)
            if kind == "legend":
                self._fill(self.core_weight, patch, 0)
            elif kind == "text" and not is_small:
                self.add_text(patch, element)
            elif not is_small and not is_cut:
                self.add_shape(patch, element)


def is_in_tile(corners: Pixels) -> bool:
    return bool((corners.min(0) > -4).all() and (corners.max(0) < (WIDTH + 4, HEIGHT + 4)).all())


def batch(tiles: list[tuple[Pixels, Targets]]) -> torch.Tensor:
    return torch.from_numpy(np.stack([image for image, _ in tiles])).permute(0, 3, 1, 2).float()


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
    # The program turns a frame upright and looks again, so a rolled one need only show its roll.
    roll = random.choices(
        [0, 180, random.uniform(-50, 50), random.uniform(0, 360)], [68, 6, 14, 12]
    )[0]
    # Far along a wall and well above or below the eye, rows slope and columns stay upright.
    slope = random.choice([-1, 1]) * random.uniform(0.3, 0.8) if not roll and chance(0.2) else 0
    linear = cv2.getRotationMatrix2D((0, 0), roll, 1)[:, :2] @ [[1, 0], [slope, 1]]
    middle, is_warped = np.array([WIDTH, HEIGHT]) / 2, bool(roll or slope)
    turn, by_pixel = (np.column_stack([linear, at - linear @ at]) for at in (middle, middle - 0.5))
    image = cv2.warpAffine(
        image, by_pixel, (WIDTH, HEIGHT), borderValue=(random.randrange(256),) * 3
    )
    stretch, targets = (WIDTH / across, HEIGHT / down), Targets()
    corners = [(e["corners"] - (left, top)) * stretch for e in elements]
    kept = [
        (e, c) for e, c in zip(elements, corners, strict=True) if not is_warped or is_in_tile(c)
    ]
    for each in corners:  # What the turn has cut off is not there to find.
        if is_warped and not is_in_tile(each):
            targets.ignore(Patch.of(cv2.transform(each[None], turn)[0]))
    targets.add_all(
        [e for e, _ in kept], [Patch.of(cv2.transform(c[None], turn)[0]) for _, c in kept]
    )
    return image, targets


def losses(finder: Finder, tiles: list[tuple[Pixels, Targets]]) -> torch.Tensor:
    def stacked(name: str) -> torch.Tensor:
        return torch.from_numpy(np.stack([getattr(targets, name) for _, targets in tiles]))

    out = finder(batch(tiles))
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
    errors = ((out - values).abs() * weights).sum((0, 2, 3)) / count
    sizes = errors[[LOG_HEIGHT, LOG_WIDTH, X, Y]].sum()
    axes = errors[[BASE_SINE, BASE_COSINE, UPRIGHT_SINE, UPRIGHT_COSINE]].sum()
    flags = functional.binary_cross_entropy_with_logits(out, values, weights, reduction="none")
    is_sign, is_struck = flags.sum((0, 2, 3))[[IS_SIGN, IS_STRUCK]] / count
    return torch.stack([text, peaks, 1.5 * sizes, axes, is_sign, 3 * is_struck])


def main(work: Path) -> None:
    finder, fitted = Finder(), frames.load(work, is_validation=False)
    random.seed(0)
    np.random.seed(0)
    held_out = [tile(frame) for frame in frames.load(work, is_validation=True)[:200]]
    start_from(finder, MODELS / "finder.onnx", batch(held_out[:30]))
    train(
        finder,
        lambda: losses(finder, [tile(frame) for frame in random.sample(fitted, BATCH)]).sum(),
        lambda: f"held out, each loss: {losses(finder, held_out).numpy().round(3)}",
        STEPS,
        work / "finder.pt",
        frozen=[finder.down[0]],
        rate=5e-4,
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
