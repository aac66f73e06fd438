"""Puts designs on plates and plates on walls, and varies photographs as cameras do.

Nothing here mirrors an image: that would turn text and arrows round.
"""

import math
import random
from random import uniform

import cv2
import numpy as np

from .figures import chance
from .lettering import Pixels

STORED = 112  # The side at which images wait to be varied.
Colour = tuple[float, ...]  # Blue, green, red.
WHITE, BLACK, RED = (240, 240, 240), (25, 25, 25), (40, 35, 205)
BLUE, GREEN, PINK = (170, 75, 20), (70, 150, 20), (150, 80, 220)
USUAL_COLOURS = {
    "exit": [GREEN, GREEN, GREEN, RED],
    "accessibility": [BLUE, BLUE, BLACK],
    "men_toilet": [BLUE, BLACK, BLACK],
    "women_toilet": [BLUE, BLACK, BLACK, BLACK, RED, PINK],
    "no_smoking": [BLACK],
    "no_entry": [BLACK],
    "fire_equipment": [RED],
}


def stored(image: Pixels) -> Pixels:
    return cv2.resize(image, (STORED, STORED), interpolation=cv2.INTER_AREA)


def _near(colour: Colour) -> Colour:
    return tuple(min(255, max(0, c + uniform(-30, 30))) for c in colour)


def _any_colour() -> Colour:
    grey, spread = uniform(0, 255), random.choice([10, 40, 120])
    return tuple(min(255, max(0, grey + uniform(-spread, spread))) for _ in range(3))


def _ink_and_paper(label: str) -> tuple[Colour, Colour]:
    if chance(0.55):
        usual = random.choice(USUAL_COLOURS.get(label, [BLACK, BLUE, GREEN, RED]))
        inverse = chance(0.1 if label == "no_smoking" else 0.55)
        return (_near(WHITE), _near(usual)) if inverse else (_near(usual), _near(WHITE))
    while True:
        ink, paper = _any_colour(), _any_colour()
        if abs(np.dot(np.subtract(ink, paper), (0.2, 0.5, 0.3))) > 65:
            return ink, paper


def _blend(under: Pixels, over: Pixels, mask: Pixels) -> Pixels:
    share = mask.astype(np.float32) / 255
    return cv2.blendLinear(over, under, share, 1 - share)


def _flat(colour: Colour, height: int, width: int) -> Pixels:
    return cv2.rectangle(
        np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1
    )


