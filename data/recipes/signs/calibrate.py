"""Fits a sign's confidence to how often it is true: python -m signs.calibrate WORK MODELS PROGRAM

PROGRAM is built with MODELS, and reads the validation frames. Half of them correct the slope and
the shift in finder.onnx, and the other half shows how well those hold.
"""

import difflib
import json
import re
import subprocess
import sys
import tempfile
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from sklearn.linear_model import LogisticRegression

from . import frames
from .frames import Truth

Sign = dict[str, Any]
BINS = [0, 0.6, 0.8, 0.9, 0.97, 1]
SUREST = 0.999  # As in frame_reader.cpp.


def read(program: str, jpegs: list[bytes]) -> list[list[Sign]]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.jpg") for number in range(len(jpegs))]
        for path, jpeg in zip(paths, jpegs, strict=True):
            path.write_bytes(jpeg)
        lines = subprocess.check_output([program, "signs", "read", "--json", *paths])
    return [json.loads(line)["signs"] for line in lines.splitlines()]


def bare(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def is_in_box(element: Truth, box: list[int]) -> bool:
    low, high = element["corners"].min(0), element["corners"].max(0)
    common = np.minimum(high, np.add(box[:2], box[2:])) - np.maximum(low, box[:2])
    return bool(common.clip(0).prod() > 0.5 * min((high - low).prod(), box[2] * box[3]))


def is_true(sign: Sign, elements: list[Truth]) -> bool:
    """Its identifier must be exact. Of its words, a listener forgives one letter in five."""
    parts = [
        element for element in elements if element["is_sign"] and is_in_box(element, sign["box"])
    ]
    if sign["label"] == "arrow":
        return any(part["says"] == sign["direction"] for part in parts)
    lines = [part["says"] for part in parts if part["kind"] == "text"]
    if sign["text"]:
        whole = r"(?<!\d)" + r"\W*".join(bare(sign["text"])) + r"(?!\d)"
        if not any(re.search(whole, line.casefold()) for line in lines):
            return False
    if words := bare(sign["words"] or ""):
        matcher = difflib.SequenceMatcher(None, words, bare("".join(lines)), autojunk=False)
        found = sum(block.size for block in matcher.get_matching_blocks())
        if found < 0.8 * len(words):
            return False
    elif sign["label"] != "number":
        names = {sign["label"], "toilet" if sign["label"].endswith("_toilet") else ""}
        if not any(part["kind"] != "text" and part["says"] in names for part in parts):
            return False
    ways = {elements[arrow]["says"] for part in parts for arrow in part["arrows"]}
    return sign["direction"] is None or sign["direction"] in ways


def correct(finder: Path, slope: float, shift: float) -> None:
    """Applies these to the log-odds that the stored numbers give."""
    model = onnx.load(finder)
    stored = {entry.key: float(entry.value) for entry in model.metadata_props}
    numbers = {
        "confidence_slope": f"{slope * stored['confidence_slope']:.2f}",
        "confidence_shift": f"{slope * stored['confidence_shift'] + shift:.2f}",
    }
    onnx.helper.set_model_props(model, numbers)
    onnx.save(model, finder)
    print(numbers)


def main(work: Path, models: Path, program: str) -> None:
    jpegs, truths = zip(*frames.load(work, is_validation=True), strict=True)
    rows = [
        (number % 2 == 0, min(sign["confidence"], SUREST), is_true(sign, truths[number]))
        for number, signs in enumerate(read(program, list(jpegs)))
        for sign in signs
    ]
    is_fitted, given, true = map(np.array, zip(*rows, strict=True))
    odds = np.log(given / (1 - given))[:, None]
    model = LogisticRegression(C=100).fit(odds[is_fitted], true[is_fitted])
    correct(models / "finder.onnx", model.coef_[0, 0], model.intercept_[0])
    fitted, true = model.predict_proba(odds[~is_fitted])[:, 1], true[~is_fitted]
    bins = np.digitize(fitted, BINS, right=True)
    for members in (bins == number for number in np.unique(bins)):
        print(
            f"{fitted[members].mean():.2f} said, {true[members].mean():.2f} of {members.sum()} true"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
