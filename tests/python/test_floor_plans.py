"""OpenStreetMap, IMDF and Open-RMF, on plans small enough to measure by hand; and the exports."""

import gzip
import itertools
import math
import random

import networkx
import placegraph as pg
import pytest
from support import plans
from support.plans import MALL, box, to_osm


@pytest.fixture
def read(tmp_path):
    def from_text(text, name="mall.osm", **options):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        map = pg.Map()
        map.report = " ".join(map.add_published(tmp_path / name, **options))
        return map

    return from_text


def route(map, start, to, *avoid):
    return pg.Engine(map=map).route(start, to, avoid=avoid)


def rides(found):
    kinds = (step.kind for step in found.steps if step.kind in ("stairs", "escalator", "lift"))
    return [kind for kind, _ in itertools.groupby(kinds)] if found.found else None


@pytest.mark.parametrize("name", ["mall.osm", "mall.osm.gz", "mall.osm.pbf", "mall.geojson"])
def test_every_form_of_openstreetmap_gives_the_same_ways(read, name):
    forms = {"osm": to_osm, "pbf": plans.to_pbf, "geojson": plans.to_geojson}
    forms["gz"] = lambda features: gzip.compress(to_osm(features).encode())
    map = read(forms[name.split(".")[-1]](MALL), name)
    assert route(map, "West entrance", "Bakery").sentences == [
        "Go through the door.",
        "Go 15 metres.",
        "Turn left.",
        "Go through the door.",
        "That brings you to Bakery.",
    ]
    # Round the corner at (36, 4), and up to the middle at (38, 35).
    assert route(map, "West entrance", "Food court").distance == pytest.approx(36 + 31, abs=2)
    assert rides(route(map, "West entrance", "Gallery")) == ["stairs"]
    assert rides(route(map, "West entrance", "Gallery", "stairs")) == ["lift"]
    assert rides(route(map, "Gallery", "Bakery", "lift", "way/9")) == ["escalator"]
    assert rides(route(map, "Bakery", "Gallery", "lift", "way/9")) is None
    assert "OpenStreetMap contributors" in map.to_dict()["credit"]


def test_no_door_is_invented(read):
    map = read(to_osm(MALL))
    assert "Not connected to the rest: 1 named place, such as Store" in map.report
    found = route(map, "West entrance", "Store")
    assert not found.found and found.sentences[0].startswith("The map has no door into Store")
    assert found.distance == pytest.approx(math.hypot(26, 2), abs=1.5)
    map.connect("Store", "wall of Store", kind="door")
    assert route(map, "West entrance", "Store").found


@pytest.mark.parametrize(
    "obstacle",
    [
        ([(25, -1), (25, 5)], {"indoor": "wall", "level": "0"}),
        ([(35, 30), (41, 30)], {"barrier": "fence", "level": "0"}),
        (box(36, 10, 40, 12), {"indoor": "room", "level": "0"}),
        (box(36, 10, 40, 12), {"indoor": "area", "level": "0", "access": "private"}),
        (box(36, 10, 40, 12), {"indoor": "area", "level": "0", "stairs": "yes"}),
    ],
)
def test_what_bars_a_corridor_bars_a_wheelchair(read, obstacle):
    map = read(to_osm([*MALL, obstacle]))
    assert not route(map, "West entrance", "Food court", "stairs").found


def test_a_door_in_a_wall_opens_it(read):
    wall = [(25, -1), (25, 2), (25, 5)], {"indoor": "wall", "level": "0"}
    for tags, is_open in [({}, True), ({"wheelchair": "no"}, False), ({"access": "no"}, False)]:
        map = read(to_osm([*MALL, wall, ([(25, 2)], {"door": "yes", "level": "0"} | tags)]))
        assert route(map, "West entrance", "Food court", "stairs").found == is_open


def test_what_cannot_be_known_is_left_out(read):
    halls = [(box(0, 0, 30, 30), {"indoor": "area", "level": n, "name": f"Hall {n}"}) for n in "01"]
    for tags, said in [
        ({"incline": "up", "conveying": "yes"}, "no known direction"),
        ({}, "level is not known"),
    ]:
        map = read(
            to_osm([*halls, ([(5, 5), (5, 15)], {"highway": "steps", "level": "0;1"} | tags)])
        )
        assert said in map.report and not route(map, "Hall 0", "Hall 1").found
    map = read(
        to_osm(
            [*halls, ([(5, 5), (5, 15)], {"highway": "footway", "level": "0;1", "incline": "15%"})]
        )
    )
    assert (
        route(map, "Hall 0", "Hall 1").found and not route(map, "Hall 0", "Hall 1", "stairs").found
    )


