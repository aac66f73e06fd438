"""Hangs a panel at an angle, and spoils the picture as light and cameras do."""

import math
import random
from random import uniform

import cv2
import numpy as np
from pictograms.figures import chance
from pictograms.lettering import Pixels


def view(width: float, height: float) -> Pixels:
    """A homography from a panel's own units to the same units as seen, round its centre."""
    yaw = random.gauss(0, 0.6 if chance(0.35) else 0.2)
    pitch, roll = (
        random.gauss(0.05, 0.4 if chance(0.3) else 0.15),
        random.gauss(0, 0.12 if chance(0.25) else 0.03),
    )
    if chance(0.1):  # Low on a corridor's wall, or almost overhead.
        yaw, pitch = uniform(-1, 1), random.choice([-1, 1]) * uniform(0.5, 0.9)
    turn = np.eye(3)
    for axis in ((0, np.clip(yaw, -1, 1), 0), (np.clip(pitch, -0.9, 0.9), 0, 0), (0, 0, roll)):
        turn = cv2.Rodrigues(np.array(axis, float))[0] @ turn
    distance = max(width, height) * uniform(1.3, 5)
    seen = np.column_stack([turn[:, :2] * [[1], [1], [1 / distance]], (0, 0, 1)])
    return seen @ [[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]]


def _field(shape: tuple[int, ...], cells: int) -> Pixels:
    noise = np.random.random((cells, cells)).astype(np.float32)
    return cv2.resize(noise, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def _shaded(image: Pixels, gain: Pixels, lift: Pixels) -> Pixels:
    return cv2.add(
        cv2.multiply(image, cv2.merge([gain] * 3), dtype=cv2.CV_8U),
        cv2.merge([lift] * 3),
        dtype=cv2.CV_8U,
    )


def weathered(panel: Pixels) -> Pixels:
    """Shade, glare and reflections on the panel itself."""
    gain = uniform(0.65, 1.15) * (1 - uniform(0, 0.4) * _field(panel.shape, random.randint(2, 5)))
    glare = _field(panel.shape, random.randint(3, 9)) ** 6 * (
        uniform(40, 170) if chance(0.25) else 0
    )
    if chance(0.12):  # Lit from within, it bleeds.
        panel = cv2.addWeighted(panel, 0.9, cv2.blur(panel, (7, 7)), 0.5, 0)
    return _shaded(panel, gain, glare + uniform(0, 55) * random.random())


def photographed(image: Pixels) -> Pixels:
    saturation = uniform(0.5, 1.3)
    mix = (saturation * np.eye(3) + (1 - saturation) / 3) * np.random.uniform(0.87, 1.12, (3, 1))
    image = cv2.transform(image, mix * (uniform(0.4, 0.7) if chance(0.12) else uniform(0.8, 1.3)))
    if chance(0.15):
        length, angle = uniform(1, 3), random.gauss(0, 0.6)
        x, y = round(length * math.cos(angle)), round(length * math.sin(angle))
        kernel = cv2.line(np.zeros((7, 7), np.float32), (3 - x, 3 - y), (3 + x, 3 + y), 1)
        image = cv2.filter2D(image, -1, kernel / kernel.sum())
    elif chance(0.6):
        image = cv2.GaussianBlur(image, (0, 0), uniform(0.4, 1.1))
    if chance(0.25):
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1.5), -0.7, 0)
    noise = cv2.randn(np.empty(image.shape, np.int16), (0, 0, 0), (uniform(0, 2.8) ** 2,) * 3)
    return cv2.add(image, noise, dtype=cv2.CV_8U)
