"""Makes the glyph network's training arrays.

    python -m glyphs.samples SIGNS OUT.npz [--rendered N] [--seed N] [--crops]

SIGNS holds houses/ and isd/, each with images/ and labels.jsonl. Only the train split is read.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

import cv2
import numpy as np

from .render import CONTEXT, LABELS, chance, render
from .shapes import DIGITS, DIRECTIONS, Pixels

SIDE = 32
# Stored as bytes: 128 is the crop's mean, and this many steps are one standard deviation.
STEPS = 32
# Two targets beside those in LABELS. The first is either "text" or "none". The second is ink on a
# real sign, which may also be an O or an I, and so look exactly like a 0 or a 1.
NO_GLYPH, SIGN_INK = len(LABELS), len(LABELS) + 1


def normalise(crop: Pixels) -> Pixels:
    """Fits the crop into the network's square, as glyph_network.cpp does."""
    scale = SIDE / max(crop.shape)
    height, width = (max(round(extent * scale), 1) for extent in crop.shape)
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    crop = cv2.resize(crop, (width, height), interpolation=method)
    mean, spread = (value.item() for value in cv2.meanStdDev(crop))
    square = np.full((SIDE, SIDE), 128, np.uint8)
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    gain = STEPS / (spread + 4)
    square[top : top + height, left : left + width] = cv2.addWeighted(
        crop, gain, crop, 0, 128 - gain * mean
    )
    return square


def records(folder: Path, part: str) -> list[dict[str, Any]]:
    """`part` is "train", or "fit" or "validation", which divide it by group."""
    lines = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [
        {**record, "image": str(folder / record["image"])}
        for record in lines
        if record["split"] == "train"
        and part in ("train", "fit" if crc32(record["group"].encode()) % 4 else "validation")
    ]


def train_photos(folder: Path, part: str) -> list[Pixels]:
    """Exit signs are left out, for the arrows on them."""
    files = [record["image"] for record in records(folder, part) if record["label"] != "exit"]
    return [cv2.imread(file, cv2.IMREAD_GRAYSCALE) for file in files]


def blob_crops(photo: Pixels) -> Iterator[Pixels]:
    """Light blobs, as clutter."""
    window = np.ones((9, 9), np.uint8)
    while min(photo.shape) >= 24:
        low, high = cv2.erode(photo, window), cv2.dilate(photo, window)
        level = random.choice([0.5, 0.7])
        ink = (photo > cv2.addWeighted(low, 1 - level, high, level, 0)) & (high - low > 20)
        padded = cv2.copyMakeBorder(photo, 32, 32, 32, 32, cv2.BORDER_REPLICATE)
        for x, y, width, height, area in cv2.connectedComponentsWithStats(ink.view(np.uint8))[2]:
            longer = max(width, height)
            if 8 <= longer <= 44 and 2.8 * height > width > 0.1 * height and area > 1.5 * longer:
                side = round(longer * CONTEXT)
                top, left = 32 + y + (height - side) // 2, 32 + x + (width - side) // 2
                yield padded[top : top + side, left : left + side]
        photo = cv2.resize(photo, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def mined(photos: list[Pixels], share: float) -> Iterator[Pixels]:
    for photo in photos:
        for image in (photo, 255 - photo):
            scale = random.uniform(0.7, 1.2)
            varied = cv2.resize(image, None, fx=scale * random.uniform(0.8, 1.2), fy=scale)
            varied = cv2.flip(varied, 1) if chance(0.5) else varied
            yield from (crop for crop in blob_crops(varied) if chance(share))


def patch(photo: Pixels) -> Pixels:
    height = round(16 * 9 ** random.random())
    width = min(round(height * random.uniform(0.45, 1.3)), 180)
    y, x = random.randrange(len(photo) - height), random.randrange(photo.shape[1] - width)
    crop = photo[y : y + height, x : x + width]
    return crop if chance(0.5) else 255 - crop


def samples(signs: Path, part: str, rendered: int) -> Iterator[tuple[Pixels, int]]:
    rooms, pictograms = train_photos(signs / "houses", part), train_photos(signs / "isd", part)
    rooms = [room for room in rooms if min(room.shape) > 200]
    labels = [*DIGITS * 3, *DIRECTIONS * 2, *["text"] * 10]
    for label in random.choices(labels, k=rendered):
        crop = render(label, rooms, in_frame=chance(0.55))
        yield crop, LABELS.index(label)
        if chance(0.08):  # The network reads light glyphs only; a crop is tried both ways.
            yield 255 - crop, NO_GLYPH
    for _ in range(rendered // 16):
        yield render("none", rooms, in_frame=True), LABELS.index("none")
    for _ in range(rendered // 4):
        yield patch(random.choice(rooms)), LABELS.index("none")
    yield from ((crop, LABELS.index("none")) for crop in mined(rooms * 3, 1))
    yield from ((crop, SIGN_INK) for crop in mined(pictograms, 0.7))


def crop_samples(signs: Path, part: str, rendered: int) -> Iterator[tuple[Pixels, int]]:
    """Somebody chose a crop, so it holds a glyph far more often than a patch of a frame does."""
    rooms = [room for room in train_photos(signs / "houses", part) if min(room.shape) > 200]
    labels = [*DIGITS * 4, *DIRECTIONS * 2, *["text"] * 4]
    for label in random.choices(labels, k=rendered):
        crop = render(label, rooms, rough=chance(0.7))
        yield crop, LABELS.index(label)
        if chance(0.12):
            yield 255 - crop, NO_GLYPH
    for _ in range(rendered // 2):
        yield patch(random.choice(rooms)), LABELS.index("none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("signs", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rendered", type=int, default=200_000)
    parser.add_argument("--part", choices=["fit", "train"], default="fit")
    parser.add_argument(
        "--crops", action="store_true", help="the second stage: bent and worn crops"
    )
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random.seed(args.seed)
    np.random.seed(args.seed)
    cv2.setNumThreads(1)
    made = (crop_samples if args.crops else samples)(args.signs, args.part, args.rendered)
    pairs = [(normalise(crop), target) for crop, target in made]
    images, targets = zip(*pairs, strict=True)
    np.savez(args.out, images=np.stack(images), targets=np.array(targets))
    print(len(targets), "samples")


if __name__ == "__main__":
    main()
