"""`evaluate`, against scikit-learn on the answers that `query` gives."""

import random

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

SCENES = ["attic", "bathroom", "bedroom", "kitchen", "living_room", "office"]


def noisy_rooms(seed, count, scenes):
    """Rooms whose objects overlap with their neighbours', so that some answers are wrong."""
    rng = random.Random(seed)
    records = []
    for _ in range(count):
        scene = rng.choices(scenes, weights=range(1, len(scenes) + 1))[0]
        things = [round(rng.gauss(3 * SCENES.index(scene), 3)) % 18 for _ in range(3)]
        records.append({"scene": scene, "objects": [f"thing {thing}" for thing in things]})
    return records


@pytest.fixture
def home(placegraph):
    """A graph of a kitchen and a living room."""
    rooms = [
        {"scene": "kitchen", "objects": ["stove"]},
        {"scene": "living_room", "objects": ["sofa"]},
    ]
    placegraph("ingest", "--graph", "home", placegraph.write("home.jsonl", rooms))
    return ["--graph", "home"]


@pytest.mark.parametrize("method", ["learned", "paper"])
def test_figures_agree_with_scikit_learn(placegraph, method):
    # The graph lacks offices, the test lacks attics, and one record can get no answer.
    train = placegraph.write("train.jsonl", noisy_rooms(1, 300, SCENES[:-1]))
    records = [*noisy_rooms(2, 300, SCENES[1:]), {"scene": "kitchen", "objects": ["zzz"]}]
    test = placegraph.write("test.jsonl", records)
    placegraph("ingest", "--graph", "g", train)
    options = ["--graph", "g", "--method", method]
    answers = placegraph.lines("query", *options, "--top", 3, "--input", test)
    result = placegraph.json("evaluate", *options, test)

    truth = np.array([record["scene"] for record in records])
    said = np.array([answer["scene"] or "none" for answer in answers])
    assert result["accuracy"] == approx(metrics.accuracy_score(truth, said))
    assert 0.2 < result["accuracy"] < result["top3_accuracy"] < 1
    assert result["unanswered"] == 1
    top3 = [[rank["scene"] for rank in answer["ranking"]] for answer in answers]
    found = [scene in top for scene, top in zip(truth, top3, strict=True)]
    assert result["top3_accuracy"] == approx(np.mean(found))

    assert [label["label"] for label in result["labels"]] == SCENES
    keys = ["precision", "recall", "f1", "support"]
    expected = metrics.precision_recall_fscore_support(truth, said, labels=SCENES, zero_division=0)
    for key, values in zip(keys, expected, strict=True):
        assert [label[key] for label in result["labels"]] == approx(values)
    against_rest = [metrics.accuracy_score(truth == scene, said == scene) for scene in SCENES]
    assert [label["accuracy"] for label in result["labels"]] == approx(against_rest)
    for average in ["macro", "weighted"]:
        expected = metrics.precision_recall_fscore_support(
            truth, said, labels=SCENES[1:], average=average, zero_division=0
        )
        assert [result[average][key] for key in keys[:3]] == approx(expected[:3])

    names = [*SCENES, "none"]
    matrix = np.zeros((7, 7), dtype=int)
    for cell in result["matrix"]:
        matrix[names.index(cell["truth"]), names.index(cell["predicted"] or "none")] = cell["count"]
    assert (matrix == metrics.confusion_matrix(truth, said, labels=names)).all()

    right = truth == said
    confidence = np.array([answer["confidence"] or 0 for answer in answers])
    accuracies, confidences = calibration_curve(right, confidence, n_bins=10)
    bins = [one for one in result["reliability"] if one["records"]]
    assert [one["accuracy"] for one in bins] == approx(accuracies)
    assert [one["confidence"] for one in bins] == approx(confidences, abs=1e-4)
    gap = np.average(abs(accuracies - confidences), weights=[one["records"] for one in bins])
    assert result["calibration_error"] == approx(gap, abs=1e-4)
    sure = np.array([answer["confident"] for answer in answers])
    assert result["confident_share"] == approx(sure.mean())
    assert result["confident_accuracy"] == (approx(right[sure].mean()) if sure.any() else None)


def test_scenes_match_in_any_spelling(placegraph, home):
    spellings = ["Living Room", "/l/living_room", "Wine Cellar", "wine_cellar"]
    test = placegraph.write("t.jsonl", [{"scene": s, "objects": ["sofa"]} for s in spellings])
    labels = placegraph.json("evaluate", *home, test)["labels"]
    assert {label["label"]: (label["correct"], label["support"]) for label in labels} == {
        "living_room": (2, 2),
        "Wine Cellar": (0, 2),
    }
    assert "Wine Cellar" in placegraph("evaluate", *home, test).stderr


def test_table_and_report(placegraph, home):
    seen = [("kitchen", "stove"), ("kitchen", "sofa"), ("living_room", "sofa")]
    test = placegraph.write("t.jsonl", [{"scene": s, "objects": [o]} for s, o in seen])
    table = placegraph("evaluate", *home, test, "--report", "r.html").stdout
    rows = [line.split() for line in table.splitlines()]
    assert ["kitchen", "1.000", "0.500", "0.667", "0.667", "2"] in rows
    assert ["kitchen", "living_room", "1"] in rows
    assert "kitchen → living_room: 1 of 2" in (placegraph.folder / "r.html").read_text("utf-8")


