"""Collects what the finder marks on bare walls: python -m signs.mistakes DATA WORK

The classifier and the reader learn to refuse these.
"""

import pickle
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from panels import camera
from panels.render import HEIGHT, WIDTH
from panels.walls import Walls
from pictograms.lettering import Pixels

from . import classifier, finder, frames, reader
from .frames import Patch

FRAMES, LEAST_LOGIT, MOST_A_FRAME = 2500, -1.7, 8


def shapes(out: Pixels, least_logit: float = LEAST_LOGIT) -> Iterator[Patch]:
    heat = out[[finder.SYMBOL, finder.ARROW]].max(0)
    peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > least_logit))
    for row, column in sorted(peaks, key=lambda at: -heat[tuple(at)])[:MOST_A_FRAME]:
        cell = out[:, row, column].tolist()
        width, height = np.exp([cell[finder.LOG_WIDTH], cell[finder.LOG_HEIGHT]]).tolist()
        x, y = (column + 0.5) * finder.STRIDE, (row + 0.5) * finder.STRIDE
        yield Patch(
            x + cell[finder.X] * width,
            y + cell[finder.Y] * height,
            width,
            height,
            cell[finder.ANGLE],
        )


def _lines(out: Pixels) -> Iterator[Patch]:
    """Only short ones: a long line on a wall is often real writing."""
    core = (out[finder.CORE : finder.SYMBOL].max(0) > -0.7).astype(np.uint8)
    _, _, boxes, middles = cv2.connectedComponentsWithStats(core)
    for box, (column, row) in list(zip(boxes, middles, strict=True))[1 : MOST_A_FRAME + 1]:
        cell = out[:, round(row), round(column)].tolist()
        width, height = box[2] * finder.STRIDE, float(np.exp(cell[finder.LOG_HEIGHT]))
        x, y = (column + 0.5) * finder.STRIDE, (row + 0.5) * finder.STRIDE
        if width < 3 * height:
            yield Patch(x, y, max(width, 0.6 * height), height, cell[finder.ANGLE])


def main(data: Path, work: Path) -> None:
    network, walls = finder.Finder().eval(), Walls(data)
    network.load_state_dict(torch.load(work / "finder.pt")["network"])
    found: dict[str, list[Pixels]] = {"shapes": [], "lines": []}
    for _ in range(FRAMES):
        wall = random.choice([walls.any, walls.room])(WIDTH, HEIGHT)
        image = camera.photographed(wall)
        with torch.no_grad():
            out = network(torch.from_numpy(image[None]).permute(0, 3, 1, 2).float())[0].numpy()
        side = classifier.SIDE
        found["shapes"] += [each.around_symbol().cut(image, side, side) for each in shapes(out)]
        found["lines"] += [reader.cut(image, each) for each in _lines(out)]
    (work / frames.MISTAKES).write_bytes(pickle.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
