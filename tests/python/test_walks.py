"""Maps from walks through random buildings, against the buildings' own plans."""

import itertools
import math
import random

import networkx
import numpy as np
import placegraph as pg
import pytest
from support.robots import FURNITURE, drive, random_plan, rooms_of

SMALL, LARGE = "builtin-1/room", "siglip2-base-224/room"


def followed(building, frames):
    tracker = pg.Tracker(pg.Engine(map=building))
    return [tracker.update(frame).room for frame in frames]


def mapped(*walks):
    building = pg.Map()
    for walk in walks:
        building.add_walk(walk)
    return building


def rooms(building):
    return building.to_dict()["rooms"]


@pytest.mark.parametrize("seed", range(10))
def test_with_poses_rooms_distances_and_steps_are_the_plans_after_any_builds_and_edits(seed):
    rng, building, stood = random.Random(seed), pg.Map(), set()
    plan = random_plan(rng)
    true = rooms_of(plan)
    for number in range(3):
        walk = drive(plan, rng.sample(true, len(true)))
        building.add_walk(walk)
        stood |= {frame.pose for frame in walk}
        building.rename(rng.choice(rooms(building))["name"], f"my room {number}")
        link = rng.choice(building.to_dict()["connections"])
        if link["kind"] != "unknown":
            with pytest.raises(pg.Error, match="steps or a lift"):
                building.join(link["from"], link["to"])
        elif link["from"].startswith("corridor") and link["to"].startswith("corridor"):
            building.join(link["from"], link["to"])
    names = {room: followed(building, drive(plan, [room]))[-1] for room in true}
    assert len(set(names.values()) - {None}) == len(true)
    furnished = [room for room in rooms(building) if room.get("inferred_scene") != "corridor"]
    assert len(furnished) == len(true)

    level = networkx.subgraph_view(
        plan, filter_edge=lambda a, b: plan[a][b].get("climb") != "stairs"
    )
    engine = pg.Engine(map=building)
    for start, goal in itertools.permutations(true, 2):
        route = engine.route(names[start], names[goal])
        length = networkx.shortest_path_length(plan, start, goal, "length")
        # It runs between the rooms' middles, 1.5 m short of the plan's points, and cuts corners.
        assert route.distance == pytest.approx(length - 3, abs=2, rel=0.1)
        assert {step.pose for step in route.steps} <= stood
        assert math.dist(route.steps[-1].pose[:3], goal) < 3
        avoiding = engine.route(names[start], names[goal], avoid=["stairs"])
        assert avoiding.found == networkx.has_path(level, start, goal)


@pytest.mark.parametrize("seed", range(6))
def test_odometry_that_drifts_neither_doubles_a_room_nor_joins_twins(seed):
    rng = random.Random(seed)
    plan = random_plan(rng)
    true = [room for room in rooms_of(plan) if room[2] == 0]
    building = mapped(drive(plan, true + true[::-1], drift=0.01))
    kinds = [room["inferred_scene"] for room in rooms(building)]
    assert len(kinds) - kinds.count("corridor") == len(true)


def test_a_thing_has_the_pose_from_which_it_was_best_seen():
    def kitchen(x):
        kettle = [("kettle", 0.9 - abs(x - 6) / 10)] if 5 < x < 9 else []
        return pg.Frame([*FURNITURE["kitchen"], *kettle], t=x, pose=pg.Pose(x, 0, 0, 1.5))

    office = [pg.Frame(FURNITURE["office"], t=i / 4, pose={"x": i / 4, "y": 0}) for i in range(16)]
    engine = pg.Engine(map=mapped(office + [kitchen(i / 4) for i in range(16, 48)]))
    assert engine.where("kettle")[0].pose == (6, 0, 0, 1.5)
    assert engine.route("office", "kettle").steps[-1].pose == (6, 0, 0, 1.5)


def test_a_wheeled_robots_floors_stay_apart_though_its_height_never_changes():
    def leg(look, start, end):
        return [(look, start + (end - start) * i / 24) for i in range(24)]

    floor = leg("corridor", 0, 6) + leg("office", 6, 10) + leg("corridor", 6, 0)
    walk = floor + leg("elevator/interior", 0, 0) + floor
    frames = [pg.Frame(looks={look: 0.9}, t=i / 4, pose=(x, 0)) for i, (look, x) in enumerate(walk)]
    building = mapped(frames)
    assert [room["inferred_scene"] for room in rooms(building)].count("office") == 2
    assert not pg.Engine(map=building).route("office", "office 2", avoid=["lift"]).found


