"""What a guide says, and whether those who do as it says arrive."""

import json
import pickle
import random

import placegraph as pg
import pytest
from support.plans import RMF
from support.sign_frames import drawn
from support.stations import read_feed, write_station
from support.travellers import Faults, journeys, travel

CROSSING = "Harbour@left; Airport@right; Lift to platform 1@up_left; Lift to platform 2@up_right"


class Walker:
    def __init__(self, to, map=None, **options):
        self.tracker, self.t = pg.Tracker(pg.Engine(map=map)), 0
        self.tracker.guide(to, **options)

    def look(self, signs, walk=5):
        """After a walk, two seconds before signs such as "Exit@left; Platform 2"."""
        parts = [(each + "@").split("@") for each in signs.split("; ") if each]
        frame = pg.Frame(
            signs=[pg.Sign("words", words=words, direction=way or None) for words, way, *_ in parts]
        )
        self.said = []
        for each in [pg.Frame()] * 5 * walk + [frame] * 10:
            self.t += 0.2
            self.last = self.tracker.update(each, self.t).guidance
            self.said += [self.last.sentence] * bool(self.last.sentence)
        self.text = " ".join(self.said)
        return self.last.direction


@pytest.fixture
def station(root):
    return root / "data/samples/station"


def test_simulated_travellers_arrive_and_none_is_endangered(tmp_path):
    chance, done = random.Random(7), []
    for number in range(30):
        write_station(folder := tmp_path / str(number), chance)
        done += journeys(read_feed(folder)[0], pg.Map.read(folder), 8, Faults(), chance)
    assert len(done) > 150
    assert sum(each.arrived for each in done) >= 0.95 * len(done)
    assert sum(each.unsafe for each in done) == 0
    assert sum(each.false_directions for each in done) <= 0.005 * sum(j.directions for j in done)
    assert sum(each.seconds for each in done) < 1.5 * sum(each.best_seconds for each in done)


@pytest.mark.parametrize(
    ("start", "goal", "avoids"), [("MARKET", "P2", False), ("P1", "PARK", True)]
)
def test_a_traveller_is_guided_through_pixels(station, start, goal, avoids):
    tracker = pg.ImageTracker(pg.ImageEngine(map=station, fast=True))
    tracker.guide(goal, avoid=["stairs"] * avoids)
    wall = drawn([])

    def look(panels, t):
        return tracker.update(drawn(panels) if panels else wall, t=t).answer.guidance

    faultless = Faults(0, 0, 0, 0, 0)
    journey = travel(read_feed(station)[0], start, goal, avoids, look, faultless, random.Random(1))
    assert (journey.arrived, journey.false_directions, journey.unsafe) == (True, 0, 0)
    assert journey.directions >= 3 and journey.seconds < 1.5 * journey.best_seconds


def test_a_sign_is_pointed_out_once_and_not_after_it_has_gone(station):
    walker = Walker("P2", station)
    assert walker.look(CROSSING) == "right"
    assert walker.said[1].startswith("Airport: go right. Go 12 metres to the escalator.")
    assert (walker.look(CROSSING, walk=0), walker.said) == ("right", [])
    assert walker.look("", walk=0) is None


def test_a_wheelchair_is_sent_to_the_lift_or_nowhere(station):
    assert Walker("P2", station, avoid="stairs").look(CROSSING) == "up_right"
    walker = Walker("P2", station, avoid="stairs")
    assert walker.look("Harbour@left; Airport@right") is None
    assert "Follow signs for Lift to platform 2." in walker.text


@pytest.mark.parametrize(
    ("signs", "direction"),
    [
        ("Harbour@left; Airpurt@right", "right"),
        ("Harbour@left; AIRPORT@right", "right"),
        ("Harbour@left; Airport buses@right", None),
        ("Airport@left; Airport@right", None),
        ("Airport closed@right", None),
    ],
)
def test_misread_signs_are_followed_and_other_signs_are_not(station, signs, direction):
    assert Walker("P2", station, start="GATE").look(signs) == direction


@pytest.mark.parametrize(
    ("signs", "direction"), [("Elevator to Track 2@up", "up"), ("Lift to platform 3@up", None)]
)
def test_a_sign_may_have_other_words_but_no_other_number(station, signs, direction):
    assert Walker("P2", station, start="GATE", avoid="stairs").look(signs) == direction


