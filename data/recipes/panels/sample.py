"""Draws the README's corridor: python -m panels.sample data/samples/corridor.jpg"""

import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, FOCAL, ZOOM = 800, 500, 520, 3
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"
LEFT, RIGHT, CEILING, FLOOR, END = -1.4, 1.4, -1.3, 1.5, 12.0  # In metres from the eye.
ROWS = [("←", "Exit 3"), ("→", "Toilets"), ("↑", "Gates 10-14")]


def seen(x: float, y: float, z: float) -> tuple[float, float]:
    return ZOOM * (WIDTH / 2 + FOCAL * x / z), ZOOM * (0.52 * HEIGHT + FOCAL * y / z)


def main(path: Path) -> None:
    image = Image.new("RGB", (ZOOM * WIDTH, ZOOM * HEIGHT), "#c9c4b6")
    pen = ImageDraw.Draw(image)

    def level(y: float, xs: tuple[float, float], zs: tuple[float, float], colour: str) -> None:
        corners = [(xs[0], zs[0]), (xs[1], zs[0]), (xs[1], zs[1]), (xs[0], zs[1])]
        pen.polygon([seen(x, y, z) for x, z in corners], colour)

    def upright(x: float, ys: tuple[float, float], zs: tuple[float, float], colour: str) -> None:
        corners = [(ys[0], zs[0]), (ys[1], zs[0]), (ys[1], zs[1]), (ys[0], zs[1])]
        pen.polygon([seen(x, y, z) for y, z in corners], colour)

    level(FLOOR, (LEFT, RIGHT), (1, END), "#7f8a90")
    level(CEILING, (LEFT, RIGHT), (1, END), "#ecebe6")
    for x, colour in ((LEFT, "#dcd6c4"), (RIGHT, "#d2ccba")):
        upright(x, (CEILING, FLOOR), (1, END), colour)
        upright(x, (FLOOR - 0.1, FLOOR), (1, END), "#4d4a45")
        for z in (2.3, 4.8, 7.3, 9.8):
            upright(x, (-0.62, FLOOR), (z - 0.06, z + 0.96), "#5d4630")
            upright(x, (-0.55, FLOOR), (z, z + 0.9), "#9a7248")
            upright(x, (0.44, 0.47), (z + 0.7, z + 0.84), "#e0e0e0")
    for z in (4.5, 6.5, 8.5, 10.5):
        level(CEILING, (-0.3, 0.3), (z, z + 0.6), "white")
    pen.rectangle([seen(-0.6, -0.6, END), seen(0.6, FLOOR, END)], "#a9c6d6", "#4d4a45", 2 * ZOOM)

    z, font = 3.2, ImageFont.truetype(FONT, 27 * ZOOM)
    pen.rectangle([seen(-0.85, CEILING, z), seen(0.85, -0.38, z)], "#14264d")
    for row, (arrow, words) in enumerate(ROWS):
        y = -1.12 + 0.28 * row
        pen.text(seen(-0.64, y, z), arrow, "#ffd23c", font.font_variant(size=42 * ZOOM), "mm")
        pen.text(seen(-0.44, y, z), words, "white", font, "lm")
    image.resize((WIDTH, HEIGHT), Image.Resampling.LANCZOS).save(path, quality=90)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
