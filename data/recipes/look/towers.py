"""SigLIP 2's two towers, as graphs without weights.

Each tower is one run of bytes in the publisher's model.safetensors, and its graph points into that.
"""

import hashlib
import json
import struct
from pathlib import Path

import numpy as np
import onnx
import xxhash
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import TensorProto, helper

from .features import DEVIATION, MEAN
from .view import Builder

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
SIDE, PATCH, TOKENS, WIDTH, HEADS, LAYERS = 224, 16, 64, 768, 12, 12
# After so many layers, the tokens still tell one sofa from another.
ROOM_LAYERS = (4, 6)
# For each run: its file, and the start of its tensors' names.
RUNS = {
    "vision": ("vision.bin", ("vision_model.",)),
    "text": ("text.bin", ("text_model.encoder.", "text_model.final", "text_model.head.")),
    "tokens": ("tokens.bin", ("text_model.embeddings.",)),
}


def published(file: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, file, revision=REVISION))


class Run:
    def __init__(self, name: str) -> None:
        self.file, prefixes = RUNS[name]
        whole = np.memmap(published("model.safetensors"), mode="r")
        start = 8 + struct.unpack("<Q", whole[:8])[0]
        self.tensors = {
            key: tensor
            for key, tensor in json.loads(bytes(whole[8:start])).items()
            if key.startswith(prefixes)
        }
        ends = [end for tensor in self.tensors.values() for end in tensor["data_offsets"]]
        self.first, self.offset = min(ends), start + min(ends)
        self.bytes = whole[self.offset : start + max(ends)]

    def place(self, name: str) -> slice:
        return slice(*(end - self.first for end in self.tensors[name]["data_offsets"]))

    def values(self, name: str) -> NDArray[np.float32]:
        return self.bytes[self.place(name)].view(np.float32).reshape(self.tensors[name]["shape"])

    def entry(self) -> str:
        sums = hashlib.sha256(self.bytes).hexdigest(), xxhash.xxh3_64_hexdigest(self.bytes)
        facts = self.file, self.offset, len(self.bytes), *sums
        return "file: {}\noffset: {}\nbytes: {}\nsha256: {}\nxxh3: {}\n".format(*facts)


class Tower(Builder):
    """Its activations have a row for each token."""

    def __init__(
        self, run: Run, prefix: str, input: tuple[str, list[int]], is_quantised: bool
    ) -> None:
        self.run, self.prefix, self.is_quantised = run, prefix, is_quantised
        given = helper.make_tensor_value_info(input[0], TensorProto.FLOAT, input[1])
        super().__init__(helper.make_graph([], prefix, [given], []))
        self.layer_inputs: list[str] = []  # Normalised.

    def weight(self, name: str) -> str:
        name = f"{self.prefix}.{name}"
        place, shape = self.run.place(name), self.run.tensors[name]["shape"]
        tensor = self.graph.initializer.add(name=name, data_type=TensorProto.FLOAT, dims=shape)
        tensor.data_location = TensorProto.EXTERNAL
        where = self.run.file, place.start, place.stop - place.start
        for key, value in zip(("location", "offset", "length"), where, strict=True):
            tensor.external_data.add(key=key, value=str(value))
        return name

    def linear(self, x: str, name: str) -> str:
        return self.node("Gemm", x, *map(self.weight, (name + "weight", name + "bias")), transB=1)

    def quick_linear(self, x: str, name: str) -> str:
        """In 8 bits. The runtime rounds the weights as it loads them."""
        if not self.is_quantised:
            return self.linear(x, name)
        # With seven bits, AVX2's sums of two products cannot overflow.
        steps = np.abs(self.run.values(f"{self.prefix}.{name}weight")).max(1) / np.float32(63)
        zeros = np.zeros(len(steps), np.int8)
        rounded = self.node("QuantizeLinear", self.weight(name + "weight"), steps, zeros, axis=0)
        inputs = x, self.node("Transpose", rounded), steps, "", self.weight(name + "bias")
        return self.node("DynamicQuantizeMatMul", *inputs, domain="com.microsoft")

    def norm(self, x: str, name: str) -> str:
        scale, shift = self.weight(name + "weight"), self.weight(name + "bias")
        return self.node("LayerNormalization", x, scale, shift, epsilon=1e-6)

    def by_head(self, x: str) -> str:
        split = self.node("Reshape", x, [0, HEADS, -1])
        return self.node("Transpose", split, perm=[1, 0, 2])

    def attend(self, queries: str, keys: str, values: str, mask: object = None) -> str:
        turned = self.node("Transpose", self.by_head(keys), perm=[0, 2, 1])
        likeness = self.node("MatMul", self.by_head(queries), turned)
        logits = self.node("Mul", likeness, np.float32((WIDTH / HEADS) ** -0.5))
        shares = self.node("Softmax", logits if mask is None else self.node("Add", logits, mask))
        heard = self.node("MatMul", shares, self.by_head(values))
        return self.node("Reshape", self.node("Transpose", heard, perm=[1, 0, 2]), [0, -1])

    def gelu(self, x: str) -> str:
        return self.node("FastGelu", x, domain="com.microsoft")

    def encode(self, x: str) -> str:
        for layer in (f"encoder.layers.{number}." for number in range(LAYERS)):
            normal = self.norm(x, layer + "layer_norm1.")
            self.layer_inputs.append(normal)
            parts = (self.quick_linear(normal, f"{layer}self_attn.{each}_proj.") for each in "qkv")
            heard = self.quick_linear(self.attend(*parts), layer + "self_attn.out_proj.")
            x = self.node("Add", x, heard)
            wide = self.quick_linear(self.norm(x, layer + "layer_norm2."), layer + "mlp.fc1.")
            # A few of this layer's inputs are huge, and 8 bits would lose the rest.
            x = self.node("Add", x, self.linear(self.gelu(wide), layer + "mlp.fc2."))
        return x

    def model(self, outputs: dict[str, str]) -> onnx.ModelProto:
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(self.graph, opset_imports=versions, ir_version=8)
        for name, value in outputs.items():
            model.graph.node.append(helper.make_node("Identity", [value], [name]))
            model.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))
        return model


