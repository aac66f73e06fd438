"""Maps, as the command makes, stores and draws them."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageEnhance

ROOMS = [
    {"id": "galley", "objects": {"stove": 1, "sink": 1, "refrigerator": 1}},
    {"id": "den", "scene": "home_office", "objects": {"desk": 1, "laptop": 2}},
]
ROOM, PLACE, THING = (ord(letter) << 56 for letter in "RpO")


def stored(placegraph, name="m.json"):
    return json.loads((placegraph.folder / name).read_text())


@pytest.fixture
def home(placegraph):
    placegraph("map", "build", "--map", "m.json", placegraph.write("rooms.jsonl", ROOMS))
    return placegraph.folder / "m.json"


@pytest.fixture
def scene_graph(placegraph):
    """A bedroom, a kitchen 5 m off through two places, and a bedroom 4 m above that."""
    positions = [[0, 0, 0], [3, 4, 0], [3, 4, 4]]
    nodes = [
        {"id": ROOM + i, "layer": 4, "attributes": {"name": f"R({i})", "position": at, "x": 0.1}}
        for i, at in enumerate(positions)
    ]
    nodes += [{"id": PLACE + i, "layer": 3, "attributes": {"name": "p"}} for i in range(2)]
    edges = [(ROOM, PLACE), (ROOM + 1, PLACE + 1), (PLACE, PLACE + 1), (ROOM + 2, ROOM + 1)]
    for i, (room, label) in enumerate([(0, 0), (0, 1), (1, 2), (1, 3), (2, 0), (2, 1)]):
        nodes.append({"id": THING + i, "layer": 2, "attributes": {"semantic_label": label}})
        edges.append((ROOM + room, THING + i))
    graph = {
        "nodes": nodes,
        "edges": [{"source": a, "target": b} for a, b in edges],
        "metadata": {"labelspaces": {"_l2p0": list(enumerate(["bed", "pillow", "stove", "sink"]))}},
    }
    (placegraph.folder / "dsg.json").write_text(json.dumps(graph))
    return json.loads(json.dumps(graph))


def test_the_sample_walk_becomes_its_house(placegraph, root):
    walk = root / "data/samples/house_walk.jsonl"
    for _ in range(2):
        placegraph("map", "build", "--map", "m.json", walk, "--sensor", "coco")
        assert stored(placegraph)["connections"] == [
            {"from": "living room", "to": "kitchen", "kind": "unknown"},
            {"from": "living room", "to": "bedroom", "kind": "unknown"},
            {"from": "living room", "to": "bedroom 2", "via": "stairs", "kind": "stairs"},
            {"from": "bedroom 2", "to": "bathroom", "kind": "unknown"},
        ]
    placegraph("map", "rename", "--map", "m.json", "bedroom", "guest bedroom")
    heard = placegraph("track", "--map", "m.json", "--input", walk, "--sensor", "coco", "--events")
    assert "entered the guest bedroom\nentered the living room\n" in heard.stdout


def test_any_file_of_rooms_is_a_map(placegraph):
    rooms = placegraph.write("rooms.jsonl", ROOMS)
    first = placegraph.json("where", "kettle", "--map", rooms)["rooms"][0]
    assert (first["room"], first["scene"]) == ("galley", "kitchen")
    assert placegraph.json("query", "--map", rooms, "desk", "laptop")["room"] == "den"
    assert placegraph.json("query", "--map", rooms, "toilet")["room"] is None
    assert "room" not in placegraph.json("query", "toilet")


@pytest.mark.parametrize("step", [0, 90])
def test_rooms_that_were_timed_are_no_walk(placegraph, step):
    rooms = [room | {"t": 1_700_000_000 + step * i} for i, room in enumerate(ROOMS)]
    placegraph("map", "build", "--map", "m.json", placegraph.write("rooms.jsonl", rooms))
    assert [room["name"] for room in stored(placegraph)["rooms"]] == ["galley", "den"]


def test_a_time_in_the_future_is_refused(placegraph, home):
    late = ("--time", "2207-01-31")
    done = placegraph("map", "build", "--map", home, "rooms.jsonl", *late, status=2)
    assert "is in the future" in done.stderr


def test_where_takes_scenes(placegraph):
    found = placegraph.json("where", "towel", "--scenes", "kitchen,bathroom")["scenes"]
    assert [place["scene"] for place in found] == ["bathroom", "kitchen"]


def test_a_scene_graph_gives_positions_and_connections(placegraph, scene_graph):
    placegraph("map", "build", "--map", "m.json", "dsg.json")
    assert stored(placegraph)["connections"] == [
        {"from": "bedroom", "to": "kitchen", "distance": 5},
        {"from": "kitchen", "to": "bedroom 2", "distance": 4, "via": "stairs", "kind": "stairs"},
    ]
    route = ["route", "bedroom", "bedroom 2", "--map", "m.json"]
    assert placegraph.json(*route)["distance"] == 9
    assert not placegraph.json(*route, "--avoid", "stairs")["found"]


def test_another_floor_with_the_same_ids_is_refused(placegraph, scene_graph):
    scene_graph["nodes"][0]["attributes"]["position"] = [0, 0, 8]
    (placegraph.folder / "upstairs.json").write_text(json.dumps(scene_graph))
    refusal = placegraph("map", "build", "--map", "m.json", "dsg.json", "upstairs.json", status=1)
    assert "a map of its own" in refusal.stderr


def test_labelling_changes_only_the_names(placegraph, scene_graph):
    placegraph("map", "build", "--map", "m.json", "dsg.json")
    placegraph("map", "rename", "--map", "m.json", "bedroom 2", "Zoë's room")
    placegraph("map", "build", "--map", "m.json", "dsg.json")
    placegraph("map", "label", "dsg.json", "--map", "m.json", "-o", "named.json")
    placegraph("map", "label", "dsg.json", "-o", "dsg.json", status=1)
    assert stored(placegraph, "dsg.json") == scene_graph
    for node, name in zip(scene_graph["nodes"], ["bedroom", "kitchen", "Zoë's room"], strict=False):
        node["attributes"]["name"] = name
    assert stored(placegraph, "named.json") == scene_graph


def test_no_other_file_is_replaced(placegraph, home):
    rooms = placegraph.folder / "rooms.jsonl"
    before = rooms.read_text(), home.read_text()
    placegraph("map", "build", "--map", rooms, rooms, status=1)
    placegraph("map", "forget", "--map", rooms, "den", status=1)
    placegraph("map", "show", "--map", home, "-o", home, status=2)
    placegraph("map", "forget", "--map", home, "den", "attic", status=1)
    placegraph("map", "build", "--map", home, rooms, "missing.jsonl", status=1)
    assert (rooms.read_text(), home.read_text()) == before


def test_writers_take_turns_and_readers_see_whole_maps(placegraph, home):
    def work(i):
        placegraph("map", "teach", "--map", home, "--room", f"r{i}", "--scene", "office")
        return placegraph("map", "show", "--map", home).stdout

    with ThreadPoolExecutor(4) as pool:
        assert all("galley" in shown for shown in pool.map(work, range(8)))
    assert len(stored(placegraph)["rooms"]) == 10


def test_a_map_that_a_person_wrote(placegraph):
    written = {
        "placegraph_map": 1,
        "rooms": [{"name": "Hall"}, {"name": "Kitchen", "objects": ["kettle"]}],
        "connections": [{"from": "hall", "to": "KITCHEN"}],
    }
    text = json.dumps(written, indent=4, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (placegraph.folder / "m.json").write_text(text, encoding)
        assert placegraph.json("route", "hall", "kettle", "--map", "m.json")["room"] == "Kitchen"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"objects"', '"objcts"', 'rooms, item 1 ("galley"): "objcts" is none of'),
        ('"name":"den"', '"name":"Galley"', 'two rooms are named "Galley"'),
        ('"count":2', '"count":-2', '("laptop"): "count" must be a whole number'),
        ('"connections": []', '"connections": [{"from": "dem", "to": "den"}]', "did you mean den"),
        ('"placegraph_map": 2', '"placegraph_map": 3', "has format 3"),
        ('"rooms": [', '"rooms": [,', "line 3"),
    ],
)
def test_a_slip_in_a_map_is_named(placegraph, home, old, new, said):
    home.write_text(broken := home.read_text().replace(old, new, 1))
    assert said in placegraph("map", "show", "--map", home, status=1).stderr
    placegraph("map", "teach", "--map", home, "--room", "x", "--scene", "office", status=1)
    assert home.read_text() == broken


def test_names_stay_text(placegraph, home):
    name = "</text><script>alert(1)</script>\x1b[2J"
    placegraph("map", "rename", "--map", home, "den", name)
    assert "\x1b" not in placegraph("map", "show", "--map", home).stdout
    for file in ("m.svg", "m.html"):
        placegraph("map", "show", "--map", home, "-o", file)
        nodes = list(ElementTree.parse(placegraph.folder / file).iter())
        assert not any(node.tag.endswith("script") for node in nodes)
        assert any((node.text or "").startswith("</text><script>alert(1)") for node in nodes)


@pytest.fixture
def photos(placegraph):
    """Two quite different pictures, as far as these tests need rooms."""
    from skimage import data

    for name, pixels in [("garage", data.stereo_motorcycle()[0]), ("yard", data.rocket())]:
        image = Image.fromarray(pixels)
        image.save(placegraph.folder / f"{name}.png")
        aside = image.crop((40, 20, image.width, image.height))
        ImageEnhance.Brightness(aside).enhance(0.85).save(placegraph.folder / f"{name}2.png")


def test_a_taught_room_is_known_from_aside_and_another_is_not(placegraph, photos):
    placegraph("map", "teach", "--map", "m.json", "--room", "my garage", "--fast", "garage.png")
    seen = placegraph.lines("see", "--fast", "--map", "m.json", "garage2.png", "yard2.png")
    assert [sight["room"] for sight in seen] == ["my garage", None]


def test_a_phones_heic_teaches(placegraph, photos):
    subprocess.run(["heif-enc", "garage.png", "-o", "g.heic"], cwd=placegraph.folder, check=True)
    placegraph("map", "teach", "--map", "m.json", "--room", "my garage", "--fast", "g.heic")
    assert len(stored(placegraph)["rooms"][0]["views"]) == 1


def test_a_video_teaches_and_is_tracked(placegraph, photos):
    film = "ffmpeg -v error -loop 1 -i garage.png -t 3 -r 5 -vf scale=320:240 walk.mp4"
    subprocess.run(film.split(), cwd=placegraph.folder, check=True)
    placegraph("map", "teach", "--map", "m.json", "--room", "lock-up", "--fast", "walk.mp4")
    assert (
        "Entered the lock-up." in placegraph("see", "--fast", "--map", "m.json", "walk.mp4").stdout
    )


def test_format_1_opens_whole_and_its_views_still_match(placegraph, root, photos, models):
    released = root / "tests/released/map1.json"
    shutil.copy(released, placegraph.folder / "m.json")
    whole = json.loads(released.read_text()) | {"placegraph_map": 2}
    for room in whole["rooms"]:
        room["views"] = [{"model": "builtin-1/room", "values": each} for each in room["views"]]
    for way in whole["connections"]:
        way |= {"kind": way["via"]} if "via" in way else {}
    assert json.loads(placegraph("map", "show", "--map", "m.json", "--json").stdout) == whole
    seen = placegraph.json("see", "--models", models, "--map", "m.json", "garage2.png")
    assert seen["room"] == "garage"
    assert placegraph.json("see", "--fast", "--map", "m.json", "garage2.png")["room"] == "garage"


def test_format_2_opens_whole(placegraph, root):
    released = root / "tests/released/map2.json"
    shown = placegraph("map", "show", "--map", released, "--json").stdout
    assert json.loads(shown) == json.loads(released.read_text())
    route = placegraph.json("route", "galley", "kettle", "--map", released, "--avoid", "stairs")
    assert (route["found"], route["steps"]) == (False, [])


def test_a_route_promises_no_more_than_the_map_knows(placegraph):
    rooms = [{"name": name} for name in ("hall", "goods lift", "attic")]
    rooms += [{"name": "Ladies", "scene": "restroom/indoor"}]
    rooms += [{"name": "lift lobby", "signs": [{"label": "words", "words": "Toilets closed"}]}]
    ways = [("hall", room["name"]) for room in rooms if room["name"] not in ("hall", "attic")]
    links = [{"from": a, "to": b} for a, b in [*ways, ("goods lift", "attic")]]
    placegraph.write("m.json", [{"placegraph_map": 1, "rooms": rooms, "connections": links}])

    def route(*words):
        way = placegraph.json("route", "hall", *words, "--map", "m.json")
        return way["found"], [step["room"] for step in way["steps"]]

    assert route("attic") == (True, ["goods lift", "attic"])
    assert route("attic", "--avoid", "lift") == (False, [])
    assert route("lift lobby", "--avoid", "lift") == (True, ["lift lobby"])
    assert route("toilet") == (True, ["Ladies"])
    for other in ("accessible toilet", "wheelchair toilet", "men's toilet"):
        assert route(other) == (False, [])
    assert route("toilet paper") == (True, ["Ladies"])
    assert route("toilet", "--avoid", "Ladies") == (False, [])


def test_pictures_are_not_taken_for_a_file_of_rooms(placegraph, root):
    build = ("map", "build", "--map", "m.json", "--fast", root / "data/samples/corridor.jpg")
    assert "`map teach`" in placegraph(*build, "--as", "rooms", status=2).stderr
    assert not (placegraph.folder / "m.json").exists()


def names(placegraph):
    return [room["name"] for room in stored(placegraph)["rooms"]]


def test_edits_outlive_a_later_state_of_the_same_file(placegraph, home):
    before = home.read_bytes()
    assert "nothing changes" in placegraph("map", "build", "--map", home, "rooms.jsonl").stdout
    assert home.read_bytes() == before
    placegraph("map", "rename", "--map", home, "den", "study")
    placegraph("map", "teach", "--map", home, "--room", "study", "--scene", "nursery")
    later = [ROOMS[0], ROOMS[1] | {"objects": ["desk", "crib"]}]
    placegraph("map", "build", "--map", home, placegraph.write("tuesday.jsonl", later))
    galley, study = stored(placegraph)["rooms"]
    assert (galley["name"], study["name"], study["scene"]) == ("galley", "study", "nursery")
    assert "crib" in [thing["name"] for thing in study["objects"]]


def test_a_join_and_a_measurement_outlive_a_scene_graph(placegraph, scene_graph):
    placegraph("map", "build", "--map", "m.json", "dsg.json")
    placegraph("map", "connect", "--map", "m.json", "kitchen", "bedroom 2", "--distance", 25)
    placegraph("map", "join", "--map", "m.json", "kitchen", "bedroom")
    scene_graph["nodes"][0]["attributes"]["position"][0] = 0.5
    placegraph("map", "build", "--map", "m.json", placegraph.write("later.json", [scene_graph]))
    assert names(placegraph) == ["kitchen", "bedroom 2"]
    assert [(way["distance"], way["kind"]) for way in stored(placegraph)["connections"]] == [
        (25, "stairs")
    ]


def test_a_walk_that_is_split_in_two_files_is_one(placegraph, root):
    frames = (root / "data/samples/house_walk.jsonl").read_text().splitlines(keepends=True)
    for name, part in (("a", frames[:70]), ("b", frames[70:]), ("whole", frames)):
        (placegraph.folder / f"{name}.jsonl").write_text("".join(part))
    build = ("map", "build", "--sensor", "coco", "--time", "2026-01-01", "--map")
    placegraph(*build, "m.json", "a.jsonl", "b.jsonl")
    placegraph(*build, "whole.json", "whole.jsonl")
    assert stored(placegraph) == stored(placegraph, "whole.json")


def test_rooms_that_could_be_a_walk_are_asked_about(placegraph):
    rooms = [{"id": f"Room {i}", "objects": ["bed", "lamp"]} for i in range(101, 131)]
    build = ("map", "build", "--map", "m.json", placegraph.write("hotel.jsonl", rooms))
    assert "--as rooms" in placegraph(*build, status=1).stderr
    placegraph(*build, "--as", "rooms")
    assert len(names(placegraph)) == 30


@pytest.mark.parametrize(
    ("asked", "room"),
    [
        ("214", "Office 214"),
        ("room 216", "216"),
        ("the kitchen", "staff room"),
        ("my red mug", "216"),
        ("Anna\u2019s den", "Anna's den"),
        ("room 2", None),
    ],
)
def test_a_destination_is_found_as_people_say_it(placegraph, asked, room):
    rooms = [{"name": name} for name in ("hall", "Office 214", "Anna's den", "bedroom 2")]
    rooms += [
        {"name": "216", "objects": ["red mug"]},
        {"name": "staff room", "scene": "kitchenette"},
    ]
    links = [{"from": "hall", "to": each["name"]} for each in rooms[1:]]
    placegraph.write("m.json", [{"placegraph_map": 2, "rooms": rooms, "connections": links}])
    route = placegraph.json("route", "hall", asked, "--map", "m.json")
    assert (route["room"] if route["found"] else None) == room


def test_a_key_given_twice_is_refused_and_a_killed_writers_copy_goes(placegraph, home):
    stale, own = home.with_name("m.json.0.staged"), home.with_name("m.json.old.staged")
    for path in (stale, own):
        shutil.copy(home, path)
    placegraph("map", "forget", "--map", home, "den")
    assert own.exists() and not stale.exists()
    home.write_text(home.read_text().replace('"rooms"', '"connections": [], "rooms"'))
    assert "given twice" in placegraph("map", "show", "--map", home, status=1).stderr
