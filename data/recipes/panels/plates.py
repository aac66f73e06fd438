"""Signs with one message, and print that is no sign."""

import random
from dataclasses import replace
from random import uniform

import cv2
import numpy as np
from pictograms.arrows import any_direction
from pictograms.figures import chance
from pictograms.lettering import Pixels

from . import wording
from .boards import any_label, govern
from .layout import Box, Element, column, row
from .style import GREEN, RED, WHITE, Style, any_style, near, shape


def _mounted(box: Box, style: Style) -> Box:
    box = box.padded(uniform(0.25, 1.3), uniform(0.25, 1.1))
    return box.on(
        style.paper,
        shape("rounded", 0, max(40, int(96 * box.width / box.height))) if chance(0.2) else None,
    )


def door_plate(style: Style) -> Box:
    number = wording.basement() if chance(0.1) else wording.identifier(style.script)
    parts = [style.text(number, uniform(1, 2.2))] if chance(0.85) else []
    below = style.recoloured() if chance(0.4) else style
    lines = [
        below.text(style.name(), uniform(0.6, 1))
        for _ in range(random.choice([0, 0, 1, 1, 2, 3] if parts else [1, 2]))
    ]
    if parts and chance(0.25):  # A building's number, over those who work there.
        size = uniform(0.2, 0.4)
        lines = [below.text(style.name(4), size) for _ in range(random.randint(2, 7))]
        lines = [column(lines, size * uniform(0.6, 1))]
    align = random.choice([0, 0.5])
    if lines:
        parts.append(column(lines, 0.55, align).padded(0.4, 0.5).on(below.paper))
    whole = (row(parts, 1) if chance(0.2) else column(parts, uniform(0.3, 1.2), align)).as_entry()
    return _mounted(whole.heightened(whole.height * random.choice([1, 1, uniform(1, 2)]), 0), style)


def numbered_ways(style: Style) -> Box:
    """A plate with a number and its arrow, or a pylon with a column of them."""
    count, digits = random.choice([1, 1, 1, 3, 5, 7]), random.choice([1, 2, 3, 3, 4])
    gap = uniform(0.1, 0.4) if chance(0.5) else uniform(0.4, 1.2)
    style = replace(style, arrow_size=uniform(0.5, 1.1), arrow_backing="")
    rows, side = [], random.choice([1, 1, 1, -1])
    for _ in range(count):
        number = style.text(wording.basement() if chance(0.06) else wording.digits(digits))
        arrow = style.arrow(any_direction())
        govern(arrow, number)
        rows.append(row([number, arrow][::side], gap))
    whole = column(rows, uniform(0.7, 2.6))
    return whole.padded(uniform(0.12, 0.8), uniform(0.4, 1)).on(style.paper)


def pictogram_plate(style: Style) -> Box:
    label = (
        any_label()
        if chance(0.7)
        else random.choice(["no_smoking", "no_entry", "fire_equipment", "wet_floor", "wifi"])
    )
    whole = replace(style, symbol_backing="" if chance(0.7) else style.symbol_backing).symbol(
        label, uniform(3, 7)
    )
    if chance(0.55):
        caption = style.text(style.meaning(label))
        whole = (
            row([whole, caption], 0.8)
            if chance(0.25)
            else column([whole, caption], uniform(0.4, 1), 0.5)
        )
    whole.as_entry()
    if label not in ("no_smoking", "no_entry", "wet_floor") and chance(0.35):
        arrow = style.arrow(any_direction(), uniform(1.5, 4))
        govern(arrow, whole)
        whole = (
            row(random.sample([whole, arrow], 2), uniform(0.5, 1.5))
            if chance(0.5)
            else column([whole, arrow], uniform(0.5, 1.2), 0.5)
        )
    return _mounted(whole, style)


def exit_sign(style: Style) -> Box:
    ink, paper = random.sample([near(WHITE), near(GREEN if chance(0.8) else RED)], 2)
    style = replace(
        style,
        ink=ink,
        paper=paper,
        symbol_backing="",
        arrow_backing="",
        case="upper" if chance(0.7) else "title",
    )
    lines = [
        style.text(style.meaning("exit"), uniform(1, 2.4))
        for _ in range(random.choice([0, 1, 1, 1, 2]))
    ]
    parts = [column(lines, 0.5, 0.5)] if lines else []
    if not lines or chance(0.5):
        parts.append(style.symbol("exit", uniform(2.5, 5.5)))
    whole, gap = row(random.sample(parts, len(parts)), uniform(0.3, 1)), uniform(0.15, 1)
    whole.as_entry()
    size, layout = whole.height * uniform(0.45, 0.95), random.random()
    if layout > 0.85:
        return _housed(whole, style)
    if layout < 0.16:
        left, right = style.arrow("left", size), style.arrow("right", size)
        govern(left, whole)
        govern(right, whole)
        whole = row([left, whole, right], gap)
    elif layout < 0.7:
        direction = any_direction()
        arrow = style.arrow(direction, size)
        govern(arrow, whole)
        is_right = ("right" in direction) ^ chance(0.15)
        whole = (
            column([whole, arrow], gap + 0.3, 0.5)
            if chance(0.15)
            else row([whole, arrow] if is_right else [arrow, whole], gap)
        )
    return _mounted(whole, style)


def _lit(style: Style, words: str, stretch: float) -> tuple[Box, Style]:
    """Tall letters, lit from within. panels.camera adds the glow."""
    ink = near(
        random.choice(
            [(120, 255, 30), (160, 255, 20), (200, 255, 140), (50, 50, 255), (130, 140, 255)]
        )
    )
    dim = uniform(0.25, 0.8)
    paper = random.choice([tuple(dim * c for c in ink), tuple(dim * c for c in near(WHITE))])
    style = replace(
        style, ink=ink, paper=paper, case="upper", stretch=stretch, spacing=uniform(0, 0.2)
    )
    return style.text(words), style


