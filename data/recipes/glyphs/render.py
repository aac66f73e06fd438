"""Renders digits, arrows and things that are neither, as a camera would see them.

    python -m glyphs.render OUT --count 20000 [--photos DIR] [--seed N]

writes grey PNG crops of both polarities into OUT/0 ... OUT/9, OUT/up ... OUT/up_left and OUT/none.
It needs the Debian packages in fonts.txt. DIR holds photographs without signs, for clutter.
"""

import argparse
import math
import random
from pathlib import Path
from random import uniform

import cv2
import numpy as np

from . import shapes
from .shapes import DIGITS, DIRECTIONS, HEIGHT, LETTERS, Pixels

# "text" is a letter, or characters that have run together.
LABELS = [*DIGITS, *DIRECTIONS, "text", "none"]
CANVAS = 3 * HEIGHT
# In a frame, a glyph is cut out as a square this many times its longer side.
CONTEXT = 1.5
GRID = np.dstack(np.meshgrid(range(CANVAS), range(CANVAS))).astype(np.float32)


def chance(probability: float) -> bool:
    return random.random() < probability


def subject(label: str, font: str) -> Pixels:
    if label in DIRECTIONS:
        return shapes.arrow(label)
    if label in DIGITS:
        return shapes.character(font, label)
    if label == "none":
        return shapes.character(font, random.choice(DIGITS))
    if chance(0.12):
        return shapes.character(shapes.chinese_font(), chr(0x4E00 + 7 * random.randrange(2500)))
    if chance(0.25):
        pool = random.choice([DIGITS, LETTERS])
        return shapes.joined([shapes.character(font, random.choice(pool)) for _ in "ab"], 0)
    return shapes.character(font, random.choice(LETTERS))


def stamp(canvas: Pixels, mask: Pixels, x: int, y: int) -> None:
    left, top = max(x, 0), max(y, 0)
    region = canvas[top : max(y + mask.shape[0], 0), left : max(x + mask.shape[1], 0)]
    np.maximum(region, mask[top - y :, left - x :][: len(region), : region.shape[1]], out=region)


def lay_out(label: str) -> tuple[Pixels, Pixels]:
    """The glyph among its neighbours, and the points of its convex hull."""
    font = shapes.any_font()
    mask = subject(label, font)
    canvas = np.zeros((CANVAS, CANVAS), np.uint8)
    x, y = (CANVAS - mask.shape[1]) // 2, HEIGHT // 2
    stamp(canvas, mask, x, y)
    if not canvas.any():  # The font lacks the character.
        return lay_out(label)
    hull = cv2.convexHull(cv2.findNonZero(canvas)).astype(np.float32)
    if label == "none":  # The empty place beside a number.
        canvas[:] = 0
    gap = HEIGHT * (uniform(0.12, 0.6) if label in DIRECTIONS else uniform(0.02, 0.35))
    pool = LETTERS if label == "text" or chance(0.15) else DIGITS
    if chance(0.5):
        before = shapes.character(font, random.choice(pool))
        stamp(canvas, before, x - round(gap * uniform(0.8, 1.3)) - before.shape[1], y)
    if chance(0.5):
        after = shapes.character(font, random.choice([*pool, ".", "-"]))
        stamp(canvas, after, x + mask.shape[1] + round(gap * uniform(0.8, 1.3)), y)
    if chance(0.12):
        row = shapes.joined([shapes.character(font, c) for c in random.sample(LETTERS, 4)], 5)
        stamp(canvas, row, 0, y + round(random.choice([-1, 1]) * HEIGHT * uniform(1.2, 1.5)))
    if chance(0.15):
        canvas = cv2.dilate(canvas, np.ones((3, random.choice([3, 3, 5])), np.uint8))
        hull += np.sign(hull - CANVAS / 2)
    return canvas, hull


