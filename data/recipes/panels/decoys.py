"""What looks like a way to go, and is none."""

import random
from dataclasses import replace
from random import uniform

import cv2
import numpy as np
from pictograms.arrows import any_direction
from pictograms.figures import chance

from . import wording
from .boards import entry_maker, govern
from .layout import Box, Layer, column, row
from .style import RED, YELLOW, Style, any_colour, any_style, lit_style, near, shape


def bullets(style: Style) -> Box:
    """A notice or a screen's menu, with a triangle or a chevron before each item."""
    style = replace(style, arrow_backing=random.choice(["", "disc", "disc", "rounded"]))
    size, gap = uniform(1.2, 3.5) if style.arrow_backing else uniform(0.7, 1.3), uniform(0.4, 1.5)
    items = []
    for _ in range(random.choice([3, 3, 4, 5])):
        words = style.text(wording.sentence() if chance(0.4) else wording.name(), is_cased=True)
        items.append(row([style.arrow("right", size, may_have_shaft=False), words], gap).as_block())
    return column(items, uniform(0.5, 1.6)).padded(uniform(1, 3), uniform(1, 3)).on(style.paper)


def route(style: Style) -> Box:
    """A line's stops. Its arrow tells how the train runs."""
    pitch, dot, colour = uniform(1.7, 2.6), uniform(0.9, 1.4), any_colour()
    count, stroke = random.randint(4, 9), dot * uniform(0.35, 1)
    here = random.choice([0, 0, 1, count - 1])
    names, changes = Box(0, (count - 1) * pitch + 1), Box(5, (count - 1) * pitch + 1)
    for stop in range(count):
        own = style.recoloured() if stop == here and chance(0.6) else style
        name = own.text(wording.name()).padded(0.3, 0.3).on(own.paper)
        names.put(name, 0, stop * pitch - 0.3).width = max(names.width, name.width)
        if chance(0.3):
            badge = style.badge()
            changes.put(badge, 5 - badge.width, stop * pitch + (1 - badge.height) / 2)
    track = Box(dot, names.height).put(Box(stroke, names.height).on(colour), (dot - stroke) / 2, 0)
    for stop in range(count):
        mark = Box(dot, dot).on(colour if stop == here or chance(0.5) else style.ink, shape("disc"))
        track.put(mark, 0, stop * pitch + (1 - dot) / 2)
    arrow = replace(style, arrow_backing="").arrow(random.choice(["down", "down", "up"]), 0.9 * dot)
    track.put(arrow, (dot - arrow.width) / 2, here * pitch + (1 - arrow.height) / 2)
    whole = row([changes, track, names], uniform(0.3, 1.2))
    return whole.padded(uniform(0.5, 4), uniform(1.5, 3)).on(style.paper)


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


def departures(_: Style) -> Box:
    """A display of lamps, with a message or with times."""
    style, lines = lit_style(), []
    for _row in range(random.choice([1, 1, 1, 2, 3, 4])):
        words = style.meaning(random.choice(["exit", "denial"])) if chance(0.3) else style.name(2)
        time = [style.text(f"{wording.digits(2)}:{wording.digits(2)}")] * chance(0.3)
        line = row([*time, style.text(words)], uniform(1, 3)).as_entry()
        if not time and chance(0.35):
            govern(arrow := style.arrow(any_direction(), uniform(0.8, 1.2)), line)
            line = row(random.sample([line, arrow], 2), uniform(0.5, 1.5))
        lines.append(line.as_block())
    return column(lines, uniform(0.5, 1)).padded(uniform(0.5, 2), uniform(0.4, 1)).on(style.paper)


def floor_display(_: Style) -> Box:
    """Over a lift's doors. Its arrow tells how the cabin moves."""
    style = lit_style(chance(0.6))
    floor = style.text(random.choice([wording.digits(1), wording.digits(2), "G", "-1", "B1"]))
    arrow = style.arrow(random.choice(["up", "down"]), uniform(0.7, 1.2), chance(0.7))
    join = row if chance(0.8) else column
    whole = join(random.sample([floor, arrow], 2), uniform(0.3, 1), 0.5)
    whole = whole.padded(uniform(0.3, 1.2), uniform(0.3, 0.7)).on(style.paper)
    for element in whole.elements():
        element.is_sign = False
    if chance(0.6):
        steel, leaf = (uniform(90, 200),) * 3, uniform(2, 5)
        doors = row([Box(leaf, 2.5 * leaf).on(near(steel)) for _ in range(2)], 0.1).on(style.paper)
        whole = column([whole, doors], uniform(0.3, 1.5), 0.5)
    return whole


def crossed_out(panel: Box) -> Box:
    mask = np.zeros((64, 128), np.uint8)
    stroke, colour = (
        random.randint(2, 13),
        near(random.choice([RED, RED, YELLOW, any_colour(), any_colour()])),
    )
    for left, right in [(0, 63), (63, 0)][: random.choice([1, 2, 2, 2])][:: random.choice([1, -1])]:
        ends = np.array([(0, left), (127, right)]) + np.random.randint(-7, 8, (2, 2))
        cv2.line(mask, *ends.tolist(), 255, stroke, cv2.LINE_AA)
    panel.layers.append(
        Layer(0, 0, panel.width, panel.height, colour, mask[:: random.choice([1, -1])])
    )
    for element in panel.elements():
        element.is_struck = True
    return panel


def with_slip(panel: Box) -> Box:
    """A note is stuck to a small sign, and is a part of its message."""
    style = replace(any_style(), script="latin")
    words = style.meaning("denial") if chance(0.5) else style.name()
    slip = style.text(words, uniform(0.6, 1.3)).padded(0.5, 0.5).on(style.paper)
    slip.elements()[0].block = panel.elements()[0].block
    slip.elements()[0].arrows = [each for each in panel.elements() if each.kind == "arrow"]
    return column([panel, slip], uniform(-0.3, 0.05), 0.5)
