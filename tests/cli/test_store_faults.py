"""After any fault a graph holds its old state or its new one, never a mix."""

import random
import resource
import shutil
import subprocess
import time
from collections import Counter

import pytest

KILLS = 200


def records(scene, count):
    return [
        {"id": f"{scene}{i}", "scene": scene, "objects": {f"{scene} thing {i % 40}": 1, "door": 2}}
        for i in range(count)
    ]


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


class Graphs:
    """`old` has old.jsonl in it, and `new` has more.jsonl as well."""

    def __init__(self, placegraph):
        self.run, self.folder = placegraph, placegraph.folder
        placegraph.write("old.jsonl", records("lab", 50))
        placegraph.write("more.jsonl", records("hall", 600))
        placegraph("ingest", "--graph", "old", "--effort", "0.1", "old.jsonl")
        shutil.copytree(self.folder / "old", self.folder / "new")
        placegraph("ingest", "--graph", "new", "more.jsonl")
        self.states = {(self.folder / s / "graph.pack").read_bytes(): s for s in ("old", "new")}

    def fresh(self):
        shutil.rmtree(self.folder / "graph", ignore_errors=True)
        return shutil.copytree(self.folder / "old", self.folder / "graph")

    def published(self):
        return self.states[(self.folder / "graph/graph.pack").read_bytes()]

    def state(self):
        """What queries see, and what the store holds, which the next writer then publishes."""
        seen = self.published()
        assert self.run.json("ingest", "--graph", "graph", "old.jsonl")["already_stored"] == 50
        return seen, self.published()


@pytest.fixture
def graphs(placegraph):
    return Graphs(placegraph)


def start(placegraph, *args):
    return subprocess.Popen([placegraph.path, *args], cwd=placegraph.folder, stdout=subprocess.PIPE)


def killed_at_random(placegraph, prepare, args, times):
    """Yields after each kill. The moments spread over the time that a whole run takes."""
    chance = random.Random(1)
    seconds = 0.05
    while times > 0:
        prepare()
        with start(placegraph, *args) as process:
            time.sleep(chance.uniform(0, seconds))
            process.kill()
        finished = process.returncode == 0
        seconds *= 0.8 if finished else 1.03
        if not finished:
            times -= 1
            yield


def test_kills_at_random_moments(placegraph, graphs):
    ingest = ("ingest", "--graph", "graph", "more.jsonl")
    states = Counter(
        graphs.state() for _ in killed_at_random(placegraph, graphs.fresh, ingest, KILLS)
    )
    print(states)
    assert set(states) <= {("old", "old"), ("old", "new"), ("new", "new")}


def test_kills_of_a_first_ingest(placegraph, graphs):
    def remove():
        shutil.rmtree(placegraph.folder / "graph", ignore_errors=True)

    ingest = ("ingest", "--graph", "graph", "--effort", "0.1", "old.jsonl")
    for _ in killed_at_random(placegraph, remove, ingest, 30):
        placegraph(*ingest)
        assert graphs.published() == "old"


def test_writes_that_fail_at_any_size(placegraph, graphs):
    outcomes = set()
    for size in (0, 100, 5_000, 30_000, 50_000, 60_000, 80_000, 10_000_000):
        graphs.fresh()
        done = subprocess.run(
            [placegraph.path, "ingest", "--graph", "graph", "more.jsonl"],
            cwd=placegraph.folder,
            capture_output=True,
            preexec_fn=lambda size=size: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        )
        outcomes.add((done.returncode, *graphs.state()))
    assert outcomes == {(1, "old", "old"), (0, "new", "new")}


def on_small_disk(placegraph, kilobytes, script):
    """Runs a script in a private mount namespace, with a copy of `old` on the tmpfs `disk`."""
    if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode != 0:
        pytest.skip("cannot make a mount namespace")
    (placegraph.folder / "disk").mkdir(exist_ok=True)
    mount = f"mount -t tmpfs -o size={kilobytes}k none disk && cp -r old disk/graph || exit 99; "
    command = ["unshare", "-rm", "sh", "-c", mount + script, placegraph.path]
    return subprocess.run(command, cwd=placegraph.folder, capture_output=True, text=True)


def test_a_full_disk(placegraph, graphs):
    script = (
        '"$0" ingest --graph disk/graph more.jsonl; s=$?; rm -rf graph; cp -r disk/graph .; exit $s'
    )
    outcomes = set()
    for kilobytes in range(88, 320, 8):
        done = on_small_disk(placegraph, kilobytes, script)
        assert done.returncode == 0 or "No space left" in done.stderr
        outcomes.add((done.returncode, *graphs.state()))
    assert outcomes == {(1, "old", "old"), (0, "new", "new")}


def test_queries_on_a_read_only_disk(placegraph, graphs):
    script = 'mount -o remount,ro disk && "$0" query --graph disk/graph door'
    assert "lab (" in on_small_disk(placegraph, 1000, script).stdout


