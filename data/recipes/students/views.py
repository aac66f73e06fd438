"""Tiles for a teacher to label. They need no truth, so any photograph and any change will do."""

import math
import random
from pathlib import Path
from random import uniform

import cv2
import numpy as np
from panels import camera
from panels.walls import Walls
from pictograms import photos
from pictograms.figures import chance
from pictograms.lettering import Pixels
from signs import frames
from signs.finder import HEIGHT, WIDTH


def _warped(image: Pixels, middle: Pixels, scale: float, slant: float = 1) -> Pixels:
    """A tile round `middle`. `slant` scales the chance that it is rolled or seen from aside."""
    if scale < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        middle, scale = middle * scale, 1
    rolls = [random.gauss(0, 2), 180, uniform(-50, 50), uniform(0, 360)]
    roll = random.choices(rolls, [84 / slant, 3, 8, 5])[0]
    slope = uniform(-0.7, 0.7) if chance(0.12 * slant) else 0
    linear = cv2.getRotationMatrix2D((0, 0), roll, scale)[:, :2] @ [[1, 0], [slope, 1]]
    warp = np.column_stack([linear, (WIDTH / 2, HEIGHT / 2) - linear @ middle])
    if slant == 1 and chance(0.5):  # Interpolation blurs, and the program's frames are sharp.
        warp = np.column_stack(
            [scale * np.eye(2), ((WIDTH / 2, HEIGHT / 2) - scale * middle).round()]
        )
    return cv2.warpAffine(image, warp, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)


def _anywhere(image: Pixels, scale: float) -> Pixels:
    size = np.array(image.shape[1::-1])
    return size / 2 + np.maximum(size - np.array([WIDTH, HEIGHT]) / scale, 0) * (
        np.random.random(2) - 0.5
    )


def _recoloured(image: Pixels) -> Pixels:
    if chance(0.3):
        image = image[..., np.random.permutation(3)]
    if chance(0.4):
        curve = np.linspace(0, 1, 256) ** math.exp(uniform(-0.5, 0.6))
        image = cv2.LUT(image, (curve * uniform(150, 255)).astype(np.uint8))
    return 255 - image if chance(0.06) else image


def _tiled(parts: list[Pixels], side: int) -> Pixels:
    across = -(-WIDTH // side)
    method = cv2.INTER_AREA if side < len(parts[0]) else cv2.INTER_CUBIC
    cells = [cv2.resize(part, (side, side), interpolation=method) for part in parts]
    rows = [np.hstack(random.sample(cells, across)) for _ in range(-(-HEIGHT // side))]
    return np.vstack(rows)[:HEIGHT, :WIDTH]


class Views:
    def __init__(self, data: Path, work: Path, is_validation: bool) -> None:
        part, signs = "validation" if is_validation else "fit", data / "signs"
        self.frames, self.walls = frames.load(work, is_validation), Walls(data)
        self.crops = [image for image, _ in photos.signs(signs, part)]
        self.photographs = [
            cv2.imread(str(signs / name / line["image"]))
            for name in ("exit_frames", "curtin_frames")
            for line in photos.records(signs / name, part)
        ]

    def rendered(self) -> Pixels:
        jpeg, elements = random.choice(self.frames)
        image = frames.decoded(jpeg)
        least, most = random.choices([(-0.5, 0.2), (0.2, 0.8), (-1.6, -0.5)], [77, 15, 8])[0]
        scale = math.exp(uniform(least, most))
        middle = _anywhere(image, scale)
        if elements and scale > 0.7 and chance(0.6):
            shift = np.random.uniform(-0.3, 0.3, 2) * (WIDTH, HEIGHT) / scale
            size, half = np.array(image.shape[1::-1]), np.array([WIDTH, HEIGHT]) / scale / 2
            middle = np.clip(random.choice(elements)["corners"].mean(0) + shift, half, size - half)
        return _warped(image, middle, scale)

    def photographed(self) -> Pixels:
        """Of a building with signs."""
        image = random.choice(self.photographs)
        scale = math.exp(uniform(5.7, 7.2)) / max(image.shape)
        return _warped(image, _anywhere(image, scale), scale, slant=1.5)

    def _places(self) -> Pixels:
        side = random.choice([96, 112, 128, 144, 144, 224])
        return _tiled([self.walls.place() for _ in range((WIDTH // side + 1) ** 2)], side)

    def _pictograms(self) -> Pixels:
        image = self.walls.room(WIDTH, HEIGHT)
        for crop in random.sample(self.crops, random.randint(2, 8)):
            side = round(math.exp(uniform(2.8, 5.2)))
            x, y = random.randint(0, WIDTH - side), random.randint(0, HEIGHT - side)
            image[y : y + side, x : x + side] = cv2.resize(
                crop, (side, side), interpolation=cv2.INTER_AREA
            )
        return image

    def _wall(self) -> Pixels:
        return self.walls.any(WIDTH, HEIGHT)

    def any(self) -> Pixels:
        makers = [self.rendered, self.photographed, self._places, self._pictograms, self._wall]
        make = random.choices(makers, [62, 9, 14, 6, 9])[0]
        image = np.ascontiguousarray(make())
        if make != self.rendered and chance(0.25):
            image = camera.photographed(image)
        if chance(0.1):  # Reflections and dirt.
            share = uniform(0.1, 0.4)
            image = cv2.addWeighted(image, 1 - share, self.walls.room(WIDTH, HEIGHT), share, 0)
        return _recoloured(image)
