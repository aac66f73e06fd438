"""Clean masks of characters and arrows: 8-bit, ink is 255, a digit is HEIGHT pixels tall."""

import math
import random
import re
import string
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

Pixels = Any  # A NumPy array.

HEIGHT = 40
DIGITS = list(string.digits)
# Clockwise from the top, 45 degrees apart.
DIRECTIONS = ["up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left"]
# Those that many typefaces draw exactly like a 0 or a 1 are left out.
LETTERS = [c for c in string.ascii_letters + "&?#%+" if c not in "OoIl"]
UNFIT_FONTS = re.compile(
    "thin|hairline|extralight|math|symbol|D050000L|Z003|tamil|variable|icons|arrows", re.IGNORECASE
)


@cache
def font_files() -> list[list[str]]:
    """The files of each Debian package in fonts.txt."""
    families = []
    for package in Path(__file__).with_name("fonts.txt").read_text().split():
        listed = subprocess.check_output(["dpkg", "-L", package], text=True).splitlines()
        fonts = [f for f in listed if f.endswith((".ttf", ".otf", ".ttc")) and "/fonts/" in f]
        families.append(sorted(f for f in fonts if not UNFIT_FONTS.search(Path(f).name)))
    return [family for family in families if family]


def any_font() -> str:
    """Large packages are drawn more often, and slanted faces, rare on signs, less."""
    families = font_files()
    while True:
        family = random.choices(families, [math.sqrt(len(f)) for f in families])[0]
        font = random.choice(family)
        if not re.search("ital|obli", font, re.IGNORECASE) or random.random() < 0.15:
            return font


def chinese_font() -> str:
    return next(f for family in font_files() for f in family if "wqy" in f)


@cache
def sized(font: str) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(font, 100).getbbox("8")
    return ImageFont.truetype(font, round(100 * HEIGHT / (bottom - top)))


@cache
def character(font: str, text: str) -> Pixels:
    """2 * HEIGHT rows with the baseline at 1.5 * HEIGHT, and no blank column at either side."""
    image = Image.new("L", (HEIGHT * (len(text) + 2), 2 * HEIGHT))
    ImageDraw.Draw(image).text((HEIGHT // 2, 1.5 * HEIGHT), text, 255, sized(font), anchor="ls")
    pixels = np.asarray(image)
    x, _, width, _ = cv2.boundingRect(pixels)
    return pixels[:, x : x + max(width, 1)].copy()


def arrow_outline() -> list[tuple[float, float]]:
    """One half of an arrow with its tip at the origin, pointing to +x. The head is 2 wide."""
    uniform = random.uniform
    style = random.random()
    if style < 0.4:  # A solid head, sometimes barbed.
        head, shaft = uniform(0.8, 1.7), uniform(0.14, 0.54)
        length = head + uniform(0.6, 2.0) * (1 if random.random() < 0.85 else 2)
        neck = head * (1 if random.random() < 0.7 else uniform(0.65, 1))
        tail = shaft * (1 if random.random() < 0.85 else uniform(0.6, 1.4))
        return [(-head, 1), (-neck, shaft), (-length, tail), (-length, 0)]
    head, shaft = uniform(0.85, 1.25), uniform(0.08, 0.32)
    length = uniform(1.8, 2.9) if random.random() < 0.8 else uniform(2.9, 3.8)
    stroke = 2 * shaft * math.hypot(head, 1) * uniform(0.85, 1.1)  # Measured along the shaft.
    neck = stroke + head * shaft
    rest = [(-neck, shaft), (-max(length, neck + 0.8), shaft), (-max(length, neck + 0.8), 0)]
    if style < 0.75:  # Two strokes cut parallel to the shaft, as in ISO 7001.
        return [(-head, 1), (-head - stroke, 1), *rest]
    inset = stroke * head / (head * head + 1)  # Two strokes cut square.
    return [(-head, 1), (-head - inset / head, 1 - inset), *rest]


def arrow(direction: str, size: float = 1.0) -> Pixels:
    """Laid out like a character; its longer side is `size` times a digit's height."""
    half = arrow_outline()
    points = np.array([(0, 0), *half, *[(x, -y) for x, y in reversed(half)]])
    if "_" not in direction and random.random() < 0.35:  # Foreshortened, from above or aside.
        points[:, 0] *= math.exp(random.uniform(-0.35, 0.6))
    angle = math.radians(45 * DIRECTIONS.index(direction) - 90)
    points = points @ [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
    points -= points.min(0)
    points *= size * HEIGHT / points.max()
    points[:, 1] += HEIGHT - points[:, 1].max() / 2
    mask = np.zeros((4 * HEIGHT, 2 * math.ceil(points[:, 0].max()) + 2), np.uint8)
    cv2.fillPoly(mask, [np.round(points * 32).astype(np.int32)], 255, shift=4)
    return cv2.resize(mask, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def joined(masks: list[Pixels], gap: int) -> Pixels:
    space = np.zeros((2 * HEIGHT, gap), np.uint8)
    return np.hstack([part for mask in masks for part in (space, mask)][1:])
