"""Writes the students in 8 bits: python -m students.export DATA WORK MODELS"""

import random
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime import quantization
from pictograms import LABELS
from signs.export import exported
from signs.training import standardised

from .classifier import marks, shrunk
from .networks import CROP_SIDE, Classifier, Finder
from .teacher import Teacher
from .views import Views

TILES, PERCENTILE = 150, 99.999


class Samples(quantization.CalibrationDataReader):
    def __init__(self, images: Iterable[torch.Tensor]) -> None:
        self.left = ({"image": image[None].contiguous().numpy()} for image in images)

    def get_next(self) -> dict[str, object] | None:
        return next(self.left, None)


def quantise(model: onnx.ModelProto, samples: Samples, path: Path) -> None:
    """The last layer stays in floats, since its outputs range widely."""
    nodes = model.graph.node
    layers = [i for i, node in enumerate(nodes) if node.op_type == "Conv"]
    body = [node.name for node in nodes[layers[0] : layers[-1]]]
    onnx.save(model, path)
    quantization.quantize_static(
        path,
        path,
        samples,
        nodes_to_quantize=body,
        per_channel=True,
        # With all 8 bits in the weights, sums overflow on processors that lack VNNI.
        reduce_range=True,
        activation_type=quantization.QuantType.QUInt8,
        calibrate_method=quantization.CalibrationMethod.Percentile,
        extra_options={"CalibPercentile": PERCENTILE},
    )


def main(data: Path, work: Path, models: Path) -> None:
    random.seed(0)
    np.random.seed(0)
    views, teacher = Views(data, work, is_validation=True), Teacher("finder.onnx")
    tiles = [views.any() for _ in range(TILES)]

    finder = Finder()
    finder.load_state_dict(torch.load(work / "small_finder.pt")["network"])
    images = torch.from_numpy(np.stack(tiles)).permute(0, 3, 1, 2).float()
    quantise(exported(finder, (3, 64, 64), [2, 3]), Samples(images), work / "finder_small.onnx")

    student = torch.nn.ModuleDict({"network": Classifier()})
    student.load_state_dict(torch.load(work / "small_classifier.pt")["network"], strict=False)
    model = exported(student.network, (3, CROP_SIDE, CROP_SIDE), [])
    onnx.helper.set_model_props(model, {"labels": ",".join(LABELS)})
    crops = standardised([shrunk(crop) for tile in tiles for crop in marks(teacher, tile)])
    quantise(model, Samples(crops), models / "pictograms_small.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
