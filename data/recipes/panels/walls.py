"""What is behind the signs: photographs with none, collages of them, tiles and lights."""

import random
from pathlib import Path
from random import uniform

import cv2
import numpy as np
from pictograms import photos
from pictograms.figures import chance
from pictograms.lettering import Pixels

from .style import any_colour


class Walls:
    def __init__(self, data: Path) -> None:
        def paths(name: str) -> list[Path]:
            return [data / name / line["image"] for line in photos.records(data / name, "train")]

        self.rooms = [
            cv2.imread(str(path)) for path in paths("signs/houses") + paths("photos/robot")
        ]
        self.places = paths("photos/miniplaces")

    def place(self) -> Pixels:
        return cv2.imread(str(random.choice(self.places)))

    def room(self, width: int, height: int) -> Pixels:
        room = random.choice(self.rooms)
        share = min(room.shape[1] / width, len(room) / height) * uniform(0.45, 1)
        across, down = int(width * share), int(height * share)
        x, y = random.randint(0, room.shape[1] - across), random.randint(0, len(room) - down)
        part = room[y : y + down, x : x + across][:, :: random.choice([1, -1])]
        return cv2.resize(
            part[:: -1 if chance(0.15) else 1], (width, height), interpolation=cv2.INTER_AREA
        )

    def _collage(self, width: int, height: int) -> Pixels:
        side = random.choice([128, 171, 256, 256])
        rows = [
            np.hstack(
                [
                    cv2.resize(self.place(), (side, side), interpolation=cv2.INTER_CUBIC)
                    for _ in range(-(-width // side))
                ]
            )
            for _ in range(-(-height // side))
        ]
        return np.vstack(rows)[:height, :width].copy()

    def _tiles(self, width: int, height: int) -> Pixels:
        across, colour, grout = random.randint(8, 90), any_colour(), any_colour()
        down, stroke, shift = (
            int(across * uniform(0.3, 1.2)) + 3,
            random.randint(1, 3),
            random.choice([0, across // 2]),
        )
        noise = np.random.normal(0, uniform(0, 22), (height // down + 2, width // across + 2, 1))
        wall = np.clip(noise + colour, 0, 255).astype(np.uint8).repeat(down, 0).repeat(across, 1)
        for line in range(stroke):
            wall[line::down], wall[:, line::across] = grout, grout
        for top in range(0, height, 2 * down):
            wall[top : top + down] = np.roll(wall[top : top + down], shift, 1)
        slant = np.array([[1, uniform(-0.2, 0.2), 0], [uniform(-0.3, 0.3), 1, 0]])
        wall = cv2.warpAffine(wall, slant, (width, height), borderMode=cv2.BORDER_REFLECT)
        return cv2.addWeighted(wall, 0.85, self.room(width, height), 0.15, 0)

    def any(self, width: int, height: int) -> Pixels:
        wall = random.choices([self.room, self._collage, self._tiles], [9, 8, 3])[0](width, height)
        for _ in range(random.choice([0, 0, 0, 2, 6])):  # Lamps, beams and their corners.
            centre, size = (
                (uniform(0, width), uniform(0, height)),
                (uniform(8, 200), uniform(3, 30)),
            )
            colour = (255, 255, 255) if chance(0.6) else any_colour()
            if chance(0.25):
                cv2.ellipse(
                    wall, (centre, (size[1] * uniform(1, 2), size[1]), 0), colour, -1, cv2.LINE_AA
                )
            else:
                corners = cv2.boxPoints((centre, size, uniform(0, 180))) + np.random.normal(
                    0, 2, (4, 2)
                )
                cv2.fillPoly(wall, [corners.astype(np.int32)], colour, cv2.LINE_AA)
        return wall
