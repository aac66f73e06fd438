"""Frames of a wall with overhead signs, and walks past them."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

Panels = Sequence[tuple[str, str | None]]
SIZE = (640, 480)


def drawn(panels: Panels) -> Image.Image:
    """Up to five rows of words, each with an arrow such as "up_left", or none."""
    image = Image.new("RGB", SIZE, (190, 180, 165))
    pen = ImageDraw.Draw(image)
    font = ImageFont.truetype("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 28)
    arrow = [(20, 0), (2, 16), (2, 5), (-20, 5), (-20, -5), (2, -5), (2, -16)]
    turns = {"right": 1, "left": -1, "up": -1j, "down": 1j}
    for row, (words, way) in enumerate(panels):
        top = 15 + 92 * row
        pen.rectangle((90, top, 550, top + 62), "navy")
        pen.text((175, top + 14), words, "white", font)
        if way:
            turn = sum(turns[each] for each in way.split("_"))
            points = [complex(*at) * turn / abs(turn) + complex(130, top + 31) for at in arrow]
            pen.polygon([(point.real, point.imag) for point in points], "white")
    return image


def bare_wall() -> Image.Image:
    """With no sign, but not blank."""
    image = drawn([])
    ImageDraw.Draw(image).rectangle((0, 400, *SIZE), (90, 85, 80))
    return image


def write_walk(path: Path, shots: Sequence[tuple[Image.Image, float]]) -> Path:
    """Each frame for so many seconds, at five frames a second."""
    frames = b"".join(image.tobytes() * round(5 * seconds) for image, seconds in shots)
    source = "-f rawvideo -pix_fmt rgb24 -s {}x{} -r 5 -i -".format(*SIZE).split()
    command = ["ffmpeg", "-v", "error", *source, "-pix_fmt", "yuv420p", str(path)]
    subprocess.run(command, input=frames, check=True)
    return path