def test_a_report_cannot_overwrite_records(placegraph, home):
    records = placegraph.folder / "home.jsonl"
    before = records.read_bytes()
    assert ".html" in placegraph("evaluate", *home, "--report", records, records, status=2).stderr
    assert records.read_bytes() == before


@pytest.mark.parametrize("folds", [False, True])
def test_bad_input_is_named(placegraph, home, folds):
    options = ["--folds", 2] if folds else home
    placegraph.write("t.jsonl", [{"scene": "kitchen", "objects": ["stove"]}, {"objects": ["sofa"]}])
    done = placegraph("evaluate", *options, "t.jsonl", status=1)
    assert "t.jsonl:2" in done.stderr and "scene" in done.stderr
    assert done.stdout == ""
    placegraph("evaluate", *options, placegraph.write("empty.jsonl", []), status=1)


def test_folds_answer_each_record_once_and_repeatably(placegraph):
    rooms = placegraph.write("rooms.jsonl", noisy_rooms(3, 120, SCENES))
    result = placegraph.json("evaluate", "--folds", 3, rooms)
    assert result["records"] == 120
    assert result["accuracy"] > 0.4
    assert placegraph.json("evaluate", "--folds", 3, rooms) == result
    assert placegraph.json("evaluate", "--folds", 3, "--seed", 1, rooms) != result
    assert list(placegraph.folder.iterdir()) == [rooms]


def test_folds_never_test_a_record_that_they_were_fitted_to(placegraph):
    # Each record has an object of its own, so only a leak could give an answer.
    records = [{"id": f"r{i}", "scene": SCENES[i % 2], "objects": [f"thing {i}"]} for i in range(8)]
    files = [placegraph.write(name, records) for name in ["a.jsonl", "copy.jsonl"]]
    result = placegraph.json("evaluate", "--folds", 4, *files)
    assert result["records"] == result["unanswered"] == 8


def test_folds_refuse_what_makes_no_sense(placegraph, home):
    for folds in [0, 1, -3]:
        placegraph("evaluate", "--folds", folds, "home.jsonl", status=2)
    placegraph("evaluate", "--folds", 2, *home, "home.jsonl", status=2)
    assert "2 records" in placegraph("evaluate", "--folds", 3, "home.jsonl", status=1).stderr


def test_folds_take_a_scene_with_one_record_and_a_file_named_twice(placegraph):
    seen = [("kitchen", "stove"), ("Kitchen", "stove"), ("attic", "box")]
    placegraph.write("t.jsonl", [{"scene": s, "objects": [o]} for s, o in seen])
    options = ["--folds", 2, "--scenes", "kitchen,attic"]
    result = placegraph.json("evaluate", *options, "t.jsonl", "./t.jsonl")
    assert (result["correct"], result["records"]) == (2, 3)


@pytest.mark.parametrize("way", [("--graph", "g"), ("--folds", "3")])
def test_methods_are_compared_with_a_paired_test(placegraph, way):
    records = noisy_rooms(3, 200, SCENES)
    placegraph("ingest", "--graph", "g", placegraph.write("a.jsonl", noisy_rooms(4, 99, SCENES)))
    file = placegraph.write("b.jsonl", records)
    both = placegraph.json("evaluate", file, *way, "--compare")
    for side, method in [("first", "learned"), ("second", "paper")]:
        assert both[side] == placegraph.json("evaluate", file, *way, "--method", method)
        interval = binomtest(both[side]["correct"], 200).proportion_ci(method="wilson")
        assert both[side]["accuracy_interval"] == approx(list(interval))
    differing = both["only_first"] + both["only_second"]
    assert both["p_value"] == approx(binomtest(both["only_first"], differing).pvalue)
    if way[0] == "--graph":
        said = [
            placegraph.lines("query", *way, "--input", file, "--method", method)
            for method in ("learned", "paper")
        ]
        trios = zip(records, *said, strict=True)
        assert both["only_first"] == sum(
            r["scene"] == a["scene"] != b["scene"] for r, a, b in trios
        )
    assert "McNemar" in placegraph("evaluate", file, *way, "--compare").stdout


def test_records_that_the_graph_was_fitted_on_are_pointed_out(placegraph):
    records = [r | {"id": f"room{i}"} for i, r in enumerate(noisy_rooms(5, 30, SCENES))]
    placegraph("ingest", "--graph", "g", placegraph.write("a.jsonl", records[:20]))
    mixed, fresh = (
        placegraph.write("b.jsonl", records[15:]),
        placegraph.write("c.jsonl", records[20:]),
    )
    assert "fitted on 5 of these 15 records" in placegraph("evaluate", "--graph", "g", mixed).stderr
    assert "fitted" not in placegraph("evaluate", "--graph", "g", fresh).stderr
