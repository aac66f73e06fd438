"""Single lines of writing, cut as the finder would cut them, with their true readings."""

import random
import re
import string
import unicodedata
from dataclasses import replace
from random import uniform

import cv2
import numpy as np
from panels import camera, plates, wording
from panels.boards import any_label
from panels.layout import Box, column, draw, row
from panels.style import Style, any_colour, any_style, lit_style
from panels.walls import Walls
from pictograms import lettering
from pictograms.arrows import any_direction
from pictograms.figures import chance
from pictograms.lettering import Pixels

from .frames import Patch

HEIGHT = 32
# Each stands for a run of characters: Chinese or Japanese, of any other script, or turned round.
HAN, OTHER, MIRRORED, UPSIDE_DOWN = "漢", "\ufffd", "⇄", "⇅"


def _between(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# Before these comes CTC's blank. Hangul is spelt in the letters that make its syllables.
CHARACTERS = (
    string.digits
    + string.ascii_letters
    + " .,:-/&'()!?%$€©•àáâãäçèéêíîñóôõöùúüßÀÁÂÃÄÇÈÉÊÍÎÑÓÔÕÖÚÜ"
    + OTHER
    + "~åëïìòûąćęłńśźżčďěňřšťůýžğışÅĄĆĘŁŃŚŹŻČĎĚŇŘŠŤŮÝŽĞİŞ"
    + _between("А", "я")
    + "ёЁєіїЄІЇ"
    + _between("Α", "Ρ")
    + _between("Σ", "Ω")
    + _between("α", "ω")
    + "άέήίόύώ"
    + _between("ᄀ", "ᄒ")
    + _between("ᅡ", "ᅵ")
    + _between("ᆨ", "ᇂ")
    + _between("ء", "غ")
    + _between("ف", "ي")
    + _between("٠", "٩")
    + "۴۵۶"
    + HAN
    + MIRRORED
    + UPSIDE_DOWN
)
# The other Persian digits are drawn as the Arabic ones are.
SAME = str.maketrans("–−۰۱۲۳۷۸۹", "--٠١٢٣٧٨٩")
# A line of nothing but these is good writing when its rows, its columns or both are reversed too.
SYMMETRIC = {
    (1, -1): set("AHIMOTUVWXYilovwxmnubdpq08 .:-'!АЖМНОПТФХШ٠١٥٧٨"),
    (-1, 1): set("BCDEHIKOXMWclobdpqx038 .:-ВЕЖЗКНОСФХЭЮ٠١٧٨"),
    (-1, -1): set("HINOSXZMWlosxznubdpq0689 .:-/~ЖИНОФХ٠١٧٨"),
}
SHARES = {"latin": 47, "hangul": 15, "cyrillic": 8, "arabic": 16, "greek": 3, "han": 6, "other": 5}
Line = tuple[Pixels, str]


def spelling(text: str) -> str:
    """A line's characters from left to right, as the reader gives them."""
    words = lettering.from_the_left(text.translate(SAME))
    text = " ".join(w[::-1] if lettering.RIGHT_TO_LEFT.search(w) else w for w in words)
    text = re.sub("[가-힣]+", lambda run: unicodedata.normalize("NFD", run[0]), text)
    text = re.sub(f"{wording.HAN}+", HAN, text)
    text = "".join(c if c in CHARACTERS else unicodedata.normalize("NFD", c)[0] for c in text)
    return re.sub(f"([^{re.escape(CHARACTERS)}] ?)*[^{re.escape(CHARACTERS)}]", OTHER, text)


def _words(style: Style) -> Box:
    kind, script = random.random(), style.script
    if kind < {"latin": 0.3, "arabic": 0.2}.get(script, 0.1):
        return style.text(wording.identifier(script))
    if kind < 0.42:
        label = random.choice([any_label(), any_label(), "exit", "denial", "warning"])
        more = f" {wording.identifier(script)}" if chance(0.15) else ""
        return style.text(wording.meaning(label, script) + more)
    if kind < 0.47:
        return style.text(wording.advert(), is_cased=chance(0.5))
    return style.text(wording.name(script, 3 if chance(0.3) else 2), is_cased=chance(0.15))


def _panel(style: Style) -> tuple[Box, Box]:
    """A line among its neighbours, and that line. A few are shapes, which read as nothing."""
    kind = random.random()
    if kind < 0.05:
        return (badge := random.choice([style.badge, style.tile])()).padded(2, 2).on(
            style.paper
        ), badge
    if kind < 0.08:
        line = style.arrow(any_direction(), 1) if chance(0.4) else style.symbol(any_label(), 1.2)
    else:
        line = _words(style)
    whole = line
    if chance(0.15):
        shape = style.arrow(any_direction(), uniform(0.8, 1.6))
        whole = row(random.sample([line, shape], 2), uniform(0.4, 1))
    if chance(0.3):
        others = [Box(0, 1) if chance(0.3) else style.text(style.name(2)) for _ in range(2)]
        whole = column([others[0], whole, others[1]], uniform(0.4, 0.9))
    margin = uniform(0.15, 0.6) if chance(0.3) else 1.5
    return whole.padded(margin, margin).on(style.paper).padded(1.5, 1.5), line


def _photographed(panel: Box, line: Box, glows: bool) -> tuple[Pixels, Patch]:
    marker = next(layer for layer in line.layers if layer.element)
    least = 4.5 if line.elements()[0].says.isascii() else 8
    pixels = least * (28 / least) ** random.random() ** 0.85
    scale = pixels / marker.height
    fine = max(1.3 * scale, 10)
    around = Box(marker.width + 3 * marker.height, 3.6 * marker.height)
    left, top = marker.x - 1.5 * marker.height, marker.y - 1.3 * marker.height
    colours, _ = draw(panel, fine, any_colour())
    colours = colours[max(0, round(top * fine)) :, max(0, round(left * fine)) :]
    colours = colours[: round(around.height * fine), : round(around.width * fine)]
    # As from the front, from the side, or from below.
    squeeze = random.choices([1, uniform(0.55, 0.9), uniform(1.1, 1.9)], [57, 23, 20])[0]
    factors = (scale / fine * squeeze, scale / fine)
    image = camera.weathered(cv2.resize(colours, None, None, *factors, cv2.INTER_AREA))
    if glows:
        image = camera.glowing(image, cv2.subtract(image, (np.percentile(image, 50),) * 3), pixels)
    quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 92)]
    image = camera.photographed(image, 0.4 * pixels + 0.5, min(1, pixels / 9))
    image = cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR)
    x = (marker.x + marker.width / 2 - max(0, round(left * fine)) / fine) * scale * squeeze
    y = (marker.y + marker.height / 2 - max(0, round(top * fine)) / fine) * scale
    return image, Patch(x, y, marker.width * scale * squeeze, pixels, 0, 0)


