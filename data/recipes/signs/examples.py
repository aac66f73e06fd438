"""Has the program read frames, and marks what it got right.

python -m signs.examples DATA WORK FIRST LAST PROGRAM [inference.onnx inference.yml]

PROGRAM is the target sign_candidates. Each numbered file of frames gives one of examples.
"""

import difflib
import json
import pickle
import random
import re
import subprocess
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from panels import wording
from panels.walls import Walls
from pictograms import LABELS, photos
from pictograms.figures import chance
from pictograms.lettering import Pixels

from . import frames
from .frames import Truth
from .lines import CHARACTERS, OTHER, SAME

KINDS = ("text", "symbol", "arrow")  # As in finder.hpp.
# The outputs for an item, and for a pair. A label of -1 is unknown.
EXISTS, IS_RIGHT, ON_SIGN, CROSSED_OUT, HAS_ARROW = range(5)
GOVERNS, SAME_ENTRY, SAME_BLOCK = range(3)
Item = dict[str, Any]
Example = tuple[Pixels, Pixels, Pixels]  # Features, and the labels of items and of pairs.


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKD", text.translate(SAME))
    digits = "".join(str(unicodedata.decimal(c, c)) for c in text)
    plain = "".join(c for c in digits.casefold() if not unicodedata.combining(c))
    return re.findall(rf"(?<!\S)-\d+|\d+|[^\W\d_]+|{OTHER}", plain)


def says_the_same(read: str, truth: str) -> bool:
    """Every number must be exact. Of letters, a listener forgives one in five, but no word."""
    if OTHER in read:
        known = re.escape(CHARACTERS)
        truth = re.sub(f"({wording.HAN}|[^{known}가-힣])+", OTHER, truth)
    ours, theirs = (
        re.sub(f"({OTHER} ?)+", OTHER, " ".join(_words(text))) for text in (read, truth)
    )
    letters = [re.sub(r"[\d -]", "", text) for text in (ours, theirs)]
    return (
        re.findall(r"-?\d+", ours) == re.findall(r"-?\d+", theirs)
        and bool(ours)
        and abs(len(letters[0]) - len(letters[1])) < 2
        and difflib.SequenceMatcher(None, letters[0], letters[1]).ratio() >= 0.8
    )


def _shares(a: Pixels, b: Pixels) -> tuple[float, float]:
    """Of each that lies in the other."""
    common = cv2.intersectConvexConvex(a, b)[0]
    return common / (cv2.contourArea(a) + 1e-3), common / (cv2.contourArea(b) + 1e-3)


def _judged(item: Item, elements: list[Truth]) -> tuple[int, float, float, bool]:
    """Its element or -1, whether it exists, whether it is right, and whether it is a piece."""
    kind, corners = KINDS[item["kind"]], np.float32(item["corners"])
    shares = [_shares(corners, element["corners"]) for element in elements]
    same = [
        i for i, element in enumerate(elements) if element["kind"] == kind and max(shares[i]) > 0.4
    ]
    for number, (element, (inside, covered)) in enumerate(zip(elements, shares, strict=True)):
        if (element["kind"], kind) == ("legend", "text") and inside > 0.4:
            # Unless its letters are read, the symbol stands for them.
            is_read = item["says"].casefold() == "exit"
            return number, is_read, is_read, False
        if element["kind"] == "photograph" and inside > 0.5:
            if kind != "symbol" or covered < 0.06:
                return -1, -1, -1, False
            return (
                -1,
                -1 if item["says"] != element["says"] else 1,
                item["says"] == element["says"],
                False,
            )
    if not same:
        return -1, 0, 0, False
    best = max(same, key=lambda i: shares[i][0])
    element, (inside, covered) = elements[best], shares[best]
    if kind != "text":
        exists = min(inside, covered) > 0.35
        is_right = exists and item["says"] == element["says"]
        is_unknown = element["is_mirrored"] and kind == "arrow"
        return best, exists, -1 if is_unknown else is_right, False
    whole = sorted(
        (i for i in same if shares[i][1] > 0.4), key=lambda i: elements[i]["corners"][0, 0]
    )
    exists = covered > 0.6 and sum(shares[i][0] for i in whole) > 0.45
    if element["is_mirrored"] or element["is_stacked"]:
        return best, exists, exists and not item["says"].strip(OTHER + " "), False
    if whole and says_the_same(item["says"], " ".join(elements[i]["says"] for i in whole)):
        return best, 1, 1, False
    if exists or inside < 0.55:
        return best, exists, 0, False
    words = element["says"].split()
    runs = (" ".join(words[a:b]) for b in range(len(words) + 1) for a in range(b))
    return best, 1, any(says_the_same(item["says"], run) for run in runs), True


