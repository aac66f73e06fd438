"""Trains the network that tells what an arrow governs: python -m signs.reach WORK

It sees the frame from the arrow, finely nearby and coarsely far off, with every element marked.
"""

import math
import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from pictograms import DIRECTIONS
from pictograms.figures import chance
from pictograms.lettering import Pixels
from torch import nn
from torch.nn import functional

from . import frames
from .frames import Frame, Patch, Truth
from .training import Residual, convolution, doubled, train

STEPS, BATCH = 14_000, 24
# These must agree with engine/perception/signs/reach.cpp. Distances are in arrows.
CELLS, FARTHEST, FINE = np.array([128, 96]), np.array([30, 18]), 3
PLANES, POINTS = 9, np.array([-0.4, -0.2, 0, 0.2, 0.4])
# A layout that is learned only in the last steps, so that the others can be tried on it.
LATE_FAMILY, LATE = "grid", 0.7


class Reach(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        widths = (24, 40, 64, 96)
        self.down = nn.ModuleList(
            nn.Sequential(
                convolution(before, after, 2),
                *(Residual(convolution(after, after)) for _ in range(depth)),
            )
            for before, after, depth in zip(
                (PLANES + 2, *widths), widths, (0, 1, 1, 3), strict=False
            )
        )
        self.narrow = nn.ModuleList(convolution(widths[i + 1], widths[i], size=1) for i in range(3))
        self.up = nn.ModuleList(
            convolution(widths[i], widths[i], size=3 if i else 1) for i in range(3)
        )
        self.overall, self.head = (
            nn.Linear(widths[3], widths[3]),
            nn.Conv2d(widths[0], 1, 3, padding=1),
        )
        rows, columns = torch.meshgrid(
            *(torch.linspace(-2, 2, n) for n in CELLS[::-1]), indexing="ij"
        )
        self.register_buffer("places", torch.stack([columns, rows])[None], persistent=False)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        x = torch.cat([planes, self.places.expand(planes.shape[0], -1, -1, -1)], 1)
        x, levels = x.contiguous(memory_format=torch.channels_last), []
        for stage in self.down:
            levels.append(x := stage(x))
        x = x + self.overall(x.mean((2, 3)))[:, :, None, None]
        for level in (2, 1, 0):
            x = self.up[level](doubled(self.narrow[level](x)) + levels[level])
        return self.head(x)


@dataclass
class View:
    planes: Pixels
    points: Pixels  # Along each text and symbol in sight, from -1 to 1.
    governed: list[bool]
    family: str


def _seen(points: Pixels, arrow: Patch) -> Pixels:
    size = (arrow.width * arrow.height) ** 0.5
    return np.arcsinh((points - (arrow.x, arrow.y)) / (FINE * size)) / np.arcsinh(FARTHEST / FINE)


def _colours(sums: Pixels, arrow: Patch) -> Pixels:
    """Each cell's mean colour and the spread of its grey, from summed areas."""
    size, edges = (arrow.width * arrow.height) ** 0.5, []
    for axis, centre in enumerate((arrow.x, arrow.y)):
        along = np.sinh(np.linspace(-1, 1, CELLS[axis] + 1) * np.arcsinh(FARTHEST[axis] / FINE))
        pixels, limit = centre + along * FINE * size, sums.shape[1 - axis] - 1
        edges.append(
            (
                np.floor(pixels[:-1]).clip(0, limit).astype(int),
                np.ceil(pixels[1:]).clip(0, limit).astype(int),
            )
        )
    (left, right), (top, bottom) = edges
    rows = sums[bottom] - sums[top]
    area = np.outer(bottom - top, right - left)
    means = ((rows[:, right] - rows[:, left]) / np.maximum(area, 1)[..., None]).astype(np.float32)
    spread = np.sqrt(np.maximum(means[..., 4] - means[..., 3] ** 2, 0))
    return np.dstack([means[..., :3] / 64 - 2, np.sqrt(spread) / 3]) * (area > 0)[..., None]


def view(
    sums: Pixels, elements: list[Truth], patches: dict[int, Patch], outlines: Pixels, query: int
) -> View:
    arrow, marks = patches[query], np.zeros((5, *CELLS[::-1]), np.float32)
    polygons = np.round(((_seen(outlines, arrow) + 1) / 2 * CELLS - 0.5) * 16).astype(np.int32)
    points, governed = [], []
    for (number, patch), polygon in zip(patches.items(), polygons, strict=True):
        element = elements[number]
        if element["kind"] == "arrow":
            angle = math.pi / 4 * DIRECTIONS.index(element["says"])
            for plane, value in ((2, 1), (3, math.sin(angle)), (4, -math.cos(angle))):
                cv2.fillPoly(marks[plane], [polygon], value, shift=4)
            continue
        cv2.fillPoly(marks[int(element["kind"] != "text")], [polygon], 1, shift=4)
        along = _seen(POINTS[:, None] * patch.axes()[:, 0] + (patch.x, patch.y), arrow)
        if abs(along[2]).max() < 1:
            points.append(along)
            governed.append(query in element["arrows"])
    planes = np.dstack([_colours(sums, arrow), marks.transpose(1, 2, 0)])
    return View(planes, np.array(points, np.float32), governed, elements[query]["family"])


def _outline(patch: Patch) -> Pixels:
    """Along the top and back along the bottom, at half its height so that lines stay apart."""
    units = [(x, -0.25) for x in np.linspace(-0.5, 0.5, 5)] + [
        (x, 0.25) for x in np.linspace(0.5, -0.5, 5)
    ]
    return np.array(units) @ patch.axes().T + (patch.x, patch.y)


def views(frame: Frame, most: int) -> Iterator[View]:
    elements, patches = frame[1], {}
    for number, element in enumerate(elements):
        patch = Patch.of(element["corners"]).shaken(0.04)
        is_missed = chance(0.03 if element["kind"] == "arrow" else 0.08)
        if 0 < patch.x < 512 and 0 < patch.y < 384 and not is_missed:
            patches[number] = patch
    arrows = [number for number in patches if elements[number]["kind"] == "arrow"]
    if not arrows:
        return
    image = frames.decoded(frame[0])[..., np.random.permutation(3)]
    image = 255 - image if chance(0.3) else np.ascontiguousarray(image)
    grey = cv2.integral2(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), sdepth=cv2.CV_64F)
    sums = cv2.merge([cv2.integral(image, sdepth=cv2.CV_64F), *grey])
    outlines = np.array([_outline(patch) for patch in patches.values()])
    for query in random.sample(arrows, min(most, len(arrows))):
        if (seen := view(sums, elements, patches, outlines, query)).governed:
            yield seen


