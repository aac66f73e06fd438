"""Training tiles for the finder: signs, and things that only look like signs, laid into rooms."""

import math
import random
from dataclasses import dataclass
from pathlib import Path
from random import gauss, uniform

import cv2
import numpy as np
import shapes
from render import chance
from samples import records
from shapes import DIGITS, DIRECTIONS, LETTERS, Pixels

LABELS = ["accessibility", "exit", "men_toilet", "no_smoking", "wifi", "women_toilet"]
TILE = 160
# The longer side of the signs that the network learns to find. A pyramid does the rest.
SMALLEST, LARGEST = 21, 100

Box = tuple[float, float, float, float]  # Centre, width and height.


@dataclass
class Material:
    rooms: list[Pixels]
    signs: dict[str, list[Pixels]]
    exits: list[tuple[Pixels, Pixels]]  # Whole frames, with the corners of the sign's box.


def halved(image: Pixels) -> Pixels:
    return cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def corners(x: float, y: float, width: float, height: float) -> Pixels:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float32)


def load(folder: Path, part: str) -> Material:
    rooms = [cv2.imread(r["image"]) for r in records(folder / "houses", part)]
    signs: dict[str, list[Pixels]] = {label: [] for label in LABELS}
    for record in records(folder / "isd", part):
        signs[record["label"]].append(cv2.imread(record["image"]))
    exits = [
        (halved(halved(cv2.imread(r["image"]))), corners(*r["signs"][0]["box"]) / 4)
        for r in records(folder / "exit_frames", part)
        if len(r["signs"]) == 1
    ]
    return Material(rooms, signs, exits)


def between(low: float, high: float) -> float:
    return low * (high / low) ** random.random()


def recolour(image: Pixels, any_hue: float) -> Pixels:
    mix = np.eye(3)[np.random.permutation(3)] if chance(any_hue) else np.eye(3)
    grey = uniform(-0.3, 0.5)
    mix = (mix * (1 - grey) + grey / 3) * np.random.uniform(0.9, 1.1, (3, 1)) * uniform(0.6, 1.2)
    return cv2.transform(image, np.hstack([mix, np.full((3, 1), uniform(-20, 35))]))


def view(outline: Pixels, size: float, centre: tuple[float, float], tilt: float) -> Pixels:
    """Where the outline's corners fall when it is seen from aside, `size` pixels across."""
    turn, slope, squeeze = gauss(0, 0.1 * tilt), gauss(0, 0.25 * tilt), gauss(0, 0.2 * tilt)
    points = (outline - outline.mean(0)) @ [[math.exp(squeeze), turn + slope], [-turn, 1]]
    points += np.random.normal(0, 0.03 * tilt * np.ptp(points, axis=0).min(), (4, 2))
    return (points * size / np.ptp(points, axis=0).max() + centre).astype(np.float32)


def box_of(points: Pixels) -> Box:
    (x, y), (width, height) = points.mean(0), np.ptp(points, axis=0)
    return x, y, width, height


def paste(scene: Pixels, image: Pixels, size: float, centre: tuple[float, float]) -> Box:
    """With a hard edge or a soft one, so that the edge is no sign of a sign."""
    scale = size / max(image.shape)
    while 2.5 * size < max(image.shape):
        image, scale = halved(image), 2 * scale
    image = cv2.resize(image, None, fx=scale * 1.25, fy=scale * 1.25)
    height, width = image.shape[:2]
    outline = corners(0, 0, width, height)
    points = view(outline, size, centre, random.choice([0.1, 0.5, 1]))
    rim = max(size * uniform(0.05, 0.2), 1) if chance(0.4) else 1
    rows, columns = (np.minimum(np.arange(n) + 1, n - np.arange(n)) / rim for n in (height, width))
    alpha = np.minimum(np.minimum.outer(rows, columns), 1).astype(np.float32)
    warp, frame = cv2.getPerspectiveTransform(outline, points), scene.shape[1::-1]
    x, y, w, h = cv2.boundingRect(np.clip(points, 0, np.array(frame) - 1).astype(np.int32))
    warp = np.array([[1, 0, -x], [0, 1, -y], [0, 0, 1]]) @ warp
    alpha = cv2.warpPerspective(alpha, warp, (w, h))
    image = cv2.warpPerspective(image, warp, (w, h), borderMode=cv2.BORDER_REPLICATE)
    region = scene[y : y + h, x : x + w]
    region[:] = cv2.blendLinear(image, region, alpha, 1 - alpha)
    return box_of(points)


