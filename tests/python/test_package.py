"""The Python package must say what the command says."""

import json
import os
import pickle
import random
import subprocess
import sys
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import placegraph as pg
import pytest
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[2] / "data/samples"
ROOMS = SAMPLES / "rooms.jsonl"
LABS = [
    {"id": 1, "scene": "lab", "objects": {"microscope": 1, "beaker": 3}},
    {"id": 2, "scene": "lab", "objects": ["microscope", "pipette"]},
    pg.Observation([pg.Object("drill"), pg.Object("vice")], "shed", "3"),
    pg.Observation([pg.Object("drill"), pg.Object("saw", 2)], "shed", "4"),
]


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def picture(label):
    return np.asarray(Image.open(SAMPLES / f"signs/{label}.jpg").convert("RGB"))


def test_an_answer_has_what_the_command_prints(placegraph):
    names = ["bed", "lamp", "flux capacitor", "sign:exit#3@left"]
    answer = pg.query(names, top=4, explain=True)
    printed = placegraph.json("query", *names, "--top", 4, "--explain")
    assert json.loads(answer.to_json()) == printed
    assert (answer.scene, answer.ignored) == ("bedroom", ["flux capacitor"])
    assert answer.confident is printed["confident"]
    assert answer.lambda_ == pytest.approx(printed["lambda"], abs=1e-4)
    assert answer.confidence == pytest.approx(printed["confidence"], abs=1e-4)
    for key in ("ranking", "levels", "evidence", "directions"):
        assert printed[key]
        for ours, theirs in zip(getattr(answer, key), printed[key], strict=True):
            assert {name: getattr(ours, name) for name in theirs} == pytest.approx(theirs, abs=1e-4)
    assert str(answer.directions[0]) == "exit 3: go left"
    assert pg.query([]).scene is None


def test_every_form_of_a_list_gives_the_same_answer():
    chance = random.Random(1)
    for _ in range(50):
        names = chance.choices(["bed", "sink", "chair", "tv", "oven"], k=chance.randint(1, 6))
        counts = Counter(names)
        forms = [
            iter(names),
            np.array(names),
            counts,
            {name: np.int64(count) for name, count in counts.items()},
            [(name, np.float32(1)) for name in names],
            [{"name": name, "score": 1} for name in names],
            [pg.Object(name, count) for name, count in counts.items()],
        ]
        assert {pg.query(form).to_json() for form in forms} == {pg.query(names).to_json()}


def test_weak_detections_are_dropped_as_the_command_drops_them():
    for weak in (("bed", 0.2), {"name": "bed", "score": 0.2}, {"name": "bed", "confidence": 0.2}):
        assert pg.query([weak]).scene is None
        assert pg.Tracker().update([weak]).scene is None
    assert pg.Engine(min_score=0.1).query([("bed", 0.2)]).scene == "bedroom"


def test_an_engine_takes_the_commands_options(placegraph):
    engine = pg.Engine(method="paper", sensor="coco", scenes=["kitchen", "bathroom"])
    options = ["--method", "paper", "--sensor", "coco", "--scenes", "kitchen,bathroom"]
    assert json.loads(engine.query(["sink"]).to_json()) == placegraph.json(
        "query", "sink", *options
    )
    assert sorted(engine.scenes) == ["bathroom", "kitchen"]
    assert "pillow" in engine.suggest("pilow")


def test_the_tracker_follows_a_walk_as_the_command_does(placegraph):
    walk = SAMPLES / "walk.jsonl"
    tracker = pg.Tracker(pg.Engine(sensor="coco"))
    answers = [tracker.update(frame["objects"], frame["t"]) for frame in lines(walk)]
    printed = placegraph.lines("track", "--input", walk, "--sensor", "coco")
    assert [json.loads(answer.to_json()) for answer in answers] == [
        line | {"id": None} for line in printed
    ]
    assert "entered kitchen" in [str(event) for answer in answers for event in answer.events]
    tracker.reset()
    assert tracker.update([]).scene is None


def test_a_graph_is_made_merged_and_corrected(tmp_path, placegraph):
    rooms, labs = tmp_path / "rooms", tmp_path / "labs"
    assert pg.ingest(rooms, ROOMS, effort=0.1).added == len(lines(ROOMS))
    assert pg.ingest(labs, LABS) == pg.WriteSummary(4, 0, 0, 0, 0, 0, images=4, scenes=2, objects=6)
    assert pg.ingest(labs, LABS).already_stored == 4
    assert placegraph.json("query", "--graph", labs, "drill")["scene"] == "shed"
    assert pg.merge(rooms, labs).added == 4
    assert pg.Engine(rooms).query(["microscope", "beaker"]).scene == "lab"
    assert pg.forget(rooms, scene="lab").forgotten == 2
    assert "lab" not in pg.Engine(rooms).scenes


