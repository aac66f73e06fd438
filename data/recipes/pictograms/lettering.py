"""Words in Debian's fonts, as masks: 8-bit arrays in which ink is 255."""

import configparser
import random
import string
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont
from glyphs.shapes import any_font, chinese_font
from PIL import Image, ImageDraw, ImageFont

Pixels = Any  # A NumPy array of bytes.

FONTS = Path("/usr/share/fonts")
CAPITAL = 32  # The height of a capital letter in a mask.
MARGIN = 12  # Above and below it, for accents and descenders.


@cache
def _font(path: str) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("H")
    size = round(100 * CAPITAL / (bottom - top))
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def characters(path: str) -> frozenset[int]:
    return frozenset(TTFont(path, fontNumber=0, lazy=True).getBestCmap() or ())


def trimmed(mask: Pixels) -> Pixels:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else mask


def line(text: str, face: str, spacing: float = 0) -> Pixels:
    """CAPITAL + 2 * MARGIN rows, and no blank column at either side. `spacing` is in capitals."""
    needed = set(map(ord, text))
    faces = (face, chinese_font(), str(FONTS / "truetype/dejavu/DejaVuSans-Bold.ttf"))
    font = _font(next((each for each in faces if needed <= characters(each)), face))
    pieces = list(text) if spacing else [text]
    advances = [font.getlength(piece) + spacing * CAPITAL for piece in pieces]
    image, x = Image.new("L", (int(sum(advances)) + CAPITAL, CAPITAL + 2 * MARGIN)), 8.0
    for piece, advance in zip(pieces, advances, strict=True):
        ImageDraw.Draw(image).text((x, MARGIN + CAPITAL), piece, 255, font, anchor="ls")
        x += advance
    mask = np.asarray(image)
    columns = np.flatnonzero(mask.any(axis=0))
    return mask[:, columns[0] : columns[-1] + 1] if len(columns) else mask


@cache
def _words(label: str) -> list[str]:
    lists = configparser.ConfigParser()
    lists.read(Path(__file__).with_name("words.ini"), encoding="utf-8")
    return [word.strip().replace("/", "\n") for word in lists["words"][label].split(",")]


def written(text: str) -> Pixels:
    """Centred lines in any typeface."""
    if text.islower():
        text = random.choices([text.upper(), text.title(), text], [14, 5, 1])[0]
    face = any_font()
    lines = [line(each, face)[4:-4] for each in text.split("\n")]
    spare = [max(each.shape[1] for each in lines) - each.shape[1] for each in lines]
    padded = [np.pad(x, ((0, 0), (n // 2, n - n // 2))) for x, n in zip(lines, spare, strict=True)]
    return trimmed(np.vstack(padded))


def word(label: str) -> str:
    """Half are from the start of the list, so that the commonest are learned well."""
    words = _words(label)
    return random.choice(words[:6] if label != "none" and random.random() < 0.5 else words)


def nonsense() -> str:
    """A made-up word, so that `none` is not just a list of words."""
    letters = [random.choice("aeiou" if i % 2 else "bcdfghlmnprstvwxz") for i in range(12)]
    return "".join(letters[random.randrange(2) :][: random.randint(3, 10)])


def number() -> Pixels:
    return written("".join(random.choices(string.digits, k=random.randint(1, 4))))
