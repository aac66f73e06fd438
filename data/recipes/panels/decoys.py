"""Arrows that are close to words, and do not send anyone to them."""

import random
from dataclasses import replace
from random import uniform

from pictograms.arrows import any_direction
from pictograms.figures import chance

from . import wording
from .boards import entry_maker, govern
from .layout import Box, column, row
from .style import Style, any_colour, shape


def bullets(style: Style) -> Box:
    """A notice or a screen's menu, with a triangle or a chevron before each item."""
    style = replace(style, arrow_backing=random.choice(["", "disc", "disc", "rounded"]))
    size, gap = uniform(1.2, 3.5) if style.arrow_backing else uniform(0.7, 1.3), uniform(0.4, 1.5)
    items = []
    for _ in range(random.choice([3, 3, 4, 5])):
        words = style.text(wording.sentence() if chance(0.4) else wording.name(), is_cased=True)
        items.append(row([style.arrow("right", size, may_have_shaft=False), words], gap))
    return column(items, uniform(0.5, 1.6)).padded(uniform(1, 3), uniform(1, 3)).on(style.paper)


def route(style: Style) -> Box:
    """A line's stops. Its arrow tells how the train runs."""
    pitch, dot, colour = uniform(1.7, 2.6), uniform(0.9, 1.4), any_colour()
    count, stroke = random.randint(4, 9), dot * uniform(0.35, 1)
    names = column([style.text(wording.name()) for _ in range(count)], pitch - 1)
    track = Box(dot, names.height).put(Box(stroke, names.height).on(colour), (dot - stroke) / 2, 0)
    here = random.choice([0, 0, 1, count - 1])
    for stop in range(count):
        mark = Box(dot, dot).on(colour if stop == here or chance(0.5) else style.ink, shape("disc"))
        track.put(mark, 0, stop * pitch + (1 - dot) / 2)
    arrow = replace(style, arrow_backing="").arrow(random.choice(["down", "down", "up"]), 0.8 * dot)
    track.put(arrow, (dot - arrow.width) / 2, here * pitch + (1 - arrow.height) / 2)
    return row([track, names], uniform(0.5, 1.5)).padded(uniform(1, 6), 1.5).on(style.paper)


def abutting(style: Style) -> Box:
    """A panel whose arrow stands at its edge, against a plate of other colours that has none."""
    entry, is_right = entry_maker(style), chance(0.6)
    content = column([entry(style) for _ in range(random.choice([1, 2, 2, 3]))], uniform(0.5, 1))
    arrow = style.arrow(any_direction(), uniform(1.3, 3.4))
    govern(arrow, content)
    parts = [content, Box(uniform(0, 6), 0), arrow][:: 1 if is_right else -1]
    panel = row(parts, uniform(0.3, 0.8), random.choice([0, 0.5])).padded(*[uniform(0.4, 1)] * 2)
    bands = [style.recoloured() for _ in range(random.choice([1, 1, 2]))]
    texts = [band.text(wording.name(), uniform(1, 1.8)).padded(0.6, 0.3) for band in bands]
    height = max(panel.height, len(texts) * max(text.height for text in texts))
    width = max(text.width for text in texts)
    plate = [
        text.widened(width, 0).heightened(height / len(texts), 0.5).on(band.paper)
        for text, band in zip(texts, bands, strict=True)
    ]
    halves = [panel.heightened(height, 0.5).on(style.paper), column(plate, 0)]
    return row(halves[:: 1 if is_right else -1], random.choice([0, 0, 0.2]))