def test_a_source_that_has_changed(tmp_path):
    pg.ingest(tmp_path, LABS, source="robot")
    with pytest.raises(pg.Error, match="`replace` if it is a correction, or `add`"):
        pg.ingest(tmp_path, LABS[:1], source="robot")
    assert pg.ingest(tmp_path, LABS[:1], source="robot", replace=True).images == 1
    assert pg.ingest(tmp_path, LABS[2:], source="robot", add=True).images == 3
    with pytest.raises(pg.Error, match="empty"):
        pg.forget(tmp_path, id="", scene="lab")


def test_an_interrupted_ingest_changes_nothing(tmp_path):
    def interrupt(stage, done, total):
        raise KeyboardInterrupt

    pg.ingest(tmp_path, LABS)
    with pytest.raises(KeyboardInterrupt):
        pg.ingest(tmp_path, ROOMS, progress=interrupt)
    assert pg.ingest(tmp_path, LABS).images == 4


def test_an_evaluation_counts_the_engines_answers(placegraph):
    pairs = Counter((room.scene, pg.query(room.objects).scene) for room in pg.read(ROOMS))
    result = pg.evaluate(ROOMS)
    assert result.matrix == pairs
    assert result.correct == sum(count for (truth, said), count in pairs.items() if truth == said)
    kitchens = sum(room["scene"] == "kitchen" for room in lines(ROOMS))
    assert result.labels["kitchen"].scores.recall == pairs["kitchen", "kitchen"] / kitchens

    result = pg.cross_validate([ROOMS], 2, method="paper")
    printed = placegraph.json("evaluate", ROOMS, "--folds", 2, "--method", "paper")
    for key in ("records", "accuracy", "top3_accuracy", "calibration_error", "confident_share"):
        assert getattr(result, key) == pytest.approx(printed[key], abs=1e-4)


def test_skipped_records_are_reported(tmp_path):
    path = tmp_path / "frames.jsonl"
    path.write_text('{"objects": ["bed"], "t": 2}\n{"objects": {"bed": -1}}\n')
    with pytest.raises(pg.Error, match=r"frames\.jsonl:2"):
        pg.read(path)
    with pytest.warns(UserWarning, match="Skipped 1 record"):
        kept = pg.read(path, options=pg.ReadOptions(skip_bad=True))
    assert [(frame.objects, frame.t) for frame in kept] == [([pg.Object("bed")], 2)]


def test_other_threads_run_while_a_file_is_awaited(tmp_path):
    # In a process of its own, since a call that kept the GIL would never return.
    os.mkfifo(tmp_path / "pipe")
    run(
        "from concurrent.futures import ThreadPoolExecutor\n"
        "for call in pg.read, pg.evaluate, lambda path: pg.ingest('graph', path):\n"
        "    result = ThreadPoolExecutor().submit(call, 'pipe')\n"
        "    with open('pipe', 'w') as pipe:\n"
        """        pipe.write('{"scene": "bedroom", "objects": ["bed"]}')\n"""
        "    assert result.result()",
        tmp_path,
    )


def test_a_second_writer_is_told_that_the_graph_is_busy(tmp_path):
    kinds = set()

    def write():
        try:
            pg.ingest(tmp_path, LABS)
        except pg.Error as error:
            kinds.add(error.kind)

    def write_meanwhile(*_):
        if not kinds:
            thread = threading.Thread(target=write)
            thread.start()
            thread.join()

    pg.ingest(tmp_path, LABS, progress=write_meanwhile)
    assert kinds == {"busy"}


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: pg.Engine("no-such-graph"), "not_found", "no-such-graph"),
        (lambda: pg.Engine(os.fsdecode(b"caf\xe9")), "not_found", "caf"),
        (lambda: pg.Engine(ROOMS), "damaged", "rooms.jsonl"),
        (lambda: pg.Engine(method="best"), "bad_option", "best"),
        (lambda: pg.Tracker(frames_per_second=0), "bad_option", "frame"),
        (lambda: pg.query({"bed": -1}), "bad_input", "count"),
        (lambda: pg.query({"bed": 0.9}), "bad_input", "score"),
        (lambda: pg.query([("bed", 90)]), "bad_input", "from 0 to 1"),
        (lambda: pg.query([("bed", -1)]), "bad_input", "from 0 to 1"),
        (lambda: pg.query([("bed", float("nan"))]), "bad_input", "from 0 to 1"),
        (lambda: pg.SignReader("no-such-model"), "not_found", "no-such-model"),
        (lambda: pg.SignReader().read(picture("exit")), "bad_option", "order"),
        (lambda: pg.SignReader().read(picture("exit") / 255, "rgb"), "bad_input", "uint8"),
        (lambda: pg.SignReader().read(np.zeros((9, 9, 4), np.uint8)), "bad_input", "shaped"),
        (lambda: pg.SignReader().read(np.zeros((0, 9), np.uint8)), "bad_input", "empty"),
    ],
)
def test_errors_have_their_kind(call, kind, words):
    with pytest.raises(pg.Error, match=words) as raised:
        call()
    assert pickle.loads(pickle.dumps(raised.value)).kind == kind


