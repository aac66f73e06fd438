"""One symbol of any label. It is an array of two masks: the ink, and an accent colour."""

import random
from collections.abc import Callable
from random import uniform

import cv2
import numpy as np
from glyphs.shapes import any_font

from . import arrows, figures, fittings, lettering
from .figures import Canvas, chance
from .icons import icon
from .lettering import Pixels


def sized(mask: Pixels, width: float, height: float) -> Pixels:
    size = (max(1, round(width)), max(1, round(height)))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def inked(mask: Pixels, height: float = 64, widest: float = 200) -> Pixels:
    width = height * mask.shape[1] / mask.shape[0] * uniform(0.85, 1.2)
    if width > widest:
        width, height = widest, height * (widest / width) ** 0.7
    mask = sized(mask, width, height)
    return np.dstack([mask, np.zeros_like(mask)])


def joined(parts: list[Pixels], across: bool) -> Pixels:
    """Centred in a row or a column."""
    if across:
        return joined([p.swapaxes(0, 1) for p in parts], False).swapaxes(0, 1)
    gap = random.randint(3, 12)
    width = max(part.shape[1] for part in parts)
    whole = np.zeros((sum(len(part) + gap for part in parts) - gap, width, 2), np.uint8)
    top = 0
    for part in parts:
        left = (width - part.shape[1]) // 2
        whole[top : top + len(part), left : left + part.shape[1]] = part
        top += len(part) + gap
    return whole


def _inside(mask: Pixels, side: float, lower: int = 0) -> Pixels:
    scale = side / max(mask.shape)
    inner, whole = (
        sized(mask, mask.shape[1] * scale, len(mask) * scale),
        np.zeros((80, 80), np.uint8),
    )
    top, left = (80 - len(inner)) // 2 + lower, (80 - inner.shape[1]) // 2
    whole[top : top + len(inner), left : left + inner.shape[1]] = inner
    return whole


def _prohibited(mask: Pixels) -> Pixels:
    inner = _inside(mask, uniform(45, 70), -random.randint(0, 4))
    return np.dstack([inner, sized(figures.prohibition(), 80, 80)])


def _warning(mask: Pixels) -> Pixels:
    canvas = Canvas()
    canvas.line([(-0.55, 1), (0, 0), (0.55, 1), (-0.55, 1)], uniform(0.05, 0.09))
    return inked(
        sized(lettering.trimmed(canvas.mask), 80, 80) | _inside(mask, uniform(32, 42), 12), 72
    )


def _wifi_badge() -> Pixels:
    """The letters Wi cut out of a lozenge, and Fi on a patch beside them."""
    mask = np.zeros((64, 110), np.uint8)
    cv2.ellipse(mask, (55, 32), (random.randint(30, 50), 31), 0, 0, 360, 255, -1)
    cv2.line(mask, (20, 32), (89, 32), 255, 40)
    cv2.line(mask, (74, 32), (88, 32), 0, 32)
    mask[16:49, 60:76] = 0
    mask[20:44, 12:54] = 255 - sized(lettering.written("Wi"), 42, 24)
    mask[20:44, 66:96] = sized(lettering.written("Fi"), 30, 24)
    return mask


def _both_sexes() -> Pixels:
    parts = [inked(figures.person(skirt)) for skirt in random.sample([True, False], 2)]
    if chance(0.55):
        parts.insert(1, inked(np.full((64, random.randint(2, 4)), 255, np.uint8), 68))
    return joined(parts, True)[..., 0]


def _no_entry() -> Pixels:
    if chance(0.6):
        return inked(fittings.barred_disc())[..., ::-1]
    canvas = Canvas()
    figures.walker(canvas, 0, 1, 1, True)
    return _prohibited(canvas.figure(chance(0.5)) if chance(0.6) else figures.person(False))


def _other() -> Pixels:
    """Signs that are none of ours, and above all those that look like one."""
    kind, thing = random.random(), icon("amenity" if chance(0.55) else "other")
    if kind < 0.1:
        return _prohibited(thing)
    if kind < 0.16:  # No right turn; do not take the lift.
        return _prohibited(arrows.arrow(arrows.any_direction()) if chance(0.8) else fittings.lift())
    if kind < 0.2:
        return _warning(thing if chance(0.7) else lettering.written("!"))
    if kind < 0.22:  # Smoking is allowed.
        return inked(figures.cigarette() if chance(0.5) else icon("cigarette"), 40)
    if kind < 0.24:
        return inked(fittings.doorway(is_leaving=False))
    if kind > 0.92:  # The way on foot.
        canvas = Canvas()
        figures.walker(canvas, 0, 1, 1, True)
        return inked(canvas.figure(chance(0.5)))
    if kind > 0.89:  # Information.
        return inked(lettering.trimmed(lettering.line("i", any_font())))
    if kind < 0.34:  # Somebody with luggage, at a desk or beside a bin.
        canvas = Canvas()
        figures.walker(canvas, 0, 1, 1, chance(0.6))
        who = inked(canvas.figure(chance(0.5)) if chance(0.6) else figures.person(chance(0.3)))
        return joined(random.sample([who, inked(thing, uniform(25, 55), 60)], 2), True)
    return inked(thing, 64, 90)


# For each label, a way to draw it, its icons, and the share that is drawn.
KINDS: dict[str, tuple[Callable[[], Pixels], str, float]] = {
    "men_toilet": (lambda: figures.person(False), "man", 0.75),
    "women_toilet": (lambda: figures.person(True), "woman", 0.75),
    "toilet": (_both_sexes, "both", 0.85),
    "accessibility": (figures.wheelchair, "wheelchair", 0.7),
    "exit": (figures.runner, "runner", 0.85),
    "wifi": (lambda: figures.waves() if chance(0.65) else _wifi_badge(), "wifi", 0.75),
    "lift": (fittings.lift, "lift", 0.85),
    "stairs": (fittings.stairs, "stairs", 0.8),
    "escalator": (fittings.escalator, "escalator", 0.75),
    "fire_equipment": (fittings.extinguisher, "fire", 0.65),
}


def symbol(label: str) -> Pixels:
    if label == "none":
        return _other()
    if label == "no_entry":
        return _no_entry()
    if label == "no_smoking":
        if chance(0.1):
            return inked(icon("no_smoking"))
        return _prohibited(figures.cigarette() if chance(0.75) else icon("cigarette"))
    if label == "wet_floor":
        mask = figures.slipping() if chance(0.85) else icon("falling")
        return _warning(mask) if chance(0.65) else inked(mask)
    if label == "exit" and chance(0.15):
        return inked(fittings.doorway(is_leaving=True) if chance(0.8) else icon("way_out"))
    draw, name, drawn = KINDS[label]
    return inked(draw() if chance(drawn) else icon(name))
