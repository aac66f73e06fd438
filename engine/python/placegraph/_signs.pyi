from ._arguments import Evidence, Path
from ._core import Answer, EngineOptions
from ._records import Classification, Sight, Sign
from ._sign_reader import Image

class SignReader:
    def __init__(self, model: Path | None, paper: bool, /) -> None: ...
    def classify(self, crop: Image, bgr: bool, glyph: bool, /) -> Classification: ...
    def read(self, frame: Image, bgr: bool, /) -> list[Sign]: ...

def to_speech(answer: Answer, signs: list[Sign], only_events: bool, /) -> str: ...

class ImageEngine:
    def __init__(
        self,
        engine: EngineOptions,
        sign_model: Path | None,
        detector: Path | None,
        labels: Path | None,
        min_score: float,
        find_objects: bool,
        fast: bool,
        models: Path | None,
        download: bool,
        keep_views: bool,
        /,
    ) -> None: ...
    def missing_models(self) -> list[str]: ...
    def see(
        self, image: Image, bgr: bool, given: Evidence, top: int, explain: bool, /
    ) -> Sight: ...

class ImageTracker:
    def __init__(self, engine: ImageEngine, frames_per_second: float, live: bool, /) -> None: ...
    def update(self, image: Image, bgr: bool, given: Evidence, top: int, /) -> Sight: ...
    def reset(self) -> None: ...
