"""From pixels to an answer."""

import functools
import threading
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from . import _core
from ._arguments import (
    Aliases,
    Evidence,
    Given,
    Method,
    ModelSettings,
    Reopened,
    Settings,
    evidence,
)
from ._engine import _guide
from ._map import Map
from ._records import Frame, Path, Sight
from ._sign_reader import Image, Order, pixels, require_signs


class ImageEngine(Reopened):
    """An Engine that takes images, with the same options. Threads may share one.

    detector: your own ONNX model, whose numbered classes `labels` names.
    find_objects: run DETR, for COCO's classes and their boxes.
    fast: use only the models that are compiled in.
    models: the folder of the others. One that is missing is fetched if `download`; else it warns.
    keep_views: True to teach a Map or a graph that serves `fast` engines too.
    threads: for each large network, and for this process's resizing and decoding; 0 is every core.
    device: "cpu", or a provider of ONNX Runtime such as "cuda". It warns if it falls back.
    """

    def __init__(
        self,
        graph: Path | None = None,
        *,
        method: Method = "learned",
        sensor: Path | Iterable[str] | None = None,
        scenes: Iterable[str] | None = None,
        aliases: Aliases | None = None,
        min_score: float = _core.MIN_SCORE,
        sign_model: Path | None = None,
        detector: Path | None = None,
        labels: Path | None = None,
        find_objects: bool = False,
        fast: bool = False,
        models: Path | None = None,
        download: bool = False,
        map: Map | Path | None = None,
        building: str | None = None,
        language: str = "en",
        keep_views: bool = False,
        threads: int = 0,
        device: str = "cpu",
    ) -> None:
        settings = Settings.of(graph, method, sensor, scenes, aliases, map, building, language)
        _core.check_min_score(min_score)
        networks = ModelSettings(
            sign_model=sign_model,
            threads=threads,
            device=device,
            detector=detector,
            labels=labels,
            min_score=min_score,
            find_objects=find_objects,
            fast=fast,
            models=models,
            download=download,
            keep_views=keep_views,
        )
        self.__setstate__((settings, networks))
        if missing := self._native.missing_models():
            advice = "" if download else "; pass download=True, or fast=True"
            warnings.warn("; ".join(missing) + advice, stacklevel=2)

    def _open(self, *state: Any) -> None:  # noqa: ANN401
        require_signs()
        from . import _signs

        settings, networks = state
        self._min_score = networks.min_score
        with settings.opened() as options:
            self._native = _signs.ImageEngine(options, networks)

    def see(
        self,
        image: Image,
        order: Order | None = None,
        given: Given = (),
        *,
        top: int = 3,
        explain: bool = False,
        find: str = "",
    ) -> Sight:
        """An array in colour needs its `order`: "bgr" from OpenCV, "rgb" from most others.

        given: what you know of the image already, as a query takes it.
        find: such as "gate 12" or "red mug". The speech is then only of that, and of hazards.
        """
        known = evidence(given, self._min_score)
        return self._native.see(*pixels(image, order), known, top, explain, find)

    def _evidence(self, photograph: Path) -> Evidence:
        return evidence(self.see(photograph).frame, self._min_score)


def embed_thing(words: str, models: Path | None = None, *, download: bool = True) -> list[float]:
    """For an Engine's `embed`. The first call downloads the text tower, of 1.1 GB."""
    require_signs()
    from . import _signs

    return _signs.embed_thing(words, models, download)


@functools.cache
def _builtin_engine(fast: bool) -> ImageEngine:
    return ImageEngine(fast=fast, download=True)


def see(
    image: Image,
    order: Order | None = None,
    *,
    fast: bool = False,
    top: int = 3,
    explain: bool = False,
    find: str = "",
) -> Sight:
    """ImageEngine.see on the built-in graph. Unless `fast`, the first call downloads the models."""
    return _builtin_engine(fast).see(image, order, top=top, explain=explain, find=find)


class ImageTracker:
    """A Tracker for a video's or a camera's images. If `live`, it never waits for slow models.

    find: a thing to seek in each frame; see each sight's `sought`.
    """

    def __init__(
        self,
        engine: ImageEngine | None = None,
        frames_per_second: float = _core.USUAL_FRAME_RATE,
        *,
        live: bool = False,
        find: str = "",
    ) -> None:
        engine = engine or ImageEngine()
        from . import _signs

        self._min_score = engine._min_score
        self._native = _signs.ImageTracker(engine._native, frames_per_second, live, find)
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
        return self._update(*pixels(image, order), evidence(given, self._min_score, t), top)

    def guide(self, to: str | None, *, start: str | None = None, avoid: Iterable[str] = ()) -> None:
        """As Tracker.guide."""
        with self._lock:
            _guide(self._native.tracker(), to, start, avoid)

    def follow(
        self, source: Path | int, rate: float = 0, *, top: int = 3, topic: str = ""
    ) -> Iterator[Sight]:
        """Takes each frame of a video, a bag or a camera, or `rate` a second.

        A camera is a number, a device's path or an RTSP address.
        """
        from . import _signs

        if isinstance(source, int):
            video = _signs.open_camera(source, rate)
        elif isinstance(source, str) and _signs.is_camera_address(source):
            video = _signs.open_camera_at(source, rate)
        elif _signs.is_recording(source):
            video = _signs.open_bag(source, topic, rate)
        else:
            video = _signs.open_video(source, rate)
        while frame := video.next():
            image, t, pose = frame
            yield self._update(image, False, evidence(Frame(t=t, pose=pose), self._min_score), top)

    def _update(self, image: object, bgr: bool, given: Evidence, top: int) -> Sight:
        with self._lock:
            return self._native.update(image, bgr, given, top)

    def accepts(self, t: float, now: float, max_age: float) -> bool:
        """As Tracker.accepts."""
        with self._lock:
            return self._native.tracker().accepts(t, now, max_age)

    def room(self, now: float) -> str | None:
        """As Tracker.room."""
        with self._lock:
            return self._native.tracker().room(now) or None

    def reset(self) -> None:
        """Forgets everything seen so far."""
        with self._lock:
            self._native.reset()
