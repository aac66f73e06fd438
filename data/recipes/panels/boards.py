"""Panels with arrows, in the layouts that sign systems use."""

import random
from collections.abc import Callable
from dataclasses import replace
from random import uniform

from pictograms import PICTOGRAMS
from pictograms.arrows import any_direction
from pictograms.figures import chance

from . import wording
from .layout import Box, column, row
from .style import Style

# How common each pictogram, and then any other symbol, is on a panel.
SHARES = (3, 3, 3, 3, 0.7, 0.5, 3, 4, 3, 3, 0.7, 0.5, 0.3, 14)


def any_label() -> str:
    return str(random.choices([*PICTOGRAMS, "none"], SHARES)[0])


def entry_maker(style: Style) -> Callable[[Style], Box]:
    """A panel's destinations tend to be of one form."""
    forms = {
        "words": 8,
        "symbol words": 4,
        "symbols": 2.5,
        "badges words": 3,
        "number": 2.5,
        "number words": 1.5,
        "badges": 2,
    }
    usual, gap = random.choices(list(forms), list(forms.values()))[0], uniform(0.2, 1.1)
    translated, is_reversed, regularity = chance(0.2), chance(0.12), random.choice([0.6, 0.6, 1])

    def entry(style: Style) -> Box:
        form = usual if chance(regularity) else random.choices(list(forms), list(forms.values()))[0]
        label, parts = any_label(), []
        for part in form.split():
            if part == "words":
                lines = [style.text(style.meaning(label) if chance(0.4) else style.name())]
                if translated or chance(0.15):
                    lines.append(style.text(style.name(), random.choice([1, uniform(0.5, 0.8)])))
                parts.append(column(lines, uniform(0.4, 0.7)))
            elif part == "number":
                parts.append(style.text(wording.identifier(), uniform(1, 1.6)))
                parts += [Box(0.5, 0)] if form != part else []
            elif part == "badges":
                parts += [style.badge() for _ in range(random.choice([1, 1, 2, 2, 3, 5]))]
            else:
                parts.append(style.symbol(label))
                for _ in range(random.choice([0, 1, 1, 2, 3]) if part == "symbols" else 0):
                    parts.append(style.symbol(any_label()) if chance(0.8) else style.badge())
        whole = row(parts[::-1] if is_reversed else parts, gap)
        if "words" in form:  # A line's badge is a destination of its own.
            (parts[-1] if "badges" in form else whole).as_entry()
        return whole

    return entry


def _headed(entries: list[Box], style: Style) -> list[Box]:
    """Some blocks have a larger first line, or a last one on a band of another colour."""
    if chance(0.25):
        entries.insert(0, style.text(style.meaning(any_label()), uniform(1.2, 2)))
    if chance(0.1):
        band = style.recoloured()
        entries.append(band.text(style.name(), 0.9).padded(0.3, 0.35).on(band.paper))
    return entries


def govern(arrow: Box, content: Box) -> None:
    for element in content.elements():
        if element.kind != "arrow":
            element.arrows += arrow.elements()
    block = next((each.block for each in content.elements() if each.block), object())
    for element in content.elements() + arrow.elements():
        element.block = block


def _directions(count: int, may_repeat: bool) -> list[str]:
    chosen: list[str] = []
    while len(chosen) < count:
        direction = any_direction()
        if may_repeat and chosen and chance(0.3):
            chosen.append(chosen[-1])
        elif may_repeat or direction not in chosen:
            chosen.append(direction)
    return chosen


def _stacked(parts: list[tuple[Box, Style]], pad: float, parting: str) -> Box:
    """Bands of one width, parted by lines, gaps, colour or nothing but space."""
    bands: list[Box] = []
    side, stroke, inset = uniform(0.4, 1.6), uniform(0.04, 0.16), random.choice([0, 0.5])
    for box, style in parts:
        band = box.padded(side, pad)
        if parting == "line" and bands:
            band.put(Box(band.width - 2 * inset, stroke).on(style.ink), inset, 0)
        bands.append(band.on(style.paper))
    return column(bands, uniform(0.1, 0.6) if parting == "gap" else 0)


def directory(style: Style, has_blocks: bool) -> Box:
    """Rows or blocks, one under the other, each with its arrow."""
    entry, count = (
        entry_maker(style),
        random.choice([1, 1, 2, 2, 3, 3, 4] if has_blocks else [2, 3, 4, 5, 7, 11]),
    )
    parting = random.choices(["line", "gap", "colour", "space"], [2, 1, 2, 3])[0]
    sides = random.choice(["left", "right", "pointing", "pointing", *["above"] * 2 * has_blocks])
    leading, gap = uniform(0.5, 1.3), uniform(0.2, 0.6) if chance(0.3) else uniform(0.5, 1.8)
    level = (
        random.choice([0, 0, 0, 0.5])
        if count > 1 and parting == "space"
        else random.choice([0, 0, 0.5, 0.5, 1])
    )
    blocks: list[tuple[Box, Box, Style, str]] = []
    for direction in _directions(count, not has_blocks):
        own = style.recoloured() if parting == "colour" and len(blocks) % 2 else style
        entries = [
            entry(own) for _ in range(random.choice([1, 2, 2, 3, 4, 6]) if has_blocks else 1)
        ]
        content = column(_headed(entries, own) if has_blocks else entries, leading)
        arrow = own.arrow(direction)
        if count > 1 and parting != "space" and chance(0.08):
            arrow = Box(arrow.width, 0)  # This one is here.
        govern(arrow, content)
        blocks.append((content, arrow, own, direction))
    inner = max(content.width for content, *_ in blocks) + (uniform(0, 8) if chance(0.35) else 0)
    slot, flush = max(arrow.width for _, arrow, *_ in blocks), chance(0.5)
    parts = []
    for content, arrow, own, direction in blocks:
        is_right = sides == "right" or (sides == "pointing" and "right" in direction)
        if sides == "above":
            stack = [arrow.widened(inner + slot + gap, flush and "right" in direction), content]
            parts.append((column(stack[::-1] if level == 1 else stack, leading), own))
            continue
        pair = [arrow.widened(slot, 0.5), content.widened(inner, is_right and flush)]
        parts.append(
            (row(pair[::-1] if is_right else pair, gap, level if has_blocks else 0.5), own)
        )
    if chance(0.2):
        own = style.recoloured() if chance(0.7) else style
        title = own.text(style.name(2) if chance(0.6) else wording.identifier(), uniform(1.2, 2.2))
        width = parts[0][0].width
        if title.width < width:
            parts.insert(0, (title.widened(width, random.choice([0, 0.5])), own))
    if has_blocks and parting == "space":
        return _stacked(parts, leading / 2 + uniform(0.4, 1.1), parting)
    return _stacked(parts, uniform(0.3, 0.9) if chance(0.85) else uniform(1, 2), parting)


