"""Measures placegraph beside its peers: CPU time, one thread, the best of several runs."""

import argparse
import itertools
import json
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from generate import write_observations
from measure import PROGRAM, ROOT, cost
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

Record = dict[str, Any]
BATCH = 100_000


def best(runs: int, measure: Callable[[], float]) -> float:
    return min(measure() for _ in range(runs))


def timed(action: Callable[[], object]) -> float:
    start = time.process_time()
    action()
    return time.process_time() - start


def report(work: str, ours: float, peer: str, theirs: float, target: int) -> bool:
    met = theirs >= target * ours
    print(
        f"{'ok' if met else 'SHORT':5} {work:24} {ours:9.3g} s  {peer:26} {theirs:9.3g} s"
        f"  {theirs / ours:6.1f} times (target {target})",
        flush=True,
    )
    return met


def in_process(*arguments: Path) -> dict[str, float]:
    command = [PROGRAM.with_name("query_speed"), *arguments]
    return min(
        (json.loads(subprocess.check_output(command)) for _ in range(3)), key=lambda r: r["mean"]
    )


def against_sklearn(train: Path, test: Path, graph: Path) -> list[bool]:
    def ingest() -> float:
        shutil.rmtree(graph, ignore_errors=True)
        return cost(PROGRAM, "ingest", "--graph", graph, train).seconds

    records, lists = read(train), [record["objects"] for record in read(test)[:1000]]
    names = DictVectorizer()
    counts = names.fit_transform([record["objects"] for record in records])
    model = LogisticRegression(max_iter=1000)
    fit = best(2, lambda: timed(lambda: model.fit(counts, [r["scene"] for r in records])))
    predict = best(
        3, lambda: timed(lambda: [model.predict_proba(names.transform(x)) for x in lists])
    )
    return [
        report("ingest and fit", best(3, ingest), "scikit-learn's fit", fit, 3),
        report(
            "one query", in_process(test, graph)["mean"], "predict_proba", predict / len(lists), 100
        ),
    ]


def against_fasttext(train: Path, test: Path, graph: Path) -> bool:
    def words(record: Record) -> str:
        return " ".join(name.replace(" ", "_") for name in record["objects"])

    folder = graph.parent
    lessons = [f"__label__{r['scene'].replace(' ', '_')} {words(r)}\n" for r in read(train)]
    (folder / "train.txt").write_text("".join(lessons))
    batch = list(itertools.islice(itertools.cycle(read(test)), BATCH))
    (folder / "batch.txt").write_text("".join(words(r) + "\n" for r in batch))
    (folder / "batch.jsonl").write_text(
        "".join(json.dumps({"objects": r["objects"]}) + "\n" for r in batch)
    )
    learn = ["supervised", "-input", folder / "train.txt", "-output", folder / "model"]
    cost("fasttext", *learn, "-epoch", 25, "-thread", 1, "-verbose", 0)
    theirs = ["fasttext", "predict-prob", folder / "model.bin", folder / "batch.txt", 3]
    ours = [
        PROGRAM,
        "query",
        "--graph",
        graph,
        "--json",
        "--threads",
        1,
        "--input",
        folder / "batch.jsonl",
    ]
    seconds, peer = best(3, lambda: cost(*ours).seconds), best(3, lambda: cost(*theirs).seconds)
    return report("100,000 lists to JSON", seconds, "fasttext predict-prob", peer, 2)


def built_in_graph(test: Path) -> bool:
    ours = min(cost(PROGRAM, "query", "bed", "lamp") for _ in range(10))
    theirs = best(3, lambda: cost(sys.executable, "-c", "import sklearn.linear_model").seconds)
    met = report("a whole query process", ours.seconds, "importing scikit-learn", theirs, 25)
    query = in_process(test)
    limit = query["bytes"] / query["bandwidth"]
    print(
        f"Built-in graph: {1e6 * query['mean']:.1f} us a query, {1e6 * query['p99']:.1f} us at the"
        f" 99th percentile, {ours.megabytes:.0f} MB a process. A query reads"
        f" {query['bytes'] / 1000:.0f} kB of weights, which would take {1e6 * limit:.1f} us at this"
        f" core's memory bandwidth of {query['bandwidth'] / 1e9:.0f} GB/s.",
        flush=True,
    )
    return met and ours.megabytes < 60


def signs(frames: list[Path], folder: Path) -> list[bool]:
    here, paper = Path(__file__).parent, folder / "paper.onnx"
    subprocess.run([sys.executable, here / "paper_cnn.py", paper], check=True)
    crop = ROOT / "data/samples/signs/exit.jpg"
    times = json.loads(subprocess.check_output([PROGRAM.with_name("pictogram_speed"), paper, crop]))
    ours, tesseract = frame_seconds(frames, folder)
    return [
        report("one pictogram", times["ours"], "the paper's CNN", times["paper"], 20),
        report("one frame", ours, "tesseract --psm 11", tesseract, 5),
    ]


def frame_seconds(frames: list[Path], folder: Path) -> tuple[float, float]:
    """Ours and Tesseract's, decoding included. Start-up, timed on a blank image, is taken off."""

    def ours(files: list[Path]) -> float:
        return cost(PROGRAM, "signs", "read", *files).seconds

    def tesseract(files: list[Path]) -> float:
        (folder / "frames.txt").write_text("".join(f"{file}\n" for file in files))
        return cost("tesseract", folder / "frames.txt", "-", "--psm", 11).seconds

    blank = folder / "blank.pgm"
    blank.write_bytes(b"P5 32 32 255 " + b"\xff" * 1024)
    first, second = (
        (run([blank, *frames]) - run([blank])) / len(frames) for run in (ours, tesseract)
    )
    return first, second


def read(path: Path) -> list[Record]:
    lines = subprocess.check_output([PROGRAM, "convert", path]).splitlines()
    return [json.loads(line) for line in lines]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=Path, help="labelled observations (default: generated)")
    parser.add_argument("--test", type=Path, help="lists to answer (default: those of --train)")
    parser.add_argument("--frames", type=Path, nargs="+", help="camera frames; signs need them")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        train = args.train or write_observations(Path(folder, "train.jsonl"), 5000, seed=1)
        test, graph = args.test or train, Path(folder, "graph")
        met = [*against_sklearn(train, test, graph), against_fasttext(train, test, graph)]
        met.append(built_in_graph(test))
        if args.frames:
            met += signs(args.frames, Path(folder))
        else:
            print("The two rows for signs are left out: name some --frames.")
        return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
