"""Guides simulated travellers through generated stations, or through those of a GTFS feed.

usage: guidance.py [FEED]
"""

import random
import sys
import tempfile
from pathlib import Path
from statistics import mean, median

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "build/python"), str(ROOT / "tests")]

import placegraph  # noqa: E402
from support.stations import read_feed, write_station  # noqa: E402
from support.travellers import Faults, Journey, journeys  # noqa: E402

SEED, STATIONS, JOURNEYS = 1, 100, 10


def through(feed: Path, chance: random.Random) -> list[Journey]:
    done = []
    for station in read_feed(feed):
        map = placegraph.Map()
        map.add_published(feed, station=station.id)
        if station.of_type("0") and station.of_type("2"):
            done += journeys(station, map, JOURNEYS, Faults(), chance)
    return done


def main() -> None:
    chance = random.Random(SEED)
    with tempfile.TemporaryDirectory() as folder:
        feeds = [Path(each) for each in sys.argv[1:]]
        for number in range(0 if feeds else STATIONS):
            feeds.append(Path(folder) / str(number))
            write_station(feeds[-1], chance)
        done = [journey for feed in feeds for journey in through(feed, chance)]
    extra = [each.seconds / each.best_seconds - 1 for each in done if each.reached]
    print(f"{mean(each.reached for each in done):.3f} of {len(done)} journeys reach the goal")
    print(f"{mean(each.arrived for each in done):.3f} are told so there, and nowhere before")
    false, given = (
        sum(getattr(j, key) for j in done) for key in ("false_directions", "directions")
    )
    print(f"{false} of {given} directions are false; {sum(each.unsafe for each in done)} unsafe")
    print(f"extra way: a median of {median(extra):.0%}, and a mean of {mean(extra):.0%}")


if __name__ == "__main__":
    main()
