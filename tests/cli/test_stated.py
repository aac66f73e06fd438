"""Tables of what is found in each kind of place."""

import csv
import io
import json

import pytest

SITE = """place,percent,things
pump hall,90,impeller; pressure gauge
pump hall,30,ladder
tool crib,80,wrench; ladder
*,50,wall
"""
EDGES = {
    ("pump hall", "impeller"): 0.9,
    ("pump hall", "pressure gauge"): 0.9,
    ("pump hall", "ladder"): 0.3,
    ("pump hall", "wall"): 0.5,
    ("tool crib", "wrench"): 0.8,
    ("tool crib", "ladder"): 0.8,
    ("tool crib", "wall"): 0.5,
}


def ingest(placegraph, text, *more, graph="g", name="site.csv"):
    (placegraph.folder / name).write_text(text)
    return placegraph("ingest", "--graph", graph, "--stated", name, *more)


def rows(placegraph, graph="g"):
    exported = placegraph("export", "--graph", graph, "--format", "csv").stdout
    return list(csv.DictReader(io.StringIO(exported)))


def stated(placegraph, graph="g"):
    return {(r["scene"], r["object"]): float(r["stated"]) for r in rows(placegraph, graph)}


def test_a_table_alone_makes_a_graph(placegraph):
    ingest(placegraph, SITE)
    assert stated(placegraph) == EDGES
    assert placegraph.json("query", "--graph", "g", "impellers", "ladder")["scene"] == "pump hall"
    assert placegraph.json("query", "--graph", "g", "wrench")["scene"] == "tool crib"
    assert (
        placegraph.json("query", "--graph", "g", "wrench", "--method", "paper", status=0)["scene"]
        is None
    )
    where = placegraph.json("where", "--graph", "g", "ladder")["scenes"]
    assert [(s["scene"], s["images"], s["stated"]) for s in where] == [
        ("tool crib", 0, 0.8),
        ("pump hall", 0, 0.3),
    ]


@pytest.mark.parametrize(
    "text",
    [
        SITE.replace(";", "|").replace(",", ";"),
        SITE.replace(",", "\t").replace("place", "Room").replace("percent", "How often"),
        "Our site\n\n" + SITE.replace("\n", "\r\n\r\n"),
        SITE.replace(";", ","),
        SITE.replace("; ", "、"),
        SITE.replace("; ", ";\xa0").replace("80", "usually."),
        SITE.replace(
            "pump hall,90", "tool crib,10,spanner; sofa\ntool crib,never,couch\npump hall,90"
        ),
        SITE.replace("0,", "0%,").replace("pump hall,30", ",30"),
        SITE.replace("0,", ",")
        .replace(",9", ",.9")
        .replace(",3", ",.3")
        .replace(",8", ",.8")
        .replace(",5", ",.5"),
        SITE.replace("80", "Usually").replace("50", "often") + "tool crib,never,impeller\n",
    ],
)
def test_a_table_as_people_save_it(placegraph, text):
    ingest(placegraph, text)
    assert stated(placegraph) == EDGES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SITE.replace("30", "130"), 'site.csv:3: "130" is not how often'),
        (SITE.replace("30", "lots"), 'site.csv:3: "lots" is not how often'),
        (SITE.replace("percent", "wie oft"), 'what does the column "wie oft" hold?'),
        (SITE.replace("pump hall,90", ",90"), "site.csv:2: the row has no place"),
        (SITE.split("\n", 1)[1], "expected a header"),
        ("place,things\nlab,centrifuge,80\n", '"80" is no name of a thing'),
        ("place,things,\nlab,centrifuge,80\n", "what does the column"),
        (SITE.replace("30", "0.3"), "some numbers are fractions"),
        ("place,things\n*,wall\n", "says of no place"),
    ],
)
def test_a_bad_table_is_refused_and_changes_nothing(placegraph, text, message):
    ingest(placegraph, SITE)
    (placegraph.folder / "site.csv").write_text(text)
    assert message in placegraph("ingest", "--graph", "g", "--stated", "site.csv", status=1).stderr
    assert stated(placegraph) == EDGES


def test_tables_add_up_replace_merge_and_go(placegraph):
    ingest(placegraph, SITE)
    ingest(placegraph, "place,things\nTool crib,vise\ngate house,barrier\n")
    expected = {key: share for key, share in EDGES.items() if key[0] == "pump hall"}
    expected |= {("Tool crib", "vise"): 0.7, ("gate house", "barrier"): 0.7}
    assert stated(placegraph) == expected
    placegraph("merge", "--graph", "copy", "g")
    assert stated(placegraph, "copy") == expected
    assert "1 stated thing" in placegraph("forget", "--graph", "g", "--scene", "Gate_House").stdout
    assert len(stated(placegraph)) == len(expected) - 1
    placegraph("ingest", "--graph", "g", "--stated", "none")
    assert stated(placegraph) == {}


