"""Turns the forms that Python callers use into the one that C++ takes."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._records import Error, Frame, Object, Observation, Sign

if TYPE_CHECKING:
    from ._map import Map

Path = str | os.PathLike[str]
Paths = Path | Iterable[Path]
Method = Literal["learned", "paper"]
Item = str | tuple[str, float] | Mapping[str, Any] | Object | Sign
Objects = Mapping[str, int] | Iterable[Item]
Given = Objects | Frame | Observation
Triple = tuple[str, int, float]
Evidence = tuple[list[Triple], list[Sign], list[tuple[str, float]], float | None, list[float]]


def listed(paths: Paths | None) -> list[Path]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


def _triple(item: Item) -> Triple:
    if isinstance(item, str):
        return item, 1, 1.0
    if isinstance(item, Object):
        return item.name, item.count, item.score
    if isinstance(item, tuple | list) and len(item) == 2:
        return item[0], 1, item[1]
    if isinstance(item, Mapping) and "name" in item:
        # Ultralytics says "confidence".
        return item["name"], item.get("count", 1), item.get("score", item.get("confidence", 1.0))
    raise TypeError(f'an object is a name, (name, score) or {{"name", "score"}}, not {item!r}')


def evidence(given: Given, min_score: float, t: float | None = None) -> Evidence:
    signs: list[Sign] = []
    looks: list[tuple[str, float]] = []
    view = list(given.view) if isinstance(given, Frame) else []
    if isinstance(given, Frame | Observation):
        signs, looks = list(given.signs), list(given.looks.items())
        t = given.t if t is None else t
        given = given.objects
    objects = _triples(given, min_score, signs)
    signs = [sign for sign in signs if not 0 <= sign.confidence < min_score]
    return objects, signs, looks, t, view


def _triples(objects: Objects, min_score: float, signs: list[Sign]) -> list[Triple]:
    """Signs among the objects are moved to `signs`."""
    if isinstance(objects, str | bytes):
        raise TypeError(f"pass a list of objects, such as [{objects!r}]")
    if isinstance(objects, Mapping):
        given = [(name, count, 1.0) for name, count in objects.items()]
    else:
        given = []
        for item in objects:
            if isinstance(item, Sign):
                signs.append(item)
            else:
                given.append(_triple(item))
    kept = []
    for name, count, score in given:
        if not isinstance(name, str):
            raise TypeError(f"an object's name is a str, not {name!r}; look up a class id's name")
        if not (0 <= count < 2**32 and count == int(count)):
            raise Error(
                f'the count of "{name}" is {count}; it must be a whole number from 0. '
                "Give a score as (name, score)",
                "bad_input",
            )
        # A score that is out of range goes on, to be refused.
        if not 0 <= score < min_score:
            kept.append((name, int(count), float(score)))
    return kept


def is_paper(method: Method) -> bool:
    if method not in ("learned", "paper"):
        raise Error(f'the method is "learned" or "paper", not {method!r}', "bad_option")
    return method == "paper"


def engine_options(
    graph: Path | None,
    method: Method,
    sensor: Path | Iterable[str] | None,
    scenes: Iterable[str] | None,
    aliases: Paths | None,
    map: "Map | Path | None" = None,
) -> _core.EngineOptions:
    labels = []
    if sensor is not None and not isinstance(sensor, str | os.PathLike):
        # A YOLO model's `names` maps class ids to labels.
        labels = list(sensor.values() if isinstance(sensor, Mapping) else sensor)
        sensor = None
    places = scenes.split(",") if isinstance(scenes, str) else [] if scenes is None else [*scenes]
    if isinstance(map, str | os.PathLike):
        from ._map import Map

        map = Map.read(map)
    building = None if map is None else map._native
    return _core.EngineOptions(
        graph, is_paper(method), sensor, labels, places, listed(aliases), building
    )
