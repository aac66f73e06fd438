"""Signs in images. OpenCV is loaded when the first of these is called."""

import os
from importlib.util import find_spec
from typing import Any, Literal, Protocol

from ._arguments import Method, ModelSettings, Reopened, is_paper
from ._records import Classification, Error, Path, Sign

Order = Literal["rgb", "bgr"]


class Array(Protocol):
    """A NumPy array of uint8: (height, width) for grey, or (height, width, 3)."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def copy(self) -> Any: ...  # noqa: ANN401


class PillowImage(Protocol):
    def getexif(self) -> Any: ...  # noqa: ANN401


# Or an image file's path, or its bytes.
Image = Array | PillowImage | Path | bytes


def require_signs() -> None:
    if find_spec("._signs", __package__) is None:
        raise Error("this copy of placegraph was built with PLACEGRAPH_SIGNS=OFF", "not_found")


def pixels(image: Any, order: Order | None) -> tuple[object, bool]:  # noqa: ANN401
    """With whether they are in OpenCV's order."""
    from . import _signs

    if isinstance(image, str | os.PathLike):
        return _signs.load_image(image), False
    if isinstance(image, bytes):
        return _signs.decode_image(image), False
    if hasattr(image, "header"):  # A ROS message.
        if not hasattr(image, "encoding"):
            return _signs.decode_image(bytes(image.data)), False
        layout = image.encoding, image.width, image.height, image.step, bool(image.is_bigendian)
        return _signs.convert_image(bytes(image.data), *layout), False
    if hasattr(image, "getexif"):
        from PIL import ImageOps

        upright = ImageOps.exif_transpose(image).convert("RGB")
        return memoryview(upright.tobytes()).cast("B", (upright.height, upright.width, 3)), False
    if not hasattr(image, "shape"):
        raise TypeError(f"an image is a path, an array or Pillow's, not {type(image).__name__}")
    is_colour = image.shape[2:] == (3,)
    # The pixels do not say, and a guess would turn a red sign blue.
    if order not in ("rgb", "bgr") and (is_colour or order is not None):
        raise Error('pass order="bgr" for an image from OpenCV, or order="rgb"', "bad_option")
    is_packed = memoryview(image).c_contiguous
    return image if is_packed else image.copy(), order == "bgr"


class SignReader(Reopened):
    """Recognises signs. Threads may share one.

    sign_model: a file from `placegraph signs train`; by default the built-in models.
    threads, device: as for an ImageEngine.
    An array in colour needs its `order`: "bgr" from OpenCV, "rgb" from Pillow and most others.
    """

    def __init__(
        self,
        sign_model: Path | None = None,
        *,
        method: Method = "learned",
        threads: int = 0,
        device: str = "cpu",
    ) -> None:
        paper = is_paper(method)
        self.__setstate__(
            (ModelSettings(sign_model=sign_model, paper=paper, threads=threads, device=device),)
        )

    def _open(self, *state: Any) -> None:  # noqa: ANN401
        require_signs()
        from . import _signs

        self._native = _signs.SignReader(*state)

    def read(self, frame: Image, order: Order | None = None) -> list[Sign]:
        """Every sign in a whole frame, from top to bottom."""
        return self._native.read(*pixels(frame, order))

    def classify(self, crop: Image, order: Order | None = None) -> Classification:
        """One cropped pictogram."""
        return self._native.classify(*pixels(crop, order), False)

    def classify_glyph(self, crop: Image, order: Order | None = None) -> Classification:
        """One cropped digit or arrow."""
        return self._native.classify(*pixels(crop, order), True)
