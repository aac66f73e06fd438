import json
import os
import pty
import subprocess

import pytest


@pytest.fixture
def query(placegraph, root):
    placegraph("ingest", "--graph", "rooms", root / "data/samples/rooms.jsonl")
    return ("query", "--graph", "rooms")


def test_plain_answer_is_short_and_names_what_it_ignored(placegraph, query):
    lines = placegraph(*query, "bed", "pillow=2", "lamp", "pilow", "lmap").stdout.splitlines()
    assert "bedroom (" in lines[0]
    assert lines[1:] == ['read "pilow" as pillow', 'ignored "lmap" (did you mean lamp?)']


def test_nothing_known_gives_no_guess(placegraph, query):
    answer = placegraph.json(*query, "warp core")
    assert (answer["scene"], answer["confident"], answer["ranking"]) == (None, False, [])
    assert placegraph(*query, "warp core").stdout.startswith("unknown place\n")


def test_commas_between_objects(placegraph, query):
    clean = placegraph.json(*query, "bed", "lamp=2")
    assert placegraph.json(*query, "bed,", "lamp=2") == clean
    assert placegraph.json(*query, "bed, lamp = 2") == clean
    assert placegraph.json(*query, "sofa, couch, lounge") == placegraph.json(*query, "sofa")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("washing machine ironing board", ["washing machine", "ironing board"]),
        ("oven Coffee Maker=2 sink", ["oven", "coffee maker=2", "sink"]),
        ("pool table, bar stool", ["pool table", "bar stool"]),
        ("bed no washing machine lamp", ["bed", "no washing machine", "lamp"]),
        ("No Smoking sign bench", ["No Smoking sign", "bench"]),
        ("no toilet paper sink", ["no toilet paper", "sink"]),
    ],
)
def test_names_of_several_words_need_no_quotes(placegraph, typed, meant):
    answer = placegraph.json("query", *typed.split(), "--explain")
    assert answer == placegraph.json("query", *meant, "--explain")
    assert len(answer["evidence"]) == sum(not name.startswith("no ") for name in meant)


@pytest.mark.parametrize(
    ("typed", "there"),
    [
        ("sink without toilet", ["sink"]),
        ("sink, no toilet, shower or bathtub", ["sink"]),
        ("sink, no toilet, shower, or bathtub", ["sink"]),
        ("sink, no toilet, mirror", ["mirror", "sink"]),
        ("a desk, neither bed nor pillow", ["desk"]),
        ("there isn't a bed but a desk", ["desk"]),
        ("I don’t see any bed, just a desk", ["desk"]),
        ("0 beds and two desks", ["desk"]),
        ("no toilet and a sink", ["sink"]),
        ("desk, no working toilet", ["desk"]),
        ("desk, I cannot find a bed", ["desk"]),
        ("desk, I don't think there is a bed", ["desk"]),
        ("desk, toilet and shower are missing", ["desk"]),
        ("the bed is not there, desk", ["desk"]),
        ("a desk instead of a bed", ["desk"]),
        ("door not open, toilet, sink", ["door", "sink", "toilet"]),
        ("No toilet. Stove and sink.", ["sink", "stove"]),
        ("a table and four chairs", ["chair", "table"]),
        ("a bed without sheets or pillows next to a lamp", ["bed", "lamp"]),
    ],
)
def test_a_denial_reaches_as_far_however_it_is_quoted(placegraph, typed, there):
    file = placegraph.write("lists.jsonl", [{"objects": [typed]}])
    answers = placegraph.lines("query", "--input", file, "--explain")
    answers += [placegraph.json("query", *words, "--explain") for words in ([typed], typed.split())]
    for answer in answers:
        assert sorted(part["object"] for part in answer["evidence"]) == there
        assert answer["ignored"] == []


@pytest.mark.parametrize(
    "typed", ["table lamp", "table, lamp", "table=1 lamp,", "table - lamp", "table = 4 lamp"]
)
def test_two_things_that_could_be_one_name_stay_two(placegraph, typed):
    answer = placegraph.json("query", *typed.split(), "--explain")
    assert sorted(part["object"] for part in answer["evidence"]) == ["lamp", "table"]


def test_a_sign_takes_in_no_word_that_follows_it(placegraph):
    answer = placegraph.json("query", "sign:exit#3", "zzz", "yyy", "sign:lift@left", "qqq")
    assert answer["ignored"] == ["zzz", "yyy", "qqq"]
    assert placegraph.json("query", "no", "sign:exit", "bed") == placegraph.json("query", "bed")


@pytest.mark.parametrize(("typed", "meant"), [("qeury bed", "query"), ("map shwo", "show")])
def test_a_mistyped_command_is_named_with_the_nearest(placegraph, typed, meant):
    assert f"(did you mean {meant}?)" in placegraph(*typed.split(), status=2).stderr


