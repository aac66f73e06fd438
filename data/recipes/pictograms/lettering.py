"""Words in Debian's fonts, as masks: 8-bit arrays in which ink is 255."""

import configparser
import random
import re
import string
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont
from glyphs.shapes import any_font
from PIL import Image, ImageDraw, ImageFont

Pixels = Any  # A NumPy array of bytes.

FONTS = Path("/usr/share/fonts")
CAPITAL = 32  # The height of a capital letter in a mask.
MARGIN = 12  # Above and below it, for accents and descenders.


# Faces for what a sign's own face lacks. Others are left for validation: see README.md.
FACES = (
    r"Nanum(Barun)?(Gothic|Square|Myeongjo)(Round|Coding|Extra)?(B|R|EB|L|Bold|Light)?\.|"
    r"Un(Batang|Dinaru|Dotum|Graphic)|baekmuk|Noto\w+CJK|wqy|ipagp|"
    r"Amiri-(Bold|Regular)\.|Kacst(Book|Letter|Naskh|Office|Poster|Screen|Title|Art|Digital)|"
    r"ae_(AlArabiya|Arab|Furat|Kayrawan|Khalid|Metal|Nice|Rasheeq|Salem|Sharjah|Sindbad|Tarablus)|"
    r"Lemonada-(Bold|Regular)|KacstOne|"
    r"DejaVuSans(-Bold)?\.|FreeS(ans|erif)(Bold)?\.|Roboto-(Medium|Bold)\.|Loma|Garuda|Lohit|"
    r"Noto(Sans|Serif|Kufi|Naskh|Looped)(Arabic|Thai|Hebrew|Devanagari|Tamil|Bengali|Armenian|"
    r"Ethiopic|Khmer|Myanmar|Telugu|Gujarati)-"
)
RIGHT_TO_LEFT = re.compile("[\u05d0-\u05ea\u0621-\u064a\u067e-\u06cc]")
JOINED = re.compile("[\u0621-\u10ff\u1780-\u17ff]")  # Scripts whose letters change in a word.


@cache
def _font(path: str, is_joined: bool = False) -> ImageFont.FreeTypeFont:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("H")
    size = round(100 * CAPITAL / (bottom - top if ord("H") in characters(path) else 72))
    layout = ImageFont.Layout.RAQM if is_joined else ImageFont.Layout.BASIC
    return ImageFont.truetype(path, size, layout_engine=layout)


@cache
def characters(path: str) -> frozenset[int]:
    return frozenset(TTFont(path, fontNumber=0, lazy=True).getBestCmap() or ())


def trimmed(mask: Pixels) -> Pixels:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else mask


@cache
def _other_faces() -> list[str]:
    return sorted(str(path) for path in FONTS.rglob("*.[ot]t[fc]") if re.search(FACES, str(path)))


def _face_for(word: str, face: str) -> str:
    """What stands in for a face is the same in all of a sign's words."""
    needed = set(map(ord, word))
    if needed <= characters(face):
        return face
    able = [each for each in _other_faces() if needed <= characters(each)] or [face]
    shares = [4 if re.search("CJK|Kufi|SansArabic|DejaVu", each) else 1 for each in able]
    drawn = random.Random(face).choices(able, shares, k=5)
    # Some faces list characters that they leave blank.
    return next((each for each in drawn if all(_piece(c, each)[0].any() for c in word)), face)


def from_the_left(text: str) -> list[str]:
    """A line's words in the order in which they stand."""
    return text.split(" ")[:: -1 if RIGHT_TO_LEFT.search(text) else 1]


@lru_cache(20_000)
def _piece(text: str, face: str) -> tuple[Pixels, float]:
    font = _font(face, bool(JOINED.search(text) or RIGHT_TO_LEFT.search(text)))
    advance = font.getlength(text)
    image = Image.new("L", (int(advance) + CAPITAL, CAPITAL + 2 * MARGIN))
    ImageDraw.Draw(image).text((8, MARGIN + CAPITAL), text, 255, font, anchor="ls")
    return np.asarray(image), advance


def line(text: str, face: str, spacing: float = 0) -> Pixels:
    """CAPITAL + 2 * MARGIN rows, and no blank column at either side. `spacing` is in capitals."""
    placed, x = [], 0.0
    for word in from_the_left(text):
        own, is_whole = _face_for(word, face), JOINED.search(word) or RIGHT_TO_LEFT.search(word)
        # Letters are quicker to set than words, but lose their kerning.
        for piece in [word] if is_whole or (not spacing and random.random() < 0.25) else word:
            mask, advance = _piece(piece, own)
            placed.append((round(x), mask))
            x += advance + spacing * CAPITAL
        x += (random.uniform(0.33, 0.45) + spacing) * CAPITAL
    whole = np.zeros((CAPITAL + 2 * MARGIN, int(x) + 2 * CAPITAL), np.uint8)
    for left, mask in placed:
        whole[:, left : left + mask.shape[1]] |= mask
    columns = np.flatnonzero(whole.any(axis=0))
    return whole[:, columns[0] : columns[-1] + 1] if len(columns) else whole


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
