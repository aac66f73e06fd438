"""Looking into a graph."""

import functools
from collections.abc import Iterable
from typing import Any, Literal, get_args

from . import _core
from ._arguments import Reopened, names
from ._records import Description, Edge, Error, GraphInfo, Path

# In the order of the C++ enums.
MatrixName = Literal["B", "B'", "C"]
Format = Literal["graphml", "dot", "csv", "neo4j", "pack"]
Scenes = Iterable[str] | None


def _number(name: str, choices: tuple[str, ...]) -> int:
    if name not in choices:
        raise Error(f"{name!r} is none of {', '.join(choices)}", "bad_option")
    return choices.index(name)


class Explorer(Reopened):
    """A graph's figures; by default the built-in one's. Threads may share one.

    `scenes` are the scenes and branches to keep, and `top` the most distinctive objects of each.
    """

    def __init__(self, graph: Path | None = None) -> None:
        self.__setstate__((graph,))

    def _open(self, *state: Any) -> None:  # noqa: ANN401
        self._native = _core.Explorer(*state)

    def info(self) -> GraphInfo:
        """Its scenes, with their images, are the matrix A."""
        return self._native.info()

    def where(self, object: str, *, scenes: Scenes = None) -> list[Edge]:
        """The scenes that have the object, the likeliest first."""
        return self._native.where(object, names(scenes))

    def describe(self, scene: str, *, top: int = 8) -> Description:
        return self._native.describe(scene, top)

    def matrix(
        self, name: MatrixName, *, scenes: Scenes = None, top: int = 0
    ) -> dict[str, dict[str, float]]:
        """By object and then by scene, without the zeros."""
        return self._native.matrix(_number(name, get_args(MatrixName)), names(scenes), top)

    def export(
        self, format: Format, path: Path | None = None, *, scenes: Scenes = None, top: int = 0
    ) -> bytes:
        """Replaces only an earlier export. Without a path, returns the file's bytes."""
        return self._native.export(_number(format, get_args(Format)), path, names(scenes), top)


_builtin = functools.cache(Explorer)


def where(object: str, *, scenes: Scenes = None) -> list[Edge]:
    """Explorer.where on the built-in graph. For the rooms of a map, see Engine.where."""
    return _builtin().where(object, scenes=scenes)


def describe(scene: str, *, top: int = 8) -> Description:
    """Explorer.describe on the built-in graph."""
    return _builtin().describe(scene, top=top)


def matrix(name: MatrixName, *, scenes: Scenes = None, top: int = 0) -> dict[str, dict[str, float]]:
    """Explorer.matrix on the built-in graph."""
    return _builtin().matrix(name, scenes=scenes, top=top)


def export(
    format: Format, path: Path | None = None, *, scenes: Scenes = None, top: int = 0
) -> bytes:
    """Explorer.export on the built-in graph."""
    return _builtin().export(format, path, scenes=scenes, top=top)
