"""Names a place from the objects and signs in view.

>>> import placegraph
>>> placegraph.query(["bed", "lamp"]).scene
'bedroom'
"""

from ._core import VERSION, Answer
from ._engine import Engine, Tracker, query
from ._files import ReadOptions, cross_validate, evaluate, forget, ingest, merge, read
from ._records import (
    Candidate,
    Classification,
    Contribution,
    Direction,
    Error,
    Evaluation,
    Event,
    LabelScores,
    Level,
    Object,
    Observation,
    Reading,
    ReliabilityBin,
    Scores,
    Sign,
    WriteSummary,
)
from ._sign_reader import SignReader, to_speech

__version__ = VERSION
__all__ = [
    "Answer",
    "Candidate",
    "Classification",
    "Contribution",
    "Direction",
    "Engine",
    "Error",
    "Evaluation",
    "Event",
    "LabelScores",
    "Level",
    "Object",
    "Observation",
    "ReadOptions",
    "Reading",
    "ReliabilityBin",
    "Scores",
    "Sign",
    "SignReader",
    "Tracker",
    "WriteSummary",
    "cross_validate",
    "evaluate",
    "forget",
    "ingest",
    "merge",
    "query",
    "read",
    "to_speech",
]