def test_a_wrong_turn_is_noticed(station):
    walker = Walker("P2", station)
    walker.look(CROSSING)
    assert walker.look("Red Line to Harbour; Exit@up; Lift@left") == "up"
    assert walker.text.startswith("This is not the way to Platform 2. Exit: go ahead.")
    assert not walker.last.arrived


def test_only_its_own_name_shows_that_the_goal_is_reached(station):
    walker = Walker("P2", station)
    walker.look(CROSSING)
    walker.look("Exit@up; Lift@left")
    assert not walker.last.arrived
    walker.look("Platform 2", walk=0)
    assert walker.last.arrived and walker.said == ["You have arrived at Platform 2."]


def test_a_notice_closes_the_lift(station):
    walker = Walker("P2", station, start="CROSS", avoid="stairs")
    walker.look(CROSSING)
    assert walker.look(f"{CROSSING}; Elevator out of order", walk=0) is None


def test_a_hazard_comes_before_the_way(station):
    walker = Walker("P2", station)
    walker.look(f"{CROSSING}; Mind the step")
    assert walker.said[1].startswith("Caution: a sign reading Mind the step. Airport: go right.")


def test_with_no_map_the_most_particular_sign_is_followed():
    walker = Walker("gate B12")
    assert walker.look("Arrivals@left; Departures@up") == "up"
    assert walker.look("Departures@up; Gates@right; Toilets@left") == "right"
    assert walker.look("A gates@left; B gates@up; Gates@right") == "up"
    assert walker.look("Gates@right") is None
    assert walker.look("B1-B9@left; B10-B20@right; B gates@down") == "right"
    assert walker.look("Gate B11; Gates B13-B20@up") is None and not walker.last.arrived
    walker.look("Gate B12")
    assert walker.last.arrived


@pytest.mark.parametrize(
    "signs", ["Gates 10-20@left", "A gates@left", "Gate lounge@up", "Gates@up; Gates@left"]
)
def test_with_no_map_doubt_gives_no_direction(signs):
    walker = Walker("gate B12")
    assert walker.look(signs) is None
    assert "I am not sure of the way" in walker.text


def test_with_no_map_steps_are_not_ruled_out():
    walker = Walker("platform 2", avoid="stairs")
    assert walker.look("Platform 2@left; Stairs@left") is None
    assert walker.text.startswith("Caution: without a map")
    with pytest.raises(pg.Error, match="only stairs and escalators"):
        Walker("platform 2", avoid="kitchen")


def test_a_robot_gets_each_pose_and_each_turn_in_time(tmp_path):
    (tmp_path / "ward.building.yaml").write_text(RMF)
    tracker = pg.Tracker(pg.Engine(map=tmp_path / "ward.building.yaml"))
    tracker.guide("pharmacy")
    at, said = (0, 0, 0), []
    for step in range(400):
        guidance = tracker.update(pg.Frame(pose=pg.Pose(*at)), step / 10).guidance
        said += [(round(at[0]), round(at[1]), guidance.sentence)] * bool(guidance.sentence)
        if guidance.arrived:
            break
        to = guidance.pose.x, guidance.pose.y, guidance.pose.z
        at = tuple(a + max(-0.2, min(0.2, b - a)) for a, b in zip(at, to, strict=True))
    assert said[0] == (0, 0, "Go through the ward door.")
    assert said[1][:2] == (9, 0) and said[1][2].startswith("Turn right. Go 5 metres to the lift.")
    assert said[-1] == (1, -5, "You have arrived at the pharmacy.")


def test_the_command_and_python_agree(placegraph, root, station):
    walk = root / "data/samples/station_walk.jsonl"
    tracker = pg.Tracker(pg.Engine(map=station))
    tracker.guide("platform 2")
    answers = [pickle.loads(pickle.dumps(tracker.update(frame))) for frame in pg.read(walk)]
    printed = placegraph.lines("guide", "--to", "platform 2", "--map", station, "--input", walk)
    assert [each["guidance"] for each in printed] == [
        json.loads(each.to_json())["guidance"] for each in answers
    ]
    tracker.guide(None)
    assert tracker.update([]).guidance is None


def test_photographs_are_taken_as_a_walk(placegraph, station):
    drawn([("Harbour", "left"), ("Airport", "right")]).save(placegraph.folder / "a.png")
    drawn([("Platform 2", None)]).save(placegraph.folder / "b.png")
    said = placegraph("guide", "--to", "P2", "--map", station, "--fast", "a.png", "b.png").stdout
    assert "Airport: go right." in said and said.endswith(
        "b.png: You have arrived at Platform 2.\n"
    )


