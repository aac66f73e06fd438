"""Adds the output `view` to look_small.onnx: python -m look.view MINIPLACES MODELS

A view tells one room from another of its kind. It is the mean of three late layers and a histogram
of colours, projected so that a change of light or framing counts for little.
"""

import json
import random
import sys
from itertools import product
from pathlib import Path
from typing import TypeAlias

import cv2
import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from .features import DEVIATION, MEAN

Floats: TypeAlias = NDArray[np.float32]

IMAGES, SIDE, LENGTH = 4000, 128, 256
BLOCKS = "/backbone/blocks/blocks."
LAYERS = [
    f"{BLOCKS}4/blocks.4.1/Add_output_0",
    f"{BLOCKS}5/blocks.5.2/Add_output_0",
    f"{BLOCKS}6/blocks.6.0/bn1/act/HardSwish_output_0",
]
RIDGE = 3.0
# Brightness, red against green and blue against yellow, in bins.
OPPONENTS = np.array([[1 / 3, 1 / 3, 1 / 3], [1, -1, 0], [-0.5, -0.5, 1]]) * [[4], [20], [18]]
BINS = np.array(list(product(np.arange(4) + 0.5, np.arange(-3, 7), np.arange(-6, 4))))


class Builder:
    def __init__(self, graph: onnx.GraphProto) -> None:
        self.graph = graph

    def node(self, kind: str, *inputs: object, **options: object) -> str:
        name = f"n{len(self.graph.node)}"
        names = [x if isinstance(x, str) else f"{name}.{i}" for i, x in enumerate(inputs)]
        for each, value in zip(names, inputs, strict=True):
            if not isinstance(value, str):
                self.graph.initializer.append(numpy_helper.from_array(np.asarray(value), each))
        self.graph.node.append(helper.make_node(kind, names, [name], **options))
        return name

    def pooled(self, layer: str) -> str:
        return self.node("Flatten", self.node("GlobalAveragePool", layer))

    def colours(self) -> str:
        """Each pixel votes softly for its nearest bin."""
        weights = 4 * BINS @ (OPPONENTS * DEVIATION)
        bias = 4 * BINS @ OPPONENTS @ MEAN - 2 * (BINS**2).sum(1)
        small = self.node("AveragePool", "image", kernel_shape=[4, 4], strides=[4, 4])
        # With a pixel to a row, the runtime need not turn the votes about, which is slow.
        pixels = self.node("Transpose", self.node("Flatten", small, axis=2))
        logits = self.node(
            "Gemm", pixels, weights.astype(np.float32), bias.astype(np.float32), transB=1
        )
        return self.node("Sqrt", self.node("ReduceMean", self.node("Softmax", logits), axes=[0]))

    def outputs(self, *names: str) -> None:
        del self.graph.output[1:]
        for name in names:
            self.graph.output.append(
                helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, None])
            )


def varied(image: NDArray[np.uint8]) -> Floats:
    """The same room from a little aside, in another light."""
    side = int(len(image) * random.uniform(0.6, 1))
    top, left = (random.randint(0, len(image) - side) for _ in range(2))
    light = np.exp(random.gauss(0, 0.25) + random.gauss(0, 0.07) * np.array([-1, 0, 1]))
    return np.clip(image[top : top + side, left : left + side] * light, 0, 255).astype(np.float32)


def run(model: onnx.ModelProto, images: list[Floats]) -> list[Floats]:
    """Each output but the first, with a row for each of the BGR images."""
    session = onnxruntime.InferenceSession(model.SerializeToString())
    rows = []
    for image in images:
        rgb = cv2.resize(image, (SIDE, SIDE), interpolation=cv2.INTER_AREA)[..., ::-1] / 255
        blob = ((rgb - MEAN) / DEVIATION).astype(np.float32).transpose(2, 0, 1)[None]
        rows.append(session.run(None, {"image": blob})[1:])
    return [np.vstack(output) for output in zip(*rows, strict=True)]


def projection(pairs: Floats) -> Floats:
    """Whitens what differs within a pair, and keeps the directions that then vary most."""
    differences = pairs[::2] - pairs[1::2]
    nuisance = differences.T @ differences / len(pairs)
    spreads, axes = np.linalg.eigh(nuisance)
    whitening = axes / np.sqrt(spreads + RIDGE * spreads.mean())
    _, axes = np.linalg.eigh(np.cov(pairs @ whitening, rowvar=False))
    return np.asarray(whitening @ axes[:, -LENGTH:], np.float32)


def main(miniplaces: Path, models: Path) -> None:
    random.seed(0)
    lines = map(json.loads, (miniplaces / "labels.jsonl").read_text().splitlines())
    chosen = random.sample([line for line in lines if line["split"] == "train"], IMAGES)
    images = [cv2.imread(str(miniplaces / line["image"])) for line in chosen]

    model = onnx.load(models / "look_small.onnx")
    add = Builder(model.graph)
    parts = [*map(add.pooled, LAYERS), add.colours()]
    add.outputs(*parts)
    measured = run(model, [varied(image) for image in images for _ in range(2)])

    units, rows = [], []
    for part, values in zip(parts, measured, strict=True):
        units.append(add.node("LpNormalization", add.node("Sub", part, values.mean(0))))
        centred = values - values.mean(0)
        rows.append(centred / np.linalg.norm(centred, axis=1, keepdims=True))
    matrix = projection(np.hstack(rows)).astype(np.float16)
    widened = add.node("Cast", matrix, to=onnx.TensorProto.FLOAT)
    projected = add.node("MatMul", add.node("Concat", *units, axis=1), widened)
    model.graph.node.append(helper.make_node("LpNormalization", [projected], ["view"]))
    add.outputs("view")
    onnx.save(model, models / "look_small.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
