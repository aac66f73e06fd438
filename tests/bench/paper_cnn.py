"""Writes the CNN of Almeida et al. 2019 as ONNX, untrained: it takes as long as a trained one.

usage: paper_cnn.py FILE.onnx
"""

import sys

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

nodes: list[onnx.NodeProto] = []
weights: list[TensorProto] = []
random = np.random.default_rng(0)


def layer(operator: str, shape: tuple[int, ...] = (), **attributes: object) -> None:
    """Appends a layer, with weights of `shape` and a bias if it has a shape."""
    name = f"layer{len(nodes)}"
    inputs = [nodes[-1].output[0] if nodes else "image"]
    for part, size in {"weights": shape, "bias": shape[:1]}.items() if shape else ():
        values = random.normal(0, 0.02, size).astype(np.float32)
        weights.append(numpy_helper.from_array(values, f"{name}.{part}"))
        inputs.append(f"{name}.{part}")
    nodes.append(helper.make_node(operator, inputs, [name], **attributes))


for before, after in [(3, 64), (64, 128), (128, 256)]:
    for channels in (before, after):
        layer("Conv", (after, channels, 3, 3), kernel_shape=[3, 3], pads=[1, 1, 1, 1])
        layer("LeakyRelu", alpha=0.01)
    layer("MaxPool", kernel_shape=[2, 2], strides=[2, 2])
layer("Flatten")
for before, after in [(16_384, 256), (256, 128), (128, 6)]:
    layer("Gemm", (after, before), transB=1)
    layer("LeakyRelu", alpha=0.01)

image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 64, 64])
scores = helper.make_tensor_value_info(nodes[-1].output[0], TensorProto.FLOAT, [1, 6])
graph = helper.make_graph(nodes, "paper", [image], [scores], weights)
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)]), sys.argv[1])
