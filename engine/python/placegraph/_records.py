"""Plain records. The C++ modules fill in results by position, and read options by name."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ._core import MIN_SCORE, Answer
from ._detectors import Detections, Results

Path = str | os.PathLike[str]
Box = tuple[int, int, int, int]  # x, y, width and height
Kind = Literal["bad_input", "bad_option", "not_found", "damaged", "busy", "system"]


class Error(Exception):
    """What placegraph raises. The message is for the user, and `kind` is to branch on."""

    def __init__(self, message: str, kind: Kind) -> None:
        # Both go in `args`, so that the error can be pickled out of a worker process.
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(slots=True)
class Object:
    """One kind of thing in view. `score` is the detector's confidence, from 0 to 1."""

    name: str
    count: int = 1
    score: float = 1.0


@dataclass(slots=True)
class Sign:
    """A sign in a frame. It can go into a query as it is, beside the objects."""

    label: str
    confidence: float = 1.0
    box: Box = (0, 0, 0, 0)
    text: str | None = None  # Its number or identifier.
    direction: str | None = None  # Where it points.
    bearing: str = ""  # Where it hangs: "left", "ahead" or "right".
    words: str | None = None  # The rest of its writing.
    may_point: bool = False  # It may have an arrow that was not read.
    block: int = 0  # A frame's signs with one number above 0 are one message.
    crossed_out: bool = False
    unread: bool = False  # It has writing that cannot be read.

    @property
    def name(self) -> str:
        """As it would be typed among objects: "sign:exit#3@left".

        That lacks the words, which may close the way, so give a query the Sign itself.
        """
        text = f"#{self.text}" if self.text else ""
        return f"sign:{self.label}{text}" + (f"@{self.direction}" if self.direction else "")


Item = str | tuple[str, float] | Mapping[str, Any] | Object | Sign
Objects = Mapping[str, int] | Iterable[Item] | Results | list[Results] | Detections


@dataclass(slots=True)
class View:
    """An image, or a part of it, as a model's numbers."""

    model: str
    values: list[float] = field(repr=False)
    age: float = 0  # In a stream: the seconds since its image.


class Pose(NamedTuple):
    """In the map's frame: metres, with z upwards, and radians anticlockwise from the x axis."""

    x: float
    y: float
    z: float = 0
    yaw: float = 0


@dataclass(slots=True)
class Frame:
    """The evidence of one moment. `looks` are a scene classifier's probabilities."""

    objects: Objects = ()
    signs: list[Sign] = field(default_factory=list)
    looks: dict[str, float] = field(default_factory=dict)
    t: float | None = None
    views: list[View] = field(default_factory=list, repr=False)
    pose: Pose | None = None
    has_moved: bool | None = None  # From an ImageTracker: it has left its spot, not just turned.


@dataclass(slots=True)
class Observation:
    """What was seen in one image, frame or room. `t` is in seconds."""

    objects: list[Object]
    scene: str | None = None
    id: str | None = None
    t: float | None = None
    signs: list[Sign] = field(default_factory=list)
    looks: dict[str, float] = field(default_factory=dict)
    views: list[View] = field(default_factory=list, repr=False)
    pose: Pose | None = None


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The command's options of the same names. What is skipped is reported as a warning."""

    min_score: float = MIN_SCORE
    labels: Path | None = None
    format: str | None = None
    encoding: str | None = None
    skip_bad: bool = False
    columns: dict[str, str] | None = None  # Each --column NAME=ROLE, as {NAME: ROLE}.
    scene: str | None = None
    scene_from_folder: bool = False
    scene_table: Path | None = None
    topic: str | None = None
    photographs: Any = None  # An ImageEngine. With one, folders of photographs are read.


@dataclass(slots=True)
class Candidate:
    scene: str
    score: float
    probability: float


@dataclass(slots=True)
class Level:
    """A branch of the scene hierarchy, with the chance that the place is under it."""

    name: str
    probability: float


@dataclass(slots=True)
class Reading:
    """A name that the graph lacks, and the related object that was used instead."""

    name: str
    object: str


@dataclass(slots=True)
class Contribution:
    """One object's part in the winner's score, and in its lead."""

    object: str
    for_scene: float
    against_runner_up: float


@dataclass(slots=True)
class Direction:
    """A sign and where it points. Prints as "exit 3: go left"."""

    sign: str
    direction: str | None
    text: str | None
    words: str | None
    _phrase: str = field(repr=False)
    status: Literal["open", "doubtful", "closed", "hazard"] = "open"
    beside: list[str] = field(default_factory=list)  # Words on its sign that may close it.

    def __str__(self) -> str:
        return self._phrase


@dataclass(slots=True)
class Event:
    """What a Tracker noticed: a new place, or else a sign. Prints as "entered kitchen"."""

    entered: str | None
    sign: Direction | None
    words: str = field(repr=False)
    room: str | None = None  # The map's room that was entered.
    drop: bool = False  # `entered` is stairs, an escalator or a platform, and only in view.

    def __str__(self) -> str:
        return self.words


@dataclass(slots=True)
class WriteSummary:
    """What a change did. The last three describe the graph as it now is."""

    added: int
    replaced: int
    already_stored: int
    forgotten: int
    kept: int
    files: int
    images: int
    scenes: int
    objects: int


@dataclass(slots=True)
class Scores:
    precision: float
    recall: float
    f1: float
    accuracy: float


