"""Writes the students into WORK, in 8 bits: python -m signs.quantise DATA WORK"""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnx import helper
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static
from pictograms.lettering import Pixels

from . import distil, students, views
from .export import exported


class Examples(CalibrationDataReader):
    def __init__(self, images: Iterable[torch.Tensor]) -> None:
        self.images = iter(images)

    def get_next(self) -> dict[str, Pixels] | None:
        image = next(self.images, None)
        return None if image is None else {"image": image[None].contiguous().numpy()}


def quantised(model: onnx.ModelProto, images: torch.Tensor) -> onnx.ModelProto:
    """The last layer keeps its floats, since its outputs have no common scale."""
    with tempfile.TemporaryDirectory() as folder:
        floats, eights = Path(folder, "floats.onnx"), Path(folder, "eights.onnx")
        onnx.save(model, floats)
        quantize_static(
            floats,
            eights,
            Examples(images),
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
            nodes_to_exclude=[model.graph.node[-1].name],
        )
        return onnx.load(eights)


def take_bytes(finder: onnx.ModelProto) -> None:
    """The input's 8-bit form is the pixels themselves, so the program can hand those over."""
    first = next(node for node in finder.graph.node if "image" in node.input)
    facts = {each.name: onnx.numpy_helper.to_array(each) for each in finder.graph.initializer}
    assert (facts[first.input[1]], facts[first.input[2]]) == (1 / 64, 128)
    first.CopyFrom(helper.make_node("Transpose", ["image"], first.output[:1], perm=[0, 3, 1, 2]))
    shape = [1, "rows", "fours", 12]
    finder.graph.input[0].CopyFrom(
        helper.make_tensor_value_info("image", onnx.TensorProto.UINT8, shape)
    )
    del finder.graph.value_info[:]


def main(data: Path, work: Path) -> None:
    pupils = students.both().eval().requires_grad_(False)
    pupils.load_state_dict(torch.load(work / "students.pt", "cpu")["network"])
    tiles = views.tiles(views.load(data, work, is_validation=True, device="cpu"), 96)
    fours = students.in_fours(tiles)
    finder = quantised(exported(pupils.finder, (12, 64, 16), [2, 3]), fours)
    take_bytes(finder)
    onnx.save(finder, work / "finder_small.onnx")
    crops = distil.small(distil.crops(tiles, pupils.finder(fours)))
    small = quantised(exported(pupils.classifier, crops.shape[1:], []), crops)
    onnx.save(small, work / "pictograms_small.onnx")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
