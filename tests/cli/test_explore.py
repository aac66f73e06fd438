"""where, describe, matrix and export, with the exports read back by other programs."""

import csv
import io
import json
import subprocess
from xml.etree import ElementTree

import networkx
import pytest

HOUSE = [
    {"scene": "kitchen", "objects": {"sink": 1, "stove": 1, "wall": 2}},
    {"scene": "kitchen", "objects": {"stove": 1, "wall": 4}},
    {"scene": "bathroom", "objects": {"sink": 2, "wall": 1}},
    {"scene": "yard", "objects": {"tree": 3, "yard": 1}},
]
AWKWARD = [
    '<b>a</b> &amp; "b" ]]>',
    'c\\N\\" ]; d \\',
    "=1+1",
    "+e",
    "-f",
    "@g",
    "'h",
    "i\nj",
    "k\x1b[2J\x07\x9b\rl",
    "m\uffff",
    "кровать",
]


def ingest(placegraph, records):
    placegraph("ingest", "--graph", "g", placegraph.write("in.jsonl", records))
    return ("--graph", "g")


@pytest.fixture
def house(placegraph):
    return ingest(placegraph, HOUSE)


@pytest.fixture
def awkward(placegraph):
    return ingest(placegraph, [{"scene": n, "objects": {n: 1, "wall": 1}} for n in AWKWARD])


def rows(text):
    return list(csv.reader(io.StringIO(text, newline=""), strict=True))


def escaped(name, lines=True):
    escapes = {"\x1b": r"\x1b", "\x07": r"\x07", "\x9b": r"\u009b", "\r": r"\x0d"}
    return name.translate(str.maketrans(escapes | ({} if lines else {"\n": r"\n"})))


def test_where(placegraph, house):
    found = placegraph.json("where", "Sinks", *house)
    assert found["object"] == "sink"
    assert [(s["scene"], s["images"], s["scene_images"], s["chance"]) for s in found["scenes"]] == [
        ("kitchen", 1, 2, pytest.approx(3.5 / 7)),
        ("bathroom", 1, 1, pytest.approx((1 + 5 / 3) / 6)),
    ]
    plain = placegraph("where", "sink", "--top", 1, *house).stdout
    assert "kitchen" in plain and "bathroom" not in plain and "1 more scene" in plain


def test_describe(placegraph, house):
    kitchen = placegraph.json("describe", "Kitchen", *house)
    assert [o["object"] for o in kitchen["typical"]] == ["wall", "stove", "sink"]
    assert [o["object"] for o in kitchen["telling"]] == ["stove", "wall"]
    assert [(s["scene"], s["shared"]) for s in kitchen["similar"]] == [
        ("bathroom", ["sink", "wall"])
    ]
    assert "Similar" not in placegraph("describe", "yard", *house).stdout


@pytest.mark.parametrize(
    ("args", "meant"),
    [
        (["where", "stov"], "stove"),
        (["describe", "kitchn"], "kitchen"),
        (["matrix", "C", "--scenes", "yard,bathrom"], "bathroom"),
        (["export", "--format", "dot", "--scenes", "kitchn"], "kitchen"),
    ],
)
def test_unknown_name(placegraph, house, args, meant):
    done = placegraph(*args, *house, status=1)
    assert "did you mean" in done.stderr.lower() and meant in done.stderr and not done.stdout


def test_matrices(placegraph, house):
    images = placegraph.lines("matrix", "A", *house)
    assert {a["scene"]: a["images"] for a in images} == {"bathroom": 1, "kitchen": 2, "yard": 1}
    for name, sink in {"B": [2, 1], "B'": [2, 0.5], "bprime": [2, 0.5], "c": [0.8, 0.2]}.items():
        row = placegraph.lines("matrix", name, *house)[0]
        assert row == {"object": "sink", "scenes": {"bathroom": sink[0], "kitchen": sink[1]}}
        table = rows(placegraph("matrix", name, "--csv", *house).stdout)
        assert table[0] == ["object", "bathroom", "kitchen", "yard"]
        assert [float(cell) for cell in table[1][1:]] == [*sink, 0]
    plain = placegraph("matrix", "C", *house).stdout.splitlines()
    assert plain[1].split() == ["sink", "0.800", "0.200", "0"]


def test_a_part_keeps_the_figures_of_the_whole(placegraph, house):
    part = ("--scenes", "kitchen,bathroom", "--top", 1, *house)
    assert placegraph.lines("matrix", "C", *part) == [
        {"object": "sink", "scenes": {"bathroom": 0.8, "kitchen": 0.2}},
        {"object": "stove", "scenes": {"kitchen": 1}},
    ]
    assert rows(placegraph("export", "--format", "csv", *part).stdout)[1:] == [
        ["bathroom", "sink", "1", "1", "2", "2", "0.8", "0"],
        ["kitchen", "stove", "2", "2", "2", "1", "1", "0"],
    ]


def test_a_branch_names_its_scenes(placegraph, house):
    indoor = placegraph.lines("matrix", "A", "--scenes", "indoor", *house)
    assert [row["scene"] for row in indoor] == ["bathroom", "kitchen"]


