"""Writes the four networks that read signs: python -m signs.export WORK MODELS"""

import io
import sys
from pathlib import Path

import onnx
import torch
from look.export import halve
from pictograms import LABELS
from torch import nn

from . import classifier, finder, reach, reader


def write(
    network: nn.Module,
    saved: Path,
    shape: tuple[int, ...],
    free: list[int],
    path: Path,
    **facts: str,
) -> None:
    network.load_state_dict(torch.load(saved)["network"])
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
    halve(model)
    onnx.helper.set_model_props(model, facts)
    path.write_bytes(model.SerializeToString())


def main(work: Path, models: Path) -> None:
    write(finder.Finder(), work / "finder.pt", (3, 64, 64), [2, 3], models / "finder.onnx")
    shape: tuple[int, ...] = (3, classifier.SIDE, classifier.SIDE)
    write(
        classifier.classifier(),
        work / "classifier.pt",
        shape,
        [],
        models / "pictograms.onnx",
        labels=",".join(LABELS),
    )
    shape = (3, reader.HEIGHT, 64)
    write(
        reader.Reader(),
        work / "reader.pt",
        shape,
        [3],
        models / "reader.onnx",
        characters="\n".join(reader.CHARACTERS),
    )
    shape = (reach.PLANES, *map(int, reach.CELLS[::-1]))
    write(reach.Reach(), work / "reach.pt", shape, [], models / "reach.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