def test_queries_and_a_second_writer_during_an_ingest(placegraph, graphs):
    graph = graphs.fresh()
    command = [placegraph.path, "ingest", "--graph", graph, "--source", "pipe", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        # More than a pipe holds, so the writer has its lock when this returns.
        writer.stdin.write((placegraph.folder / "more.jsonl").read_bytes() + b"\n" * 300_000)
        writer.stdin.flush()
        assert (
            "another process"
            in placegraph("ingest", "--graph", graph, "old.jsonl", status=1).stderr
        )
        writer.stdin.close()
        while writer.poll() is None:
            assert placegraph.json("info", "--graph", graph)["images"] in (50, 650)
    assert graphs.state() == ("new", "new")


@pytest.mark.parametrize("pattern", ["store/*.sst", "store/MANIFEST-*", "store/CURRENT", "FORMAT"])
@pytest.mark.parametrize("fault", ["cut", "garbled", "removed"])
def test_a_damaged_store_is_refused_and_left_untouched(placegraph, graphs, pattern, fault):
    graph = graphs.fresh()
    for path in graph.glob(pattern):
        data = path.read_bytes()
        # How much of a manifest is its last write depends on RocksDB's version.
        kept = -20 if "MANIFEST" in pattern else len(data) // 2
        path.write_bytes(data[:kept] if fault == "cut" else bytes(b ^ 85 for b in data))
        if fault == "removed":
            path.unlink()
    before = contents(graph)
    if (pattern, fault) == ("store/MANIFEST-*", "cut"):
        assert graphs.state() == ("old", "old")
        return
    error = placegraph("ingest", "--graph", "graph", "more.jsonl", status=1).stderr
    assert "damaged" in error or "not a graph" in error
    assert contents(graph) == before


@pytest.mark.parametrize("last", [("ingest", "more.jsonl"), ("forget", "--id", "lab7")])
def test_a_manifest_that_lost_its_tail_costs_no_write(placegraph, graphs, last):
    placegraph.write("one.jsonl", records("den", 1))
    images = placegraph.json(*last, "--graph", graphs.fresh())["images"]
    [manifest] = (placegraph.folder / "graph/store").glob("MANIFEST-*")
    size = manifest.stat().st_size
    kept = []
    for cut in [1, 2, *range(7, size, 23)]:
        graph = shutil.copytree(placegraph.folder / "graph", placegraph.folder / f"cut{cut}")
        (graph / "store" / manifest.name).write_bytes(manifest.read_bytes()[:-cut])
        before = contents(graph)
        command = [placegraph.path, "ingest", "--graph", graph, placegraph.folder / "one.jsonl"]
        if subprocess.run(command, capture_output=True).returncode == 0:
            assert placegraph.json("info", "--graph", graph)["images"] == images + 1
            kept.append(cut)
        else:
            assert contents(graph) == before
    assert kept[:4] == [1, 2, 7, 30]


@pytest.mark.parametrize("next_write", [("forget", "--id", "hall599"), ("ingest", "old.jsonl")])
def test_a_forget_that_cannot_wipe_fails_and_the_next_write_finishes(
    placegraph, graphs, next_write
):
    def on_disk():
        return any(b"hall599" in data for data in contents(placegraph.folder / "new").values())

    placegraph.write("big.jsonl", records("yard", 3000))
    placegraph("ingest", "--graph", "new", "big.jsonl")
    failed = placegraph(
        *("forget", "--graph", "new", "--id", "hall599"),
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)),
    )
    assert "still in its files" in failed.stderr
    assert on_disk()
    assert placegraph.json(*next_write, "--graph", "new")["images"] == 3649
    assert not on_disk()
    placegraph("forget", "--graph", "new", "--id", "hall599", status=1)


def test_a_damaged_pack_is_refused_and_the_next_write_mends_it(placegraph, graphs):
    pack = graphs.fresh() / "graph.pack"
    pack.write_bytes(pack.read_bytes()[:-9] + b"\xff" * 9)
    assert "checksum" in placegraph("query", "--graph", "graph", "door", status=1).stderr
    placegraph("ingest", "--graph", "graph", "old.jsonl")
    assert graphs.published() == "old"


def test_what_is_not_our_graph_is_left_untouched(placegraph, graphs):
    (graphs.fresh() / "FORMAT").write_text("placegraph graph 99\n")
    placegraph.write("photos/notes.jsonl", [{}])
    before = contents(placegraph.folder)
    for graph, words in [
        ("graph", "newer"),
        ("photos", "other things"),
        ("old/graph.pack", "folder"),
    ]:
        assert words in placegraph("ingest", "--graph", graph, "more.jsonl", status=1).stderr
    assert "no such graph" in placegraph("query", "--graph", "missing", "door", status=1).stderr
    assert (
        "no such graph" in placegraph("forget", "--graph", "missing", "--id", "a", status=1).stderr
    )
    assert contents(placegraph.folder) == before
    assert not (placegraph.folder / "missing").exists()