def test_graphml(placegraph, house):
    graph = networkx.parse_graphml(placegraph("export", "--format", "graphml", *house).stdout)
    node = {(data["kind"], data["name"]): key for key, data in graph.nodes(data=True)}
    assert (len(node), len(graph.edges)) == (8, 7)
    assert graph.has_edge(node["scene", "yard"], node["object", "yard"])
    assert graph.nodes[node["scene", "kitchen"]]["scene_images"] == 2
    wall = graph.edges[node["scene", "kitchen"], node["object", "wall"]]
    assert wall == {"images": 2, "instances": 6, "per_image": 3, "share": 0.75, "stated": 0}


def test_neo4j(placegraph, house, tmp_path):
    placegraph("export", "--format", "neo4j", "-o", "new/import", *house)
    scenes, objects, edges = (
        rows((tmp_path / f"new/import/{name}.csv").read_text())
        for name in ("scenes", "objects", "contains")
    )
    assert scenes[0][0] == objects[0][0] == "id:ID" and edges[0][:2] == [":START_ID", ":END_ID"]
    names = {row[0]: row[1] for row in scenes[1:] + objects[1:]}
    assert len(names) == 8
    named = [[names[row[0]], names[row[1]], *row[2:]] for row in edges[1:]]
    assert len(named) == 7 and ["kitchen", "wall", "2", "6", "3", "0.75", "CONTAINS"] in named


def test_pack(placegraph, house, tmp_path):
    placegraph("export", "--format", "pack", "-o", "house.pack", *house)
    packed = ("--graph", "house.pack")
    assert placegraph.lines("matrix", "B", *packed) == placegraph.lines("matrix", "B", *house)
    pack = bytearray((tmp_path / "house.pack").read_bytes())
    pack[len(pack) // 2] ^= 1
    (tmp_path / "house.pack").write_bytes(pack)
    placegraph("export", "--format", "pack", "-o", "copy.pack", *packed, status=1)
    assert not (tmp_path / "copy.pack").exists()


def test_an_export_never_replaces_its_graph(placegraph, house, tmp_path):
    placegraph("export", "--format", "pack", "-o", "house.pack", *house)
    before = (tmp_path / "house.pack").read_bytes()
    for output, graph in [
        ("./house.pack", ("--graph", "house.pack")),
        (tmp_path / "g/graph.pack", house),
    ]:
        done = placegraph("export", "--format", "csv", "-o", output, *graph, status=2)
        assert str(output) in done.stderr
        assert (tmp_path / output).read_bytes() == before


@pytest.mark.parametrize(
    "args",
    [
        ["export", "--format", "neo4j"],
        ["export", "--format", "pack", "--top", 3, "-o", "x"],
        ["matrix", "D"],
        ["matrix", "C", "--csv", "--json"],
        ["where", "sink", "--top", -1],
    ],
)
def test_wrong_usage(placegraph, house, args):
    assert not placegraph(*args, *house, status=2).stdout


def test_names_stay_text_in_graphml_and_dot(placegraph, awkward):
    names = [name.replace("\uffff", r"\uffff") for name in [*AWKWARD, *AWKWARD, "wall"]]
    graph = networkx.parse_graphml(placegraph("export", "--format", "graphml", *awkward).stdout)
    assert sorted(name for _, name in graph.nodes(data="name")) == sorted(map(escaped, names))
    dot = placegraph("export", "--format", "dot", *awkward).stdout
    svg = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    drawn = [text.text for text in ElementTree.fromstring(svg.stdout).findall(".//{*}text")]
    assert sorted(drawn) == sorted(escaped(name, lines=False) for name in names)


def test_names_stay_text_in_csv(placegraph, awkward, tmp_path):
    placegraph("export", "--format", "neo4j", "-o", "n", *awkward)
    edges = rows(placegraph("export", "--format", "csv", *awkward).stdout)
    matrix = rows(placegraph("matrix", "B", "--csv", *awkward).stdout)
    for cells, lines in [
        ([row[0] for row in edges[1:]], True),
        ([row[1] for row in edges[1:]], True),
        (matrix[0][1:], True),
        ([row[0] for row in matrix[1:]], True),
        ([row[0] for row in rows(placegraph("matrix", "A", "--csv", *awkward).stdout)[1:]], True),
        ([row[1] for row in rows((tmp_path / "n/scenes.csv").read_text())[1:]], False),
        ([row[1] for row in rows((tmp_path / "n/objects.csv").read_text())[1:]], False),
    ]:
        assert not any(cell[0] in "=+-@" for cell in cells)
        names = {cell.removeprefix("'") for cell in cells} - {"wall"}
        assert names == {escaped(name, lines) for name in AWKWARD}


def test_names_stay_text_on_the_terminal(placegraph, awkward):
    name = "k\x1b[2J\x07\x9b\rl"
    for args in (["where", name], ["describe", name], ["matrix", "A"], ["matrix", "C"]):
        plain = placegraph(*args, *awkward).stdout
        exact = placegraph(*args, "--json", *awkward).stdout
        assert escaped(name) in plain and not set("\x1b\x07\x9b") & set(plain + exact)
        assert json.dumps(name) in json.dumps(placegraph.lines(*args, *awkward))
