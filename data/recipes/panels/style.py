"""A sign system's colours, type and symbols, and the pieces that it makes of them."""

import random
import re
import unicodedata
from dataclasses import dataclass, field, replace
from random import uniform

import cv2
import numpy as np
from glyphs.shapes import any_font
from pictograms import arrows, lettering, symbols
from pictograms.figures import chance
from pictograms.lettering import CAPITAL, MARGIN, Pixels

from . import wording
from .layout import Box, Colour, Element, Layer, column

WHITE, BLACK, RED, GREEN, YELLOW = (
    (238, 238, 238),
    (28, 28, 28),
    (40, 35, 205),
    (80, 150, 20),
    (30, 205, 245),
)
NAVY, BLUE, GREY = (95, 35, 15), (180, 90, 20), (95, 92, 90)
PAIRS = [(WHITE, c) for c in (BLACK, BLACK, NAVY, NAVY, BLUE, GREEN, GREY, RED)] + [
    (YELLOW, BLACK),
    (YELLOW, BLACK),
    (YELLOW, NAVY),
]


def near(colour: Colour) -> Colour:
    return tuple(min(255, max(0, c + uniform(-25, 25))) for c in colour)


def any_colour() -> Colour:
    grey, spread = uniform(0, 255), random.choice([10, 40, 120])
    return tuple(min(255, max(0, grey + uniform(-spread, spread))) for _ in range(3))


def standing_out(paper: Colour) -> Colour:
    least = random.choice([45, 80, 80, 100])
    while True:
        ink = random.choice([near(WHITE), near(BLACK), any_colour(), any_colour()])
        if abs(np.dot(np.subtract(ink, paper), (0.2, 0.5, 0.3))) > least:
            return ink


def ink_and_paper() -> tuple[Colour, Colour]:
    if chance(0.6):
        ink, paper = random.sample(random.choice(PAIRS), 2)
        return near(ink), near(paper)
    other = any_colour()
    return standing_out(other), other


