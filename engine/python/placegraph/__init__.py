"""Names a place from the objects and signs in view.

>>> import placegraph
>>> placegraph.query(["bed", "lamp"]).scene
'bedroom'
"""

from ._core import VERSION, Answer
from ._engine import Engine, Tracker, query
from ._explore import Explorer, describe, export, matrix, where
from ._files import (
    ReadOptions,
    compare,
    cross_validate,
    evaluate,
    forget,
    ingest,
    merge,
    read,
    read_labels,
)
from ._map import Map
from ._records import (
    Candidate,
    Classification,
    Comparison,
    Contribution,
    Description,
    Detection,
    Direction,
    Edge,
    Error,
    Evaluation,
    Event,
    Frame,
    GraphInfo,
    LabelScores,
    Level,
    Object,
    Observation,
    Place,
    Reading,
    ReliabilityBin,
    Route,
    Scores,
    Sight,
    Sign,
    Similar,
    Step,
    WriteSummary,
)
from ._see import ImageEngine, ImageTracker, see
from ._sign_reader import SignReader, to_speech

__version__ = VERSION
__all__ = [
    "Answer",
    "Candidate",
    "Classification",
    "Comparison",
    "Contribution",
    "Description",
    "Detection",
    "Direction",
    "Edge",
    "Engine",
    "Error",
    "Evaluation",
    "Event",
    "Explorer",
    "Frame",
    "GraphInfo",
    "ImageEngine",
    "ImageTracker",
    "LabelScores",
    "Level",
    "Map",
    "Object",
    "Observation",
    "Place",
    "ReadOptions",
    "Reading",
    "ReliabilityBin",
    "Route",
    "Scores",
    "Sight",
    "Sign",
    "SignReader",
    "Similar",
    "Step",
    "Tracker",
    "WriteSummary",
    "compare",
    "cross_validate",
    "describe",
    "evaluate",
    "export",
    "forget",
    "ingest",
    "matrix",
    "merge",
    "query",
    "read",
    "read_labels",
    "see",
    "to_speech",
    "where",
]