def cut(image: Pixels, line: Patch) -> Pixels:
    around = line.around_text()
    width = 4 * max(6, round(HEIGHT * around.width / around.height * 1.25 / 4))
    return around.cut(image, width, HEIGHT)


def any_line(walls: Walls, face: str | None = None, script: str | None = None) -> Line:
    if not face and chance(0.05):
        patch = Patch(uniform(30, 98), uniform(30, 98), uniform(6, 60), uniform(5, 25), 0, 0)
        return cut(walls.place() if chance(0.5) else walls.room(128, 128), patch), ""
    script = script or random.choices(list(SHARES), list(SHARES.values()))[0]
    style, is_lit = lit_style() if chance(0.08) else any_style(), not face and chance(0.03)
    style = replace(style, script=script, face=face or style.face)
    panel, line = _panel(style)
    if is_lit:
        panel = line = plates.lit_words(style).padded(1.5, 1.5)
        line = Box(
            0, 0, [each for each in line.layers if each.element and each.element.kind == "text"]
        )
    element = line.elements()[0]
    text = spelling(element.says) if element.kind == "text" else ""
    image, patch = _photographed(panel, line, is_lit)
    # An Arabic word may have no tall letter, and the finder must guess its line's height.
    crop = cut(image, patch.shaken(0.1 if script == "arabic" else 0.06))
    if cv2.meanStdDev(cv2.blur(crop, (3, 3))[8:24, 6:-6])[1].max() < 5:  # Nothing is left to read.
        return any_line(walls, face, script)
    down, across = random.choice([(1, -1), (1, -1), (-1, -1), (-1, -1), (-1, 1)])
    is_same = set(text) <= SYMMETRIC[down, across]
    if face or script == "other" or is_same or chance(0.88):
        return crop, text
    # Only a reader that knows the characters can tell Chinese from its mirror image.
    mirrored = HAN if text == HAN else MIRRORED
    return crop[::down, ::across].copy(), UPSIDE_DOWN if down == across else mirrored