def clutter(photos: list[Pixels], side: int) -> Pixels:
    """A square from a photograph, or of random strokes if there is none; values from 0 to 1."""
    if photos:
        photo = random.choice(photos)
        y, x = (random.randrange(extent - side) for extent in photo.shape)
        return photo[y : y + side, x : x + side].astype(np.float32) / 255
    drawn = np.full((side, side), random.random(), np.float32)
    for _ in range(random.randrange(7)):
        ends = [(random.randrange(-side, 2 * side), random.randrange(side)) for _ in "ab"]
        cv2.line(drawn, ends[0], ends[1], random.random(), random.randrange(1, side // 3))
    return drawn


def paint(ink: Pixels, hull: Pixels, photos: list[Pixels], empty: bool) -> Pixels:
    """Light ink on a darker plate, with relief, texture and the plate's edge."""
    image = ink.astype(np.float32) / 255
    if chance(0.12):  # A shadow, a raised side or an outline.
        if chance(0.6):
            rim = np.roll(image, (random.randint(-3, 3), random.randint(-3, 3)), (0, 1))
        else:
            rim = cv2.dilate(image, np.ones((5, 5), np.uint8))
        image += np.maximum(rim - image, 0) * uniform(-0.9, 0.6)
    if chance(0.25):
        image += (clutter(photos, CANVAS) - 0.5) * uniform(0.1, 0.7)
    if empty or chance(0.4):
        x, y, width, height = cv2.boundingRect(hull)
        reach = [round(HEIGHT * uniform(0.07, 0.9)) for _ in range(4)]
        if empty:  # The plate may end anywhere in it.
            reach[random.choice([2, 3])] = round(width * uniform(-1, 0.3))
        elif chance(0.35):  # The glyph touches the edge.
            reach[random.choice([2, 3])] = random.randint(-2, 1)
        plate = np.s_[
            max(y - reach[0], 0) : y + height + reach[1],
            max(x - reach[2], 0) : x + width + reach[3],
        ]
        around = clutter(photos, CANVAS) * uniform(0, 2) + uniform(-0.6, 0.9)
        if chance(0.25):  # A border in the ink's colour.
            rows, columns = plate
            ends = (columns.start, rows.start), (columns.stop, rows.stop)
            cv2.rectangle(around, ends[0], ends[1], 1.0, random.randint(3, 11))
        around[plate] = image[plate]
        image = around
    return image


def stylise(ink: Pixels, photos: list[Pixels]) -> Pixels:
    """Lettering as shops and streets have it: hand-made, outlined, engraved, solid or peeling."""
    if chance(0.6):
        bends = np.random.normal(0, uniform(0.5, 2.4), (7, 7, 2)).astype(np.float32)
        places = cv2.resize(bends, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC) + GRID
        ink = cv2.remap(ink, places, None, cv2.INTER_LINEAR)
    if chance(0.25):
        ink = cv2.dilate(ink, np.ones((random.choice([1, 3]), random.choice([3, 5])), np.uint8))
    image = ink.astype(np.float32) / 255
    shifted = np.roll(image, (random.randint(-3, 3), random.randint(-4, 4)), (0, 1))
    style = random.random()
    if style < 0.12:
        rim = cv2.dilate(image, np.ones((random.choice([3, 5]),) * 2, np.uint8))
        image = rim - image * uniform(0.3, 1)
    elif style < 0.22:
        image = image * uniform(0.25, 0.7) + (image - shifted) * 0.6
    elif style < 0.4:
        image += np.maximum(shifted - image, 0) * uniform(-1.2, 0.7)
    if chance(0.35):
        image *= 1 - clutter(photos, CANVAS) * uniform(0.3, 0.9)
    if chance(0.35):
        image += (clutter(photos, CANVAS) - 0.5) * uniform(0.3, 1.1)
    if chance(0.15):  # A scratch, a wire or a joint.
        ends = [(random.randrange(CANVAS), random.randrange(CANVAS)) for _ in "ab"]
        cv2.line(image, ends[0], ends[1], uniform(-0.3, 1), random.randint(1, 3))
    return image * 255


def viewpoint(label: str, rough: bool) -> Pixels:
    """A homography of the canvas. It never turns an arrow half way to the next direction."""
    while True:
        strength = random.choice([0.5, 1.0, 1.5] if rough else [0.3, 0.6, 1.0])
        turn, slope, lean = (random.gauss(0, spread * strength) for spread in (0.14, 0.2, 0.13))
        squeeze = math.exp(random.gauss(-0.08, 0.24 * strength))
        rotation = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
        linear = rotation @ [[squeeze, lean], [slope * squeeze, 1]]
        if label not in DIRECTIONS:
            break
        angle = math.radians(45 * DIRECTIONS.index(label) - 90)
        x, y = linear @ [math.cos(angle), math.sin(angle)]
        if abs(math.remainder(math.atan2(y, x) - angle, math.tau)) < math.radians(19):
            break
    view = np.eye(3)
    view[:2, :2] = linear
    view[2, :2] = [random.gauss(0, 0.003 * strength) for _ in "xy"]
    return view @ [[1, 0, -CANVAS / 2], [0, 1, -CANVAS / 2], [0, 0, 1]]


def window(points: Pixels, in_frame: bool, rough: bool) -> tuple[Pixels, Pixels]:
    """The corner and size of the crop: as the frame reader cuts it, or as a person might."""
    low, high = points.min(0), points.max(0)
    longer = (high - low).max()
    if in_frame:
        size = np.full(2, longer * CONTEXT * math.exp(random.gauss(0, 0.07)))
        # Beside a number the reader also guesses where a glyph is, less exactly.
        shift = longer * random.choice([0.02, 0.02, 0.06])
        return (low + high - size) / 2 + np.random.normal(0, shift, 2) * (1, 0.7), size
    margin = random.choice([uniform(0, 0.08), uniform(-0.04, 0.15) if rough else uniform(0, 0.3)])
    margins = longer * (margin + np.random.normal(0, 0.02 + margin / 4, (2, 2)))
    return low - margins[0], np.maximum(high - low + margins.sum(0), longer * 0.15)


def photograph(image: Pixels, longer: int) -> Pixels:
    """Through a lens and a sensor that give the crop `longer` pixels, in uneven light."""
    height, width = image.shape
    if chance(0.6):
        image = cv2.GaussianBlur(image, (0, 0), uniform(0.4, 1.6), sigmaY=uniform(0.4, 1.6))
    scale = longer / max(height, width)
    size = max(round(width * scale), 3), max(round(height * scale), 3)
    image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    if chance(0.5):
        light = cv2.resize(np.random.randn(2, 3, 2).astype(np.float32), size)
        image = image * np.exp(light[..., 0] * uniform(0, 0.3)) + light[..., 1] * uniform(0, 0.2)
    if chance(0.25):  # Phones sharpen.
        image = image + (image - cv2.blur(image, (3, 3))) * uniform(0.3, 1.5)
    contrast = uniform(25, 230)
    noise = np.random.randn(*image.shape) * contrast * uniform(0, 0.3) ** 2
    pixels = np.clip(image * contrast + uniform(5, 250 - contrast) + noise, 0, 255).astype(np.uint8)
    if chance(0.3):
        packed = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 90)])
        pixels = cv2.imdecode(packed[1], cv2.IMREAD_GRAYSCALE)
    return pixels


