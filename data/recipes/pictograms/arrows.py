"""Straight and bent arrows, triangles and chevrons, as masks."""

import math
import random
from random import uniform

import cv2
import numpy as np
from glyphs.shapes import arrow_outline

from . import DIRECTIONS, TURNS
from .figures import Canvas, chance
from .icons import icon
from .lettering import Pixels, trimmed


def _to_the_right(style: float, is_diagonal: bool) -> Pixels:
    canvas = Canvas()
    if style < 0.1:
        return icon("right")
    if style < 0.78:
        half = np.array(arrow_outline())
        if not is_diagonal and chance(0.12):
            half[-2:, 0] *= uniform(1.2, 2)
        points = np.vstack([[0, 0], half, half[::-1] * (1, -1)]) * 1.2 / max(-half[:, 0].min(), 2)
        canvas.fill([(x + 0.6, y + 0.5) for x, y in points])
    elif style < 0.88:
        depth = uniform(0.45, 0.95)
        notch = (depth * random.choice([0, 0, 0.3]) - 0.4, 0.5)
        canvas.fill([(-0.4, 0), (depth - 0.4, 0.5), (-0.4, 1), notch])
    else:
        depth, stroke = uniform(0.35, 0.55), uniform(0.13, 0.33)
        for number in range(random.choice([1, 1, 1, 2])):
            x = number * stroke * 1.5 - 0.68
            edge = [(x, 0), (x + depth, 0.5), (x, 1)]
            canvas.fill([*edge, *[(across + stroke, down) for across, down in reversed(edge)]])
    return canvas.figure()


def _bent(is_u_turn: bool) -> Pixels:
    """It starts upwards, and bends to the right."""
    if chance(0.2):
        return icon("u_turn" if is_u_turn else "turn_right")
    canvas, stroke = Canvas(), uniform(0.035, 0.2)
    wing = stroke * uniform(0.9, 1.3) + uniform(0.06, 0.14)
    head = wing * uniform(0.9, 1.5)
    radius = uniform(0.75 * wing, 0.4) if is_u_turn else random.choice([0.01, uniform(0.1, 0.4)])
    angles = np.linspace(math.pi, 2 * math.pi if is_u_turn else 1.5 * math.pi, 16)
    bend = np.column_stack([np.cos(angles) + 1, np.sin(angles) + 1]) * radius + (-0.5, 0.15)
    tip = (bend[-1, 0], uniform(0.8, 1.15)) if is_u_turn else (uniform(0.2, 0.65), 0.15)
    along = np.array([0, 1] if is_u_turn else [1, 0])
    neck, across = tip - along * head, along[::-1] * wing
    is_solid = chance(0.6)
    end = neck + along * 0.02 if is_solid else tip
    canvas.line([(-0.5, uniform(0.6, 1.15)), *bend, end], stroke)
    barbs = [neck - across, tip, neck + across]
    canvas.fill(barbs) if is_solid else canvas.line(barbs, stroke)
    return trimmed(canvas.mask)


def arrow(direction: str, may_have_shaft: bool = True) -> Pixels:
    """A diagonal one always has a shaft. "none" is a bent one that starts in another direction."""
    if direction == "none":
        return np.rot90(_bent(chance(0.3))[:, :: random.choice([1, -1])], random.randint(1, 3))
    if direction in TURNS:
        is_left = direction == "turn_left" or (direction == "u_turn" and chance(0.5))
        return _bent(direction == "u_turn")[:, :: -1 if is_left else 1]
    eighths = DIRECTIONS.index(direction) - DIRECTIONS.index("right")
    is_diagonal = eighths % 2 == 1
    style = uniform(0, 0.78) if is_diagonal else uniform(0 if may_have_shaft else 0.78, 1)
    mask = _to_the_right(style, is_diagonal)
    turn = cv2.getRotationMatrix2D((mask.shape[1] / 2, len(mask) / 2), -45 * eighths, 1)
    turn[:, 2] += (90 - mask.shape[1] / 2, 90 - len(mask) / 2)
    return trimmed(cv2.warpAffine(mask, turn, (180, 180)))


def any_direction() -> str:
    shares = [4, 1.3, 6, 1.3, 3, 1.3, 6, 1.3, 1.6, 0.9, 0.9, 0.8]
    return str(random.choices([*DIRECTIONS, *TURNS, "none"], shares)[0])