@pytest.mark.parametrize("objects", ["bed", [59], {59: 1}, [{"thing": "bed"}]])
def test_what_is_no_list_of_names_is_refused(objects):
    with pytest.raises(TypeError):
        pg.query(objects)


def test_signs_are_classified_in_either_order_of_colours(placegraph):
    reader, rgb = pg.SignReader(), picture("no_smoking")
    printed = placegraph.json("signs", "classify", SAMPLES / "signs/no_smoking.jpg")
    best = reader.classify(rgb, "rgb")
    assert best.label == printed["label"]
    assert best.confidence == pytest.approx(printed["confidence"], abs=0.01)
    assert reader.classify(rgb[..., ::-1], "bgr") == best
    assert reader.classify(np.asfortranarray(rgb), "rgb") == best
    assert reader.classify_glyph(np.full((32, 32), 128, np.uint8)).label == "none"


def test_signs_in_a_frame_lead_to_a_place(tmp_path, placegraph):
    frame = Image.new("RGB", (640, 480), (190, 185, 175))
    frame.paste(Image.fromarray(picture("men_toilet")).resize((120, 120)), (60, 150))
    frame.save(tmp_path / "frame.png")
    signs = pg.SignReader().read(np.asarray(frame), "rgb")
    printed = placegraph.json("see", "frame.png")
    assert [(sign.label, sign.bearing) for sign in signs] == [("men_toilet", "left")]
    assert list(signs[0].box) == printed["signs"][0]["box"]
    answer = pg.query(signs)
    assert answer.scene == printed["scene"]
    assert pg.to_speech(answer, signs).startswith(
        "A men's toilet sign, seen at the left of the picture."
    )


def run(program, folder):
    subprocess.run(
        [sys.executable, "-c", "import placegraph as pg\n" + program],
        env=os.environ | {"PYTHONPATH": str(Path(pg.__file__).parent.parent)},
        cwd=folder,
        check=True,
        timeout=120,
    )


def test_only_signs_load_opencv(tmp_path):
    run(
        "loaded = lambda: 'opencv' in open('/proc/self/maps').read()\n"
        "assert pg.query(['bed', 'lamp']).scene == 'bedroom' and not loaded()\n"
        "assert pg.SignReader() and loaded()",
        tmp_path,
    )


def test_a_frame_of_typed_evidence():
    sign = pg.Sign("room", text="Dr A@home", direction="left")
    frame = pg.Frame(["sink"], [sign], {"bathroom": 0.8}, t=1.0)
    assert pg.query(frame).scene == pg.Tracker().update(frame).scene == "bathroom"
    assert pg.query(frame).directions[0].text == pg.query([sign]).directions[0].text == "Dr A@home"


def test_messages_name_options_as_python_does(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"objects": [59]}')
    with pytest.raises(pg.Error, match="`labels=coco80`") as error:
        pg.read(tmp_path / "a.jsonl")
    assert "--" not in str(error.value)


@pytest.mark.parametrize("name", ["exit", "men_toilet", "none"])
def test_python_sees_what_the_commands_see(placegraph, root, name):
    path = root / f"data/samples/signs/{name}.jpg"
    image = np.asarray(Image.open(path).convert("RGB"))
    sight = pg.ImageEngine().see(image, "rgb")
    labels = [] if name == "none" else [name]
    assert [sign.label for sign in sight.signs] == labels
    assert (
        sight.signs
        == pg.SignReader().read(image, "rgb")
        == pg.ImageTracker().update(image, "rgb").signs
    )
    for command in (["see"], ["signs", "read"]):
        assert placegraph.json(*command, path)["signs"] == json.loads(sight.to_json())["signs"]