def shape(kind: str, stroke: int = 0, width: int = 96) -> Pixels:
    """A disc, a square or a rounded square; only its outline if it has a `stroke`."""
    mask = np.zeros((96, width), np.uint8)
    for inset, ink in [(0, 255), (stroke, 0)][: 2 if stroke else 1]:
        radius = max(0, {"disc": 47, "square": 0, "rounded": 15}[kind] - inset)
        radius = min(radius, width // 2 - inset - 1)
        low, right, bottom = inset + radius, width - 1 - inset - radius, 95 - inset - radius
        cv2.rectangle(mask, (low, low), (right, bottom), ink, -1)
        cv2.rectangle(mask, (low, low), (right, bottom), ink, max(1, 2 * radius), cv2.LINE_AA)
    return mask


def _backing() -> str:
    return random.choice(["square", "square", "rounded", "rounded", "disc"])


@dataclass(frozen=True)
class Style:
    ink: Colour
    paper: Colour
    face: str = field(default_factory=any_font)
    script: str = field(default_factory=wording.any_script)
    dots: int = 0  # The rows of lamps in a capital, on a display.
    case: str = field(default_factory=lambda: random.choice(["upper", "title", "title", "first"]))
    spacing: float = field(default_factory=lambda: uniform(0.03, 0.3) if chance(0.15) else 0)
    stretch: float = field(default_factory=lambda: uniform(0.78, 1.12))
    symbol_size: float = field(default_factory=lambda: uniform(1.3, 3.6))
    arrow_size: float = field(
        default_factory=lambda: uniform(0.65, 1.8) if chance(0.55) else uniform(1.5, 3.4)
    )
    symbol_backing: str = field(default_factory=lambda: _backing() if chance(0.6) else "")
    arrow_backing: str = field(default_factory=lambda: _backing() if chance(0.27) else "")
    stroke: int = field(default_factory=lambda: random.randint(2, 7) if chance(0.5) else 0)
    arrow_stretch: float = field(default_factory=lambda: uniform(1, 1.5) if chance(0.2) else 1)
    arrow_seed: float = field(default_factory=random.random)

    def recoloured(self) -> "Style":
        ink, paper = (self.paper, self.ink) if chance(0.5) else ink_and_paper()
        return replace(self, ink=ink, paper=paper)

    def name(self, most_words: int = 3) -> str:
        """Signs in any script have some English."""
        return wording.name(self.script if chance(0.75) else "latin", most_words)

    def meaning(self, label: str) -> str:
        return wording.meaning(label, self.script if chance(0.75) else "latin")

    def _lit(self, mask: Pixels) -> Pixels:
        if not self.dots or not mask.any():
            return mask
        pitch = CAPITAL / self.dots
        stroke = 2 * np.percentile(cv2.distanceTransform(mask, cv2.DIST_L2, 3)[mask > 0], 80)
        # A stroke that is thinner than a lamp would go out in places.
        wide = cv2.dilate(mask, np.ones((max(1, round(pitch - stroke) + 2),) * 2))
        size = np.ceil(np.divide(mask.shape[::-1], pitch)).astype(int)
        lamps = cv2.resize(wide, size, interpolation=cv2.INTER_AREA)
        lamp = cv2.circle(np.zeros((9, 9), np.uint8), (4, 4), 3 + (self.arrow_seed > 0.4), 255, -1)
        board = np.kron(lamps > 120, lamp).astype(np.uint8)
        return cv2.resize(board, mask.shape[::-1], interpolation=cv2.INTER_AREA)

    def stacked(self, words: str) -> Box:
        letters = [self.text(letter) for letter in words if letter != " "]
        whole = column(letters, uniform(0.25, 1.2) if chance(0.6) else uniform(1, 2.6), 0.5)
        return whole.unmarked().marked(Element("text", words, is_stacked=True))

    def text(
        self, words: str, size: float = 1, is_sign: bool = True, is_cased: bool = False
    ) -> Box:
        if not is_cased and not any(map(str.isdigit, words[:2])):
            first = words[0].upper() + words[1:]
            words = {"upper": words.upper(), "title": words.title(), "first": first}[self.case]
            if re.search("[Ά-ώ]", words) and words.isupper():  # Greek capitals have no accents.
                words = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", words))
        mask = self._lit(lettering.line(words, self.face, self.spacing))
        width, margin = mask.shape[1] / CAPITAL * size * self.stretch, MARGIN / CAPITAL * size
        layer = Layer(0, -margin, width, size + 2 * margin, self.ink, mask)
        return Box(width, size, [layer]).marked(Element("text", words, is_sign))

    def _backed(self, inner: Box, kind: str, colour: Colour, is_outline: bool) -> Box:
        room = uniform(1.4, 1.75) if kind == "disc" else uniform(1.15, 1.5)
        height = max(inner.height, inner.width / 1.25) * room
        width = max(height, inner.width * 1.15)
        mask = shape(kind, max(self.stroke, 3) if is_outline else 0, int(96 * width / height))
        return inner.widened(width, 0.5).heightened(height, 0.5).on(colour, mask)

    def tile(self) -> Box:
        """A platform's number, as large as a symbol and framed like one."""
        style = replace(self, spacing=0, ink=self.ink if self.stroke else self.paper)
        inner = style.text(wording.digits(random.choice([1, 1, 1, 2])), 0.7 * self.symbol_size)
        return self._backed(inner, self.symbol_backing or "square", self.ink, self.stroke > 0)

    def badge(self) -> Box:
        is_outline, colour = chance(0.35), any_colour()
        style = replace(self, spacing=0, ink=self.ink if is_outline else standing_out(colour))
        inner = style.text(wording.short_identifier(), uniform(0.9, 1.5))
        return self._backed(
            inner,
            random.choice(["disc", _backing()]),
            self.ink if is_outline else colour,
            is_outline,
        )

    def _fill_and_ink(self, backing: str) -> tuple[Colour, Colour]:
        if not backing or self.stroke:
            return self.ink, self.ink
        other = self.recoloured() if chance(0.3) else replace(self, ink=self.paper, paper=self.ink)
        return other.paper, other.ink

    def symbol(self, label: str, size: float = 0) -> Box:
        masks, (fill, ink) = symbols.symbol(label), self._fill_and_ink(self.symbol_backing)
        height = (size or self.symbol_size) * (0.75 if self.symbol_backing else 1)
        height *= min(1, 1.3 * len(masks) / masks.shape[1])
        width = height * masks.shape[1] / len(masks)
        box = Box(width, height, [Layer(0, 0, width, height, ink, masks[..., 0])])
        if masks[..., 1].any():
            box.layers.append(
                Layer(0, 0, width, height, near(RED) if chance(0.8) else ink, masks[..., 1])
            )
        box.marked(Element("symbol", label))
        return (
            self._backed(box, self.symbol_backing, fill, self.stroke > 0)
            if self.symbol_backing
            else box
        )

    def arrow(self, direction: str, size: float = 0, may_have_shaft: bool = True) -> Box:
        state = random.getstate()  # One system's arrows are all of one design.
        random.seed(self.arrow_seed)
        mask = self._lit(np.ascontiguousarray(arrows.arrow(direction, may_have_shaft)))
        fill, ink = self._fill_and_ink(self.arrow_backing)
        random.setstate(state)
        scale = (size or self.arrow_size) / (max(mask.shape) * min(mask.shape)) ** 0.5
        scale *= 0.7 if self.arrow_backing else 1
        width, height = mask.shape[1] * scale, len(mask) * scale
        if direction in ("left", "right"):
            width *= self.arrow_stretch
        box = Box(width, height, [Layer(0, 0, width, height, ink, mask)]).marked(
            Element("arrow", direction)
        )
        return (
            self._backed(box, self.arrow_backing, fill, self.stroke > 0)
            if self.arrow_backing
            else box
        )


def any_style() -> Style:
    return Style(*ink_and_paper())


def lit_style(may_have_dots: bool = True) -> Style:
    """Of a display."""
    ink = near(random.choice([(20, 150, 255), (20, 150, 255), (40, 50, 255), (70, 240, 70)]))
    dots = random.randint(6, 13) if may_have_dots and chance(0.7) else 0
    return Style(ink, near((20, 20, 20)), dots=dots, arrow_backing="", stretch=uniform(0.9, 1.1))
