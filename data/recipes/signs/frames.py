"""The rendered frames, and their elements as the program describes them."""

import cmath
import math
import pickle
import random
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pictograms.lettering import Pixels

Truth = dict[str, Any]  # As panels.render writes it.
Frame = tuple[bytes, list[Truth]]
MISTAKES = "mistakes.pickle"


def load(work: Path, is_validation: bool) -> list[Frame]:
    files = sorted(file for file in work.glob("*.frames") if (file.stem == "0") == is_validation)
    return [frame for file in files for frame in pickle.loads(file.read_bytes())]


def mistakes(work: Path) -> list[Pixels]:
    """The crops that signs.mistakes has collected."""
    return list(pickle.loads((work / MISTAKES).read_bytes()))


def decoded(jpeg: bytes) -> Pixels:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


@dataclass(frozen=True)
class Patch:
    """As in engine/perception/signs/patch.hpp."""

    x: float
    y: float
    width: float
    height: float
    angle: float
    lean: float

    @staticmethod
    def of(corners: Pixels) -> "Patch":
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = corners.tolist()
        across = complex(bx + cx - ax - dx, by + cy - ay - dy) / 2
        down = complex(cx + dx - ax - bx, cy + dy - ay - by) / 2
        height = (down * across.conjugate()).imag / abs(across)
        middle = (ax + bx + cx + dx) / 4, (ay + by + cy + dy) / 4
        return Patch(*middle, abs(across), height, cmath.phase(across), cmath.phase(down / 1j))

    def axes(self) -> Pixels:
        across = (math.cos(self.angle), math.sin(self.angle))
        down = np.array([-math.sin(self.lean), math.cos(self.lean)]) / math.cos(
            self.lean - self.angle
        )
        return np.array([across, down]).T * (self.width, self.height)

    def corners(self) -> Pixels:
        units = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
        return units @ self.axes().T + (self.x, self.y)

    def is_within(self, width: int, height: int) -> bool:
        corners = self.corners()
        return bool((corners >= -1).all() and (corners <= (width + 1, height + 1)).all())

    def shaken(self, by: float) -> "Patch":
        """As the finder might report it."""
        size = min(self.width, self.height)
        return Patch(
            self.x + random.gauss(0, by * size),
            self.y + random.gauss(0, by * size),
            max(0.5 * self.width, self.width + random.gauss(0, 2 * by * size)),
            self.height * math.exp(random.gauss(0, 1.5 * by)),
            self.angle + random.gauss(0, by * size / max(self.width, size)),
            self.lean
            + random.gauss(0, 1.5 * by)
            + (self.angle - self.lean) * random.uniform(0, 0.7),
        )

    def around_text(self) -> "Patch":
        return replace(self, width=self.width + 0.8 * self.height, height=1.8 * self.height)

    def around_symbol(self) -> "Patch":
        least = max(self.width, self.height) / 1.3
        return replace(
            self, width=1.3 * max(self.width, least), height=1.3 * max(self.height, least)
        )

    def cut(self, image: Pixels, width: int, height: int) -> Pixels:
        fine = max(1, min(4, round(self.height / height)))
        steps = self.axes() / (width * fine, height * fine)
        origin = self.corners()[0] + steps.sum(1) / 2 - 0.5
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cut = cv2.warpAffine(
            image,
            np.column_stack([steps, origin]),
            (width * fine, height * fine),
            flags=flags,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(cut, (width, height), interpolation=cv2.INTER_AREA)
