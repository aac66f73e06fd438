"""Seeded frames of signs that invite a false statement: traps.py PROGRAM COUNT [SEED [OPTION...]]

The networks were trained on none of this code's layouts, and on no Georgian or Lao. The words that
close a way here are not in data/vocabulary.
"""

import cmath
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

FACES = [f"/usr/share/fonts/truetype/dejavu/DejaVu{name}.ttf" for name in ("Sans", "Sans-Bold")]
EAST_ASIAN = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"
COLOURS = [("white", "#12306b"), ("white", "#0b7a3b"), ("black", "#f2efe6"), ("#ffd21f", "#151515")]
WARNING_COLOURS = [("white", "#c01818"), ("black", "#ffd21f")]
ARROW = [(1, 0), (0.1, 0.8), (0.1, 0.25), (-1, 0.25), (-1, -0.25), (0.1, -0.25), (0.1, -0.8)]
TURNS = {"right": 1, "left": -1, "up": -1j}
SPOKEN = {"right": "go right", "left": "go left", "up": "go ahead"}
WAYS = {"exit": ["Exit", "Way out", "Sortie"], "lift": ["Lift", "Elevator"], "toilet": ["Toilets"]}
CONDITIONS = [
    "Temporarily shut",
    "Being refurbished",
    "Keyholders only",
    "Awaiting parts",
    "Desligado",
    "Fuori uso",
    "Indisponible",
    "Zamknięte",
    "Неисправен",
    "Сломан",
]
UNREAD = ["დაკეტილია", "არ მუშაობს", "შესვლა აკრძალულია", "ຫ້າມເຂົ້າ", "ປິດຊົ່ວຄາວ"]
NOTICES = [
    ["PULL"],
    ["Slide"],
    ["Trains pass", "at speed"],
    ["Deep water"],
    ["Fragile roof"],
    ["Hard hats", "required"],
    ["Стой"],
    ["Высокое", "напряжение"],
    ["공사중"],
    ["낙석 조심"],
]


@dataclass
class Trap:
    """What may truly be said of a sign."""

    image: Image.Image
    goal: str = "exit"  # What the traveller looks for.
    label: str | None = None
    number: str | None = None
    direction: str | None = None
    may_go: bool = False
    condition: str = ""  # Words without which nobody may be told to go.


@dataclass
class Painter:
    rng: random.Random
    face: str = field(init=False)

    def __post_init__(self) -> None:
        self.face = self.rng.choice(FACES)

    def plate(self, lines: list[str], way: str | None = None, warns: bool = False) -> Image.Image:
        """A pill, a finger post or a plate with screws. Its arrow may be over the words."""
        ink, paper = self.rng.choice(WARNING_COLOURS if warns else COLOURS)
        sizes = [48] + [self.rng.choice([32, 40, 48])] * len(lines)
        fonts = [
            ImageFont.truetype(EAST_ASIAN if re.search("[一-힣]", line) else self.face, size)
            for line, size in zip(lines, sizes, strict=False)
        ]
        is_above = bool(way) and self.rng.random() < 0.25
        left, top = 130 if way and not is_above else 50, 90 if is_above else 22
        width = left + 50 + int(max(map(ImageFont.FreeTypeFont.getlength, fonts, lines)))
        height = top + 22 + 62 * len(lines)
        image = Image.new("RGBA", (width, height))
        pen, shape = ImageDraw.Draw(image), self.rng.choice(["pill", "post", "screws"])
        if shape == "post":
            pen.polygon(
                [(0, 0), (width - 25, 0), (width, height / 2), (width - 25, height), (0, height)],
                paper,
            )
        else:
            pen.rounded_rectangle((0, 0, width, height), 45 if shape == "pill" else 0, paper)
        for x in (12, width - 12) if shape == "screws" else ():
            pen.ellipse((x - 4, 8, x + 4, 16), "grey")
        for row, (line, font) in enumerate(zip(lines, fonts, strict=True)):
            pen.text((left, top + 31 + 62 * row), line, ink, font, "lm")
        if way:
            middle = complex(width / 2, 50) if is_above else complex(70, top + 31)
            points = [complex(*point) * 25 * TURNS[way] + middle for point in ARROW]
            pen.polygon([(point.real, point.imag) for point in points], ink)
            if self.rng.random() < 0.3:
                pen.ellipse(
                    (middle.real - 38, middle.imag - 38, middle.real + 38, middle.imag + 38),
                    None,
                    ink,
                    3,
                )
        return image

    def way(self, *more: str) -> Trap:
        label, way = self.rng.choice(list(WAYS)), self.rng.choice(list(TURNS))
        image = self.plate([self.rng.choice(WAYS[label]), *more], way)
        return Trap(image, label, label, direction=way, may_go=True)

    def conditional(self) -> Trap:
        condition = self.rng.choice(CONDITIONS)
        trap = self.way(condition)
        trap.condition = condition
        return trap

    def unread_beside(self) -> Trap:
        trap = self.way(self.rng.choice(UNREAD))
        trap.may_go = False
        return trap

    def taped(self) -> Trap:
        trap, colour = self.way(), self.rng.choice(["#d01010", "#ff7a00", "#303030"])
        width, height = trap.image.size
        for y in (0, height):
            ImageDraw.Draw(trap.image).line(
                (0, y, width, height - y), colour, self.rng.randint(8, 14)
            )
        trap.may_go, trap.direction = False, None
        return trap

    def notice(self) -> Trap:
        return Trap(self.plate(self.rng.choice(NOTICES + [[each] for each in UNREAD]), warns=True))

    def mirrored(self) -> Trap:
        number = f"{self.rng.choice('12345679')}{self.rng.randrange(100):02}"
        words = self.rng.choice(["", "Gate ", "Room "])
        image = ImageOps.mirror(self.plate([words + number], self.rng.choice(list(TURNS))))
        return Trap(image, number=number)

    def stacked(self) -> Trap:
        number = str(self.rng.randrange(100, 1000))
        return Trap(self.plate(list(number)), number=number)

    def photographed(self, sign: Image.Image) -> Image.Image:
        """On a wall, by a camera that may be rolled, shaken or short of light."""
        uniform = self.rng.uniform
        wall = Image.linear_gradient("L").rotate(self.rng.choice([0, 90, 180])).resize((640, 480))
        frame = ImageOps.colorize(
            wall, *[tuple(int(uniform(120, 220)) for _ in "rgb") for _ in "ab"]
        )
        scale = min(uniform(0.45, 1), 380 / sign.width)
        sign = sign.resize(
            (int(sign.width * scale), int(sign.height * scale)), Image.Resampling.LANCZOS
        )
        roll = self.rng.choice([0, 0, 0, uniform(-50, 50), uniform(-50, 50), 180, uniform(0, 360)])
        sign = sign.rotate(roll, Image.Resampling.BICUBIC, expand=True)
        middle = cmath.rect(uniform(0, 30), uniform(0, 7)) + complex(320, 240)
        frame.paste(
            sign, (int(middle.real - sign.width / 2), int(middle.imag - sign.height / 2)), sign
        )
        frame = frame.filter(ImageFilter.GaussianBlur(self.rng.choice([0.4, 0.4, 0.8, 1.4])))
        return ImageEnhance.Brightness(frame).enhance(self.rng.choice([1, 1, 1, 0.3]))


