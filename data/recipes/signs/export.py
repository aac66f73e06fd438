"""Writes the networks that read signs, but the screen: python -m signs.export WORK MODELS"""

import io
import sys
from pathlib import Path

import onnx
import torch
from look.export import halve
from pictograms import LABELS
from torch import nn

from . import classifier, finder, reach, reader


def exported(network: nn.Module, shape: tuple[int, ...], free: list[int]) -> onnx.ModelProto:
    written, axes = io.BytesIO(), {"image": {axis: f"axis{axis}" for axis in free}}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, *shape),),
        written,
        input_names=["image"],
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    for node in model.graph.node:
        node.ClearField("doc_string")
    return model


def write(model: onnx.ModelProto, path: Path, **facts: str) -> None:
    onnx.helper.set_model_props(model, facts)
    path.write_bytes(model.SerializeToString())


def main(work: Path, models: Path) -> None:
    def halved(
        network: nn.Module, name: str, shape: tuple[int, ...], free: list[int]
    ) -> onnx.ModelProto:
        network.load_state_dict(torch.load(work / f"{name}.pt")["network"])
        model = exported(network, shape, free)
        halve(model)
        return model

    marks = halved(finder.Finder(), "finder", (3, 64, 64), [2, 3])
    write(marks, models / "finder.onnx", confidence_slope="1", confidence_shift="0")
    large = halved(classifier.classifier(), "classifier", (3, classifier.SIDE, classifier.SIDE), [])
    write(large, models / "pictograms.onnx", labels=",".join(LABELS))
    lines = halved(reader.Reader(), "reader", (3, reader.HEIGHT, 64), [3])
    write(lines, models / "reader.onnx", characters="\n".join(reader.CHARACTERS))
    shape = (reach.PLANES, *map(int, reach.CELLS[::-1]))
    write(halved(reach.Reach(), "reach", shape, []), models / "reach.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
