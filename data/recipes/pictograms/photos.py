"""The photographs: folders of images with a labels.jsonl. Only `train` lines are ever learned."""

import json
import math
import random
import zlib
from pathlib import Path
from typing import Any

import cv2

from . import LABELS
from .camera import stored
from .lettering import Pixels

Example = tuple[Pixels, int]


def records(folder: Path, part: str) -> list[dict[str, Any]]:
    """`part` is "fit" or "validation", which divide "train" by group, or a split's own name."""
    lines = [json.loads(line) for line in (folder / "labels.jsonl").read_text().splitlines()]
    if part in ("train", "test"):
        return [line for line in lines if line["split"] == part]
    return [
        line
        for line in records(folder, "train")
        if (zlib.crc32(line["group"].encode()) % 4 == 0) == (part == "validation")
    ]


def signs(data: Path, part: str) -> list[Example]:
    return [
        (cv2.imread(str(data / "isd" / line["image"])), LABELS.index(line["label"]))
        for line in records(data / "isd", part)
    ]


def exit_signs(data: Path, part: str) -> list[Example]:
    """Each box of the exit frames, tight and loose."""
    examples = []
    for line in records(data / "exit_frames", part):
        frame = cv2.imread(str(data / "exit_frames" / line["image"]))
        for x, y, width, height in (sign["box"] for sign in line["signs"]):
            for margin in (0, max(width, height) // 8):
                crop = frame[
                    max(0, y - margin) : y + height + margin,
                    max(0, x - margin) : x + width + margin,
                ]
                examples.append((stored(crop), LABELS.index("exit")))
    return examples


def rooms(data: Path, part: str) -> list[Pixels]:
    """Frames with none of the six signs."""
    folders = (data / "houses", data / "curtin_frames")
    return [cv2.imread(str(f / line["image"])) for f in folders for line in records(f, part)]


def patch(frames: list[Pixels]) -> Pixels:
    frame = random.choice(frames)
    height, width = frame.shape[:2]
    side = math.exp(random.uniform(math.log(24), math.log(min(height, width))))
    aspect = math.exp(random.gauss(0, 0.3))
    across, down = min(width, int(side * aspect)), min(height, int(side / aspect))
    x, y = random.randint(0, width - across), random.randint(0, height - down)
    step = max(1, min(across, down) // 160)
    return stored(frame[y : y + down : step, x : x + across : step])