def _housed(whole: Box, style: Style) -> Box:
    """Such a sign is made with both chevrons, and those that do not apply are left dark."""
    style, size = replace(style, arrow_backing=""), uniform(0.3, 0.6) * whole.height
    ways = random.choices([[], ["left"], ["right"], ["left", "right"]], [12, 4, 4, 1])[0]
    dark, ends = uniform(0.05, 0.28) if chance(0.4) else 0, []
    for way in ("left", "right"):
        arrow = style.arrow(way, size, may_have_shaft=False)
        if way in ways:
            govern(arrow, whole)
        else:
            arrow.unmarked().layers[0].mask = np.uint8(np.multiply(dark, arrow.layers[0].mask))
        ends.append(arrow if dark or way in ways else Box(0, 0))
    whole = row([ends[0], whole, ends[1]], uniform(0.05, 0.25))
    return whole.padded(uniform(0.05, 0.4), uniform(0.12, 0.45)).on(style.paper)


def lit_words(style: Style) -> Box:
    words = style.meaning("exit") if chance(0.4) else style.name(1)
    return _housed(*_lit(style, words, uniform(0.45, 1)))


def lit_exit(style: Style) -> Box:
    """The American EXIT is as narrow as a symbol, and is known as one. Other words are none."""
    other = wording.word("latin")[: random.randint(2, 5)] if chance(0.7) else wording.digits(3)
    is_exit = chance(0.7) or other.lower() == "exit"
    word, style = _lit(style, "exit" if is_exit else other, uniform(0.38, 0.7))
    if is_exit:  # Its letters need not be found.
        word.elements()[0].kind = "legend"
    word.layers[0].mask = cv2.dilate(word.layers[0].mask, np.ones((random.randint(1, 5),) * 2))
    is_pane = chance(0.5)  # It is lit from an edge, and shows from behind.
    if is_pane and chance(0.5):  # The other face's letters shine through.
        mask = word.layers[0].mask
        word.layers[0].mask = np.maximum(mask, np.uint8(mask[:, ::-1] * uniform(0.2, 0.8)))
    word.marked(Element("symbol", "exit" if is_exit else "none"))
    whole = _housed(word.as_entry(), style)
    if is_pane:
        whole.layers[0].mask = np.full((8, 8), random.randint(30, 200), np.uint8)
        lamp = Box(whole.width, uniform(0.05, 0.2)).on(style.ink)
        parts = [lamp, whole.mirrored() if chance(0.4) else whole]
        whole = column(random.sample(parts, 2), 0)
        if chance(0.4):  # Its cut edges glow.
            whole.on(style.ink, shape("square", random.randint(2, 5)))
    return whole


def notice(style: Style) -> Box:
    """One message in several lines, such as a warning, or a way with a condition."""
    align, size, parts = random.choice([0, 0.5, 0.5]), uniform(0.5, 1), []
    if chance(0.55):
        label = random.choice(["warning", "denial", "exit", "lift", "no_entry"])
        parts.append(style.text(style.meaning(label), uniform(1, 1.8)))
    for _ in range(random.choice([1, 1, 2, 2, 3]) + (not parts)):
        words = style.name() if chance(0.8) else style.meaning("denial")
        parts.append(style.text(words, size if parts else 1, is_cased=chance(0.5)))
    whole = column(parts, uniform(0.4, 1.3), align)
    if chance(0.25):
        join = random.choice([row, column])
        symbol = style.symbol(
            random.choice(["none", "none", "no_entry", any_label()]), uniform(2, 5)
        )
        whole = join([symbol, whole], uniform(0.5, 1.2), 0.5)
    return _mounted(whole.as_entry(), style)


def stacked_plate(style: Style) -> Box:
    kinds = [wording.digits(random.randint(2, 4)), wording.word("han"), wording.word("han")]
    kinds += [wording.word("hangul") + wording.word("hangul")[:1], wording.meaning("exit")[:6]]
    words = random.choice(kinds)
    whole = style.stacked(words.upper() if len(words) > 1 else words * 2)
    if chance(0.35):
        arrow = style.arrow(any_direction(), uniform(0.9, 1.4))
        govern(arrow, whole)
        whole = column(random.sample([whole, arrow], 2), uniform(0.4, 1), 0.5)
    return _mounted(whole, style)


def photographed(image: Pixels, label: str) -> Box:
    """A real sign, cropped. Where its own letters and arrows are is not known."""
    return Box(5 * image.shape[1] / len(image), 5).on(image).marked(Element("photograph", label))


def poster(picture: Pixels) -> Box:
    style, align = any_style(), random.choice([0, 0, 0.5])
    parts = [
        style.text(wording.advert(), uniform(1, 3), is_sign=False)
        for _ in range(random.choice([0, 1, 1, 2]))
    ]
    size = uniform(0.45, 0.9)
    prose = [
        style.text(wording.sentence(style.script), size, False, True)
        for _ in range(random.choice([0, 0, 2, 3, 6]))
    ]
    if prose:
        parts.append(column(prose, size * uniform(0.6, 1), align))
    if len(prose) < 3 or chance(0.4):
        parts.append(Box(uniform(6, 16), uniform(6, 14)).on(picture))
    whole = column(random.sample(parts, len(parts)), uniform(0.6, 1.5), align)
    return whole.padded(*[uniform(0.3, 2) if len(parts) > 1 else 0.1] * 2).on(style.paper)


def watermark() -> Box:
    style = replace(any_style(), ink=near(WHITE))
    return style.text(wording.advert(), is_sign=False).padded(0.5, 0.5)
