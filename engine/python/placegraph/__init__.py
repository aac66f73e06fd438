"""Names a place from the objects and signs in view.

>>> import placegraph
>>> placegraph.query(["bed", "lamp"]).scene
'bedroom'
"""

from ._core import VERSION, Answer
from ._engine import Engine, Tracker, query
from ._files import ReadOptions, compare, cross_validate, evaluate, forget, ingest, merge, read
from ._map import Map
from ._records import (
    Candidate,
    Classification,
    Comparison,
    Contribution,
    Detection,
    Direction,
    Error,
    Evaluation,
    Event,
    Frame,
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
    Step,
    WriteSummary,
)
from ._see import ImageEngine, ImageTracker
from ._sign_reader import SignReader, to_speech

__version__ = VERSION
__all__ = [
    "Answer",
    "Candidate",
    "Classification",
    "Comparison",
    "Contribution",
    "Detection",
    "Direction",
    "Engine",
    "Error",
    "Evaluation",
    "Event",
    "Frame",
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
    "Step",
    "Tracker",
    "WriteSummary",
    "compare",
    "cross_validate",
    "evaluate",
    "forget",
    "ingest",
    "merge",
    "query",
    "read",
    "to_speech",
]
