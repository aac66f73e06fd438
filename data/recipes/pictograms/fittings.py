"""Pictograms of a building's fittings, drawn with random proportions, as masks."""

import random
from random import uniform

import cv2
import numpy as np

from .figures import Canvas, chance, person, walker
from .lettering import Pixels


def _box(
    canvas: Canvas, left: float, top: float, right: float, bottom: float, width: float
) -> None:
    canvas.line([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], width)


def _pointer(canvas: Canvas, x: float, y: float, size: float, down: int, has_shaft: bool) -> None:
    neck = y if has_shaft else y - down * size * 0.6
    canvas.fill([(x - size, neck), (x + size, neck), (x, y + down * size)])
    if has_shaft:
        canvas.line([(x, y), (x, y - down * size)], size * 0.55)


def lift() -> Pixels:
    canvas, width, half = Canvas(), uniform(0.025, 0.07), uniform(0.26, 0.42)
    style = random.choice(["above", "above", "ends", "ends", "beside"])
    top, bottom = {"above": (0.28, 1.05), "ends": (0.18, 0.82), "beside": (0.05, 0.95)}[style]
    _box(canvas, -half, top, half, bottom, width)
    size, has_shaft = uniform(0.07, 0.12), chance(0.55)
    places: dict[str, list[tuple[float, float]]] = {
        "above": [(-0.17, 0.08), (0.17, 0.08)],
        "ends": [(0, 0.01), (0, 0.99)],
    }
    beside = [(half + 0.16, 0.3), (half + 0.16, 0.7)]
    for (x, y), down in zip(places.get(style, beside), (-1, 1), strict=True):
        _pointer(canvas, x, y, size, down, has_shaft)
    if style == "ends" and chance(0.6):  # The shaft's walls.
        for x in (-half - 0.11, half + 0.11):
            canvas.line([(x, -0.05), (x, 1.05)], width)
    count = random.choice([0, 1, 1, 2, 2, 2, 3, 3, 3])
    if count == 0:
        canvas.line([(0, top), (0, bottom)], width)
    height, room = int(96 * (bottom - top) * 0.76), 96 * 1.7 * half / max(count, 1)
    for number in range(count):
        across = int(min(room * 0.9, height * 0.42))
        figure = cv2.resize(person(chance(0.3)), (across, height), interpolation=cv2.INTER_AREA)
        x = int(96 * 0.7 + (number - (count - 1) / 2) * room - across / 2)
        y = int(96 * (0.2 + (top + bottom) / 2) - height / 2)
        canvas.mask[y : y + height, x : x + across] |= figure
    return canvas.figure()


def stairs() -> Pixels:
    canvas, steps, has_walker = Canvas(), random.randint(3, 7), chance(0.45)
    rise = uniform(0.5, 0.7) if has_walker else uniform(0.7, 1)
    corners = [
        ((i + 1) // 2 / (steps + 1) - 0.5, 1 - i // 2 / steps * rise) for i in range(2 * steps + 2)
    ]
    if chance(0.25):
        canvas.fill([*corners, (0.5, 1.1), (-0.5, 1.1)])
    else:
        canvas.line(corners, uniform(0.18, 0.5) / steps)
    if has_walker:
        walker(canvas, -0.15, 0.95 - rise * 0.3, uniform(0.6, 0.85), True)
    elif chance(0.2):
        canvas.line([(-0.35, 0.6), (0.05, 0.2)], 0.04)
        canvas.fill([(-0.43, 0.68), (-0.39, 0.5), (-0.25, 0.64)])
    return canvas.figure(mirrored=chance(0.5))


def escalator() -> Pixels:
    canvas, bend, high = Canvas(), uniform(0.18, 0.3), uniform(0.3, 0.5)
    rail, width = [(-0.46, 0.9), (-bend, 0.9), (bend, high), (0.46, high)], uniform(0.16, 0.3)
    if chance(0.8):
        walker(canvas, uniform(-0.2, -0.08), 0.85, uniform(0.6, 0.85), False)
    canvas.line(rail, width)
    if chance(0.8):
        canvas.line(rail, width * uniform(0.4, 0.7), 0)
    return canvas.figure(mirrored=chance(0.5))


def extinguisher() -> Pixels:
    canvas, half = Canvas(), uniform(0.1, 0.16)
    if chance(0.25):  # A hose on its reel.
        for radius in np.linspace(0.08, 0.33, 4):
            canvas.arc((0, 0.45), radius, 0, 360, 0.04)
        canvas.line([(-0.33, 0.45), (-0.33, 1)], 0.06)
    else:
        canvas.dot((0, 0.38), half)
        canvas.fill([(-half, 0.38), (half, 0.38), (half, 1), (-half, 1)])
        canvas.line([(0, 0.3), (0, 0.1), (0.22, 0.03)], 0.05)
        canvas.line([(0, 0.13), (0.22, 0.2)], 0.04)
        canvas.line([(0, 0.12), (-0.18, 0.16), (-0.27, 0.35), (-0.27, uniform(0.4, 0.7))], 0.045)
    if chance(0.5):
        flames = [
            (0.55, 0.05),
            (0.42, 0.3),
            (0.46, 0.5),
            (0.37, 0.42),
            (0.34, 0.7),
            (0.4, 0.95),
            (0.55, 1),
        ]
        canvas.fill(flames)
    return canvas.figure()


def doorway(is_leaving: bool) -> Pixels:
    """An arrow that leaves a square through a gap, or enters it."""
    canvas, width, gap = Canvas(), uniform(0.035, 0.09), uniform(0.25, 0.42)
    outline = [(-gap, 0.25), (-0.42, 0.25), (-0.42, 1), (0.42, 1), (0.42, 0.25), (gap, 0.25)]
    canvas.line(outline, width)
    tail, tip = (0.7, -0.05) if is_leaving else (-0.05, 0.75)
    neck = tip + (0.27 if is_leaving else -0.27)
    canvas.line([(0, tail), (0, neck)], uniform(0.08, 0.16))
    canvas.fill([(-0.2, neck), (0.2, neck), (0, tip)])
    return np.rot90(canvas.figure(), random.randrange(4)).copy()


def barred_disc() -> Pixels:
    canvas, half, reach = Canvas(), uniform(0.06, 0.11), uniform(0.33, 0.43)
    canvas.dot((0, 0.5), 0.5)
    canvas.fill(
        [(-reach, 0.5 - half), (reach, 0.5 - half), (reach, 0.5 + half), (-reach, 0.5 + half)], 0
    )
    return canvas.figure()
