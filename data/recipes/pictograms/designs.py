"""What is printed on a sign that is cropped whole: a symbol with its caption and arrows."""

import random
from random import uniform

import numpy as np

from . import ISD_LABELS, arrows, figures, fittings, lettering
from .figures import chance
from .icons import icon
from .lettering import Pixels, word
from .symbols import inked, joined, symbol


def _arrow(height: float) -> Pixels:
    mask = arrows.arrow(arrows.any_direction())
    return inked(mask, height * len(mask) / max(mask.shape))


def _caption(label: str, words: str, height: float, widest: float) -> Pixels:
    text = inked(lettering.written(words), height * (1.8 if "\n" in words else 1), widest)
    if label.endswith("_toilet") and chance(0.25):
        generic = inked(lettering.written(word("either")), height, widest)
        return joined([generic, text], False)
    return text


def design(label: str) -> Pixels:
    words = lettering.nonsense() if label == "none" and chance(0.4) else word(label)
    words_alone = {"exit": 0.5, "accessibility": 0, "no_smoking": 0.15, "none": 0.35}
    if chance(words_alone.get(label, 0.3 if label in ISD_LABELS else 0.1)):
        whole = _caption(label, words, uniform(20, 40), 130)
    elif label.endswith("_toilet") and chance(0.15):
        # A hat, a rose or a portrait: only the caption tells.
        parts = [inked(icon("other"), 56), _caption(label, words, uniform(16, 24), 100)]
        whole = joined(parts if chance(0.8) else parts[::-1], False)
    else:
        whole, layout = symbol(label), random.random()
        if label == "none" and chance(0.15):
            whole = inked(lettering.number())
        if label.endswith("_toilet") and chance(0.04):
            whole = joined([whole, inked(figures.wheelchair(), uniform(30, 45))], True)
        if layout < (0.35 if label == "exit" else 0.12):
            parts = [whole, _caption(label, words, uniform(18, 36), 110)]
            whole = joined(random.sample(parts, 2), True)
        elif layout < 0.55:
            parts = [whole, _caption(label, words, uniform(10, 22), uniform(60, 100))]
            whole = joined(parts if chance(0.8) else parts[::-1], False)
    if label == "exit" and chance(0.08):
        whole = joined(random.sample([whole, inked(fittings.stairs(), 50)], 2), True)
    for _ in range(2):
        if chance(0.27 if label == "exit" else 0.07):
            parts = random.sample([whole, _arrow(uniform(25, 55))], 2)
            whole = joined(parts, whole.shape[1] < 170 and chance(0.7))
    if chance(0.12):
        small_print = lettering.written(lettering.nonsense())
        parts = [whole, inked(small_print, uniform(6, 14), whole.shape[1] * 1.2)]
        whole = joined(random.sample(parts, 2), False)
    return np.ascontiguousarray(whole)
