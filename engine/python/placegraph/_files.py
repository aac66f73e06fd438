"""Reading annotation files, changing graphs and measuring them."""

import functools
import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._arguments import (
    Aliases,
    Evidence,
    Method,
    Paths,
    Settings,
    alias_files,
    alias_source,
    evidence,
    listed,
)
from ._engine import Engine, builtin_engine
from ._records import (
    Comparison,
    Error,
    Evaluation,
    Observation,
    Path,
    Pose,
    ReadOptions,
    WriteSummary,
)

Record = Observation | Mapping[str, Any]
# Called with the stage, the work done, and the total (0 if that is not known).
Progress = Callable[[str, int, int], object]


_DEFAULTS = ReadOptions()


def _labelled(record: Record, options: ReadOptions) -> tuple[str, str, Evidence]:
    if isinstance(record, Mapping):
        if "objects" not in record:
            raise Error(f'a record has no "objects", only {list(record)}', "bad_input")
        record = Observation(
            record["objects"], record.get("scene"), record.get("id"), record.get("t")
        )
    scene = options.scene or record.scene or ""
    if not isinstance(scene, str):
        raise TypeError(f"a scene's name is a str, not {scene!r}")
    id = "" if record.id is None else str(record.id)
    return id, scene, evidence(record, options.min_score)


def read(paths: Paths, *, options: ReadOptions = _DEFAULTS) -> list[Observation]:
    """The observations in files and folders of any supported format."""
    return _core.read(listed(paths), options)


@functools.cache
def _field_names(kind: Any, unwanted: tuple[str, ...]) -> list[str]:  # noqa: ANN401
    return [name for name in kind.get_fields_and_field_types() if name not in unwanted]


def _to_json(message: object, *unwanted: str) -> str:
    """Arrays of numbers are left out too."""

    def fields(part: Any) -> dict[str, Any] | None:  # noqa: ANN401
        if not hasattr(part, "get_fields_and_field_types"):
            return None
        return {name: getattr(part, name) for name in _field_names(part.__class__, unwanted)}

    return json.dumps(message, default=fields, check_circular=False)


class MessageReader:
    """Reads live ROS 2 messages, just as `read` does those in a bag."""

    def __init__(self, options: ReadOptions = _DEFAULTS) -> None:
        self._native = _core.MessageReader(options)

    def read(self, message: object) -> Observation:
        """Of detections. It has the robot's pose at its stamp, if that is known."""
        return self._native.read(_to_json(message, "pose", "bbox"))

    def add_poses(self, message: object, topic: str = "tf") -> None:
        """A TFMessage, from "tf" or "tf_static", or an Odometry."""
        self._native.add_poses(_to_json(message, "twist"), topic)

    def pose(self, t: float) -> Pose | None:
        """The robot's, at a time in the last half minute."""
        return self._native.pose(t)


def read_labels(labels: Path) -> dict[int, str]:
    """The names of numbered classes: "coco80", "coco91", or a file as --labels takes it."""
    return {number: name for number, name in _core.read_labels(labels).items() if name}


def ingest(
    graph: Path,
    data: Path | Record | Iterable[Path | Record] = (),
    *,
    source: str = "",
    replace: bool = False,
    add: bool = False,
    base: Path | None = None,
    aliases: Aliases | None = None,
    priors: Path | None = None,
    credit: str | None = None,
    min_images: int | None = None,
    effort: float | None = None,
    stated: Paths | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: Progress | None = None,
) -> WriteSummary:
    """Adds files, folders or records to the graph's folder and refits, whole or not at all.

    A record is an Observation, or a dict such as {"scene": "kitchen", "objects": ["sink"]}.
    A source that has changed, other than by growing, is refused unless `replace` says that it is
    a correction or `add` that it is a new recording. base="builtin" starts from the built-in
    knowledge. `stated` names tables of what is found in each kind of place. The graph remembers
    the settings from `base` to `stated`; aliases and tables add up.
    """
    if replace and add:
        raise Error("pass replace=True or add=True, not both", "bad_option")
    paths: list[Path] = []
    records = []
    for item in [data] if isinstance(data, str | os.PathLike | Observation | Mapping) else data:
        if isinstance(item, Observation | Mapping):
            records.append(_labelled(item, options))
        else:
            paths.append(item)
    base = None if base is None else os.fspath(base)
    with alias_files(alias_source(aliases)) as rules:
        settings = (base, rules, priors, credit, min_images, effort, listed(stated))
        return _core.ingest(
            graph, paths, records, source, replace, add, options, progress, *settings
        )


def merge(graph: Path, others: Paths, *, progress: Progress | None = None) -> WriteSummary:
    """Adds other graphs' observations to the graph, and refits."""
    return _core.merge(graph, listed(others), progress)


def forget(
    graph: Path,
    *,
    id: str | None = None,
    scene: str | None = None,
    source: Path | None = None,
    progress: Progress | None = None,
) -> WriteSummary:
    """Removes the observations that match all that is given, and refits."""
    return _core.forget(graph, id, scene, None if source is None else os.fspath(source), progress)


def evaluate(
    paths: Paths,
    engine: Engine | None = None,
    *,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Compares the engine's answers, by default the built-in one's, with the files' scenes."""
    engine = engine or builtin_engine()
    options = options or ReadOptions(min_score=engine._min_score)
    return _core.evaluate(engine._native, listed(paths), options, progress)


def compare(
    paths: Paths,
    first: Engine,
    second: Engine | Path,
    *,
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Evaluates two engines on the same records, with a paired test.

    `second` may be another model's answers, as a table of images and scenes.
    """
    options = options or ReadOptions(min_score=first._min_score)
    if not isinstance(second, Engine):
        return _core.compare_with_predictions(
            first._native, second, listed(paths), options, progress
        )
    return _core.compare(first._native, second._native, listed(paths), options, progress)


def cross_validate(
    paths: Paths,
    folds: int = 5,
    *,
    seed: int = 0,
    method: Method = "learned",
    sensor: Path | Iterable[str] | None = None,
    scenes: Iterable[str] | None = None,
    aliases: Aliases | None = None,
    options: ReadOptions = _DEFAULTS,
    progress: Progress | None = None,
) -> Evaluation:
    """Answers each stratified fold from a graph that is fitted, in memory, to the others."""
    with Settings.of(None, method, sensor, scenes, aliases).opened() as engine:
        return _core.cross_validate(engine, listed(paths), folds, seed, options, progress)