def render(label: str, photos: list[Pixels], in_frame: bool = False, rough: bool = False) -> Pixels:
    """One grey crop. The glyph is lighter than its plate."""
    if label == "none" and not in_frame:
        return photograph(clutter(photos, random.randint(24, 96)), random.randint(16, 48))
    ink, hull = lay_out(label)
    if rough:
        ink = stylise(ink, photos)
    view = viewpoint(label, rough)
    corner, size = window(cv2.perspectiveTransform(hull, view)[:, 0], in_frame, rough)
    scale = 56 / size.max()
    to_crop = np.array([[scale, 0, -scale * corner[0]], [0, scale, -scale * corner[1]], [0, 0, 1]])
    width, height = (round(extent * scale) for extent in size)
    image = paint(ink, hull, photos, label == "none")
    image = cv2.warpPerspective(
        image, to_crop @ view, (width, height), borderMode=cv2.BORDER_REPLICATE
    )
    smallest = 12 if in_frame and label in DIRECTIONS else 14
    return photograph(image, round(smallest * (48 / smallest) ** random.random()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=20000)
    parser.add_argument("--photos", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    random.seed(args.seed)
    np.random.seed(args.seed)
    files = sorted(args.photos.iterdir()) if args.photos else []
    photos = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    for index in range(args.count):
        label = LABELS[index % len(LABELS)]
        crop = render(label, photos)
        folder = args.out / ("none" if label == "text" else label)
        folder.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(folder / f"{index:06}.png"), crop if chance(0.5) else 255 - crop)


if __name__ == "__main__":
    main()
