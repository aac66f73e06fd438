"""Renders frames with signs: python -m panels.render DATA FOLDER FIRST LAST

Each numbered file holds a thousand, as JPEGs with their elements. File 0 is for validation.
"""

import pickle
import random
import sys
from collections.abc import Callable
from pathlib import Path
from random import uniform
from typing import Any

import cv2
import numpy as np
from pictograms import LABELS, photos
from pictograms.figures import chance
from pictograms.lettering import Pixels

from . import boards, camera, decoys, plates
from .layout import Box, column, draw, row
from .style import Style, any_colour, any_style
from .walls import Walls

WIDTH, HEIGHT, FRAMES = 512, 384, 1000
FAMILIES: dict[str, tuple[Callable[[Style], Box], float]] = {
    "rows": (lambda style: boards.directory(style, has_blocks=False), 4),
    "blocks": (lambda style: boards.directory(style, has_blocks=True), 6),
    "strip": (boards.strip, 7),
    "tiles": (boards.tiles, 4),
    "columns": (boards.columns, 2),
    "grid": (boards.grid, 0.6),
    "bullets": (decoys.bullets, 0.7),
    "route": (decoys.route, 1),
    "abutting": (decoys.abutting, 0.8),
    "door": (plates.door_plate, 3),
    "pictogram": (plates.pictogram_plate, 4),
    "exit": (plates.exit_sign, 3),
    "numbers": (plates.numbered_ways, 4),
    "lit": (plates.lit_exit, 4),
    "glowing": (plates.lit_words, 1),
    "notice": (plates.notice, 3),
    "stacked": (plates.stacked_plate, 2.6),
    "departures": (decoys.departures, 2.2),
    "floor": (decoys.floor_display, 1.2),
}
GLOWS = {"lit": 0.85, "glowing": 0.85, "exit": 0.3, "floor": 0.3, "departures": 0.3}
LEAST_UNIT = {"lit": 11, "pictogram": 3.5, "exit": 3.5, "photograph": 3.5}  # In pixels.


def _corners(x: float, y: float, width: float, height: float) -> Pixels:
    return np.array([[[x, y], [x + width, y], [x + width, y + height], [x, y + height]]], float)


