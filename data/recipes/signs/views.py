"""Endless views of the frames for the students. They need no labels, since a teacher gives them."""

import math
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch
from panels.render import HEIGHT, WIDTH
from panels.walls import Walls
from pictograms import photos
from pictograms.lettering import Pixels
from torch.nn import functional

from . import frames

TILE = (256, 320)
PHOTOGRAPHS_A_FRAME = 0.25


class Photographs:
    """Real rooms and signs, in which the students learn what the teachers make of clutter."""

    def __init__(self, data: Path, part: str) -> None:
        self.walls, exits = Walls(data), data / "signs/exit_frames"
        self.signs = [image for image, _ in photos.signs(data / "signs", part)]
        self.scenes = photos.rooms(data / "signs", part) + 3 * [
            cv2.imread(str(exits / line["image"])) for line in photos.records(exits, part)
        ]

    def frame(self) -> Pixels:
        kind = random.random()
        if kind < 0.3:
            return self.walls.any(WIDTH, HEIGHT)
        scene = random.choice(self.scenes if kind < 0.7 else self.walls.rooms)
        share = min(scene.shape[1] / WIDTH, len(scene) / HEIGHT) * random.uniform(0.4, 1)
        across, down = int(WIDTH * share), int(HEIGHT * share)
        x, y = random.randint(0, scene.shape[1] - across), random.randint(0, len(scene) - down)
        part = scene[y : y + down, x : x + across]
        frame = cv2.resize(part, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)
        for sign in random.sample(self.signs, random.choice([0, 0, 2, 5])):
            scale = math.exp(random.uniform(3, 5)) / max(sign.shape)
            small = cv2.resize(sign, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            down, across = small.shape[:2]
            x, y = random.randint(0, WIDTH - across), random.randint(0, HEIGHT - down)
            frame[y : y + down, x : x + across] = small
        return frame


def load(data: Path, work: Path, is_validation: bool, device: str) -> torch.Tensor:
    jpegs = [jpeg for jpeg, _ in frames.load(work, is_validation)]
    photographs = Photographs(data, "validation" if is_validation else "fit")
    count = int(len(jpegs) * (1 + PHOTOGRAPHS_A_FRAME))
    pool = torch.empty(count, HEIGHT, WIDTH, 3, dtype=torch.uint8, device=device)

    def fill(i: int) -> None:
        image = frames.decoded(jpegs[i]) if i < len(jpegs) else photographs.frame()
        pool[i] = torch.from_numpy(np.ascontiguousarray(image))

    with ThreadPoolExecutor() as threads:
        list(threads.map(fill, range(count)))
    return pool


def uniform(like: torch.Tensor, low: float, high: float, *shape: int) -> torch.Tensor:
    """One draw, of this shape, for each of `like`."""
    return torch.empty(len(like), *shape, device=like.device).uniform_(low, high)


def _sometimes(images: torch.Tensor, chance: float) -> torch.Tensor:
    return uniform(images, 0, 1, 1, 1, 1) < chance


def _warped(images: torch.Tensor) -> torch.Tensor:
    zoom = (uniform(images, -0.45, 0.3) + 0.5 * _sometimes(images, 0.2).flatten()).exp()
    turn = torch.eye(2, device=images.device) + uniform(images, -0.09, 0.09, 2, 2)
    half = torch.stack([TILE[1] / WIDTH / zoom, TILE[0] / HEIGHT / zoom], 1)
    shift = uniform(images, -1, 1, 2) * (1 - half).clamp(min=0.05)
    matrix = torch.cat([turn * half[..., None], shift[..., None]], 2)
    grid = functional.affine_grid(matrix, [len(images), 3, *TILE], align_corners=False)
    return functional.grid_sample(images, grid, "bicubic", "border", align_corners=False)


def _recoloured(images: torch.Tensor) -> torch.Tensor:
    images = torch.where(_sometimes(images, 0.2), images.roll(random.choice([1, 2]), 1), images)
    images = images.lerp(images.mean(1, keepdim=True), uniform(images, -0.3, 0.4, 1, 1, 1))
    images = images.lerp(images.roll(1, 0), 0.15 * _sometimes(images, 0.1).float())
    soft = functional.avg_pool2d(images, 3, 1, 1, count_include_pad=False)
    images = images.lerp(soft, uniform(images, -0.9, 0.6, 1, 1, 1) * _sometimes(images, 0.5))
    images = (images / 255).clamp(0, 1) ** uniform(images, -0.3, 0.3, 1, 1, 1).exp()
    gain = uniform(images, 0.92, 1.08, 3, 1, 1) * (275 - 170 * uniform(images, 0, 1, 1, 1, 1) ** 5)
    noise = torch.randn_like(images) * uniform(images, 0, 4, 1, 1, 1) * _sometimes(images, 0.3)
    return (images * gain + noise).clamp(0, 255).round()


def tiles(pool: torch.Tensor, count: int) -> torch.Tensor:
    """BGR, from 0 to 255."""
    chosen = pool[torch.randint(len(pool), (count,), device=pool.device)]
    images = _recoloured(_warped(chosen.permute(0, 3, 1, 2).float()))
    return images.contiguous(memory_format=torch.channels_last)
