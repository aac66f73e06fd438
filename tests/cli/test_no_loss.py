"""No command replaces, overwrites or reads back what it was not told to."""

import json
import subprocess

import pytest


def day(scene, count=2, ids=True):
    return [
        {"scene": scene, "objects": [f"{scene} thing"]} | ({"id": i} if ids else {})
        for i in range(count)
    ]


def images(placegraph):
    rows = placegraph.lines("info", "--graph", "g", "--list", "scenes")
    return {row["name"]: row["images"] for row in rows}


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def shell(placegraph, script):
    command = ["bash", "-c", f'ulimit -f 5000; "$0" {script}', placegraph.path]
    return subprocess.run(command, cwd=placegraph.folder, capture_output=True, text=True)


@pytest.mark.parametrize("ids", [True, False])
def test_recording_again_to_one_file(placegraph, ids):
    def ingest(records, *options, **expected):
        placegraph.write("today.jsonl", records)
        return placegraph("ingest", "--graph", "g", "today.jsonl", *options, **expected)

    ingest(day("lab", 2, ids))
    assert "Added 1 observation, skipped 2" in ingest(day("lab", 3, ids)).stdout
    before = contents(placegraph.folder / "g")
    for changed in (day("den", 3, ids), day("lab", 2, ids), []):
        assert "--replace if it is a correction, or --add" in ingest(changed, status=1).stderr
    assert contents(placegraph.folder / "g") == before
    ingest(day("den", 3, ids), "--add")
    assert images(placegraph) == {"lab": 3, "den": 3}
    assert "replaced 1, removed 2" in ingest(day("hall", 1, ids), "--replace").stdout
    assert images(placegraph) == {"lab": 3, "hall": 1}
    ingest([], "--replace", "--add", status=2)


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize(
    "runs", [["logs"], ["logs/1.jsonl logs/0.jsonl"], ["logs/1.jsonl", "logs/0.jsonl"]]
)
def test_a_rotated_log(placegraph, ids, runs):
    placegraph("ingest", "--graph", "g", placegraph.write("logs/0.jsonl", day("lab", 2, ids)))
    placegraph.write("logs/1.jsonl", day("lab", 3, ids))
    placegraph.write("logs/0.jsonl", day("den", 1, ids))
    for files in runs * 2:
        placegraph("ingest", "--graph", "g", *files.split())
    assert images(placegraph) == {"lab": 3, "den": 1}


def test_the_files_of_a_named_source_in_any_order(placegraph):
    placegraph.write("a.jsonl", day("lab", 2, ids=False))
    placegraph.write("b.jsonl", day("lab", 1, ids=False) + day("den", 1, ids=False))
    for files in (["b.jsonl"], ["a.jsonl", "b.jsonl"], ["b.jsonl", "a.jsonl"]):
        placegraph("ingest", "--graph", "g", "--source", "robot", *files)
    assert images(placegraph) == {"lab": 3, "den": 1}


def test_the_same_sights_at_other_times_are_another_recording(placegraph):
    def lines(*times):
        return [{"t": t, "scene": "lab", "objects": ["flask"]} for t in times]

    placegraph("ingest", "--graph", "g", placegraph.write("mon.jsonl", lines(1, 2)))
    placegraph("ingest", "--graph", "g", placegraph.write("mon.jsonl", lines(7, 8, 9)), status=1)
    (placegraph.folder / "mon.jsonl").unlink()
    placegraph("ingest", "--graph", "g", placegraph.write("tue.jsonl", lines(7, 8, 9)))
    assert images(placegraph) == {"lab": 5}


def test_frame_numbers_that_coincide_are_kept_and_copies_are_not(placegraph):
    placegraph.write("mon.jsonl", day("lab", 2) + day("den", 1))
    placegraph.write("tue.jsonl", day("lab", 2) + day("hall", 1))
    for files in (
        ["mon.jsonl", "tue.jsonl"],
        [placegraph.write("copy.jsonl", day("lab", 2) + day("hall", 2))],
    ):
        placegraph("ingest", "--graph", "g", *files)
    assert images(placegraph) == {"lab": 4, "den": 1, "hall": 2}


def test_the_oldest_log_drops_off(placegraph):
    days = [day(scene) for scene in ("lab", "den", "hall")]
    for older, newer in (days[:2], days[1:]):
        files = placegraph.write("1.jsonl", older), placegraph.write("0.jsonl", newer)
        placegraph("ingest", "--graph", "g", *files)
    assert images(placegraph) == {"lab": 2, "den": 2, "hall": 2}


@pytest.mark.parametrize("parts", [("one", "two"), ("two", "one")])
def test_a_correction_never_removes_another_machines_recording(placegraph, parts):
    placegraph("ingest", "--graph", "one", placegraph.write("log.jsonl", day("lab", 5)))
    placegraph("ingest", "--graph", "two", placegraph.write("log.jsonl", day("den", 3)))
    placegraph("merge", "--graph", "g", *parts)
    placegraph("ingest", "--graph", "g", "--replace", placegraph.write("log.jsonl", day("den", 4)))
    assert images(placegraph) == {"lab": 5, "den": 4}


