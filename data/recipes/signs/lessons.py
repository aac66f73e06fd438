"""Notes what the classifier makes of the finder's marks: python -m signs.lessons DATA WORK MODELS

The screen learns from these. Each numbered file is of the frames of that number, and 0 is held out.
"""

import math
import pickle
import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import onnxruntime
from panels import camera
from pictograms.figures import chance
from pictograms.lettering import Pixels

from . import classifier, frames, mistakes
from .photographs import Photographs
from .training import standardised

SIDE, FILES = 48, 9
LEAST_LOGIT = -2.5  # Lower than the program's, for more clutter from each frame.
Lesson = tuple[Pixels, Pixels]  # A crop, and the classifier's logits.


class Teachers:
    def __init__(self, models: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.finder = onnxruntime.InferenceSession(models / "finder.onnx", options)
        self.classifier = onnxruntime.InferenceSession(models / "pictograms.onnx", options)

    def lessons(self, image: Pixels) -> Iterator[Lesson]:
        """Of each mark as the program first cuts it, and again shaken and from further off."""
        out = self.finder.run(None, {"image": cv2.dnn.blobFromImage(image)})[0][0]
        for mark in mistakes.shapes(out, LEAST_LOGIT):
            for patch, zoom in [(mark, 1), (mark.shaken(0.06), math.exp(random.uniform(0, 0.9)))]:
                zoomed = replace(patch, width=zoom * patch.width, height=zoom * patch.height)
                crop = zoomed.around_symbol().cut(image, classifier.SIDE, classifier.SIDE)
                logits = self.classifier.run(None, {"image": standardised([crop]).numpy()})[0][0]
                yield cv2.resize(crop, (SIDE, SIDE), interpolation=cv2.INTER_AREA), logits


def recoloured(image: Pixels) -> Pixels:
    image = image[..., np.random.permutation(3)] if chance(0.3) else image
    return 255 - image if chance(0.15) else image


def main(data: Path, work: Path, models: Path) -> None:
    teachers = Teachers(models)
    fitted, held_out = Photographs(data, "fit"), Photographs(data, "validation")
    for number in range(FILES):
        for seed in (random.seed, np.random.seed, cv2.setRNGSeed):
            seed(FILES + number)
        found: list[Lesson] = []
        for jpeg, _ in pickle.loads((work / f"{number}.frames").read_bytes()):
            found += teachers.lessons(frames.decoded(jpeg))
            image = np.ascontiguousarray(recoloured((fitted if number else held_out).frame()))
            found += teachers.lessons(camera.photographed(image) if chance(0.5) else image)
        crops, logits = map(np.stack, zip(*found, strict=True))
        np.savez(work / f"{number}.lessons.npz", crops=crops, logits=logits)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
