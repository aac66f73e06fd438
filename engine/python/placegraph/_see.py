"""From pixels to an answer."""

import threading
import warnings
from collections.abc import Iterable

from . import _core
from ._arguments import Given, Method, Path, Paths, engine_options, evidence
from ._map import Map
from ._records import Sight
from ._sign_reader import Image, Order, pixels, require_signs


class ImageEngine:
    """An Engine with eyes, and the same options. Threads may share one.

    detector: your own ONNX model, whose numbered classes `labels` names.
    find_objects: False if you give the objects yourself.
    fast: use only the models that are compiled in.
    models: the folder of the others. One that is missing is fetched if `download`; else it warns.
    keep_views: True to teach a Map from the sights' frames.
    """

    def __init__(
        self,
        graph: Path | None = None,
        *,
        method: Method = "learned",
        sensor: Path | Iterable[str] | None = None,
        scenes: Iterable[str] | None = None,
        aliases: Paths | None = None,
        min_score: float = _core.MIN_SCORE,
        sign_model: Path | None = None,
        detector: Path | None = None,
        labels: Path | None = None,
        find_objects: bool = True,
        fast: bool = False,
        models: Path | None = None,
        download: bool = False,
        map: Map | Path | None = None,
        keep_views: bool = False,
    ) -> None:
        require_signs()
        from . import _signs

        self._min_score = min_score
        engine = engine_options(graph, method, sensor, scenes, aliases, map)
        self._native = _signs.ImageEngine(
            engine,
            sign_model,
            detector,
            labels,
            min_score,
            find_objects,
            fast,
            models,
            download,
            keep_views,
        )
        if missing := self._native.missing_models():
            advice = "" if download else "; pass download=True, or fast=True"
            warnings.warn("; ".join(missing) + advice, stacklevel=2)

    def see(
        self,
        image: Image,
        order: Order | None = None,
        given: Given = (),
        *,
        top: int = 3,
        explain: bool = False,
    ) -> Sight:
        """`given` is what you know of the image already, as a query takes it."""
        return self._native.see(
            *pixels(image, order), evidence(given, self._min_score), top, explain
        )


class ImageTracker:
    """A Tracker with eyes, for a video or a camera. If `live`, it never waits for slow models."""

    def __init__(
        self,
        engine: ImageEngine | None = None,
        frames_per_second: float = _core.USUAL_FRAME_RATE,
        *,
        live: bool = False,
    ) -> None:
        engine = engine or ImageEngine()
        from . import _signs

        self._min_score = engine._min_score
        self._native = _signs.ImageTracker(engine._native, frames_per_second, live)
        self._lock = threading.Lock()  # An update lets go of the GIL.

    def update(
        self,
        image: Image,
        order: Order | None = None,
        t: float | None = None,
        given: Given = (),
        *,
        top: int = 3,
    ) -> Sight:
        """Takes the next image, at `t` seconds. See the answer's `events`."""
        with self._lock:
            return self._native.update(
                *pixels(image, order), evidence(given, self._min_score, t), top
            )

    def reset(self) -> None:
        """Forgets everything seen so far."""
        with self._lock:
            self._native.reset()