def on_wall(design: Pixels, label: str, wall: Pixels) -> Pixels:
    """The design on a plate, seen at an angle, and cropped tightly or loosely."""
    ink, paper = _ink_and_paper(label)
    height, width = design.shape[:2]
    shape = random.choices(["box", "oval", "bare"], [6, 1, 2])[0]
    margin = uniform(0.2, 0.3) if shape == "oval" else uniform(0.04, 0.25)
    x, y = int(margin * max(width, 0.8 * height)) + 2, int(margin * height) + 2
    if width < height and chance(0.6):
        x = max(x, int((height + 2 * y - width) / 2 * uniform(0.6, 1)))
    design = cv2.copyMakeBorder(design, y, y, x, x, cv2.BORDER_CONSTANT)
    height, width = design.shape[:2]
    if chance(0.08):  # Engraved, faded or overexposed.
        ink = tuple(0.3 * i + 0.7 * p for i, p in zip(ink, paper, strict=True))
    plate = _blend(_flat(paper, height, width), _flat(ink, height, width), design[..., 0])
    if design[..., 1].any():
        accent = _near(RED) if chance(0.85) else ink
        plate = _blend(plate, _flat(accent, height, width), design[..., 1])
    cover = np.full((height, width), 0 if shape == "oval" else 255, np.uint8)
    if shape == "oval":
        cv2.ellipse(cover, ((width / 2, height / 2), (width, height), 0), 255, -1)
    if shape == "box" and chance(0.4):
        inset = random.randint(0, min(x, y) // 2)
        cv2.rectangle(
            plate, (inset, inset), (width - inset, height - inset), ink, random.randint(1, 3)
        )
    if shape == "bare" or chance(0.4):
        wall = cv2.addWeighted(
            wall, 0.1, _flat(paper if shape == "bare" else _any_colour(), STORED, STORED), 0.9, 0
        )

    # A crop is either square, or the plate's own box stretched to a square.
    stretch = random.choice([0, uniform(0, 0.5), uniform(0, 1)])
    stretch = max(stretch, 0.4) if width > 3.2 * height else stretch
    extent = np.array([width, height]) / max(width, height)
    fill = uniform(0.5, 0.8) if chance(0.2) else uniform(0.8, 1.05)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    turn = random.gauss(0, 0.2 if chance(0.2) else 0.05)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    seen = (corners - 0.5 + np.random.normal(0, 0.04, (4, 2))) * extent ** (1 - stretch) @ rotation
    seen[:, 1] += random.gauss(0, 0.2 if chance(0.3) else 0) * seen[:, 0]  # From below and aside.
    seen = (seen * fill + 0.5 + np.random.normal(0, 0.02, 2)) * STORED
    warp = cv2.getPerspectiveTransform(np.float32(corners * (width, height)), np.float32(seen))
    if width > 1.5 * STORED:
        plate = cv2.blur(plate, (2, 1))
    size = (STORED, STORED)
    plate = cv2.warpPerspective(plate, warp, size, borderMode=cv2.BORDER_REPLICATE)
    image = _blend(wall, plate, cv2.warpPerspective(cover, warp, size))
    if chance(0.3):
        image = cv2.imdecode(
            cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, random.randint(20, 70)])[1],
            cv2.IMREAD_COLOR,
        )
    return image


def _recoloured(image: Pixels) -> Pixels:
    saturation = 0 if chance(0.06) else uniform(0.5, 1.3)
    mix = saturation * np.eye(3) + (1 - saturation) / 3
    if chance(0.2):
        mix = mix[np.random.permutation(3)]
    contrast = uniform(0.4, 1.1)
    mix *= contrast * np.random.uniform(0.88, 1.12, (3, 1))
    offset = (1 - contrast) * uniform(0, 120)
    image = cv2.transform(image, np.hstack([mix, np.full((3, 1), offset)]))
    return 255 - image if chance(0.15) else image


def varied(image: Pixels, wall: Pixels, side: int, strength: float) -> Pixels:
    """Another view of a stored image: `strength` scales the change of viewpoint."""
    zoom = math.exp(strength * (uniform(-0.6, -0.2) if chance(0.15) else uniform(-0.2, 0.28)))
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    turn = random.gauss(0, 0.09 * strength)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    seen = (corners - 0.5 + np.random.normal(0, 0.04 * strength, (4, 2))) @ rotation
    seen = seen * zoom * (math.exp(random.gauss(0, 0.13 * strength)), 1)
    seen = (seen + 0.5 + np.random.normal(0, 0.03, 2)) * STORED
    warp = cv2.getPerspectiveTransform(np.float32(corners * STORED), np.float32(seen))
    border = cv2.BORDER_TRANSPARENT if chance(0.5 * strength) else cv2.BORDER_REPLICATE
    image = cv2.warpPerspective(image, warp, (STORED, STORED), wall.copy(), borderMode=border)
    if chance(0.08 + 0.12 * strength):
        small = random.randint(32, 64)
        image = cv2.resize(cv2.blur(image, (2, 2)), (small, small))
    image = _recoloured(cv2.resize(image, (side, side)))
    if chance(0.5):  # Uneven light, and at its strongest glare.
        light = (np.random.random((3, 3)) ** 3 * uniform(10, 90)).astype(np.uint8)
        light = cv2.resize(light, (side, side), interpolation=cv2.INTER_CUBIC)
        image = cv2.add(image, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR))
    return image