@dataclass(slots=True)
class LabelScores:
    support: int
    predicted: int
    correct: int
    scores: Scores


@dataclass(slots=True)
class ReliabilityBin:
    records: int
    confidence: float
    accuracy: float


@dataclass(slots=True)
class Evaluation:
    """How well an engine did. `matrix` counts each (truth, answer); None is no answer."""

    records: int
    correct: int
    unanswered: int
    accuracy: float
    top3_accuracy: float
    labels: dict[str, LabelScores] = field(repr=False)
    macro: Scores
    weighted: Scores
    matrix: dict[tuple[str, str | None], int] = field(repr=False)
    reliability: list[ReliabilityBin] = field(repr=False)
    calibration_error: float
    confident_share: float
    confident_accuracy: float | None
    accuracy_interval: tuple[float, float]  # At 95%.
    fitted_on: int  # Records with the id and scene of one that the graph was fitted on.


@dataclass(slots=True)
class Comparison:
    """Two engines on the same records. `p_value` is McNemar's exact test."""

    first: Evaluation
    second: Evaluation
    only_first: int  # The records that it alone got right.
    only_second: int
    difference: float  # The first's accuracy less the second's.
    difference_interval: tuple[float, float]
    p_value: float


@dataclass(slots=True)
class Classification:
    """What a cropped image shows. The label "none" is nothing that the model knows."""

    label: str
    confidence: float


@dataclass(slots=True)
class Detection:
    name: str
    score: float
    box: Box


@dataclass(slots=True)
class Sought:
    """A thing that was looked for. It has a `bearing` only if it is surely there."""

    name: str
    chance: float
    bearing: str | None
    is_described: bool  # The words are no built-in name, so it may fit only some of them.
    is_news: bool  # In a video: it has just come into view, or to another third.


@dataclass(slots=True)
class Sight:
    """What was found in one image, and the answer for it."""

    answer: Answer
    signs: list[Sign]
    detections: list[Detection]
    looks: dict[str, float] = field(repr=False)  # The likeliest first.
    models: list[str]
    detections_age: float  # In a video. Above 0, their boxes are of an earlier frame.
    speech: str
    _json: str = field(repr=False)
    frame: Frame = field(repr=False)  # The answer's evidence, for a Map to learn from.
    sought: Sought | None = None
    aim: str | None = None  # In a video: "covered", "dark", "blurred", "cut_left" or "cut_right".
    news: str = ""  # In a video: what to say now, with any guidance and help with aiming.

    @property
    def scene(self) -> str | None:
        return self.answer.scene

    @property
    def confidence(self) -> float:
        return self.answer.confidence

    @property
    def confident(self) -> bool:
        return self.answer.confident

    @property
    def room(self) -> str | None:
        return self.answer.room

    def to_json(self) -> str:
        """The line that `placegraph see --json` prints."""
        return self._json

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self._json))


@dataclass(slots=True)
class Place:
    """A room to look in. `probability` is the chance that it holds the object."""

    room: str
    scene: str | None
    probability: float
    reason: str
    distance: float | None  # In metres, if every part of the way has one.
    reachable: bool
    pose: Pose | None = None  # From which it was seen.


@dataclass(slots=True)
class Step:
    room: str  # The one that it leads into.
    distance: float | None
    via: str | None
    kind: str = "level"
    id: str | None = None  # The room's in its source, such as a `stop_id`.
    pose: Pose | None = None  # Where it ends. A robot has stood there.
    way_id: str | None = None  # Of the connection, in a published map.
    signposted: str | None = None  # What the signs for it say.


@dataclass(slots=True)
class Guidance:
    direction: str | None  # Of the sign to follow, while it is in view. None in doubt.
    next: str | None  # The map's next place, or else the words of that sign.
    arrived: bool
    sentence: str | None  # What to say now, hazards first. It is None in most frames.
    pose: Pose | None  # For a robot: where to drive next.


@dataclass(slots=True)
class Route:
    """Unless `found`, the steps lead to a sign for the place, if any. Prints as it is spoken."""

    found: bool
    room: str
    steps: list[Step]
    distance: float | None
    sentences: list[str]
    may_have_steps: bool = False  # Stairs are avoided, but it takes a way of no known kind.

    def __str__(self) -> str:
        return " ".join(self.sentences)


@dataclass(slots=True)
class Edge:
    """One object in one scene. The counts are 0 if it is only stated."""

    scene: str
    object: str
    scene_images: int
    images: int  # Those of them that show the object.
    instances: int  # B
    presence: float  # images / scene_images
    per_image: float  # B'
    share: float  # C
    elsewhere: float  # The share of all other scenes' images that show the object.
    chance: float  # That one more image of the scene shows it.
    stated: float


@dataclass(slots=True)
class Similar:
    scene: str
    similarity: float
    shared: list[str]


@dataclass(slots=True)
class Description:
    scene: str
    images: int
    objects: int
    typical: list[Edge]  # In most of its images.
    telling: list[Edge]  # Common here, and at most half as common elsewhere.
    similar: list[Similar]
    kind_of: str | None


@dataclass(slots=True)
class GraphInfo:
    scenes: dict[str, int] = field(repr=False)  # Each with its images.
    objects: dict[str, int] = field(repr=False)
    images: int
    edges: int
    format_version: int
    credit: str
    stated_edges: int
