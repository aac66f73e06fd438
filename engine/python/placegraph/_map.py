"""A map of a building."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from . import _core
from ._arguments import Evidence, Given, evidence
from ._engine import Engine, _names, builtin_engine
from ._records import Error, Path, ReadOptions

_DEFAULTS = ReadOptions()


class Map:
    """Rooms and their connections. A change that fails leaves it as it was.

    `engine` classifies the rooms. A `time` is when objects were seen, in seconds since 1970.
    To ask a map, give it to an Engine.
    """

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine = engine
        self._native = _core.Building()
        self._stored = _core.Building()

    @classmethod
    def read(
        cls, path: Path, engine: Engine | None = None, *, options: ReadOptions = _DEFAULTS
    ) -> "Map":
        """A map's file, or any file of observations, each of which is then a room."""
        map = cls(engine)
        map._native = map._stored = _core.read_map(path, options)
        return map

    def save(self, path: Path) -> None:
        """Whole or not at all. It replaces only the map that was read or saved last."""

        def replace(stored: _core.Building) -> _core.Building:
            if stored.to_json() not in (_core.Building().to_json(), self._stored.to_json()):
                raise Error(f"{path}: holds another map, or has changed; use Map.change", "busy")
            return self._native

        _core.change_map(path, replace)
        self._stored = self._native

    @classmethod
    def change(
        cls, path: Path, change: Callable[["Map"], object], engine: Engine | None = None
    ) -> None:
        """Reads, changes and stores the map, while other writers wait."""

        def apply(stored: _core.Building) -> _core.Building:
            map = cls(engine)
            map._native = stored
            change(map)
            return map._native

        _core.change_map(path, apply)

    @contextmanager
    def _editing(self, time: float | None = None) -> Iterator[_core.MapEditor]:
        draft = self._native.copy()
        yield _core.MapEditor(draft, (self._engine or builtin_engine())._native, time)
        self._native = draft

    def _evidence(self, frames: Iterable[Given]) -> Iterator[Evidence]:
        return (evidence(frame, (self._engine or builtin_engine())._min_score) for frame in frames)

    def add_file(
        self,
        path: Path,
        *,
        walk: bool | None = None,
        frames_per_second: float = _core.USUAL_FRAME_RATE,
        time: float | None = None,
        options: ReadOptions = _DEFAULTS,
    ) -> None:
        """A scene graph, a file of rooms or a walk. Frames moments apart are a walk.

        `walk` says which it is, where that cannot be told.
        """
        with self._editing(time) as editor:
            editor.add_file(path, options, walk, frames_per_second)

    def add_published(self, path: Path, *, station: str | None = None) -> list[str]:
        """GTFS pathways, OpenStreetMap, IMDF or Open-RMF. `station` is an id or a name.

        Returns sentences on what was read, what was left out, and what does not connect.
        """
        with self._editing() as editor:
            return editor.add_published(path, station or "")

    def add_walk(
        self,
        frames: Iterable[Given],
        *,
        frames_per_second: float = _core.USUAL_FRAME_RATE,
        time: float | None = None,
    ) -> None:
        """Each frame is what a query takes, such as a Sight's `frame`."""
        with self._editing(time) as editor:
            editor.add_walk(self._evidence(frames), frames_per_second)

    def teach(
        self,
        room: str,
        frames: Iterable[Given] = (),
        *,
        scene: str | None = None,
        level: float | None = None,
        time: float | None = None,
    ) -> None:
        """Adds frames to one room, and makes it if it is new. `scene` gives its kind."""
        with self._editing(time) as editor:
            editor.teach(room, self._evidence(frames), scene or "")
            if level is not None:
                editor.set_level(room, level)

    def connect(
        self,
        room: str,
        other: str,
        *,
        distance: float | None = None,
        via: str | None = None,
        kind: str | None = None,
        one_way: bool = False,
        seconds: float | None = None,
    ) -> None:
        """`via` is its name, such as "back stairs". By default that tells its `kind`."""
        with self._editing() as editor:
            editor.connect(room, other, distance, via or "", kind or "", one_way, seconds)

    def close(self, way: str, *, until: float | None = None) -> None:
        """By its name or id, such as a lift's. With no time, it stays closed until it is opened."""
        with self._editing() as editor:
            editor.close(way, until)

    def open(self, way: str) -> None:
        with self._editing() as editor:
            editor.open(way)

    def rename(self, room: str, name: str) -> None:
        with self._editing() as editor:
            editor.rename(room, name)

    def join(self, room: str, other: str) -> None:
        """`other` becomes a part of `room`."""
        with self._editing() as editor:
            editor.join(room, other)

    def forget(self, room: str) -> None:
        with self._editing() as editor:
            editor.forget(room)

    def to_dict(self) -> dict[str, Any]:
        """As its file holds it."""
        return dict(json.loads(self._native.to_json()))

    def draw(self, path: Path, *, start: str = "", to: str = "", avoid: Iterable[str] = ()) -> None:
        """Writes a page, or for .svg a picture, with any route on it."""
        self._native.draw(path, start, to, _names(avoid))

    def export(
        self, format: Literal["geojson", "nav2"] = "geojson", *, level: float | None = None
    ) -> dict[str, Any]:
        """As GeoJSON, or as the graph of Nav2's route server, which holds one level."""
        return dict(json.loads(self._native.export(format, level)))

    def diff(self, after: "Map") -> list[str]:
        """A sentence for each change."""
        return self._native.diff(after._native)

    def label(self, scene_graph: Path, copy: Path) -> int:
        """Copies a Spark-DSG file with its rooms' names, and returns how many it named."""
        return self._native.label(scene_graph, copy)
