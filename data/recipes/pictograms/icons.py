"""Icons from QtAwesome's fonts, Material Icons and Symbola, as masks."""

import json
import random
import re
import unicodedata
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .lettering import FONTS, Pixels, characters, trimmed

MATERIAL = FONTS / "truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf"
MATERIAL_NAMES = Path(
    "/usr/share/fonts-material-design-icons-iconfont/css/material-design-icons.css"
)
SYMBOLA = FONTS / "truetype/ancient-scripts/Symbola_hint.ttf"

# The icons of each kind, by their names in the fonts.
ICONS = {
    "man": "male|man|human-male|mens symbol|gender-male|male sign",
    "woman": "female|woman|human-female|womens symbol|gender-female|female sign|person-dress",
    "both": "wc|restroom|human-male-female",
    "wheelchair": "accessible(_forward)?|wheelchair([- ](accessibility|symbol|move|fill|bold))?",
    "runner": "exit-run|running|person-running|directions_run",
    "way_out": "log-?out|sign-out(-alt|-bold)?|logout-box-(r-)?line",
    "cigarette": "smoking|smoking_rooms|smoking symbol",
    "no_smoking": "no smoking symbol|smoke_free|smoking-off|smoking-ban|ban-smoking",
    "wifi": "wifi|wifi_tethering|access-point|wifi-(high|fill|line)(-bold)?",
    "lift": "elevator(-passenger(-outline)?)?",
    "stairs": "stairs(-box|-up|-down)?",
    "escalator": "escalator(-box|-up|-down)?",
    "fire": "fire[-_]extinguisher",
    "falling": "person-falling",
    "right": r"(long-)?arrow[-_](right|forward)"
    r"(-bold|-thick|-line|-fill|-thin|-long|-bold-outline|_alt)?"
    r"|long-arrow-alt-right|black rightwards arrow|heavy wide-headed rightwards arrow",
    "turn_right": "arrow-elbow-up-right.*|turn_right|arrow-right-top(-bold)?",
    "u_turn": "arrow-u-right-down.*|u_turn_right",
    # What else public signs show.
    "amenity": r"(local[-_])?(bus|train|tram|taxi|subway|airplane"
    r"|plane|flight|ferry|bike|bicycle|car|cart"
    r"|shopping|coffee|cafe|mug|silverware|utensils|restaurant|phone|info|information|help|question"
    r"|ticket|luggage|suitcase|bag|baby|walk|walking|hospital|medical|pharmacy|parking|atm|cash|mail"
    r"|hanger|shower|bed|camera|cctv|recycle|trash|dog|key|lock|clock|book|glass|person|human-(?!m|f)"
    r"|directions_|seat|hiking|pray|swim).*",
}
FACES = (0x1F468, 0x1F469)  # Symbola's "man" and "woman".
# Too like one of the signs, or an arrow, to be called `none`.
UNCLEAR = (
    r"wifi|wireless|rss|smok|access|wheelchair|male|man$|mens? |^(wo)?men-|boy"
    r"|girl|run|exit|venus|mars|^wc"
    r"|restroom|^person(-(simple|dress|falling|bold|fill|light|thin).*)?$|^human$"
    r"|log-?out|sign-out|elevator|stair|escalator"
    r"|extinguish|arrow|chevron|caret|triangle|angle|^menu-|play|navigat|minus"
    r"|not.?disturb|no entry"
    r"|forward|backward|east|west|north|south|pointing|alpha|numeric|number|format|letter|remove|send"
    r"|expand|trending|signal|skip|rewind|dingbat|call.(made|received)|download|upload|eject|tab|step"
)


@cache
def _named() -> list[tuple[str, int, Path]]:
    named = []
    for names in sorted(
        Path(str(distribution("qtawesome").locate_file("qtawesome/fonts"))).glob("*.json")
    ):
        face = names.with_name(names.name.replace("-charmap", "")).with_suffix(".ttf")
        named += [
            (name, int(code, 16), face) for name, code in json.loads(names.read_text()).items()
        ]
    for name, code in re.findall(
        r'\.(\w+):before {\s+content: "\\(\w+)"', MATERIAL_NAMES.read_text()
    ):
        named.append((name, int(code, 16), MATERIAL))
    for code in sorted(characters(str(SYMBOLA))):
        if 0x2600 <= code < 0x2C00 or 0x1F300 <= code < 0x1F700:
            named.append((unicodedata.name(chr(code), "").lower(), code, SYMBOLA))
    return named


@cache
def _of_kind(kind: str) -> list[tuple[int, Path]]:
    named = [each for each in _named() if kind == "other" or re.fullmatch(ICONS[kind], each[0])]
    named = [each for each in named if each[1] not in FACES]
    is_negative = kind in ("other", "amenity")
    return [
        (code, face) for name, code, face in named if not (is_negative and re.search(UNCLEAR, name))
    ]


@cache
def _font(face: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(face, 88)


@cache
def _drawn(code: int, face: Path) -> Pixels:
    image = Image.new("L", (160, 150))
    ImageDraw.Draw(image).text((20, 15), chr(code), 255, _font(face))
    return trimmed(np.asarray(image)).copy()


def icon(kind: str) -> Pixels:
    """One of ICONS, or "other"."""
    return _drawn(*random.choice(_of_kind(kind)))
