"""What is printed on a sign. A design is an array of two masks: the ink, and an accent colour."""

import random
from random import uniform

import cv2
import numpy as np

from . import figures, lettering
from .figures import chance
from .lettering import Pixels, icon, word


def _sized(mask: Pixels, width: float, height: float) -> Pixels:
    size = (max(1, round(width)), max(1, round(height)))
    return cv2.resize(mask, size, interpolation=cv2.INTER_AREA)


def _inked(mask: Pixels, height: float, widest: float = 200) -> Pixels:
    width = height * mask.shape[1] / mask.shape[0] * uniform(0.85, 1.2)
    if width > widest:
        width, height = widest, height * (widest / width) ** 0.7
    mask = _sized(mask, width, height)
    return np.dstack([mask, np.zeros_like(mask)])


def _joined(parts: list[Pixels], across: bool) -> Pixels:
    """Centred in a row or a column."""
    if across:
        return _joined([p.swapaxes(0, 1) for p in parts], False).swapaxes(0, 1)
    gap = random.randint(3, 12)
    width = max(part.shape[1] for part in parts)
    whole = np.zeros((sum(len(part) + gap for part in parts) - gap, width, 2), np.uint8)
    top = 0
    for part in parts:
        left = (width - part.shape[1]) // 2
        whole[top : top + len(part), left : left + part.shape[1]] = part
        top += len(part) + gap
    return whole


def _prohibited(mask: Pixels) -> Pixels:
    design = np.zeros((64, 64, 2), np.uint8)
    scale = uniform(36, 50) / max(mask.shape)
    inner = _sized(mask, mask.shape[1] * scale, mask.shape[0] * scale)
    top, left = max(0, (64 - len(inner)) // 2 - random.randint(0, 5)), (64 - inner.shape[1]) // 2
    design[top : top + len(inner), left : left + inner.shape[1], 0] = inner
    design[..., 1] = _sized(figures.prohibition(), 64, 64)
    return design


def _wifi_badge() -> Pixels:
    """The letters Wi cut out of a lozenge, and Fi on a patch beside them."""
    mask = np.zeros((64, 110), np.uint8)
    cv2.ellipse(mask, (55, 32), (random.randint(30, 50), 31), 0, 0, 360, 255, -1)
    cv2.line(mask, (20, 32), (89, 32), 255, 40)
    cv2.line(mask, (74, 32), (88, 32), 0, 32)
    mask[16:49, 60:76] = 0
    mask[20:44, 12:54] = 255 - _sized(lettering.written("Wi"), 42, 24)
    mask[20:44, 66:96] = _sized(lettering.written("Fi"), 30, 24)
    return mask


def _symbol(label: str) -> Pixels:
    drawn = chance(0.75)
    if label == "no_smoking":
        if chance(0.1):
            return _inked(icon("no_smoking"), 64)
        return _prohibited(figures.cigarette() if drawn else icon("cigarette"))
    if label == "none":
        return _other_symbol()
    if label.endswith("_toilet"):
        skirt = label == "women_toilet"
        return _inked(figures.person(skirt) if drawn else icon("woman" if skirt else "man"), 64)
    draw, name = {
        "accessibility": (figures.wheelchair, "wheelchair"),
        "exit": (figures.runner, "runner"),
        "wifi": (figures.waves if chance(0.65) else _wifi_badge, "wifi"),
    }[label]
    return _inked(draw() if drawn else icon(name), 64)


def _other_symbol() -> Pixels:
    kind = random.random()
    if kind < 0.1:
        return _prohibited(icon("other"))
    if kind < 0.15:  # A toilet for both sexes is neither of the two labels.
        return _joined(random.sample([_symbol("men_toilet"), _symbol("women_toilet")], 2), True)
    if kind < 0.17:  # Smoking is allowed.
        return _inked(figures.cigarette() if chance(0.5) else icon("cigarette"), 40)
    if kind < 0.32:
        return _arrow(64)
    return _inked(lettering.number() if kind < 0.47 else icon("other"), 64)


def _arrow(height: float) -> Pixels:
    mask = figures.arrow() if chance(0.7) else icon("arrow")
    return _inked(mask, height * len(mask) / max(mask.shape))


def _caption(label: str, words: str, height: float, widest: float) -> Pixels:
    text = _inked(lettering.written(words), height * (1.8 if "\n" in words else 1), widest)
    if label.endswith("_toilet") and chance(0.25):
        generic = _inked(lettering.written(word("toilet")), height, widest)
        return _joined([generic, text], False)
    return text


def design(label: str) -> tuple[Pixels, str]:
    """The design, and the words on it that name the label, if any."""
    words = lettering.nonsense() if label == "none" and chance(0.4) else word(label)
    words_alone = {"exit": 0.5, "accessibility": 0, "no_smoking": 0.15, "none": 0.35}
    if chance(words_alone.get(label, 0.3)):
        whole = _caption(label, words, uniform(20, 40), 130)
    elif label.endswith("_toilet") and chance(0.15):
        # A hat, a rose or a portrait: only the caption tells.
        parts = [_inked(icon("other"), 56), _caption(label, words, uniform(16, 24), 100)]
        whole = _joined(parts if chance(0.8) else parts[::-1], False)
    else:
        whole, layout = _symbol(label), random.random()
        if label.endswith("_toilet") and chance(0.04):
            whole = _joined([whole, _inked(figures.wheelchair(), uniform(30, 45))], True)
        if layout < (0.35 if label == "exit" else 0.12):
            parts = [whole, _caption(label, words, uniform(18, 36), 110)]
            whole = _joined(random.sample(parts, 2), True)
        elif layout < 0.55:
            parts = [whole, _caption(label, words, uniform(10, 22), uniform(60, 100))]
            whole = _joined(parts if chance(0.8) else parts[::-1], False)
        else:
            words = ""
    if label in ("exit", "none") and chance(0.08):
        whole = _joined(random.sample([whole, _inked(figures.stairs(), 50)], 2), True)
    for _ in range(2):
        if chance(0.27 if label == "exit" else 0.07):
            parts = random.sample([whole, _arrow(uniform(25, 55))], 2)
            whole = _joined(parts, whole.shape[1] < 170 and chance(0.7))
    if chance(0.12):
        small_print = lettering.written(lettering.nonsense())
        parts = [whole, _inked(small_print, uniform(6, 14), whole.shape[1] * 1.2)]
        whole = _joined(random.sample(parts, 2), False)
    return np.ascontiguousarray(whole), words
