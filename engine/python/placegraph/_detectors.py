"""The results of Ultralytics and supervision, known by their attributes so as to import neither."""

from typing import Any, Protocol


class Results(Protocol):
    """Ultralytics'."""

    @property
    def names(self) -> Any: ...  # noqa: ANN401
    @property
    def boxes(self) -> Any: ...  # noqa: ANN401


class Detections(Protocol):
    """supervision's."""

    @property
    def xyxy(self) -> Any: ...  # noqa: ANN401
    @property
    def data(self) -> Any: ...  # noqa: ANN401


def _is_results(given: object) -> bool:
    return hasattr(given, "names") and hasattr(given, "boxes")


def _of_results(results: Any) -> list[tuple[str, float]]:  # noqa: ANN401
    boxes = results.boxes if results.boxes is not None else getattr(results, "obb", None)
    if boxes is None:
        raise TypeError(
            "these Results have no boxes; give a classifier's scenes as a Frame's looks"
        )
    names = [results.names[int(number)] for number in boxes.cls.tolist()]
    return list(zip(names, boxes.conf.tolist(), strict=True))


def _of_detections(detections: Any) -> list[tuple[str, float]]:  # noqa: ANN401
    names = [str(name) for name in detections.data.get("class_name", ())]
    if len(names) != len(detections.xyxy):
        raise TypeError('these Detections have no names; set detections.data["class_name"]')
    scores = [1.0] * len(names) if detections.confidence is None else detections.confidence.tolist()
    return list(zip(names, scores, strict=True))


def scored_names(given: Any) -> list[tuple[str, float]] | None:  # noqa: ANN401
    """None for what is of neither library."""
    # A model returns a list, with the Results of each image.
    if type(given) is list:
        if not (given and _is_results(given[0])):
            return None
        if len(given) > 1:
            raise TypeError(f"these are the Results of {len(given)} images; pass one at a time")
        given = given[0]
    if _is_results(given):
        return _of_results(given)
    return _of_detections(given) if hasattr(given, "xyxy") else None
