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

import seeing
from generate import write_observations
from measure import PROGRAM, cost, report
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
            "one query", in_process(test, graph)["mean"], "predict_proba", predict / len(lists), 150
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
    return report("100,000 lists to JSON", seconds, "fasttext predict-prob", peer, 4)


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


def read(path: Path) -> list[Record]:
    lines = subprocess.check_output([PROGRAM, "convert", path]).splitlines()
    return [json.loads(line) for line in lines]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--train", type=Path, help="labelled observations (default: generated)")
    parser.add_argument("--test", type=Path, help="lists to answer (default: those of --train)")
    parser.add_argument("--frames", type=Path, nargs="+", help="photographs of signs")
    parser.add_argument("--rooms", type=Path, nargs="+", help="photographs of rooms")
    parser.add_argument(
        "--peers", type=Path, required=True, help="a Python with RapidOCR and Transformers"
    )
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        train = args.train or write_observations(Path(folder, "train.jsonl"), 5000, seed=1)
        test, graph = args.test or train, Path(folder, "graph")
        met = [*against_sklearn(train, test, graph), against_fasttext(train, test, graph)]
        met.append(built_in_graph(test))
        if args.frames:
            met += seeing.signs(args.frames, args.peers, Path(folder))
        if args.rooms:
            met += seeing.rooms(args.rooms, args.peers)
        if args.frames and args.rooms:
            met += seeing.video([*args.rooms[:6], *args.frames[:6]], Path(folder))
            met.append(seeing.delay(args.frames, args.rooms[0], Path(folder)))
        else:
            print("Rows for images are left out: name some --frames and --rooms.")
        return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
