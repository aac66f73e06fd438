"""What is behind the signs: photographs with none, collages of them, textures and lights."""

import math
import random
from pathlib import Path
from random import uniform

import cv2
import numpy as np
from pictograms import photos
from pictograms.figures import chance
from pictograms.lettering import Pixels

from .style import any_colour


def _grain(width: int, height: int) -> Pixels:
    """Round zero: the specks of concrete, terrazzo, gravel or leaves."""
    total, stretch = np.zeros((height, width), np.float32), math.exp(random.gauss(0, 0.4))
    for _ in range(random.randint(1, 3)):
        speck = math.exp(uniform(0.3, 2.3))
        cells = (int(height / speck / stretch) + 2, int(width / speck * stretch) + 2)
        noise = cv2.randn(np.empty(cells, np.float32), 0, 1)
        noise = cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
        if chance(0.6):
            noise = np.clip((noise - uniform(0.3, 2)) * 3, 0, 1) * random.choice([-2.5, 2.5])
        total += noise * uniform(4, 30)
    return total[..., None]


def _litter(image: Pixels, count: int) -> None:
    """Sharp shapes and struts of every size, in the image's own colours: many more small ones."""
    height, width = image.shape[:2]
    palette = image[np.random.randint(0, height, 12), np.random.randint(0, width, 12)]
    struts, slopes = uniform(0, 0.5), np.random.uniform(0, 180, 3)
    for _ in range(count):
        size = min(120, 4 / random.random() ** 0.6)
        centre = (uniform(0, width), uniform(0, height))
        colour = np.clip(random.choice(palette) * uniform(0.3, 1.7), 0, 255).tolist()
        if chance(struts):
            box = (centre, (size * uniform(3, 15), uniform(1, 5)), random.choice(slopes))
        else:
            box = (centre, (size, size * uniform(0.3, 1)), uniform(0, 180))
        if chance(0.3):
            cv2.ellipse(image, box, colour, -1, cv2.LINE_AA)
        else:
            corners = cv2.boxPoints(box) + np.random.normal(0, 0.2 * min(box[1]), (4, 2))
            cv2.fillPoly(image, [corners.astype(np.int32)], colour, cv2.LINE_AA)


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
        side = random.choice([103, 128, 128, 171, 256])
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

    def _far_rooms(self, width: int, height: int) -> Pixels:
        """Made small, a room is as sharp as a phone's photograph."""
        return np.vstack(
            [np.hstack([self.room(width // 2, height // 2) for _ in range(2)]) for _ in range(2)]
        )

    def _plain(self, width: int, height: int) -> Pixels:
        return cv2.resize(self.room(4, 3), (width, height), interpolation=cv2.INTER_CUBIC)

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
        makers = [self.room, self._far_rooms, self._collage, self._tiles, self._plain]
        make = random.choices(makers, [5, 5, 5, 3, 3])[0]
        wall = make(width, height)
        if chance(0.2):
            _litter(wall, random.choice([100, 400, 1200]))
        if chance(0.8 if make in (self._tiles, self._plain) else 0.12):
            wall = np.clip(wall + _grain(width, height), 0, 255).astype(np.uint8)
        if chance(0.4):  # A phone raises the local contrast.
            gain, blurred = uniform(0.4, 1.5), cv2.blur(wall, (random.choice([3, 5, 15]),) * 2)
            wall = cv2.addWeighted(wall, 1 + gain, blurred, -gain, 0)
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