class Camera:
    """Every room looks like an office. A view is the building's, the room's and the heading's."""

    def __init__(self, seed):
        self.rng, self.parts, self.frames, self.truth = np.random.default_rng(seed), {}, [], []

    def part(self, *key, length):
        if key not in self.parts:
            self.parts[key] = self.rng.normal(size=length) / math.sqrt(length)
        return self.parts[key]

    def view(self, room, heading, model=SMALL, age=0, own=0.5):
        length = 256 if model == SMALL else 2704
        values = 0.5 * self.part(model, length=length) + own * self.part(model, room, length=length)
        for near in range(-1, 2):
            values += 0.35 * self.part(model, room, (heading + near) % 12, length=length)
        values += 0.2 * self.rng.normal(size=length) / math.sqrt(length)
        return pg.View(model, list(values / np.linalg.norm(values)), age)

    def walk(self, path, signs=None, **options):
        frames, self.truth = [], []
        for room in path:
            first = int(self.rng.integers(12))
            look, words = (signs or {}).get(room, ("office", None))
            for heading in range(first, first + 14):
                views = [self.view(str(room).rstrip("'"), heading, **options)]
                shown = [words] if words else []
                frames.append(pg.Frame([], shown, {look: 0.9}, len(frames) / 3, views))
                self.truth.append(room)
        return frames


@pytest.mark.parametrize("seed", range(8))
def test_rooms_of_one_kind_are_told_apart_by_their_views_and_loops_are_closed(seed):
    plan = networkx.connected_watts_strogatz_graph(8, 2, 0.4, seed=seed)
    tour = [a for a, _ in networkx.eulerian_circuit(plan.to_directed())]
    camera = Camera(seed)
    building = mapped(camera.walk([*tour, tour[0]]))
    said = followed(building, camera.walk(tour[::-1]))
    names = {room: name for name, room in zip(said[7::14], camera.truth[7::14], strict=True)}
    assert len(rooms(building)) == len(set(names.values()) - {None}) == 8
    links = {frozenset((link["from"], link["to"])) for link in building.to_dict()["connections"]}
    assert links == {frozenset((names[a], names[b])) for a, b in plan.edges}
    assert (
        np.mean([name == names[room] for name, room in zip(said, camera.truth, strict=True)]) > 0.85
    )
    assert set(followed(building, camera.walk(["elsewhere", "and on"]))) == {None}


def test_turning_on_the_spot_changes_no_room():
    walk = Camera(0).walk(["one wall", "the other", "the window"])
    assert len(rooms(mapped(walk))) == 3
    for frame in walk:
        frame.has_moved = False
    assert len(rooms(mapped(walk))) == 1


def test_a_late_view_counts_for_the_frame_that_it_is_of():
    camera = Camera(0)

    def walk(path):
        frames = camera.walk(path)
        for i, frame in enumerate(frames[3:]):
            frame.views.append(camera.view(camera.truth[i], i, LARGE, age=1))
            frame.has_moved = True
        return frames

    said = followed(mapped(walk("aba")), walk("ab"))
    assert said[13] != said[15] == said[-1] is not None


@pytest.mark.parametrize(
    ("look", "sign", "level"),
    [
        ("elevator_lobby", lambda n: pg.Sign("number", text=n), 22),
        ("corridor", lambda n: pg.Sign("number", text=n, words="Level"), 22),
        ("corridor", lambda n: pg.Sign("words", words=f"{n}º andar"), 22),
        ("corridor", lambda n: pg.Sign("number", text=n + "F"), 22),
        ("corridor", lambda n: pg.Sign("words", words=f"Level -{n}"), -22),
    ],
)
def test_a_floors_number_overrules_likeness(look, sign, level):
    camera, signs = Camera(0), {"hall": (look, sign("4")), "hall'": (look, sign("22"))}
    fourth, twin = camera.walk(["hall", "den"], signs), camera.walk(["hall'", "den'"], signs)
    building = mapped(fourth)
    assert followed(building, fourth)[-1] is not None
    assert set(followed(building, twin)[4:]) == {None}
    building.add_walk(twin)
    assert [room["level"] for room in rooms(building)] == [math.copysign(4, level)] * 2 + [
        level
    ] * 2


def test_a_number_in_a_corridor_is_a_doors_and_no_floors():
    walk = Camera(0).walk(["hall", "den"], {"hall": ("corridor", pg.Sign("number", text="22"))})
    assert [(room["name"], room.get("level")) for room in rooms(mapped(walk))] == [
        ("corridor", None),
        ("22", None),
    ]