def test_a_merge_keeps_what_each_graph_states_of_one_place(placegraph):
    ingest(placegraph, "place,things\nlab,centrifuge\n")
    placegraph("merge", "--graph", "whole", "g")
    ingest(placegraph, "place,things\nlab,microscope\n")
    placegraph("merge", "--graph", "whole", "g")
    assert set(stated(placegraph, "whole")) == {("lab", "centrifuge"), ("lab", "microscope")}


def test_the_matrices_stay_the_counts(placegraph):
    seen = placegraph.write("seen.jsonl", [{"scene": "tool crib", "objects": {"wrench": 3}}] * 2)
    ingest(placegraph, SITE, seen)
    assert placegraph.json("matrix", "--graph", "g", "A") == {"scene": "tool crib", "images": 2}
    assert placegraph.json("matrix", "--graph", "g", "B")["scenes"] == {"tool crib": 6}
    [both] = [row for row in rows(placegraph) if row["images"] != "0"]
    assert (both["object"], both["instances"], both["stated"]) == ("wrench", "6", "0.8")
    placegraph("export", "--graph", "g", "--format", "neo4j", "-o", "neo")
    lengths = [
        len((placegraph.folder / "neo" / name).read_text().splitlines()) - 1
        for name in ("contains.csv", "stated.csv")
    ]
    assert lengths == [1, len(EDGES)]


def test_a_kind_inherits_and_teaching_spares_other_rooms(placegraph):
    taught = [{"scene": "guest bedroom", "objects": ["bed", "suitcase", "sewing machine"]}] * 3
    taught += [{"scene": "snug", "objects": ["sofa", "dartboard", "telescope"]}] * 3
    (placegraph.folder / "kinds.txt").write_text("living room > snug\n")
    file = placegraph.write("mine.jsonl", taught)
    ingest(placegraph, SITE, "--base", "builtin", "--aliases", "kinds.txt", file)

    def ask(*words):
        return placegraph.json("query", "--graph", "g", *words)

    assert placegraph.json("describe", "--graph", "g", "snug")["kind_of"] == "living_room"
    answer = ask("bed", "suitcase", "sewing machine")
    assert answer["scene"] == "guest bedroom"
    assert [level["name"] for level in answer["levels"]] == ["indoor", "home or hotel", "bedroom"]
    # It was never shown with these.
    assert ask("nightstand", "duvet", "--scenes", "guest bedroom,snug")["scene"] == "guest bedroom"
    assert (
        ask("bed", "suitcase", "sewing machine", "--scenes", "bedroom,kitchen")["scene"]
        == "guest bedroom"
    )
    assert ask("impeller", "pressure gauge")["scene"] == "pump hall"
    for things, scene in [("stove sink", "kitchen"), ("bed nightstand wardrobe", "bedroom")]:
        assert ask(*things.split())["scene"] == scene


def test_a_kind_of_a_mistyped_scene_is_refused(placegraph):
    (placegraph.folder / "kinds.txt").write_text("bedrom > snug\n")
    file = placegraph.write("mine.jsonl", [{"scene": "snug", "objects": ["bed"]}] * 3)
    options = ["--graph", "g", "--base", "builtin", "--aliases", "kinds.txt"]
    assert "did you mean bedroom" in placegraph("ingest", *options, file, status=1).stderr


def test_a_new_scene_takes_only_what_is_its_own(placegraph, root):
    table = (root / "data/samples/site.csv").read_text()
    table += "server farm,always,server rack\nsala de curas,always,camilla; gotero; lavabo\n"
    table += "".join(f"office {i},always,desk; chair; tag{i}\n" for i in range(5))
    said = ingest(placegraph, table, "--base", "builtin").stdout
    assert "office 3 is a kind of office" in said and "farm is" not in said
    for things, scene in [
        ("charging dock,pallet", "robot bay"),
        ("camilla,gotero,lavabo,espejo", "sala de curas"),
        ("desk,tag3", "office 3"),
        ("desk,chair,monitor,keyboard,printer", "office"),
        ("wall,floor,door,computer", "office"),
        ("desk,chair,blackboard", "classroom"),
    ]:
        assert placegraph.json("query", "--graph", "g", things)["scene"] == scene


def test_the_built_in_tables_are_in_the_built_in_graph(placegraph, root):
    places = {}
    for table in (root / "data/recipes/builtin/places").glob("*.csv"):
        for row in csv.DictReader(table.read_text().splitlines()):
            places.setdefault(row["place"], []).extend(row["things"].split("; "))
    del places["*"]
    assert len(places) >= 250
    assert all(30 <= len(things) <= 60 for things in places.values())
    exported = csv.DictReader(io.StringIO(placegraph("export", "--format", "csv").stdout))
    assert {row["scene"] for row in exported if row["stated"] != "0"} == set(places)
    lines = "".join(json.dumps({"objects": things}) + "\n" for things in places.values())
    answers = placegraph("query", "--input", "-", "--json", stdin=lines).stdout.splitlines()
    assert [name for line in answers for name in json.loads(line)["ignored"]] == []
