"""Pictograms drawn with random proportions, as masks. Fonts hold only a few styles of each."""

import math
import random
from collections.abc import Sequence
from random import uniform

import cv2
import numpy as np

from .lettering import Pixels, trimmed

Point = tuple[float, float]
UNIT = 96


def chance(probability: float) -> bool:
    return random.random() < probability


class Canvas:
    """x runs from -0.7 to 0.7, and y downwards from -0.2 to 1.2."""

    def __init__(self) -> None:
        self.mask = np.zeros((int(1.4 * UNIT),) * 2, np.uint8)

    def _pixels(self, points: Sequence[Point]) -> Pixels:
        return np.round(np.add(points, (0.7, 0.2)) * UNIT).astype(np.int32)

    def line(self, points: Sequence[Point], width: float, ink: int = 255) -> None:
        thickness = max(1, round(width * UNIT) - 1)
        cv2.polylines(self.mask, [self._pixels(points)], False, ink, thickness, cv2.LINE_AA)

    def fill(self, points: Sequence[Point], ink: int = 255) -> None:
        cv2.fillPoly(self.mask, [self._pixels(points)], ink, cv2.LINE_AA)

    def dot(self, centre: Point, radius: float, ink: int = 255) -> None:
        self.line([centre, centre], 2 * radius, ink)

    def arc(self, centre: Point, radius: float, start: float, end: float, width: float) -> None:
        angles = np.radians(np.linspace(start, end, 30))
        x, y = centre
        self.line([(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles], width)

    def figure(self, mirrored: bool = False) -> Pixels:
        mask = self.mask
        if chance(0.08):
            mask = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((random.randint(3, 4),) * 2))
        return trimmed(mask[:, ::-1] if mirrored else mask).copy()


def person(skirt: bool) -> Pixels:
    canvas = Canvas()
    head, limb, shoulder = uniform(0.07, 0.11), uniform(0.045, 0.085), uniform(0.08, 0.14)
    top = 2 * head + uniform(0, 0.04)
    hip = uniform(0.6, 0.78) if skirt else uniform(0.52, 0.64)
    waist = shoulder * uniform(0.55, 0.95) if skirt else shoulder * uniform(0.8, 1)
    hem = shoulder + uniform(0.04, 0.12) if skirt else waist
    style = random.choices(["arms", "no arms", "triangle"], [16, 3, 1])[0]
    spread = uniform(0.04, 0.14) if skirt else random.choice([0, 0, 0.01, uniform(0, 0.14)])
    leg = limb * uniform(1, 1.4) if skirt else waist * uniform(0.75, 0.95)
    apart = leg / 2 + uniform(-0.01, 0.025) if skirt else waist - leg / 2
    stance = uniform(-0.03, 0.07) if not skirt and chance(0.3) else 0
    hand, belt, gap = uniform(0.48, 0.58), uniform(0.3, 0.42), uniform(0.005, 0.03)
    canvas.dot((0, head), head)
    for side in (-1, 1):
        if style == "triangle":
            wide, narrow = (0.95, top) if skirt else (top, 1)
            canvas.fill([(0, narrow), (side * (shoulder + 0.1), wide), (0, wide)])
            continue
        outline = [(0, top), (shoulder, top), (waist, belt), (hem, hip), (0, hip)]
        canvas.fill([(side * x, y) for x, y in outline])
        canvas.line([(side * apart, hip - 0.03), (side * (apart + stance), 1 - leg / 2)], leg)
        if style == "arms":
            arm, y = shoulder + limb / 2 + (-0.01 if skirt else gap), top + limb / 2
            joints = [(0, y), (arm - 0.02, y), (arm, y + 0.03), (arm + spread, hand)]
            canvas.line([(side * x, y) for x, y in joints], limb)
    if skirt and chance(0.12):
        canvas.fill([(-head, head), (head, head), (1.5 * head, 2 * head), (-1.5 * head, 2 * head)])
    return canvas.figure()


def shaken(points: Sequence[Point], by: float = 0.025) -> list[Point]:
    return [(x + uniform(-by, by), y + uniform(-by, by)) for x, y in points]


def wheelchair() -> Pixels:
    canvas, width = Canvas(), uniform(0.05, 0.12)
    lean = uniform(0.1, 0.25) if chance(0.2) else uniform(-0.04, 0.02)
    canvas.dot((lean - 0.14, 0.09), uniform(0.07, 0.11))
    body = [(lean - 0.14, 0.22), (-0.11, 0.58), (0.2, 0.58), (0.33, 0.87), (0.44, 0.83)]
    canvas.line(shaken(body[: random.choice([4, 5, 5])]), width)
    canvas.line(shaken([(lean - 0.12, 0.38), (0.16, 0.4)]), width * uniform(0.7, 1))
    canvas.arc((-0.1, 0.69), uniform(0.27, 0.33), uniform(0, 30), uniform(230, 260), width * 0.85)
    return canvas.figure(mirrored=chance(0.25))


