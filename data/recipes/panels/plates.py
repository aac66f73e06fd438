"""Signs with one message, and print that is no sign."""

import random
from dataclasses import replace
from random import uniform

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
    parts = [style.text(wording.identifier(), uniform(1, 2.2))] if chance(0.85) else []
    below = style.recoloured() if chance(0.4) else style
    lines = [
        below.text(wording.name(), uniform(0.6, 1))
        for _ in range(random.choice([0, 0, 1, 1, 2, 3] if parts else [1, 2]))
    ]
    align = random.choice([0, 0.5])
    if lines:
        parts.append(column(lines, 0.55, align).padded(0.4, 0.5).on(below.paper))
    whole = row(parts, 1) if chance(0.2) else column(parts, uniform(0.3, 1.2), align)
    return _mounted(whole.heightened(whole.height * random.choice([1, 1, uniform(1, 2)]), 0), style)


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
        caption = style.text(wording.meaning(label))
        whole = (
            row([whole, caption], 0.8)
            if chance(0.25)
            else column([whole, caption], uniform(0.4, 1), 0.5)
        )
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
        style.text(wording.meaning("exit"), uniform(1, 2.4))
        for _ in range(random.choice([0, 1, 1, 1, 2]))
    ]
    parts = [column(lines, 0.5, 0.5)] if lines else []
    if not lines or chance(0.5):
        parts.append(style.symbol("exit", uniform(2.5, 5.5)))
    whole, gap = row(random.sample(parts, len(parts)), uniform(0.3, 1)), uniform(0.15, 1)
    size, layout = whole.height * uniform(0.45, 0.95), random.random()
    if layout < 0.12:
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
        style.text(wording.sentence(), size, False, True)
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
