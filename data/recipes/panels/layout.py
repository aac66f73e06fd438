"""Boxes of artwork that are joined in rows and columns. The unit is a capital letter's height."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from pictograms.lettering import Pixels

Colour = tuple[float, ...]  # Blue, green, red.


@dataclass
class Element:
    """A line of text, a symbol or an arrow, as the networks should find it."""

    kind: str  # Also "photograph", or "legend" for letters that are known as one symbol.
    says: str  # The text, or the label. Empty if it is not known.
    is_sign: bool = True
    arrows: list["Element"] = field(default_factory=list)  # Those that govern it.
    # Elements share these with the rest of their destination, and of their whole message.
    entry: object = field(default_factory=object)
    block: object = None
    is_stacked: bool = False  # Its characters stand one under the other.
    is_struck: bool = False  # It is crossed out.
    is_mirrored: bool = False


@dataclass
class Layer:
    x: float
    y: float
    width: float
    height: float
    paint: Colour | Pixels | None = None  # None only marks an element.
    mask: Pixels | None = None
    element: Element | None = None


@dataclass
class Box:
    width: float
    height: float
    layers: list[Layer] = field(default_factory=list)

    def put(self, other: "Box", x: float, y: float) -> "Box":
        for layer in other.layers:
            layer.x, layer.y = layer.x + x, layer.y + y
        self.layers += other.layers
        return self

    def elements(self) -> list[Element]:
        return [layer.element for layer in self.layers if layer.element]

    def as_entry(self) -> "Box":
        entry = object()
        for element in self.elements():
            element.entry = entry
        return self

    def as_block(self) -> "Box":
        """Of the elements that are in none yet."""
        block = object()
        for element in self.elements():
            element.block = element.block or block
        return self

    def mirrored(self) -> "Box":
        for layer in self.layers:
            layer.x = self.width - layer.x - layer.width
            layer.mask = None if layer.mask is None else layer.mask[:, ::-1]
            if layer.element:
                layer.element.is_mirrored = True
        return self

    def padded(self, across: float, down: float) -> "Box":
        return Box(self.width + 2 * across, self.height + 2 * down).put(self, across, down)

    def widened(self, width: float, align: float) -> "Box":
        return Box(width, self.height).put(self, (width - self.width) * align, 0)

    def heightened(self, height: float, align: float) -> "Box":
        return Box(self.width, height).put(self, 0, (height - self.height) * align)

    def on(self, paint: Colour | Pixels, mask: Pixels | None = None) -> "Box":
        self.layers.insert(0, Layer(0, 0, self.width, self.height, paint, mask))
        return self

    def unmarked(self) -> "Box":
        self.layers = [layer for layer in self.layers if not layer.element]
        return self

    def marked(self, element: Element) -> "Box":
        self.layers.append(Layer(0, 0, self.width, self.height, element=element))
        return self


def row(boxes: list[Box], gap: float, align: float = 0.5) -> Box:
    whole = Box(-gap, max(box.height for box in boxes))
    for box in boxes:
        whole.put(box, whole.width + gap, (whole.height - box.height) * align)
        whole.width += gap + box.width
    return whole


def column(boxes: list[Box], gap: float, align: float = 0) -> Box:
    whole = Box(max(box.width for box in boxes), -gap)
    for box in boxes:
        whole.put(box, (whole.width - box.width) * align, whole.height + gap)
        whole.height += gap + box.height
    return whole


def draw(box: Box, scale: float, wall: Colour) -> tuple[Pixels, Pixels]:
    """The colours, and how far they cover the wall."""
    image = np.empty((int(box.height * scale) + 2, int(box.width * scale) + 2, 3), np.uint8)
    image[:], cover = wall, np.zeros(image.shape[:2], np.uint8)
    for layer in box.layers:
        left, top = max(0, round(layer.x * scale)), max(0, round(layer.y * scale))
        right = max(left + 1, round((layer.x + layer.width) * scale))
        bottom = max(top + 1, round((layer.y + layer.height) * scale))
        under, covered = image[top:bottom, left:right], cover[top:bottom, left:right]
        if layer.paint is None or not under.size:
            continue
        size = under.shape[1::-1]
        if isinstance(layer.paint, tuple):
            over = cv2.rectangle(np.empty_like(under), (0, 0), size, layer.paint, -1)
        else:
            over = cv2.resize(layer.paint, size, interpolation=cv2.INTER_AREA)
        if layer.mask is None:
            under[:], covered[:] = over, 255
            continue
        method = cv2.INTER_AREA if size[1] < len(layer.mask) else cv2.INTER_LINEAR
        mask = cv2.resize(np.ascontiguousarray(layer.mask), size, interpolation=method)
        share = mask.astype(np.float32) / 255
        under[:] = cv2.blendLinear(over, under, share, 1 - share)
        np.maximum(covered, mask, out=covered)
    return image, cover