def test_a_door_that_was_deleted_in_josm_is_gone(read):
    lines = to_osm(MALL, "JOSM").splitlines()
    text = "\n".join(
        each.replace(" version", ' action="delete" version') if "hinged" in each else each
        for each in lines
    )
    assert not route(read(text), "West entrance", "Bakery").found


def test_a_courtyard_is_walked_round(read):
    rings = [(box(0, 0, 30, 30), {}), (box(5, 5, 25, 25), {})]
    doors = [
        ([(x, 15)], {"entrance": "yes", "name": name}) for x, name in [(0, "West"), (30, "East")]
    ]
    relation = '<relation id="1"><member type="way" ref="1" role="outer"/>'
    relation += '<member type="way" ref="2" role="inner"/>'
    relation += '<tag k="type" v="multipolygon"/><tag k="indoor" v="corridor"/></relation></osm>'
    map = read(to_osm(rings + doors).replace("</osm>", relation))
    assert route(map, "West", "East").distance == pytest.approx(20 + 2 * math.hypot(5, 10), abs=2)


@pytest.mark.parametrize("seed", range(12))
def test_rooms_join_as_the_doors_do(read, seed):
    """A grid of rooms, with doors in some of the walls between them."""
    chance, grid = random.Random(seed), networkx.grid_2d_graph(4, 4)
    grid.remove_edges_from([edge for edge in grid.edges if chance.random() < 0.45])
    features = [
        (box(6 * x, 5 * y, 6 * x + 6, 5 * y + 5), {"indoor": "room", "name": f"R{x}{y}"})
        for x, y in grid
    ]
    features += [
        ([(3 * (a + c + 1), 2.5 * (b + d + 1))], {"door": "yes"}) for (a, b), (c, d) in grid.edges
    ]
    engine = pg.Engine(map=read(to_osm(features)))
    for x, y in grid:
        assert engine.route("R00", f"R{x}{y}").found == networkx.has_path(grid, (0, 0), (x, y))


def test_a_station_is_cut_from_a_larger_extract(read):
    far = [(box(2000, 0, 2030, 30), {"indoor": "area", "name": "Other hall"})]
    far += [([(2010, 10)], {"railway": "station", "name": "Other"})]
    assert [
        room["name"] for room in read(to_osm(MALL + far), station="other").to_dict()["rooms"]
    ] == ["Other hall"]


def test_imdf(tmp_path):
    for name, text in plans.imdf().items():
        (tmp_path / name).write_text(text)
    map = pg.Map.read(tmp_path)
    assert rides(route(map, "101", "201")) == ["escalator"]
    assert rides(route(map, "201", "101")) == rides(route(map, "101", "201", "stairs")) == ["lift"]
    assert "Take the lift down to Ground." in route(map, "lab", "office").sentences
    assert not route(map, "201", "101", "lift").found


def test_open_rmf(read):
    map = read(plans.RMF, "ward.building.yaml")
    found = route(map, "dock", "pharmacy")
    assert [(step.kind, step.pose.x, step.pose.y, step.pose.z) for step in found.steps] == [
        ("door", 10, 0, 0),
        ("level", 10, -5, 0),
        ("lift", 10, -5, 4),
        ("level", 0, -5, 4),
    ]
    assert found.steps[1].pose.yaw == pytest.approx(-math.pi / 2)
    assert not route(map, "pharmacy", "dock").found
    with pytest.raises(pg.Error, match="scale is not known"):
        read(plans.RMF.replace("measurements", "other"), "ward.building.yaml")


def test_nav2s_graph_has_what_its_loader_needs_and_no_steps(read):
    """As nav2_route's GeoJsonGraphFileLoader has it: unsigned ids that nodes and edges share."""
    map = read(
        to_osm([*MALL, (box(36, 10, 40, 12), {"indoor": "area", "level": "0", "stairs": "yes"})])
    )
    with pytest.raises(pg.Error, match="one `level`, and the map has 0, 1"):
        map.export("nav2")
    features = map.export("nav2", level=0)["features"]
    assert sorted(each["properties"]["id"] for each in features) == list(range(len(features)))
    graph, named = networkx.DiGraph(), {}
    for each in features:
        own = each["properties"]
        assert None not in own["metadata"].values()
        if each["geometry"]["type"] == "Point":
            graph.add_node(own["id"], at=each["geometry"]["coordinates"])
            named[own["metadata"]["name"]] = own["id"]
        else:
            assert each["geometry"]["coordinates"] == [
                graph.nodes[own[end]]["at"] for end in ("startid", "endid")
            ]
            graph.add_edge(own["startid"], own["endid"])
    reached = networkx.descendants(graph, named["Bakery"])
    assert named["West entrance"] in reached and named["Food court"] not in reached


