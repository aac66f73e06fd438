"""How time and memory grow with the input, on generated observations."""

import tempfile
from pathlib import Path

from generate import write_observations
from measure import PROGRAM, Cost, cost


def show(work: str, spent: Cost) -> None:
    print(f"{work:40} {spent.seconds:6.2f} s {spent.megabytes:5.0f} MB", flush=True)


def track(frames: int, folder: Path) -> Cost:
    """Each frame holds a new number, so that the tracker has signs to remember and to drop."""
    with (folder / "walk.jsonl").open("w") as file:
        for i in range(frames):
            file.write(f'{{"objects":["object {i // 900 % 99}","sign:number#{i // 4}@left"]}}\n')
    arguments = ["track", "--graph", folder / "graph100000", "--json", "--input", "-"]
    return cost(PROGRAM, *arguments, stdin=folder / "walk.jsonl")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ten = write_observations(folder / "ten.jsonl", 10, seed=2)
        for count in (100_000, 1_000_000):
            file = write_observations(folder / "many.jsonl", count, seed=1)
            graph = ("--graph", folder / f"graph{count}")
            show(f"ingest {count:,}", cost(PROGRAM, "ingest", *graph, file))
            show("  then ten more", cost(PROGRAM, "ingest", *graph, ten))
            show("  query --input of them all", cost(PROGRAM, "query", *graph, "--input", file))
        for frames in (100_000, 10_000_000):
            show(f"track {frames:,} frames", track(frames, folder))


if __name__ == "__main__":
    main()