def regions() -> NDArray[np.bool_]:
    """The patches of the whole frame, and then of each ninth, row by row."""
    middles = (np.arange(SIDE // PATCH) + 0.5) * PATCH / SIDE
    thirds = [abs(middles - (third + 0.5) / 3) < 0.19 for third in range(3)]
    ninths = [np.outer(rows, columns).ravel() for rows in thirds for columns in thirds]
    return np.array([np.ones_like(ninths[0]), *ninths])


def vision_tower() -> tuple[Tower, str, list[str]]:
    """With an embedding of each region, at almost the cost of one, and the parts of a room view."""
    add = Tower(Run("vision"), "vision_model", ("image", [1, 3, SIDE, SIDE]), is_quantised=True)
    # The program scales all images as for ImageNet, and this tower takes them from -1 to 1.
    gain, shift = (2 * np.float32(each)[:, None, None] for each in (DEVIATION, MEAN))
    pixels = add.node("Add", add.node("Mul", "image", gain), shift - 1)
    kernel, bias = (add.weight(f"embeddings.patch_embedding.{each}") for each in ("weight", "bias"))
    patches = add.node("Conv", pixels, kernel, bias, strides=[PATCH, PATCH])
    x = add.node("Transpose", add.node("Reshape", patches, [WIDTH, -1]))
    x = add.encode(add.node("Add", x, add.weight("embeddings.position_embedding.weight")))
    x = add.norm(x, "post_layernorm.")
    probe = add.node("Reshape", add.weight("head.probe"), [1, WIDTH])
    joint = add.linear(add.node("Concat", probe, x, axis=0), "head.attention.in_proj_")
    query = add.node("Slice", joint, [0, 0], [1, WIDTH])
    keys, values = (
        add.node("Slice", joint, [1, part * WIDTH], [9999, (part + 1) * WIDTH]) for part in (1, 2)
    )
    mask = np.where(regions(), 0, -1e4).astype(np.float32)
    x = add.linear(add.attend(query, keys, values, mask), "head.attention.out_proj.")
    wide = add.linear(add.norm(x, "head.layernorm."), "head.mlp.fc1.")
    x = add.node("Add", x, add.linear(add.gelu(wide), "head.mlp.fc2."))
    embeddings = add.node("LpNormalization", add.node("Reshape", x, [len(mask), WIDTH]))
    ninths = add.node("Slice", embeddings, [1], [len(mask)])
    pooled = [*(add.layer_inputs[layer] for layer in ROOM_LAYERS), ninths]
    parts = [
        add.node("Reshape", add.node("ReduceMean", each, axes=[0]), [1, WIDTH]) for each in pooled
    ]
    return add, embeddings, [*parts[:-1], add.node("LpNormalization", parts[-1]), add.colours()]


def text_tower() -> onnx.ModelProto:
    """From each token's row of the table, plus its position's, to one embedding."""
    add = Tower(Run("text"), "text_model", ("input", [1, 1, TOKENS, WIDTH]), is_quantised=False)
    x = add.encode(add.node("Reshape", "input", [TOKENS, WIDTH]))
    last = add.node("Slice", x, [TOKENS - 1], [TOKENS])
    embedding = add.linear(add.norm(last, "final_layer_norm."), "head.")
    return add.model({"embedding": add.node("LpNormalization", embedding)})