def runner() -> Pixels:
    """The running man, on his own or in a doorway as in ISO 7010."""
    canvas, width, ink = Canvas(), uniform(0.06, 0.1), 255
    door = random.choice(["none", "beside", "behind", "behind"])
    if door == "behind":
        right, ink = uniform(0.2, 0.45), 0
        canvas.fill([(-0.36, -0.05), (right, -0.05), (right, 1), (-0.36, 1)])
    elif door == "beside":
        right = uniform(-0.5, -0.42)
        canvas.fill([(-0.69, -0.05), (right, -0.05), (right, 1), (-0.69, 1)])
    canvas.dot((-0.12, 0.13), uniform(0.07, 0.09), ink)
    canvas.line(shaken([(-0.04, 0.3), (0.06, 0.56)]), width * 1.8, ink)
    for limb in (
        [(-0.04, 0.27), (-0.17, 0.43), (-0.32, 0.43)],
        [(-0.04, 0.27), (0.18, 0.27), (0.28, 0.42)],
        [(0.04, 0.56), (-0.08, 0.72), (-0.2, 0.96)],
        [(0.08, 0.56), (0.14, 0.76), (0.42, 0.77)],
    ):
        canvas.line(shaken(limb), width, ink)
    return canvas.figure(mirrored=chance(0.5))


def cigarette() -> Pixels:
    canvas, half = Canvas(), uniform(0.04, 0.08)
    canvas.fill([(-0.5, 0.6 - half), (0.5, 0.6 - half), (0.5, 0.6 + half), (-0.5, 0.6 + half)])
    for x in random.sample([0.44, 0.36, -0.25], random.randint(1, 3)):
        canvas.line([(x, 0.4), (x, 0.8)], 0.03, 0)
    for shift in (0, 0.1)[: random.randint(1, 2)]:
        smoke = [(0.48, 0.48), (0.45, 0.36), (0.3, 0.33), (0.28, 0.2), (0.15, 0.12)]
        canvas.line(shaken([(x - shift, y + shift / 3) for x, y in smoke]), uniform(0.02, 0.05))
    return canvas.figure(mirrored=chance(0.3))


def prohibition() -> Pixels:
    canvas, width, tilt = Canvas(), uniform(0.05, 0.12), random.choice([0.35, 0.35, -0.35])
    canvas.arc((0, 0.5), 0.5, 0, 360, width)
    canvas.line([(-tilt, 0.15), (tilt, 0.85)], width * uniform(0.7, 1))
    return trimmed(canvas.mask)


def waves() -> Pixels:
    canvas, count, half = Canvas(), random.randint(2, 4), uniform(35, 55)
    up = -90 if chance(0.85) else -45
    centre = (0 if up == -90 else -0.3, 0.8)
    width = uniform(0.3, 0.65) * 0.75 / count
    canvas.dot(centre, uniform(0.05, 0.1))
    for i in range(1, count + 1):
        canvas.arc(centre, 0.75 * i / count, up - half, up + half, width)
    return canvas.figure()


def walker(canvas: Canvas, x: float, ground: float, height: float, is_striding: bool) -> None:
    """A small figure in profile, as on stairs."""
    width, step = height * uniform(0.09, 0.13), 0.22 if is_striding else 0

    def limb(points: Sequence[Point], thickness: float = 1) -> None:
        canvas.line(
            [(x + dx * height, ground - up * height) for dx, up in points], width * thickness
        )

    canvas.dot((x, ground - 0.92 * height), height * 0.1)
    limb([(0, 0.72), (0, 0.42)], 1.8)
    limb([(0, 0.42), (-step, 0.03)])
    limb([(0, 0.42), (step, 0.3), (step, 0.1)])
    if is_striding:
        limb([(-0.2, 0.48), (-0.12, 0.66), (0, 0.74), (0.12, 0.58), (0.25, 0.54)], 0.8)


def slipping() -> Pixels:
    canvas, width = Canvas(), uniform(0.06, 0.1)
    canvas.dot((-0.3, 0.18), uniform(0.07, 0.09))
    canvas.line(shaken([(-0.21, 0.35), (-0.05, 0.62)]), width * 1.8)
    for limb in (
        [(-0.21, 0.35), (-0.42, 0.42), (-0.5, 0.58)],
        [(-0.21, 0.35), (-0.02, 0.25), (0.03, 0.05)],
        [(-0.05, 0.62), (0.2, 0.53), (0.46, 0.62)],
        [(-0.05, 0.62), (0.12, 0.7), (0.22, 0.92)],
    ):
        canvas.line(shaken(limb, 0.05), width)
    wave = random.choice([0, 0.025])
    canvas.line([(x / 10, 1 + wave * (-1) ** x) for x in range(-5, 6)], width * 0.6)
    return canvas.figure(mirrored=chance(0.5))
