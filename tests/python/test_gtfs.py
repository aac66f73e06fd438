"""A feed's stations: routes against networkx, and the faults that real feeds have."""

import csv
import itertools
import math
import random
import shutil
import time

import placegraph as pg
import pytest
from support.stations import read_feed, write_station


@pytest.fixture
def feed(root, tmp_path):
    return shutil.copytree(root / "data/samples/station", tmp_path / "feed")


def edit(file, change):
    rows = [row | (change(row) or {}) for row in csv.DictReader(file.read_text().splitlines())]
    with file.open("w") as out:
        writer = csv.DictWriter(out, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)


def imported(path, **options):
    map = pg.Map()
    return map, " ".join(map.add_published(path, **options))


def ways(map, start, to, *avoid):
    route = pg.Engine(map=map).route(start, to, avoid=avoid)
    return [step.way_id for step in route.steps] if route.found else None


@pytest.mark.parametrize("seed", range(15))
def test_routes_are_the_quickest_and_take_nothing_avoided(tmp_path, seed):
    write_station(tmp_path / "feed", random.Random(seed))
    [station] = read_feed(tmp_path / "feed")
    engine = pg.Engine(map=imported(tmp_path / "feed")[0])
    ends = station.of_type("0") + station.of_type("2")
    for goal, avoids in itertools.product(ends, (False, True)):
        best = station.seconds_to(goal, avoids)
        seconds = {(w.id, w.start, w.end): w.seconds for w in station.open_ways(avoids)}
        for start in ends:
            route = engine.route(start, goal, avoid=["stairs"] * avoids)
            stops = [start, *(step.id for step in route.steps)]
            taken = zip((step.way_id for step in route.steps), stops, stops[1:], strict=False)
            assert (sum(seconds[way] for way in taken) if route.found else math.inf) == best[start]


def test_a_route_can_be_followed(feed):
    assert pg.Engine(map=feed).route("Market Street", "Airport").sentences == [
        "Follow signs for Trains.",
        "Take the stairs down to the ticket hall.",
        "Turn right.",
        "Go 20 metres.",
        "Turn left.",
        "Go through the gate.",
        "Go 15 metres.",
        "Turn right.",
        "Follow signs for Airport.",
        "Go 12 metres to the escalator.",
        "Take the escalator down to the platforms.",
        "That brings you to Platform 2.",
    ]


def test_a_goal_that_fits_two_platforms_is_asked_about(feed):
    engine = pg.Engine(map=feed)
    with pytest.raises(pg.Error, match='may be "Platform 1" or "Platform 2"'):
        engine.route("PARK", "red line")
    assert engine.route("P1", "exit").room == "Market Street"
    assert engine.route("P1", "exit", avoid="stairs").room == "Park Road"
    assert engine.route("PARK", "track 1").room == "Platform 1"


@pytest.mark.parametrize(
    "column", [{"max_slope": "-0.1"}, {"min_width": "0.6"}, {"stair_count": "2"}]
)
def test_a_wheelchair_heeds_slopes_widths_and_steps(feed, column):
    edit(feed / "pathways.txt", lambda row: row["pathway_id"] == "hall-east" and column)
    map, _ = imported(feed)
    assert "hall-east" in ways(map, "PARK", "P1")
    assert ways(map, "PARK", "P1", "stairs") is None


def test_a_closed_lift_stays_closed_through_a_later_feed(feed):
    map, _ = imported(feed)
    map.close("east-lift")
    map.close("W_LIFT", until=time.time() - 1)
    map.rename("P1", "my platform")
    edit(feed / "stops.txt", lambda row: row["stop_id"] == "PARK" and {"stop_name": "Park Lane"})
    map.add_published(feed)
    assert ways(map, "Park Lane", "P2", "stairs") is None
    assert "west-lift" in ways(map, "Park Lane", "my platform", "stairs")
    map.open("E_FOOT")
    assert "east-lift" in ways(map, "PARK", "P2", "stairs")
    with pytest.raises(pg.Error, match="no way"):
        map.close("Lift Z")


def test_a_later_feed_takes_ways_away_and_the_same_one_changes_nothing(feed):
    map, _ = imported(feed)
    map.connect("HALL", "LIFT_FOOT", via="two steps")
    before = map.to_dict()
    map.add_published(feed)
    assert map.to_dict() == before
    lines = (feed / "pathways.txt").read_text().splitlines()
    (feed / "pathways.txt").write_text("\n".join(each for each in lines if "W_FOOT" not in each))
    map.add_published(feed)
    assert ways(map, "HALL", "P1", "stairs") is ways(map, "PARK", "HALL", "stairs") is None
    assert "W_FOOT" not in [room["id"] for room in map.to_dict()["rooms"]]


def test_two_agencies_do_not_merge(feed):
    map, _ = imported(feed)
    edit(feed / "feed_info.txt", lambda _: {"feed_publisher_name": "Other Lines"})
    with pytest.raises(pg.Error, match="a map for each source"):
        map.add_published(feed)


def test_feet_are_found_out_and_a_wrong_length_is_not_spoken(feed):
    def in_feet(row):
        metres = 900 if row["pathway_id"] == "passage" else float(row["length"] or 0)
        return {"length": metres / 0.3048}

    edit(feed / "pathways.txt", in_feet)
    map, report = imported(feed)
    assert "read as feet" in report and "contradict: 1, such as passage" in report
    steps = pg.Engine(map=map).route("STAIRS_FOOT", "CROSS").steps
    assert [step.distance for step in steps] == [20, 3, None]


