"""Words and icons from Debian's fonts, as masks: 8-bit arrays in which ink is 255."""

import configparser
import random
import re
import string
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

Pixels = Any  # A NumPy array of bytes.

FONTS = Path("/usr/share/fonts")
SANS = (
    "truetype/liberation2/LiberationSans-*.ttf",
    "truetype/dejavu/DejaVuSans-Bold.ttf",
    "truetype/roboto/unhinted/*.ttf",
    "truetype/open-sans/*.ttf",
    "opentype/urw-base35/NimbusSans*.otf",
    "opentype/urw-base35/URWGothic-*.otf",
)
OTHER_TEXT = (
    "truetype/liberation2/LiberationSerif-*.ttf",
    "opentype/urw-base35/[CPZ]*.otf",
    "opentype/urw-base35/URWBookman-*.otf",
    "opentype/comic-neue/*Bold*.otf",
    "opentype/dancingscript/*.otf",
)
WIDE_COVERAGE = ("truetype/wqy/wqy-microhei.ttc", "truetype/dejavu/DejaVuSans-Bold.ttf")
ICON_FONTS = (
    "truetype/font-awesome/fontawesome-webfont.ttf",
    "truetype/materialdesignicons-webfont/materialdesignicons-webfont.ttf",
)
MATERIAL = "truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf"
MATERIAL_NAMES = Path(
    "/usr/share/fonts-material-design-icons-iconfont/css/material-design-icons.css"
)
SYMBOLA = "truetype/ancient-scripts/Symbola_hint.ttf"

# The icons of each kind, by their names in the fonts.
ICONS = {
    "man": "male|man|human-male|mens symbol|gender-male|male sign",
    "woman": "female|woman|human-female|womens symbol|gender-female|female sign",
    "wheelchair": "accessible(_forward)?|wheelchair[- ](accessibility|symbol)",
    "runner": "run|directions_run",
    "cigarette": "smoking|smoking_rooms|smoking symbol",
    "no_smoking": "no smoking symbol|smoke_free|smoking-off",
    "wifi": "wifi|wifi_tethering|access-point",
    "arrow": r"arrow[-_](left|right|up|down|back|forward|upward|downward)(-bold)?"
    r"|(left|right|up|down)wards black arrow|black rightwards arrow"
    r"|(north|south) (east|west) black arrow",
}
# Too like one of the signs to be called `none`.
UNCLEAR = (
    r"uni|wifi|wireless|rss|smok|access|wheelchair|human|male|man$|boy|girl|run|exit|venus|mars"
)


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 40)


@cache
def _characters(path: Path) -> dict[int, str]:
    return dict(TTFont(path, fontNumber=0, lazy=True).getBestCmap())


@cache
def _faces(patterns: tuple[str, ...]) -> list[Path]:
    for pattern in patterns:
        if not any(FONTS.glob(pattern)):
            raise SystemExit(f"no font {FONTS / pattern}: install the packages in README.md")
    return [path for pattern in patterns for path in sorted(FONTS.glob(pattern))]


def trimmed(mask: Pixels) -> Pixels:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else mask


@cache
def _drawn(text: str, face: Path) -> Pixels:
    lines = text.split("\n")
    image = Image.new("L", (44 * max(map(len, lines)) + 40, 60 * len(lines) + 20))
    ImageDraw.Draw(image).text((20, 10), text, 255, _font(face), spacing=3, align="center")
    return trimmed(np.asarray(image)).copy()


@cache
def _words(label: str) -> list[str]:
    lists = configparser.ConfigParser()
    lists.read(Path(__file__).with_name("words.ini"), encoding="utf-8")
    return [word.strip().replace("/", "\n") for word in lists["words"][label].split(",")]


def written(text: str) -> Pixels:
    if text.islower():
        text = random.choices([text.upper(), text.title(), text], [14, 5, 1])[0]
    face = random.choice(_faces(SANS if random.random() < 0.8 else OTHER_TEXT))
    needed = {ord(letter) for letter in text if letter != "\n"}
    faces = [face, *_faces(WIDE_COVERAGE)]
    return _drawn(text, next(f for f in faces if needed <= _characters(f).keys()))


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


@cache
def _icons(kind: str) -> list[tuple[str, Path]]:
    named = [
        (name, code, FONTS / f) for f in ICON_FONTS for code, name in _characters(FONTS / f).items()
    ]
    for name, digits in re.findall(
        r'\.(\w+):before {\s+content: "\\(\w+)"', MATERIAL_NAMES.read_text()
    ):
        named.append((name, int(digits, 16), FONTS / MATERIAL))
    for code in _characters(FONTS / SYMBOLA):
        if 0x2600 <= code < 0x2C00 or 0x1F300 <= code < 0x1F700:
            named.append((unicodedata.name(chr(code), "").lower(), code, FONTS / SYMBOLA))
    if kind == "other":
        unwanted = "|".join([UNCLEAR, "mens symbol"])
        return [(chr(code), face) for name, code, face in named if not re.search(unwanted, name)]
    return [(chr(code), face) for name, code, face in named if re.fullmatch(ICONS[kind], name)]


def icon(kind: str) -> Pixels:
    """One of ICONS, or "other"."""
    return _drawn(*random.choice(_icons(kind)))