def cut(image: Pixels, side: int) -> Pixels:
    side = min(side, *image.shape[:2])
    y, x = (random.randint(0, extent - side) for extent in image.shape[:2])
    return image[y : y + side, x : x + side]


def plate(rows: list[Pixels]) -> Pixels:
    """Masks of lettering, one under another, in two colours that contrast."""
    width = max(row.shape[1] for row in rows)
    mask = np.vstack([np.pad(row[10:70], ((0, 0), (0, width - row.shape[1]))) for row in rows])
    mask = np.pad(mask, ((random.randint(2, 25),) * 2, (random.randint(10, 35),) * 2))
    colours = [np.random.randint(0, 130, 3), np.random.randint(175, 256, 3)]
    random.shuffle(colours)
    return np.linspace(colours[0], colours[1], 256).astype(np.uint8)[mask]


def decoy(material: Material) -> Pixels:
    if chance(0.5):
        return recolour(cut(random.choice(material.rooms), round(between(30, 300))), 0.5)
    font, rows = shapes.any_font(), []
    for _ in range(random.choice([1, 1, 2, 3])):
        pool = random.choice([DIGITS, DIGITS, LETTERS, LETTERS[23:]])
        masks = [shapes.character(font, c) for c in random.choices(pool, k=random.randint(1, 5))]
        if chance(0.3):
            masks.append(shapes.arrow(random.choice(DIRECTIONS)))
        rows.append(shapes.joined(masks, random.randint(3, 10)))
    return plate(rows)


def background(material: Material) -> tuple[Pixels, list[tuple[str, Box]]]:
    if chance(0.85):
        room = cut(random.choice(material.rooms), round(TILE * between(0.8, 3)))
        room = halved(room) if len(room) > 1.5 * TILE else room
        return recolour(cv2.resize(room, (TILE, TILE)), 0.3), []
    frame, outline = random.choice(material.exits)
    size, centre = between(32, LARGEST), (uniform(25, TILE - 25), uniform(25, TILE - 25))
    points = view(outline, size, centre, 0.8)
    if 1.7 * size < np.ptp(outline, axis=0).max():
        frame, outline = halved(frame), outline / 2
    warp = cv2.getAffineTransform(outline[:3], points[:3])
    scene = cv2.warpAffine(frame, warp, (TILE, TILE), borderMode=cv2.BORDER_REPLICATE)
    return recolour(scene, 0), [("exit", box_of(cv2.transform(outline[None], warp)[0]))]


def tile(material: Material) -> tuple[Pixels, list[tuple[str, Box]]]:
    scene, signs = background(material)
    if chance(0.4):
        scene = cv2.flip(scene, 1)
        signs = [(label, (TILE - x, y, w, h)) for label, (x, y, w, h) in signs]
    taken = [box for _, box in signs]
    for _ in range(random.choice([0, 3, 5, 8])):
        size, x, y = between(SMALLEST, LARGEST), uniform(10, TILE - 10), uniform(10, TILE - 10)
        if any(abs(x - u) < (size + w) / 2 and abs(y - v) < (size + h) / 2 for u, v, w, h in taken):
            continue
        if chance(0.3):
            taken.append(paste(scene, decoy(material), size, (x, y)))
            continue
        label = random.choice([*LABELS, "exit", "men_toilet", "women_toilet"])
        sign = recolour(random.choice(material.signs[label]), 0.1 if label == "no_smoking" else 0.3)
        if chance(0.15) and label not in ("exit", "no_smoking"):
            sign = 255 - sign
        sign = cv2.flip(sign, 1) if chance(0.2) else sign
        sign = cut(sign, round(len(sign) * uniform(0.85, 1))) if chance(0.3) else sign
        taken.append(paste(scene, sign, size, (x, y)))
        signs.append((label, taken[-1]))
    if chance(0.3):
        scene = cv2.GaussianBlur(scene, (3, 3), uniform(0.4, 0.9))
    return scene, signs
