"""Frames that need no labels, since the classifier gives them: real rooms, and real signs."""

import math
import random
from pathlib import Path

import cv2
from panels.render import HEIGHT, WIDTH
from panels.walls import Walls
from pictograms import photos
from pictograms.lettering import Pixels


class Photographs:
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
