"""Routes, against networkx, on random buildings that are edited at random."""

import itertools
import random

import networkx
import placegraph as pg
import pytest

# Each name's kind, as a person reads it.
WAYS = {
    None: "level",
    "side door": "door",
    "step-free ramp": "ramp",
    "3 steps": "stairs",
    "Wendeltreppe": "stairs",
    "escalator": "escalator",
    "Lift A": "lift",
    "Lift B": "lift",
    "turnstile": "gate",
    "xyzzy": "unknown",
}
AVOIDED = {
    "stairs": lambda via: WAYS[via] in ("stairs", "escalator"),
    "escalator": lambda via: WAYS[via] == "escalator",
    "elevator": lambda via: WAYS[via] == "lift",
    "stairs or lift": lambda via: WAYS[via] in ("stairs", "escalator", "lift"),
}


def drawn(picture, **ways):
    """Letters are rooms. Between two, `-` is a level way, and any other mark one of `ways`."""
    building = pg.Map()
    for room in sorted(set(filter(str.isupper, picture))):
        building.teach(room, scene="office")
    for row in picture.split():
        for a, mark, b in zip(row[::2], row[1::2], row[2::2], strict=False):
            building.connect(a, b, distance=5, **ways.get(mark, {}))
    return building


def rooms_on(building, start, goal, *avoid):
    route = pg.Engine(map=building).route(start, goal, avoid=avoid)
    return "".join(step.room for step in route.steps) if route.found else None


def test_one_named_lift_is_avoided_and_an_escalator_runs_one_way():
    building = drawn(
        """
        AeD
        AaB-D
        AbC-E-D
        """,
        e={"via": "up escalator"},
        a={"via": "Lift A"},
        b={"via": "Lift B"},
    )
    assert rooms_on(building, "A", "D") == "D"
    assert rooms_on(building, "D", "A") == "BA"
    assert rooms_on(building, "A", "D", "stairs", "lift a") == "CED"
    assert rooms_on(building, "A", "D", "stairs and lift") is None
    with pytest.raises(pg.Error, match="Lift C"):
        rooms_on(building, "A", "D", "Lift C")


def test_a_way_of_no_known_kind_is_gone_round_or_warned_of():
    building = drawn("AxB A-C-D-B BxE", x={"kind": "unknown"})
    assert rooms_on(building, "A", "B") == "B"
    assert rooms_on(building, "A", "B", "stairs") == "CDB"
    route = pg.Engine(map=building).route("A", "E", avoid=["stairs"])
    assert route.may_have_steps and "steps on the way into E." in route.sentences[0]


def test_no_edit_loses_steps():
    building = drawn("A-BsC-D", s={"via": "2 steps"})
    building.connect("B", "C", distance=9)
    with pytest.raises(pg.Error, match="steps"):
        building.join("B", "C")
    assert rooms_on(building, "A", "D", "stairs") is None
    building.rename("D", "Stairwell")
    building.teach("F", scene="office")
    building.connect("Stairwell", "F")
    building.rename("Stairwell", "G")
    assert rooms_on(building, "C", "F", "stairs") is None


def test_a_door_between_two_levels_may_hide_steps():
    building = drawn("AdB", d={"via": "fire door"})
    assert rooms_on(building, "A", "B", "stairs") == "B"
    building.teach("A", level=0)
    building.teach("B", level=1)
    assert rooms_on(building, "A", "B", "stairs") is None


@pytest.mark.parametrize("seed", range(12))
def test_routes_are_the_shortest_that_keep_to_the_ways(seed, tmp_path):
    rng, building, truth = random.Random(seed), pg.Map(), networkx.MultiDiGraph()
    for room in "ABCDEFGH":
        building.teach(room, scene="office")
        truth.add_node(room)
    for pair in rng.sample(list(itertools.combinations(truth, 2)), 13):
        (a, b), via = rng.sample(pair, 2), rng.choice(list(WAYS))
        length, one_way = rng.randint(1, 40), rng.random() < 0.3
        building.connect(a, b, distance=length, via=via, one_way=one_way)
        truth.add_edges_from([(a, b), (b, a)][: 2 - one_way], via=via, length=length)
    for number in range(3):
        room = rng.choice(list(truth))
        if rng.random() < 0.3:
            building.forget(room)
            truth.remove_node(room)
        else:
            building.rename(room, f"R{number}")
            truth = networkx.relabel_nodes(truth, {room: f"R{number}"})
    building.save(tmp_path / "m.json")
    engine = pg.Engine(map=tmp_path / "m.json")
    for avoid, is_avoided in AVOIDED.items():
        graph = networkx.MultiDiGraph()
        graph.add_nodes_from(truth)
        for a, b, way in truth.edges(data=True):
            is_doubted = "stairs" in avoid and WAYS[way["via"]] == "unknown"
            if not is_avoided(way["via"]):
                graph.add_edge(a, b, cost=way["length"] + 1000 * is_doubted)
        costs = dict(networkx.shortest_path_length(graph, weight="cost"))
        for start, goal in itertools.permutations(truth, 2):
            route, cost = engine.route(start, goal, avoid=[avoid]), costs[start].get(goal)
            assert route.found == (cost is not None)
            if route.found:
                assert (route.distance, route.may_have_steps) == (cost % 1000, cost >= 1000)
