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


def glowing(image: Pixels, light: Pixels, reach: float) -> Pixels:
    """What is brighter than the sensor can take spreads round it, over so many pixels."""
    for width, gain in (
        (reach * uniform(0.04, 0.13), uniform(0, 1)),
        (reach * uniform(0.3, 1), uniform(0, 1.2)),
    ):
        side = 2 * round(width * 1.2) + 1
        image = cv2.addWeighted(
            image, 1, cv2.blur(cv2.blur(light, (side, side)), (side, side)), gain, 0
        )
    return image


def _shaken(image: Pixels, longest: float) -> Pixels:
    """A step smears the picture, and a jolt doubles it."""
    angle = random.gauss(random.choice([0, math.pi / 2]), 0.5)
    half = uniform(0.7, longest / 2) * np.array([math.cos(angle), math.sin(angle)])
    reach = math.ceil(longest / 2) + 1
    kernel = np.zeros((2 * reach + 1,) * 2, np.float32)
    for along in [-1, 1] if chance(0.25) else np.linspace(-1, 1, 15):
        x, y = np.round(reach + along * half).astype(int)
        kernel[y, x] += uniform(0.6, 1)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def photographed(image: Pixels, longest_smear: float = 6, softness: float = 1) -> Pixels:
    saturation, is_dim = uniform(0.5, 1.3), chance(0.18)
    mix = (saturation * np.eye(3) + (1 - saturation) / 3) * np.random.uniform(0.87, 1.12, (3, 1))
    image = cv2.transform(image, mix * (uniform(0.2, 0.6) if is_dim else uniform(0.8, 1.3)))
    if chance(0.25):
        image = _shaken(image, longest_smear)
    elif chance(0.08):  # A turn of the head leaves few columns.
        columns = round(image.shape[1] / uniform(1, max(1, 0.6 * longest_smear)))
        few = cv2.resize(image, (max(1, columns), len(image)), interpolation=cv2.INTER_AREA)
        image = cv2.resize(few, image.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    if chance(0.55):
        image = cv2.GaussianBlur(image, (0, 0), softness * uniform(0.4, 1.1))
    if chance(0.25):
        image = cv2.addWeighted(image, 1.7, cv2.GaussianBlur(image, (0, 0), 1.5), -0.7, 0)
    grain = uniform(0, 2.3 if is_dim else 2.8) ** 2
    noise = cv2.randn(np.empty(image.shape, np.int16), (0, 0, 0), (grain,) * 3)
    return cv2.add(image, noise, dtype=cv2.CV_8U)