def test_a_ride_ends_a_level_however_alike_the_next_one_looks():
    path = ["hall", "den", "hall", "flight", "hall'", "den'"]
    building = mapped(Camera(0).walk(path, {"flight": ("staircase", None)}))
    names = [room["name"] for room in rooms(building)]
    assert names == ["office", "office 2", "staircase", "office 3", "office 4"]
    assert not pg.Engine(map=building).route("office 2", "office 4", avoid=["stairs"]).found


def through(*legs, start=0):
    """Each leg is what is seen and the point that is reached, in a straight line at 0.5 m/s."""
    frames, at = [], np.zeros(3)
    for look, *to in legs:
        to = np.pad(to, (0, 3 - len(to)))
        for point in np.linspace(at, to, max(1, round(8 * math.dist(at, to))) + 1)[1:]:
            looks = {look: 0.9} if look else {}
            frames.append(pg.Frame(looks=looks, t=start + len(frames) / 4, pose=pg.Pose(*point)))
        at = to
    return frames


def is_found(building, avoid):
    return pg.Engine(map=building).route("kitchen", "bedroom", avoid=[avoid]).found


def test_a_rise_that_the_poses_did_not_follow_is_no_lift():
    walk = through(("kitchen", 5), ("", 5, 0, 3), ("bedroom", 0, 0, 3))
    assert is_found(mapped(walk), "stairs")
    for frame in walk[41:63]:
        frame.pose = None
    assert not is_found(mapped(walk), "stairs")


def test_a_flight_parts_two_floors_whose_poses_have_no_height():
    floor = [("corridor", 8), ("office", 8, 4), ("office", 8), ("corridor", 0)]
    building = mapped(through(*floor, ("staircase", -3), ("staircase", 0), *floor))
    assert [room["inferred_scene"] for room in rooms(building)].count("office") == 2


def test_measured_steps_outweigh_a_door_until_its_kind_is_given_again():
    building = mapped(through(("kitchen", 5), ("", 7), ("bedroom", 12)))
    building.connect("kitchen", "bedroom", kind="door")
    building.add_walk(
        through(("kitchen", 5), ("", 5.6, 0, 0.4), ("", 6.4, 0, 0.4), ("", 7), ("bedroom", 12))
    )
    building.connect("kitchen", "bedroom", distance=8)
    assert not is_found(building, "stairs")
    building.connect("kitchen", "bedroom", kind="door")
    assert is_found(building, "stairs")


def test_no_join_makes_a_way_round_steps():
    up = [("office", 15, 0, 0.45), ("living_room", 20, 0, 0.45), ("bedroom", 25, 0, 0.45)]
    building = mapped(through(("kitchen", 5), ("living_room", 10), ("", 11, 0, 0.45), *up))
    with pytest.raises(pg.Error, match="steps"):
        building.join("living room", "living room 2")


def test_a_corridor_that_doubles_back_has_its_whole_length_and_its_ramp_is_no_stairs():
    bend = [("corridor", 17, 0, 0.8), ("corridor", 17, 4, 0.8), ("corridor", 5, 4, 1.6)]
    engine = pg.Engine(map=mapped(through(("kitchen", 5), *bend, ("bedroom", 0, 4, 1.6))))
    assert engine.route("kitchen", "bedroom", avoid=["stairs"]).distance == pytest.approx(
        33, abs=1.5
    )


def test_a_ramp_and_steps_between_two_rooms_are_two_ways():
    ramp = [("kitchen", 5), ("kitchen", 5, 4), ("kitchen", 9, 4, 0.3), ("bedroom", 13, 4, 0.6)]
    steps = [("bedroom", 13, 0, 0.6), ("bedroom", 7, 0, 0.6), ("", 6), ("kitchen", 1)]
    building = mapped(through(*ramp, *steps))
    assert [link["kind"] for link in building.to_dict()["connections"]] == ["unknown", "stairs"]


def test_a_localiser_that_has_not_found_itself_gives_no_goal():
    walk = through(("kitchen", 5), ("bedroom", 10))
    for i, frame in enumerate(walk):
        frame.pose = pg.Pose(0, 0) if i < 16 else pg.Pose(frame.pose.x + 50, 0)
    building = mapped(walk)
    assert [room["name"] for room in rooms(building)] == ["kitchen", "bedroom"]
    assert min(pose["x"] for pose in rooms(building)[0]["poses"]) > 50


def test_a_plate_outlasts_a_wait_at_its_door():
    walk = through(("corridor", 8), *[("corridor", 8)] * 60, ("office", 8, 4))
    for frame in walk[50:60]:
        frame.signs = [pg.Sign("number", text="214")]
    assert rooms(mapped(walk))[1]["name"] == "214"