def test_an_export_in_the_folder_is_not_read(placegraph, graph):
    placegraph("export", "--graph", "g", "--format", "csv", "-o", "edges.csv")
    assert placegraph.json("ingest", "--graph", "g", ".")["images"] == 2


@pytest.fixture
def graph(placegraph):
    placegraph("ingest", "--graph", "g", placegraph.write("rooms.jsonl", day("lab")))
    return placegraph.folder / "g"


@pytest.mark.parametrize(
    "command",
    [
        "forget --graph g --scene lab --id ''",
        "forget --graph g --scene lab --source ''",
        "query --graph '' bed",
        "export --graph g --format csv -o rooms.jsonl",
        "export --graph g --format csv -o link",
        "export --graph g --format csv -o page.html",
        "export --graph g --format pack -o g/graph.pack",
        "export --format pack -o g/graph.pack",
        "export --graph copy.pack --format pack -o ./copy.pack",
        "export --graph g --format graphml -o copy.pack",
        "export --graph g --format dot -o g/store/CURRENT",
        "export --graph g --format dot -o g/store/999999.sst",
        "export --graph g --format neo4j -o g/store",
        "export --graph g --format neo4j -o .",
        "evaluate rooms.jsonl --report page.html",
        "ingest --graph g/store/inner rooms.jsonl",
        "convert rooms.jsonl >>rooms.jsonl",
        "query --input - <rooms.jsonl >>rooms.jsonl",
    ],
)
def test_refused_with_nothing_changed(placegraph, graph, command):
    placegraph("export", "--graph", "g", "--format", "pack", "-o", "copy.pack")
    (placegraph.folder / "link").symlink_to("rooms.jsonl")
    (placegraph.folder / "page.html").write_text("<!DOCTYPE html>\n<p>Mine")
    (placegraph.folder / "objects.csv").write_text("image,object\na.jpg,bed\n")
    before = contents(placegraph.folder)
    done = shell(placegraph, command)
    assert done.returncode in (1, 2)
    assert done.stderr.startswith("placegraph: ")
    assert contents(placegraph.folder) == before


@pytest.mark.parametrize("format", ["csv", "dot", "graphml", "pack", "neo4j"])
def test_an_export_replaces_an_earlier_one_and_keeps_its_mode(placegraph, graph, format):
    mine = placegraph.write("out.0.staged", [{}])
    placegraph("export", "--graph", "g", "--format", format, "-o", "out")
    file = placegraph.folder / ("out/scenes.csv" if format == "neo4j" else "out")
    file.chmod(0o640)
    placegraph("export", "--format", format, "-o", "out")
    assert b"kitchen" in file.read_bytes()
    assert file.stat().st_mode & 0o777 == 0o640
    assert mine.read_text() == "{}\n"


def test_a_private_graph_stays_private(placegraph, graph):
    for path in contents(graph):
        path.chmod(0o600)
    placegraph("forget", "--graph", "g", "--id", "0")
    assert {path.stat().st_mode & 0o777 for path in contents(graph)} == {0o600}


@pytest.mark.parametrize("output", [">data/z.jsonl", "| tee data/z.jsonl >/dev/null"])
def test_output_into_the_folder_that_is_read(placegraph, output):
    placegraph.write("data/a.jsonl", day("lab", 5000))
    assert shell(placegraph, f"convert data {output}").returncode == 0
    lines = (placegraph.folder / "data/z.jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [str(i) for i in range(5000)]


def test_a_slip_in_a_file_gets_a_suggestion(placegraph):
    path = placegraph.write("room.jsonl", [{"objects": ["bed", "pillo", "lmap"]}] * 2)
    for command in ("query", "track"):
        notes = placegraph(command, "--input", path).stderr
        assert (notes.count('"pillo" as pillow'), notes.count("did you mean lamp")) == (1, 1)


@pytest.mark.parametrize("name", ["0001.txt", "frame.txt"])
def test_two_cameras_files_of_one_name_are_two_images_and_their_copies_none(placegraph, name):
    def ingest(*folders):
        placegraph("ingest", "--graph", "g", "--scene", "den", "--labels", "coco80", *folders)
        return images(placegraph)["den"]

    for folder, x in [("left", 0.3), ("right", 0.4), ("rear", 0.5), ("copy", 0.4)]:
        (placegraph.folder / folder).mkdir()
        line_end = "\r\n" if folder == "copy" else "\n"
        (placegraph.folder / folder / name).write_text(f"59 {x} 0.5 0.2 0.2{line_end}")
    assert ingest("left", "right") == 2
    assert ingest("rear", "copy") == 3
    assert ingest("left", "right", "rear", "copy") == 3


def test_a_log_that_gains_a_video_with_the_same_frames_gains_only_those(placegraph):
    log = "video,image,scene,object\n"
    for count, row in enumerate(["a,f1.jpg", "a,f2.jpg", "b,f1.jpg", "c,f2.jpg"], 1):
        log += f"{row},den,sofa\n"
        (placegraph.folder / "log.csv").write_text(log)
        placegraph("ingest", "--graph", "g", "log.csv")
        assert images(placegraph) == {"den": count}
