"""Asking where this is, once or over time."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

from . import _core
from ._arguments import Aliases, Given, MapLike, Method, Reopened, Settings, evidence
from ._core import Answer
from ._records import Path, Place, Route, Sign


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Engine(Reopened):
    """Answers "what place is this?". It never changes, so threads may share it.

    graph: a graph's folder or a pack; by default the built-in graph. It is read once.
    sensor: the detector's labels: "coco", "coco-panoptic", "ade150", a file, or the labels.
    scenes: the only scenes, or branches of them, that are possible here.
    aliases: your own names for objects, as {"säng": "bed"} or in files.
    min_score: queries drop the detections that score less.
    map: a Map or its file, as it is now. Answers then have a `room`, and `where` and `route` work.
    building: its kind, such as "hospital". Otherwise a stream of looks infers it.
    language: of sentences, such as "pt".
    embed: for `where` and `route` in your own words, such as `placegraph.embed_thing`.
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
        map: MapLike | Path | None = None,
        building: str | None = None,
        language: str = "en",
        embed: Callable[[str], list[float]] | None = None,
    ) -> None:
        settings = Settings.of(graph, method, sensor, scenes, aliases, map, building, language)
        _core.check_min_score(min_score)
        self.__setstate__((settings, min_score, embed))

    def _open(self, *state: Any) -> None:  # noqa: ANN401
        settings, self._min_score, self._embed = state
        with settings.opened() as options:
            self._native = _core.Engine(options)

    def query(
        self, objects: Given, *, top: int = 3, explain: bool = False, min_score: float | None = None
    ) -> Answer:
        """Takes ["bed", "lamp"], {"chair": 4}, [("tv", 0.8)] or [{"name": "tv", "score": 0.8}].

        Or a Frame or an Observation, with its signs and looks; or what Ultralytics, supervision or
        a Hugging Face pipeline returns.
        A name that the graph does not know is listed in the answer's `ignored`.
        """
        least = self._min_score if min_score is None else min_score
        return self._native.query(evidence(objects, least), top, explain)

    @functools.cached_property
    def _navigator(self) -> _core.Navigator:
        return _core.Navigator(self._native, self._embed)

    def where(
        self,
        object: str,
        *,
        start: str | None = None,
        searched: Iterable[str] = (),
        avoid: Iterable[str] = (),
        top: int = 10,
        now: float | None = None,
    ) -> list[Place]:
        """The map's rooms to look in, best first; from `start`, by chance per metre."""
        return self._navigator.where(object, start or "", _names(searched), _names(avoid), top, now)

    def route(self, start: str, to: str, *, avoid: Iterable[str] = ()) -> Route:
        """To a room, the nearest of a kind, or an object. `avoid` may hold "stairs", or rooms."""
        return self._navigator.route(start, to, _names(avoid))

    def suggest(self, name: str) -> list[str]:
        """Known names that an ignored one may be a misspelling of."""
        return self._native.suggest(name)

    @property
    def scenes(self) -> list[str]:
        """The scenes that an answer can name."""
        return self._native.scenes()


@functools.cache
def builtin_engine() -> Engine:
    return Engine()


def query(
    objects: Given, *, top: int = 3, explain: bool = False, min_score: float | None = None
) -> Answer:
    """Engine.query on the built-in graph."""
    return builtin_engine().query(objects, top=top, explain=explain, min_score=min_score)


def _guide(tracker: _core.Tracker, to: str | None, start: str | None, avoid: Iterable[str]) -> None:
    if to is None:
        tracker.stop_guiding()
    else:
        tracker.guide(to, start or "", _names(avoid))


class Tracker:
    """Gives a steady answer over a stream of frames. The rate is for frames with no time."""

    def __init__(
        self, engine: Engine | None = None, frames_per_second: float = _core.USUAL_FRAME_RATE
    ) -> None:
        engine = engine or builtin_engine()
        self._min_score = engine._min_score
        self._native = _core.Tracker(engine._native, frames_per_second)

    def update(
        self,
        objects: Given,
        t: float | None = None,
        *,
        top: int = 3,
        min_score: float | None = None,
    ) -> Answer:
        """Takes the next frame, which may be empty, at `t` seconds. See the answer's `events`."""
        least = self._min_score if min_score is None else min_score
        return self._native.update(evidence(objects, least, t), top)

    def guide(self, to: str | None, *, start: str | None = None, avoid: Iterable[str] = ()) -> None:
        """From now on answers have `guidance`, by the signs and any map. None ends it."""
        _guide(self._native, to, start, avoid)

    def accepts(self, t: float, now: float, max_age: float) -> bool:
        """Whether a live frame with the stamp `t`, which arrives at `now`, is worth an update.

        It is not if it is over `max_age` seconds behind `now` or the newest frames. 0 is no limit.
        """
        return self._native.accepts(t, now, max_age)

    def room(self, now: float) -> str | None:
        """The map's room, if it is sure, and a frame has shown it in the 10 s before `now`.

        `now` is on the clock that accepts() is given, or without that on the frames' own.
        """
        return self._native.room(now) or None

    def reset(self) -> None:
        """Forgets everything seen so far, and any goal."""
        self._native.reset()


def to_speech(
    answer: Answer,
    signs: Iterable[Sign] = (),
    *,
    only_events: bool = False,
    find: str = "",
    all_words: bool = False,
) -> str:
    """Sentences to speak, or "". With `only_events`, just what a Tracker announces.

    With `find`, such as "toilet" or "gate 12", only of that and of hazards.
    """
    return _core.to_speech(answer, list(signs), only_events, find, all_words)
