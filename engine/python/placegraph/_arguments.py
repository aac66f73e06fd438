"""Turns the forms that Python callers use into the one that C++ takes."""

import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Literal, Protocol

from . import _core
from ._detectors import scored_names
from ._records import (
    Error,
    Frame,
    Item,
    Object,
    Objects,
    Observation,
    Path,
    Pose,
    ReadOptions,
    Sign,
    View,
)

Paths = Path | Iterable[Path]
Method = Literal["learned", "paper"]
# Your name for a thing, to its usual name; or a usual name, to a list of yours.
Aliases = Paths | Mapping[str, str | Iterable[str]]
Given = Objects | Frame | Observation
Triple = tuple[str, int, float]
Looks = list[tuple[str, float]]
# Objects, signs, looks, the time, the views, the minimum score, the pose, and `has_moved`.
Evidence = tuple[
    list[Triple], list[Sign], Looks, float | None, list[View], float, Pose | None, bool | None
]

SCORE_KEYS = ("score", "confidence", "conf", "probability", "prob")


class MapLike(Protocol):
    """A Map."""

    _native: _core.Building


def listed(paths: Paths | None) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


def names(given: Iterable[str] | None) -> list[str]:
    """One text may list several, as the command's --scenes does."""
    return given.split(",") if isinstance(given, str) else [] if given is None else [*given]


def _checked(name: object, count: float, score: float) -> Triple:
    if not isinstance(name, str):
        raise TypeError(f"an object's name is a str, not {name!r}; look up a class id's name")
    if count == 1:
        return name, 1, float(score)
    if not (0 <= count < 2**32 and count == int(count)):
        raise Error(
            f'the count of "{name}" is {count}; it must be a whole number from 0. '
            "Give a score as (name, score)",
            "bad_input",
        )
    return name, int(count), float(score)


def _triple(item: Item) -> Triple:
    if isinstance(item, str):
        return item, 1, 1.0
    if isinstance(item, (tuple, list)) and len(item) == 2:
        return _checked(item[0], 1, item[1])
    if isinstance(item, Object):
        return _checked(item.name, item.count, item.score)
    if isinstance(item, Mapping) and ("name" in item or "label" in item):
        # A segment from Hugging Face has the score None.
        score = next((item[key] for key in SCORE_KEYS if key in item), None)
        name = item["name"] if "name" in item else item["label"]
        if str(name).startswith("LABEL_") and name[6:].isdecimal():
            raise TypeError(f"{name} is only a number; give the model's config its id2label")
        return _checked(name, item.get("count", 1), 1.0 if score is None else score)
    raise TypeError(f'an object is a name, (name, score) or {{"name", "score"}}, not {item!r}')


def evidence(given: Given, min_score: float, t: float | None = None) -> Evidence:
    frame = given if isinstance(given, Frame | Observation) else Frame(given)
    signs, looks = list(frame.signs), list(frame.looks.items())
    objects, t = _triples(frame.objects, signs), frame.t if t is None else t
    pose: Any = frame.pose
    if pose is not None:
        pose = Pose(**pose) if isinstance(pose, Mapping) else Pose(*pose)
    has_moved = frame.has_moved if isinstance(frame, Frame) else None
    return objects, signs, looks, t, frame.views, min_score, pose, has_moved


def _triples(objects: Any, signs: list[Sign]) -> list[Triple]:  # noqa: ANN401
    """Signs among the objects are moved to `signs`."""
    if isinstance(objects, str | bytes):
        raise TypeError(f"pass a list of objects, such as [{objects!r}]")
    if isinstance(objects, Mapping):
        return [_checked(name, count, 1.0) for name, count in objects.items()]
    given, detected = [], scored_names(objects)
    for item in objects if detected is None else detected:
        if isinstance(item, Sign):
            signs.append(item)
        else:
            given.append(_triple(item))
    return given


def is_paper(method: Method) -> bool:
    if method not in ("learned", "paper"):
        raise Error(f'the method is "learned" or "paper", not {method!r}', "bad_option")
    return method == "paper"


def _rule(key: str, value: str | Iterable[str]) -> str:
    usual, *others = [value, key] if isinstance(value, str) else [key, *value]
    if any(set(name) & set('"\n\r=>|#') for name in (usual, *others)):
        raise Error(f'the alias for {key!r} may hold none of " = > | # or a line end', "bad_input")
    return f'"{usual}" = ' + " | ".join(f'"{name}"' for name in others) + "\n"


def alias_source(aliases: Aliases | None) -> list[Path] | str:
    """Files, or the text of one."""
    if isinstance(aliases, Mapping):
        return "".join(_rule(key, value) for key, value in aliases.items())
    return listed(aliases)


@contextmanager
def alias_files(source: list[Path] | str) -> Iterator[list[Path]]:
    if not isinstance(source, str):
        yield source
        return
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix="-aliases") as file:
        file.write(source)
        file.flush()
        yield [file.name]


@dataclass(frozen=True)
class Settings:
    """What an engine is made from, in a form that pickles."""

    graph: Path | None
    paper: bool
    sensor: Path | None
    labels: list[str]
    scenes: list[str]
    aliases: list[Path] | str
    building: _core.Building | None
    building_kind: str | None = None
    language: str = "en"

    @classmethod
    def of(
        cls,
        graph: Path | None,
        method: Method,
        sensor: Path | Iterable[str] | None,
        scenes: Iterable[str] | None,
        aliases: Aliases | None,
        map: MapLike | Path | None = None,
        building_kind: str | None = None,
        language: str = "en",
    ) -> "Settings":
        labels = []
        building: _core.Building | None
        if sensor is not None and not isinstance(sensor, str | os.PathLike):
            # A YOLO model's `names` maps class ids to labels.
            labels = list(sensor.values() if isinstance(sensor, Mapping) else sensor)
            sensor = None
        if isinstance(map, str | os.PathLike):
            building = _core.read_map(map, ReadOptions())
        else:
            building = None if map is None else map._native
        rules = alias_source(aliases)
        return cls(
            graph,
            is_paper(method),
            sensor,
            labels,
            names(scenes),
            rules,
            building,
            building_kind,
            language,
        )

    @contextmanager
    def opened(self) -> Iterator["Settings"]:
        """With its aliases in files."""
        with alias_files(self.aliases) as files:
            yield replace(self, aliases=files)


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    """The networks of a SignReader, which takes the first four, or of an ImageEngine."""

    sign_model: Path | None
    threads: int
    device: str
    paper: bool = False
    detector: Path | None = None
    labels: Path | None = None
    min_score: float = 0
    find_objects: bool = False
    fast: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.threads, Integral) or abs(int(self.threads)) >= 2**31:
            raise Error(f"`threads` must be a whole number, not {self.threads!r}", "bad_option")

    models: Path | None = None
    download: bool = False
    keep_views: bool = False


class Reopened:
    """Pickles as its settings, so that unpickling reads its files again."""

    _state: tuple[Any, ...]

    def _open(self, *state: Any) -> None:  # noqa: ANN401
        raise NotImplementedError

    def __getstate__(self) -> tuple[Any, ...]:
        return self._state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state = state
        self._open(*state)
