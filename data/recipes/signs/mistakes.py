"""Collects what the finder marks on bare walls: python -m signs.mistakes DATA WORK

The classifier learns to refuse these.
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

from . import classifier, finder, frames
from .frames import Patch

FRAMES, LEAST_LOGIT, MOST_A_FRAME = 1500, -1.9, 8


def shapes(out: Pixels) -> Iterator[Patch]:
    heat = out[[finder.SYMBOL, finder.ARROW]].max(0)
    peaks = np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > LEAST_LOGIT))
    for row, column in sorted(peaks, key=lambda at: -heat[tuple(at)])[:MOST_A_FRAME]:
        cell = out[:, row, column].tolist()
        width, height = np.exp([cell[finder.LOG_WIDTH], cell[finder.LOG_HEIGHT]]).tolist()
        x, y = (column + 0.5) * finder.STRIDE, (row + 0.5) * finder.STRIDE
        yield Patch(x + cell[finder.X] * width, y + cell[finder.Y] * height, width, height, 0, 0)


def main(data: Path, work: Path) -> None:
    network, walls = finder.Finder().eval(), Walls(data)
    network.load_state_dict(torch.load(work / "finder.pt")["network"])
    found: list[Pixels] = []
    for _ in range(FRAMES):
        wall = random.choice([walls.any, walls.room])(WIDTH, HEIGHT)
        image = camera.photographed(wall)
        with torch.no_grad():
            out = network(torch.from_numpy(image[None]).permute(0, 3, 1, 2).float())[0].numpy()
        side = classifier.SIDE
        found += [each.around_symbol().cut(image, side, side) for each in shapes(out)]
    (work / frames.MISTAKES).write_bytes(pickle.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
