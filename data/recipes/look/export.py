"""Writes the two models that judge a frame's look: python -m look.export DATA WORK MODELS"""

import sys
from pathlib import Path

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper

from . import distil, features, graphs
from .head import label
from .samples import list_samples

# From look.weigh: what each model's logits are divided by.
LARGE_TEMPERATURE, SMALL_TEMPERATURE = 1.15, 1.1
# On held-out frames this silences 97% of those with no scene, and one in a thousand of the others.
NO_SCENE_THRESHOLD = 0.2
# From look.weigh: the weight of the small model's logits beside the large one's.
SECOND_WEIGHT = 0.3


def soften(layer: torch.nn.Linear, temperature: float) -> None:
    for parameter in layer.parameters():
        parameter.data /= temperature


def halve(model: onnx.ModelProto) -> None:
    """Stores each matrix and kernel in 16 bits. The runtime widens them when it loads."""
    for tensor in model.graph.initializer:
        if len(tensor.dims) > 1 and tensor.raw_data:
            name, halved = tensor.name, numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, widen)


def write(model: onnx.ModelProto, scenes: list[str], size: tuple[int, int], path: Path) -> None:
    halve(model)
    facts = {"scenes": ",".join(scenes[:-1]), "width": str(size[0]), "height": str(size[1])}
    facts |= {"no_scene_threshold": str(NO_SCENE_THRESHOLD), "second_weight": str(SECOND_WEIGHT)}
    helper.set_model_props(model, facts)
    path.write_bytes(model.SerializeToString())


def main(data: Path, work: Path, models: Path) -> None:
    scenes, weights = label(list_samples(data)).scenes, torch.load(work / "head.pt")
    head = torch.nn.Linear(weights["weight"].shape[1], len(scenes))
    head.load_state_dict(weights)
    soften(head, LARGE_TEMPERATURE)
    large = torch.nn.Sequential(features.Features(), head)
    graph = graphs.export(large, (features.HEIGHT, features.WIDTH), ["logits"])
    published = hf_hub_download(features.REPOSITORY, graphs.WEIGHTS, revision=features.REVISION)
    graphs.point_at(graph, Path(published), own={"1.weight", "1.bias"})
    write(graph, scenes, (features.WIDTH, features.HEIGHT), models / "look_graph.onnx")

    small, size = distil.Student(len(scenes), head.in_features), (distil.SIDE, distil.SIDE)
    small.load_state_dict(torch.load(work / "student.pt")["student"])
    soften(small.scenes, SMALL_TEMPERATURE)
    graph = graphs.export(small, size, ["logits"], is_whole=True)
    write(graph, scenes, size, models / "look_small.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