def strip(style: Style) -> Box:
    """An overhead sign: one to three groups side by side."""
    entry, count = entry_maker(style), random.choice([1, 1, 1, 2, 2, 2, 2, 3])
    directions = sorted(_directions(count, False), key=lambda d: ("right" in d) - ("left" in d))
    parting, gap = random.choice(["space", "space", "line", "gap", "colour"]), uniform(0.4, 1.5)
    groups = []
    for number, direction in enumerate(directions):
        own = style.recoloured() if parting == "colour" and number % 2 else style
        entries = [entry(own) for _ in range(random.choice([1, 1, 2]))]
        content = row(entries, gap + 1) if count == 1 and chance(0.5) else column(entries, 0.6)
        is_right = "right" in direction or (
            "left" not in direction and chance(0.75 if number else 0.3)
        )
        is_right ^= count == 1 and chance(0.12)
        arrows = [own.arrow(direction) for _ in range(2 if count == 1 and chance(0.12) else 1)]
        if count > 1 and parting != "space" and chance(0.2):
            arrows = [Box(0, 0)]
        for arrow in arrows:
            govern(arrow, content)
        spare = uniform(0, 9) if count == 1 and chance(0.3) else 0
        parts = [arrows[0], Box(spare, 0), content, *arrows[1:]]
        groups.append((row(parts[::-1] if is_right else parts, gap * 0.6), own))
    height, pad = max(box.height for box, _ in groups), uniform(0.3, 1.2)
    side = uniform(0.4, 1.5) + (uniform(0, 3) if chance(0.5) else 0)
    cells: list[Box] = []
    for box, own in groups:
        cell = box.heightened(height, 0.5).padded(side, pad)
        if parting == "line" and cells:
            cell.put(Box(uniform(0.05, 0.2), height).on(own.ink), 0, pad)
        cells.append(cell.on(own.paper))
    return row(cells, uniform(0.1, 1) if parting == "gap" else 0)


def tiles(style: Style) -> Box:
    """Symbols and numbers of one size in a row, with no words, and arrows at the ends or none."""
    style = replace(style, symbol_size=3, symbol_backing=style.symbol_backing or "square")
    gap, count = uniform(0.25, 0.9), random.choice([1, 1, 2, 3, 4, 5])
    makers: list[Callable[[], Box]] = [style.tile, style.badge, lambda: style.symbol(any_label())]
    whole = row([make() for make in random.choices(makers, [3, 1, 6], k=count)], gap)
    if count < 3 and chance(0.35):  # Each of two groups has the arrow at its own end.
        other = row([make() for make in random.choices(makers, [3, 1, 6], k=count)], gap)
        left, right = (style.arrow(way, style.symbol_size * 0.7) for way in ("left", "right"))
        govern(left, whole)
        govern(right, other)
        parting = Box(uniform(0, 1.5) if count == 1 else uniform(1, 3), 0)
        whole = row([left, whole, parting, other, right], gap)
    elif chance(0.7):
        direction = any_direction()
        arrow = style.arrow(direction, uniform(1.8, 3))
        govern(arrow, whole)
        is_right = "right" in direction or ("left" not in direction and chance(0.5))
        whole = row([whole, arrow] if is_right else [arrow, whole], gap + 0.2)
    return whole.padded(uniform(0.3, 2), uniform(0.3, 1)).on(style.paper)


def columns(style: Style) -> Box:
    """One to three columns, each with its arrow above or below."""
    entry, is_below, gap, align = (
        entry_maker(style),
        chance(0.55),
        uniform(0.5, 1.5),
        random.choice([0, 0.5, 0.5]),
    )
    cells = []
    for direction in _directions(random.choice([1, 1, 2, 2, 3]), False):
        content = column([entry(style) for _ in range(random.choice([1, 1, 2, 3, 4]))], 0.7, align)
        arrow = style.arrow(direction)
        govern(arrow, content)
        cells.append(column([content, arrow] if is_below else [arrow, content], gap, align))
    return (
        row(cells, uniform(2.5, 5), is_below)
        .padded(uniform(0.5, 2), uniform(0.5, 2))
        .on(style.paper)
    )


def grid(style: Style) -> Box:
    """Two directories side by side on one plate."""
    halves = [directory(style, has_blocks=False) for _ in range(2)]
    return row(halves, uniform(0, 2), 0).on(style.paper)