@pytest.mark.parametrize(
    ("goal", "start", "notice", "signs", "direction"),
    [
        (
            "exit",
            "HALL",
            "Market Street exit closed",
            "Market Street@left; Park Road@right",
            "right",
        ),
        ("P2", "HALL", "Lift to platform 2 out of order", CROSSING, None),
        ("P2", "GATE", "Lift to platform 1 out of order", CROSSING, "up_right"),
        ("P2", "CROSS", "Lift to platform 1 out of order", CROSSING, "up_right"),
    ],
)
def test_a_notice_closes_the_way_that_it_names(station, goal, start, notice, signs, direction):
    walker = Walker(goal, station, start=start, avoid=["stairs"] * (goal == "P2"))
    walker.look(notice)
    assert walker.look(signs) == direction


def test_with_no_map_a_notice_closes_the_way_that_it_names():
    assert Walker("gate B12").look("Gates B10-B20@left; Gates B10-B20 closed") is None
    assert Walker("gate B12").look("Gates B10-B20@left; Gates A1-A9 closed") == "left"


@pytest.mark.parametrize(
    ("goal", "signs", "has_arrived"),
    [
        ("platform 2", "Track 2", True),
        ("Cardiology", "Cardiology Department", True),
        ("exit", "Exit 3", True),
        ("platform 2", "Lift to platform 2", False),
        ("platform 2", "To platform 2", False),
        ("platform 2", "Platform 2; Stairs", False),
        ("Cardiology", "Cardiology; Radiology; Oncology", False),
        ("Cardiology", "Cardiology car park", False),
        ("Pharmacy", "Pharmacy has moved", False),
        ("gate 12", "Gate 12 5 min", False),
        ("exit", "Fire exit", False),
        ("accessible toilet", "Men's room", False),
    ],
)
def test_only_the_goals_own_plate_is_an_arrival(goal, signs, has_arrived):
    walker = Walker(goal)
    walker.look(signs)
    assert walker.last.arrived == has_arrived


@pytest.mark.parametrize(
    ("goal", "signs", "direction"),
    [
        ("room 204", "Rooms odd 201-209@left; Rooms even 202-210@right", "right"),
        ("exit", "Emergency exit@left; Way out@right", "right"),
        ("emergency exit", "Emergency exit@left; Way out@right", "left"),
        ("accessible toilet", "Men's room@left; Accessible toilet@right", "right"),
    ],
)
def test_a_sign_for_a_near_thing_is_not_followed(goal, signs, direction):
    assert Walker(goal).look(signs) == direction


@pytest.mark.parametrize(
    ("goal", "words", "is_followed"),
    [
        ("gate 12", "All gates except 12", False),
        ("gate 12", "Gates 1-20 except 11, 12 and 13", False),
        ("gate 12", "Gates 1-20 except 10-14", False),
        ("gate 12", "Gates 1-20 except even numbers", False),
        ("gate 12", "Portes 1-20 sauf 12", False),
        ("gate 12", "Gate 12 以外", False),
        ("gate B12", "Gates A1-A9 B1-B20 excluding B", False),
        ("Cardiology", "All clinics except Cardiology", False),
        ("gate 200", "Gate 5 200 m", False),
        ("gate 3", "Gates 10-20 3 min", False),
        ("gate 13", "Gates 1-20 except gate 12", True),
        ("gate 13", "Gates 1-20 except even numbers", True),
        ("Cardiology", "Cardiology except deliveries", True),
        ("gate 5", "Gate 5 200 m", True),
    ],
)
def test_exceptions_and_distances_are_not_destinations(goal, words, is_followed):
    assert Walker(goal).look(f"{words}@left") == ("left" if is_followed else None)


def test_a_range_with_an_exception_leads_to_the_rest_alone():
    chance = random.Random(1)
    for _ in range(100):
        low = chance.randint(10, 40)
        high, gate, first = low + chance.randint(4, 9), low + chance.randint(-2, 11), low + 1
        last = first + chance.randint(1, 3)
        served = set(range(low, high + 1)) - set(range(first, last + 1))
        sign = f"Gates {low}-{high} except {first}-{last}@left"
        assert Walker(f"gate {gate}").look(sign) == ("left" if gate in served else None), sign


def test_a_guide_with_no_advice_says_so_now_and_then(station):
    walker = Walker("platform 2", station)
    walker.look("", walk=100)
    assert [sentence[:13] for sentence in walker.said] == ["Looking for s"] + ["I am not sure"] * 2