def test_a_stray_word_is_taken_for_missing_quotes(placegraph):
    assert "needs quotes" in placegraph("describe", "living", "room", status=2).stderr
    assert "needs quotes" not in placegraph("export", "dot", status=2).stderr
    assert "`signs --help`" in placegraph("signs", "door.jpg", status=2).stderr


def test_explanation_puts_the_telling_object_first(placegraph, query):
    answer = placegraph.json(*query, "door", "stove", "--explain", "--top", "1")
    assert [part["object"] for part in answer["evidence"]] == ["stove", "door"]
    assert answer["evidence"][0]["against_runner_up"] > 0


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_keeps_its_order_up_to_a_bad_line(placegraph, query, threads):
    records = [{"id": f'"{i}é\n', "objects": ["bed" if i % 3 else "stove"]} for i in range(9000)]
    path = placegraph.write("lists.jsonl", [*records, {"objects": 3}])
    done = placegraph(*query, "--input", path, "--threads", threads, "--json", status=1)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [a["id"] for a in answers] == [r["id"] for r in records]
    assert [a["scene"] for a in answers] == ["kitchen", "bedroom", "bedroom"] * 3000
    assert "lists.jsonl:9001:" in done.stderr


def test_a_live_pipe_is_answered_line_by_line(placegraph, query):
    command = [placegraph.path, *query, "--input", "-", "--json"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=placegraph.folder, text=True, **pipes) as process:
        for name, scene in [("bed", "bedroom"), ("stove", "kitchen")]:
            print(json.dumps({"objects": [name]}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["scene"] == scene


@pytest.mark.parametrize("args", [[], ["bed=-1"], ["bed=x"], ["bed", "--top", "0"], ["--nonsense"]])
def test_wrong_usage_exits_2(placegraph, query, args):
    assert placegraph(*query, *args, status=2).stdout == ""


def test_a_bad_line_leaves_the_graph_as_it_was(placegraph, query):
    def files():
        return {p: p.read_bytes() for p in (placegraph.folder / "rooms").rglob("*") if p.is_file()}

    before = files()
    placegraph.write("more.jsonl", [{"scene": "lab", "objects": ["flask"]}, {"objects": ["bed"]}])
    assert (
        "more.jsonl:2:" in placegraph("ingest", "--graph", "rooms", "more.jsonl", status=1).stderr
    )
    assert files() == before


def test_progress_shows_only_on_a_terminal(placegraph, root):
    ingest = ["ingest", root / "data/samples/rooms.jsonl", "--graph"]
    assert placegraph(*ingest, "quiet").stderr == ""
    ours, theirs = pty.openpty()
    command = [placegraph.path, *ingest, "shown", "--effort", "100"]
    with subprocess.Popen(command, cwd=placegraph.folder, stderr=theirs) as process:
        os.close(theirs)
        assert b"%" in os.read(ours, 100)
        process.kill()
    os.close(ours)


def test_signs_and_looks_in_json(placegraph):
    frame = {
        "scene": "lobby",
        "objects": {"door": 1},
        "signs": [
            {
                "label": "room",
                "text": "Dr A@home",
                "words": None,
                "direction": "left",
                "confidence": 0.9,
            },
            {"label": "wifi", "text": None, "words": "Free", "direction": None, "confidence": 1.0},
        ],
        "looks": {"corridor": 0.75},
    }
    path = placegraph.write("frame.jsonl", [frame])
    assert placegraph.json("convert", path) == frame
    answer = placegraph.json("query", "--input", path)
    assert answer["scene"] == "corridor"
    assert answer["directions"] == [{"sign": "room", "direction": "left", "text": "Dr A@home"}]
    placegraph("ingest", "--graph", "g", path)
    objects = placegraph.lines("info", "--graph", "g", "--list", "objects")
    assert [row["name"] for row in objects] == ["door", "sign:wifi"]
    unread_arrow = '{"signs": [{"label": "exit", "arrow": "left"}]}'
    assert "arrow" in placegraph("query", "--input", "-", stdin=unread_arrow, status=1).stderr


@pytest.mark.parametrize("denial", ["toilet missing", "toilet not present", "toilet is absent"])
def test_a_denial_that_follows_its_thing_takes_no_more(placegraph, denial):
    alone = placegraph.json("query", "washing machine", "iron")
    assert (
        placegraph.json("query", denial, "washing machine", "iron")["ranking"] == alone["ranking"]
    )


def test_a_modifier_counts_where_the_graph_has_only_the_general_thing(placegraph):
    for room in ("kitchen", "bathroom"):
        assert placegraph.json("query", f"{room} sink", "cabinet")["scene"] == room