def test_levels_that_contradict_the_walkways_are_inferred(feed):
    levels = itertools.cycle(["street", "hall", "platforms"])
    edit(feed / "stops.txt", lambda _: {"level_id": next(levels)})
    text = (feed / "pathways.txt").read_text()
    again = "".join(f"again-{line}\n" for line in text.splitlines()[1:])
    (feed / "pathways.txt").write_text(text + again)
    map, report = imported(feed)
    assert "levels contradict" in report
    level = {room["id"]: room["level"] for room in map.to_dict()["rooms"]}
    assert (level["MARKET"], level["HALL"], level["CROSS"], level["P1"]) == (0, -1, -1, -2)


def test_boarding_areas_stand_for_their_platform(feed):
    areas = {"W_FOOT": "P1", "E_FOOT": "P1"}
    edit(
        feed / "stops.txt",
        lambda row: row["stop_id"] in areas and {"location_type": 4, "parent_station": "P1"},
    )
    lines = (feed / "pathways.txt").read_text().splitlines()
    (feed / "pathways.txt").write_text("\n".join(each for each in lines if ",P1," not in each))
    map, _ = imported(feed)
    assert ways(map, "E_LIFT", "P1", "stairs") == ["east-lift"]
    assert ways(map, "E_LIFT", "platform 1", "stairs") == ["east-lift"]
    assert ways(map, "W_LIFT", "P1", "stairs") == ["west-lift"]


def test_a_zip_and_a_spreadsheets_copy_read_the_same(feed, tmp_path):
    plain = imported(feed)[0].to_dict()
    archive = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "feed")
    assert imported(archive, station="mill quay")[0].to_dict() == plain
    for file in feed.iterdir():
        header, rows = file.read_text().replace(",", ";").split("\n", 1)
        file.write_text(f"My station\n\n{header.upper()}\n;;\n{rows}", "utf-16", newline="\r\n")
    assert imported(feed)[0].to_dict() == plain


def test_whole_numbers_that_pandas_saved_with_a_point_read_the_same(feed):
    stops, levels = feed / "stops.txt", {"street": "0", "hall": "1"}
    for file in (stops, feed / "levels.txt"):
        edit(file, lambda row: {"level_id": levels.get(row["level_id"], row["level_id"])})
    stops.write_text(stops.read_text().replace("MQ,", "70,"))
    plain = imported(feed)[0].to_dict()
    gappy = ("platform_code", "parent_station", "level_id")
    edit(stops, lambda row: {key: row[key] + ".0" for key in gappy if row[key].isdigit()})
    assert stops.read_text().count("70.0") > 5
    assert imported(feed)[0].to_dict() == plain


@pytest.mark.parametrize(
    ("file", "change", "message"),
    [
        ("pathways.txt", {"length": "far"}, r"pathways.txt:2: length is .far."),
        ("pathways.txt", {"is_bidirectional": "2"}, "pathways.txt:2: is_bidirectional"),
        ("stops.txt", {"stop_id": "A"}, "stops.txt:3: .* given twice"),
        ("stops.txt", {"stop_lat": "95"}, "stops.txt:2: stop_lat"),
    ],
)
def test_a_fault_is_named_with_its_line(feed, file, change, message):
    edit(feed / file, lambda _: change)
    with pytest.raises(pg.Error, match=message):
        imported(feed)


def test_what_is_lacking_is_named(feed):
    with pytest.raises(pg.Error, match="did you mean Mill Quay"):
        imported(feed, station="Mill Quai")
    (feed / "pathways.txt").unlink()
    with pytest.raises(pg.Error, match=r"no pathways\.txt"):
        imported(feed)


def is_step_free(map, start="PARK", to="P2"):
    return pg.Engine(map=map).route(start, to, avoid=["stairs"]).found


@pytest.mark.parametrize(
    "change",
    [lambda map: map.close("east-lift"), lambda map: map.connect("GATE", "CROSS", kind="stairs")],
)
def test_a_closure_or_correction_outlives_new_ids(feed, change):
    map, _ = imported(feed)
    change(map)
    edit(feed / "pathways.txt", lambda row: {"pathway_id": row["pathway_id"] + "-v2"})
    map.add_published(feed)
    assert not is_step_free(map)


def test_a_correction_hides_no_new_slope(feed):
    map, _ = imported(feed)
    map.connect("GATE", "CROSS", distance=17)
    edit(feed / "pathways.txt", lambda row: row["pathway_id"] == "passage" and {"max_slope": 0.15})
    map.add_published(feed)
    assert not is_step_free(map)


def test_a_closure_that_is_lost_is_reported(feed):
    map, _ = imported(feed)
    map.close("east-lift")
    rows = (feed / "pathways.txt").read_text().splitlines(keepends=True)
    (feed / "pathways.txt").write_text("".join(r for r in rows if not r.startswith("east-lift")))
    assert map.add_published(feed)[-1].endswith("are gone: east-lift.")


def test_a_lift_of_two_rows_is_closed_both_ways(feed):
    text = (feed / "pathways.txt").read_text().replace("E_FOOT,5,1", "E_FOOT,5,0")
    (feed / "pathways.txt").write_text(text + "up,E_FOOT,E_LIFT,5,0,,,,\n")
    map, _ = imported(feed)
    assert is_step_free(map, "P2", "PARK")
    map.close("east-lift")
    assert not is_step_free(map, "P2", "PARK")
