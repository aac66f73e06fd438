from collections.abc import Callable, Iterable
from typing import Any

from ._arguments import Evidence, Settings
from ._files import Progress
from ._records import (
    Candidate,
    Comparison,
    Contribution,
    Description,
    Direction,
    Edge,
    Evaluation,
    Event,
    GraphInfo,
    Guidance,
    Level,
    Observation,
    Path,
    Place,
    Pose,
    Reading,
    ReadOptions,
    Route,
    Sign,
    WriteSummary,
)

VERSION: str
MIN_SCORE: float
USUAL_FRAME_RATE: float

class Answer:
    """What place this is, how sure that is, and why. Prints as "bedroom (93%)"."""

    @property
    def scene(self) -> str | None:
        """None if no object is known."""
    @property
    def lambda_(self) -> float:
        """The winner's score."""
    @property
    def confidence(self) -> float:
        """The chance that `scene` is right."""
    @property
    def confident(self) -> bool:
        """Whether to act on it."""
    @property
    def room(self) -> str | None:
        """The room of the engine's map, if it is likelier than not one of them."""
    @property
    def room_confidence(self) -> float: ...
    @property
    def building(self) -> str | None:
        """From a Tracker: the kind that the looks so far show."""
    @property
    def t(self) -> float | None:
        """From a Tracker: the frame's time, if it had one."""
    @property
    def ranking(self) -> list[Candidate]: ...
    @property
    def levels(self) -> list[Level]: ...
    @property
    def ignored(self) -> list[str]: ...
    @property
    def read_as(self) -> list[Reading]: ...
    @property
    def directions(self) -> list[Direction]: ...
    @property
    def evidence(self) -> list[Contribution]:
        """Only with explain=True; the strongest first."""
    @property
    def events(self) -> list[Event]:
        """Only from a Tracker."""
    @property
    def guidance(self) -> Guidance | None:
        """Only from a Tracker that has a goal."""
    def to_json(self) -> str:
        """The line that `placegraph query --json` prints."""
    def to_dict(self) -> dict[str, Any]: ...

class Engine:
    def __init__(self, options: Settings, /) -> None: ...
    def query(self, evidence: Evidence, top: int, explain: bool, /) -> Answer: ...
    def suggest(self, name: str, /) -> list[str]: ...
    def scenes(self) -> list[str]: ...

class Tracker:
    def __init__(self, engine: Engine, frames_per_second: float, /) -> None: ...
    def update(self, evidence: Evidence, top: int, /) -> Answer: ...
    def accepts(self, t: float, now: float, max_age: float, /) -> bool: ...
    def room(self, now: float, /) -> str: ...
    def guide(self, to: str, start: str, avoid: list[str], /) -> None: ...
    def stop_guiding(self) -> None: ...
    def reset(self) -> None: ...

class MessageReader:
    def __init__(self, options: ReadOptions, /) -> None: ...
    def read(self, json: str, /) -> Observation: ...
    def add_poses(self, json: str, topic: str, /) -> None: ...
    def pose(self, t: float, /) -> Pose | None: ...

def to_speech(
    answer: Answer, signs: list[Sign], only_events: bool, find: str, all_words: bool, /
) -> str: ...
def check_min_score(min_score: float, /) -> None: ...
def read(paths: list[Path], options: ReadOptions, /) -> list[Observation]: ...
def read_labels(labels: Path, /) -> dict[int, str]: ...
def evaluate(
    engine: Engine, paths: list[Path], options: ReadOptions, progress: Progress | None, /
) -> Evaluation: ...
def compare_with_predictions(
    engine: Engine,
    predictions: Path,
    paths: list[Path],
    options: ReadOptions,
    progress: Progress | None,
    /,
) -> Comparison: ...
def compare(
    first: Engine,
    second: Engine,
    paths: list[Path],
    options: ReadOptions,
    progress: Progress | None,
    /,
) -> Comparison: ...
def cross_validate(
    engine: Settings,
    paths: list[Path],
    folds: int,
    seed: int,
    options: ReadOptions,
    progress: Progress | None,
    /,
) -> Evaluation: ...
def ingest(
    graph: Path,
    paths: list[Path],
    records: list[tuple[str, str, Evidence]],
    source: str,
    replace: bool,
    add: bool,
    options: ReadOptions,
    progress: Progress | None,
    base: str | None,
    aliases: list[Path],
    priors: Path | None,
    credit: str | None,
    min_images: int | None,
    effort: float | None,
    stated: list[Path],
    /,
) -> WriteSummary: ...
def merge(graph: Path, others: list[Path], progress: Progress | None, /) -> WriteSummary: ...
def forget(
    graph: Path, id: str | None, scene: str | None, source: str | None, progress: Progress | None, /
) -> WriteSummary: ...

class Explorer:
    def __init__(self, graph: Path | None, /) -> None: ...
    def info(self) -> GraphInfo: ...
    def where(self, object: str, scenes: list[str], /) -> list[Edge]: ...
    def describe(self, scene: str, top: int, /) -> Description: ...
    def matrix(
        self, matrix: int, scenes: list[str], top: int, /
    ) -> dict[str, dict[str, float]]: ...
    def export(self, format: int, path: Path | None, scenes: list[str], top: int, /) -> bytes: ...

class Building:
    def copy(self) -> Building: ...
    def to_json(self) -> str: ...
    def draw(self, path: Path, start: str, to: str, avoid: list[str], /) -> None: ...
    def export(self, format: str, level: float | None, /) -> str: ...
    def diff(self, after: Building, /) -> list[str]: ...
    def label(self, scene_graph: Path, copy: Path, /) -> int: ...

def read_map(path: Path, options: ReadOptions, /) -> Building: ...
def change_map(path: Path, change: Callable[[Building], Building], /) -> None: ...

class MapEditor:
    def __init__(self, building: Building, engine: Engine, time: float | None, /) -> None: ...
    def add_file(
        self, path: Path, options: ReadOptions, is_walk: bool | None, rate: float, /
    ) -> None: ...
    def add_published(self, path: Path, station: str, /) -> list[str]: ...
    def close(self, way: str, until: float | None, /) -> int: ...
    def open(self, way: str, /) -> int: ...
    def add_walk(self, frames: Iterable[Evidence], rate: float, /) -> None: ...
    def teach(self, room: str, frames: Iterable[Evidence], scene: str, /) -> None: ...
    def connect(
        self,
        room: str,
        other: str,
        distance: float | None,
        via: str,
        kind: str,
        one_way: bool,
        seconds: float | None,
        /,
    ) -> None: ...
    def set_level(self, room: str, level: float, /) -> None: ...
    def rename(self, room: str, name: str, /) -> None: ...
    def join(self, room: str, other: str, /) -> None: ...
    def forget(self, room: str, /) -> None: ...

class Navigator:
    def __init__(self, engine: Engine, embed: Callable[[str], list[float]] | None, /) -> None: ...
    def where(
        self,
        object: str,
        start: str,
        searched: list[str],
        avoid: list[str],
        top: int,
        now: float | None,
        /,
    ) -> list[Place]: ...
    def route(self, start: str, to: str, avoid: list[str], /) -> Route: ...