def labelled(items: list[Item], elements: list[Truth]) -> tuple[Pixels, Pixels]:
    judged = [_judged(item, elements) for item in items]
    wholes = {number for number, exists, _, is_piece in judged if exists == 1 and not is_piece}
    own, pairs = -np.ones((len(items), 5), np.int8), -np.ones((len(items), len(items), 3), np.int8)
    real: dict[int, int] = {}
    for i, (number, exists, is_right, is_piece) in enumerate(judged):
        # A piece of a line counts only if the whole was not found.
        own[i, :ON_SIGN] = (0, 0) if is_piece and number in wholes else (exists, is_right)
        if own[i, EXISTS] == 1 and number >= 0:
            real[i], element = number, elements[number]
            own[i, ON_SIGN:] = element["is_sign"], element["is_struck"], bool(element["arrows"])
        elif own[i, EXISTS] != 0:  # On a photographed sign, and none of those is taped over.
            own[i, CROSSED_OUT] = 0
    for i, first in real.items():
        for j, second in real.items():
            a, b = elements[first], elements[second]
            if a["kind"] == "arrow" != b["kind"]:
                pairs[i, j, GOVERNS] = first in b["arrows"] and not b["is_mirrored"]
            if i != j:
                pairs[i, j, SAME_ENTRY:] = a["entry"] == b["entry"], a["block"] == b["block"]
    return own, pairs


def _reframed(image: Pixels, elements: list[Truth]) -> tuple[Pixels, list[Truth]]:
    """A close-up of one block, or any part of the frame, whose edges cut through signs."""
    size = np.array(image.shape[1::-1])
    if elements and chance(0.6):
        block = random.choice(elements)["block"]
        corners = np.vstack([e["corners"] for e in elements if e["block"] == block])
        margin = np.ptp(corners, axis=0).min() * np.random.uniform(0.05, 0.6, (2, 2))
        low, high = corners.min(0) - margin[0], corners.max(0) + margin[1]
    else:
        low, high = size * np.random.uniform(0, 0.3, 2), size * np.random.uniform(0.7, 1, 2)
    low, high = low.clip(0, size - 32).astype(int), high.clip(32, size).astype(int)
    high = np.maximum(high, low + 32)
    zoom = random.choice([1, random.uniform(1, min(3, 640 / (high - low).max()))])
    image = cv2.resize(image[low[1] : high[1], low[0] : high[0]], None, None, zoom, zoom)
    return image, [e | {"corners": np.float32((e["corners"] - low) * zoom)} for e in elements]


def scenes(data: Path, file: Path) -> Iterator[tuple[Pixels, list[Truth]]]:
    """The file's frames, and a few photographs: of one sign, and of rooms with none."""
    for jpeg, elements in pickle.loads(file.read_bytes()):
        image = frames.decoded(jpeg)
        yield _reframed(image, elements) if chance(0.3) else (image, elements)
    for image, label in random.sample(photos.signs(data / "signs", "train"), 50):
        corners = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * np.float32(image.shape[1::-1])
        yield image, [{"kind": "photograph", "says": LABELS[label], "corners": corners}]
    for image in random.sample(Walls(data).rooms, 40):
        yield image, []


def main(data: Path, work: Path, first: int, last: int, command: list[str]) -> None:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        assert program.stdin and program.stdout
        for number in range(first, last + 1):
            random.seed(number)
            np.random.seed(number)
            examples, path = list[Example](), work / f"{number}.bmp"
            for image, elements in scenes(data, work / f"{number}.frames"):
                cv2.imwrite(str(path), image)
                program.stdin.write(f"{path}\n".encode())
                program.stdin.flush()
                found = json.loads(program.stdout.readline())
                features = np.frombuffer(program.stdout.read(4 * found["floats"]), np.float32)
                if items := found["items"]:
                    rows = features.reshape(len(items), -1).astype(np.float16)
                    examples.append((rows, *labelled(items, elements)))
            path.unlink()
            (work / f"{number}.examples").write_bytes(pickle.dumps(examples))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]), sys.argv[5:])