def test_geojson_comes_back_where_it_was(read):
    features = read(to_osm(MALL)).export(level=0)["features"]
    shapes = {
        (each["properties"].get("name"), each["geometry"]["type"]): each["geometry"]["coordinates"]
        for each in features
    }
    assert shapes["West entrance", "Point"] == pytest.approx(plans.lon_lat((0, 2)), abs=2e-7)
    [ring] = shapes["Bakery", "Polygon"]
    assert ring == [pytest.approx(plans.lon_lat(corner), abs=2e-7) for corner in box(10, 4, 20, 14)]


def test_a_name_stays_text_in_a_drawing(read, tmp_path):
    name = "<script>alert(1)</script>"
    map = read(to_osm([*MALL, (box(0, 4, 8, 14), {"indoor": "room", "level": "0", "name": name})]))
    map.draw(tmp_path / "mall.html", start="West entrance", to="Gallery", avoid="stairs")
    page = (tmp_path / "mall.html").read_text()
    assert "<script" not in page and "&lt;script" in page
    assert (
        page.index("Level 1")
        < page.index("B: Gallery")
        < page.index("Level 0")
        < page.index("A: West entrance")
    )


ENDS = [([(x, 0)], {"entrance": "yes", "name": n, "level": "0"}) for x, n in ((0, "A"), (20, "B"))]
HALL = (box(0, -10, 20, 10), {"indoor": "corridor", "level": "0"})
FENCE = ([(10, -10), (10, 0), (10, 10)], {"barrier": "fence", "level": "0"})


def footway(*xs, **tags):
    return [(x, 0) for x in xs], {"highway": "footway", "level": "0"} | tags


def test_steps_in_a_hall_are_not_crossed_as_level_floor(read):
    map = read(to_osm([*ENDS, HALL, footway(8, 12, highway="steps")]))
    assert route(map, "A", "B", "stairs").sentences[0].startswith("Caution: the map cannot rule")
    assert "Take the stairs." in route(map, "A", "B").sentences


@pytest.mark.parametrize(
    "features",
    [
        [HALL, FENCE, footway(8, 10, 12, oneway="yes"), ([(10, 0)], {"barrier": "gate"})],
        [footway(0, 20, **{"foot:backward": "no"})],
        [
            footway(0, 10),
            ([(10, 0)], {"entrance": "exit"}),
            ([(10, 0), (20, 0)], {"highway": "path"}),
        ],
    ],
)
def test_a_one_way_gate_is_passed_one_way(read, features):
    map = read(to_osm(ENDS + features))
    assert (route(map, "A", "B").found, route(map, "B", "A").found) == (True, False)


@pytest.mark.parametrize(
    ("tags", "on_foot", "on_wheels"),
    [
        ({"door": "hinged", "width": "90 cm"}, True, True),
        ({"door": "hinged", "width": "60 cm"}, True, False),
        ({"door": "hinged", "width": "2'"}, True, False),
        ({"door": "hinged", "width": "2'11\""}, True, True),
        ({"door": "hinged", "door:width": "0.6"}, True, False),
        ({"door": "revolving"}, True, False),
        ({"highway": "steps"}, True, False),
        ({"barrier": "wall"}, False, False),
        ({"door": "hinged", "opening_hours": "closed"}, False, False),
    ],
)
def test_what_stands_in_a_way(read, tags, on_foot, on_wheels):
    map = read(to_osm([*ENDS, footway(0, 10, 20), ([(10, 0)], tags)]))
    assert (route(map, "A", "B").found, route(map, "A", "B", "stairs").found) == (
        on_foot,
        on_wheels,
    )


def test_a_way_does_not_cross_a_fence_that_has_no_gate(read):
    map = read(to_osm([*ENDS, FENCE, footway(0, 5, 10, 15, 20)]))
    assert not route(map, "A", "B").found and "crosses a wall with no gate" in map.report


def test_a_turnstile_of_imdf_bars_wheelchairs(tmp_path):
    for name, text in plans.imdf().items():
        turnstile = '"door": {"automatic": false, "type": "turnstile"}, "category": "pedestrian"'
        (tmp_path / name).write_text(text.replace('"category": "pedestrian"', turnstile))
    assert route(tmp_path, "101", "201").found and not route(tmp_path, "101", "201", "stairs").found