class Renderer:
    def __init__(self, data: Path) -> None:
        self.walls = Walls(data)
        # A cropped exit sign often holds an arrow, whose place is not known.
        crops = [(image, LABELS[label]) for image, label in photos.signs(data / "signs", "fit")]
        self.crops = [crop for crop in crops if crop[1] != "exit"]

    def _panel(self) -> tuple[Box, str]:
        if chance(0.16):
            return (
                plates.poster(self.walls.place()) if chance(0.8) else plates.watermark()
            ).as_block(), "print"
        if chance(0.07):
            return plates.photographed(*random.choice(self.crops)).as_block(), "photograph"
        family = random.choices(list(FAMILIES), [share for _, share in FAMILIES.values()])[0]
        style = any_style()
        panel = FAMILIES[family][0](style).as_block()
        is_one_message = len({id(element.block) for element in panel.elements()}) == 1
        if family in ("lit", "glowing", "floor", "stacked"):
            return panel, family
        if is_one_message and panel.height < 9 and chance(0.2):
            return (decoys.crossed_out if chance(0.6) else decoys.with_slip)(panel), family
        if chance(0.07 if is_one_message else 0.02):
            return panel.mirrored(), family
        if chance(0.25):
            panel = panel.padded(*[uniform(0.08, 0.5)] * 2).on(
                style.ink if chance(0.4) else any_colour()
            )
        elif chance(0.08):  # Painted on the wall.
            panel = panel.padded(uniform(3, 8), uniform(2, 6)).on(style.paper)
        return panel, family

    def _group(self) -> tuple[Box, str]:
        """Often a second panel hangs close by, and its arrows are its own."""
        panel, family = self._panel()
        if family in ("grid", "lit") or chance(0.72):
            return panel, family
        other, its_family = self._panel()
        join = row if chance(0.5) and panel.width + other.width < 45 else column
        pair = join(random.sample([panel, other], 2), uniform(0.15, 3), random.random())
        return pair, "grid" if its_family == "grid" else family

    def _hang(self, image: Pixels, taken: list[Pixels], elements: list[dict[str, Any]]) -> None:
        panel, family = self._group()
        seen = camera.view(panel.width, panel.height)
        outline = cv2.perspectiveTransform(_corners(0, 0, panel.width, panel.height), seen)[0]
        largest = min(64, *((WIDTH, HEIGHT) / np.ptp(outline, axis=0) * uniform(0.8, 1.15)))
        least = LEAST_UNIT.get(family, 5.2)
        # Small marks outnumber large ones, so a frame's first panel tends to be near.
        nearness = random.random() ** (1.6 if family == "lit" else 1 if taken else 0.6)
        scale = least * (max(largest, least + 1.5) / least) ** nearness
        for _ in range(12):
            spare = np.maximum((WIDTH, HEIGHT) - np.ptp(outline, axis=0) * scale, 20)
            shift = spare * np.random.uniform(-0.05, 1.05, 2) - outline.min(0) * scale
            hull = (outline * scale + shift).astype(np.float32)
            if all(cv2.intersectConvexConvex(hull, other)[0] == 0 for other in taken):
                break
            scale = max(least, scale * 0.85)
        else:
            return
        taken.append(hull)
        seen = np.array([[scale, 0, shift[0]], [0, scale, shift[1]], [0, 0, 1]]) @ seen
        fine = max(1.3 * scale, 9)
        colours, cover = draw(panel, fine, tuple(cv2.mean(image)[:3]))
        colours, glows = (
            cv2.GaussianBlur(colours, (0, 0), 0.3 * fine / scale),
            chance(GLOWS.get(family, 0)),
        )
        colours = colours if glows and chance(0.7) else camera.weathered(colours)
        # OpenCV counts from the middle of a pixel, and the elements from its corner.
        half = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
        warp = np.linalg.inv(half) @ seen @ np.diag([1 / fine, 1 / fine, 1]) @ half
        over = cv2.warpPerspective(colours, warp, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        share = cv2.warpPerspective(cover, warp, (WIDTH, HEIGHT)).astype(np.float32) / 255
        image[:] = cv2.blendLinear(over, image, share, 1 - share)
        if glows:
            light = cv2.subtract(over, (np.percentile(colours, 40),) * 3) * (share[..., None] > 0.5)
            image[:] = camera.glowing(image, light, scale)

        layers = [(layer, layer.element) for layer in panel.layers if layer.element]
        numbers = {id(element): len(elements) + i for i, (_, element) in enumerate(layers)}
        for layer, element in layers:
            corners = cv2.perspectiveTransform(
                _corners(layer.x, layer.y, layer.width, layer.height), seen
            )
            truth = {
                # A stack's first side runs downwards.
                "corners": np.roll(corners[0], -element.is_stacked, 0).astype(np.float32),
                "arrows": [numbers[id(arrow)] for arrow in element.arrows],
                "entry": min(numbers[id(e)] for _, e in layers if e.entry is element.entry),
                "block": min(numbers[id(e)] for _, e in layers if e.block is element.block),
                "family": family,
            }
            elements.append(vars(element) | truth)

    def frame(self) -> tuple[bytes, list[dict[str, Any]]]:
        image, elements = self.walls.any(WIDTH, HEIGHT), list[dict[str, Any]]()
        taken: list[Pixels] = []
        for _ in range(random.choice([1, 2, 3, 3, 4, 5])):
            self._hang(image, taken, elements)
        quality = [cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 92)]
        return cv2.imencode(".jpg", camera.photographed(image), quality)[1].tobytes(), elements


def main(data: Path, folder: Path, first: int, last: int) -> None:
    renderer = Renderer(data)
    for number in range(first, last + 1):
        for seed in (random.seed, np.random.seed, cv2.setRNGSeed):
            seed(number)
        frames = [renderer.frame() for _ in range(FRAMES)]
        (folder / f"{number}.frames").write_bytes(pickle.dumps(frames))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
