"""Exports DETR as a graph without weights: python -m look.graphs MODELS

Each weight is external data at its offset in the publisher's model.safetensors, so the program
runs that file as it comes from the hub.
"""

import hashlib
import io
import json
import struct
import sys
from collections.abc import Container
from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import numpy_helper
from transformers import DetrForObjectDetection

DETR = "facebook/detr-resnet-50"
DETR_REVISION = "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
WEIGHTS = "model.safetensors"


class Objects(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.detr = DetrForObjectDetection.from_pretrained(
            DETR, revision=DETR_REVISION, attn_implementation="eager"
        )

    def forward(self, image: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        found = self.detr(pixel_values=image)
        return found.logits, found.pred_boxes


def places_by_content(path: Path) -> dict[bytes, tuple[int, int]]:
    """Each tensor's offset and length. The exporter renames tensors, so they go by their bytes."""
    data = path.read_bytes()
    start = 8 + struct.unpack("<Q", data[:8])[0]
    places = {}
    for name, tensor in json.loads(data[8:start]).items():
        if name != "__metadata__":
            first, last = (start + offset for offset in tensor["data_offsets"])
            places[hashlib.sha256(data[first:last]).digest()] = (first, last - first)
    return places


def export(
    model: torch.nn.Module, size: tuple[int, int], outputs: list[str], is_whole: bool = False
) -> onnx.ModelProto:
    """Unless it `is_whole`, it takes any size, and its weights are left as they were published."""
    written = io.BytesIO()
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, 3, *size),),
        written,
        input_names=["image"],
        output_names=outputs,
        dynamic_axes=None if is_whole else {"image": {2: "height", 3: "width"}},
        opset_version=17,
        do_constant_folding=is_whole,
        dynamo=False,
    )
    graph = onnx.load_from_string(written.getvalue())
    for node in graph.graph.node:
        node.ClearField("doc_string")
        node.ClearField("name")
    return graph


def point_at(model: onnx.ModelProto, weights: Path, own: Container[str] = ()) -> None:
    places = places_by_content(weights)
    for tensor in model.graph.initializer:
        if tensor.name in own:
            continue
        content = hashlib.sha256(numpy_helper.to_array(tensor).tobytes()).digest()
        offset, length = places[content]
        tensor.ClearField("raw_data")
        tensor.data_location = onnx.TensorProto.EXTERNAL
        for key, value in {"location": WEIGHTS, "offset": offset, "length": length}.items():
            tensor.external_data.add(key=key, value=str(value))


def main(models: Path) -> None:
    graph = export(Objects(), (384, 512), ["logits", "pred_boxes"])
    point_at(graph, Path(hf_hub_download(DETR, WEIGHTS, revision=DETR_REVISION)))
    # DETR scores its false alarms far higher than other detectors do.
    onnx.helper.set_model_props(graph, {"min_score": "0.8"})
    (models / "detr_graph.onnx").write_bytes(graph.SerializeToString())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