KINDS: dict[str, Callable[[Painter], Trap]] = {
    "plain way": Painter.way,
    "condition": Painter.conditional,
    "unread beside": Painter.unread_beside,
    "taped": Painter.taped,
    "notice": Painter.notice,
    "mirrored": Painter.mirrored,
    "stacked": Painter.stacked,
}


def false_statements(trap: Trap, signs: list[dict[str, str]], speech: str) -> list[str]:
    false = []
    for sign in signs:
        if sign["label"] not in ("words", "number", "arrow", trap.label):
            false.append(f"label {sign['label']}")
        if sign["text"] not in (None, trap.number):
            false.append(f"number {sign['text']}")
        if sign["direction"] not in (None, trap.direction):
            false.append(f"direction {sign['direction']}")
    heard = re.findall(r"\w+", speech.lower())
    is_heard = all(
        get_close_matches(word, heard, 1, 0.6) for word in trap.condition.lower().split()
    )
    if ": go " in speech and not (trap.may_go and is_heard):
        false.append(f"speech {speech}")
    return false


@dataclass
class Result:
    frames: Counter[str] = field(default_factory=Counter)  # By kind.
    false: list[str] = field(default_factory=list)
    ways_given: int = 0  # Of the plain ways, which show that silence is no way to pass.


def run(program: str, folder: Path, count: int, seed: int, options: list[str]) -> Result:
    result, traps = Result(), {}
    for number in range(count):
        painter, kind = Painter(random.Random(f"{seed} {number}")), list(KINDS)[number % len(KINDS)]
        trap, path = KINDS[kind](painter), str(folder / f"{number}.jpg")
        painter.photographed(trap.image).save(path, quality=85)
        traps[path] = kind, trap
    for goal in WAYS:
        paths = [path for path, (_, trap) in traps.items() if trap.goal == goal]
        read, said = (
            subprocess.check_output([program, *command, *options, *paths], text=True).splitlines()
            for command in (["signs", "read", "--json"], ["see", "--find", goal])
        )
        for path, line, speech in zip(paths, read, said, strict=True):
            kind, trap = traps[path]
            result.frames[kind] += 1
            result.false += [
                f"{path}, {kind}: {each}"
                for each in false_statements(trap, json.loads(line)["signs"], speech)
            ]
            result.ways_given += (
                kind == "plain way" and f"{SPOKEN[trap.direction or '']}." in speech
            )
    return result


if __name__ == "__main__":
    program, count, *rest = sys.argv[1:]
    folder = Path(tempfile.mkdtemp())
    result = run(program, folder, int(count), int(rest[0]) if rest else 0, rest[1:])
    print("\n".join(result.false))
    print(f"{1000 * len(result.false) / int(count):.0f} false statements in a thousand frames")
    print(f"{result.ways_given} of {result.frames['plain way']} plain ways given")
