"""Writes the small network as look.distil left it: python -m look.export DATA WORK MODELS"""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from . import distil, graphs
from .head import label
from .samples import list_samples


def halve(model: onnx.ModelProto) -> None:
    """Stores each matrix and kernel in 16 bits. The runtime widens them when it loads."""
    for tensor in model.graph.initializer:
        if len(tensor.dims) > 1 and tensor.raw_data:
            name, halved = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)


def main(data: Path, work: Path, models: Path) -> None:
    scenes, weights = label(list_samples(data)).scenes, torch.load(work / "head.pt")
    small = distil.Student(len(scenes), weights["weight"].shape[1])
    small.load_state_dict(torch.load(work / "student.pt")["student"])
    model = graphs.export(small, (distil.SIDE, distil.SIDE), ["logits"], is_whole=True)
    halve(model)
    onnx.save(model, models / "look_small.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
