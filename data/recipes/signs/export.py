"""Writes networks that read signs: python -m signs.export WORK MODELS NETWORK..."""

import io
import sys
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from look.export import halve
from pictograms import LABELS
from torch import nn

from . import classifier, finder, layout, lines, reader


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


# For each: its file, its input's shape, the axes of that which are free, and its metadata.
NETWORKS: dict[
    str, tuple[Callable[[], nn.Module], str, tuple[int, ...], list[int], dict[str, str]]
] = {
    "finder": (finder.Finder, "finder", (3, 64, 64), [2, 3], {}),
    "classifier": (
        classifier.classifier,
        "pictograms",
        (3, classifier.SIDE, classifier.SIDE),
        [],
        {"labels": ",".join(LABELS)},
    ),
    "reader": (
        reader.Reader,
        "reader",
        (3, lines.HEIGHT, 64),
        [3],
        {"characters": "\n".join(lines.CHARACTERS)},
    ),
    "layout": (layout.Layout, "layout", (1, 3, layout.OWN + 3 * layout.PAIRED), [2, 3], {}),
}


def main(work: Path, models: Path, names: list[str]) -> None:
    for name in names:
        make, file, shape, free, facts = NETWORKS[name]
        network = make()
        network.load_state_dict(torch.load(work / f"{name}.pt")["network"])
        model = exported(network, shape, free)
        halve(model)
        onnx.helper.set_model_props(model, facts)
        (models / f"{file}.onnx").write_bytes(model.SerializeToString())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