def logits(reach: Reach, batch: list[View]) -> tuple[torch.Tensor, torch.Tensor]:
    """For each element in each view, and whether it is governed."""
    maps = reach(torch.from_numpy(np.stack([seen.planes for seen in batch])).permute(0, 3, 1, 2))
    sampled = [
        functional.grid_sample(
            one[None],
            torch.from_numpy(seen.points)[None],
            padding_mode="border",
            align_corners=False,
        )
        for one, seen in zip(maps, batch, strict=True)
    ]
    truth = torch.tensor([each for seen in batch for each in seen.governed]).float()
    return torch.cat([each[0, 0].mean(1) for each in sampled]), truth


def report(reach: Reach, held_out: list[View]) -> str:
    figures = []
    for is_late in (False, True):
        said, truth = logits(
            reach, [seen for seen in held_out if (seen.family == LATE_FAMILY) == is_late][:300]
        )
        sure = said.sigmoid() > 0.8
        figures.append(
            f"precision {truth[sure].mean():.3f}, recall {sure[truth > 0].float().mean():.3f}"
        )
    return f"held out: {figures[0]}; {LATE_FAMILY}: {figures[1]}"


def main(work: Path) -> None:
    reach, fitted = Reach(), frames.load(work, is_validation=False)
    held_out = [seen for frame in frames.load(work, is_validation=True) for seen in views(frame, 1)]

    def loss(done: float) -> torch.Tensor:
        batch: list[View] = []
        while len(batch) < BATCH:
            frame = random.choice(fitted)
            if done > LATE or all(element["family"] != LATE_FAMILY for element in frame[1]):
                batch += views(frame, 4)
        return 5 * functional.binary_cross_entropy_with_logits(*logits(reach, batch))

    train(reach, loss, lambda: report(reach, held_out), STEPS, work / "reach.pt", rate=3e-3)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
