"""Stations as GTFS describes them: generated ones, and any feed's."""

import csv
import math
import random
from dataclasses import dataclass
from pathlib import Path

import networkx

WALKWAY, STAIRS, ESCALATOR, LIFT, GATE = "1", "2", "4", "5", "6"
LINES = ["Red", "Blue", "Green", "Amber"]
TOWNS = [
    "Harbour",
    "Airport",
    "Northgate",
    "Southgate",
    "Riverside",
    "Castle Hill",
    "Old Town",
    "New Town",
]
STREETS = ["Market Street", "Park Road", "King Street", "Mill Lane"]
Row = dict[str, str]


@dataclass(frozen=True)
class Way:
    """A pathway, in one direction."""

    id: str
    start: str
    end: str
    mode: str
    seconds: float
    sign: str

    @property
    def has_steps(self) -> bool:
        return self.mode in (STAIRS, ESCALATOR)


@dataclass
class Station:
    id: str
    stops: dict[str, Row]
    ways: list[Way]

    def of_type(self, location_type: str) -> list[str]:
        return [key for key, stop in self.stops.items() if stop["location_type"] == location_type]

    def open_ways(self, avoids_steps: bool) -> list[Way]:
        barred = {key for key, stop in self.stops.items() if stop.get("wheelchair_boarding") == "2"}
        return [w for w in self.ways if not (avoids_steps and (w.has_steps or w.end in barred))]

    def seconds_to(self, goal: str, avoids_steps: bool) -> dict[str, float]:
        backwards = networkx.MultiDiGraph()
        backwards.add_nodes_from(self.stops)
        backwards.add_weighted_edges_from(
            (w.end, w.start, w.seconds) for w in self.open_ways(avoids_steps)
        )
        return dict.fromkeys(self.stops, math.inf) | dict(
            networkx.shortest_path_length(backwards, goal, weight="weight")
        )


def read_feed(folder: Path) -> list[Station]:
    def table(name: str) -> list[Row]:
        return list(csv.DictReader((folder / name).read_text("utf-8-sig").splitlines()))

    stops = {row["stop_id"]: row for row in table("stops.txt")}
    stations: dict[str, Station] = {}
    for row in table("pathways.txt"):
        a, b, mode = row["from_stop_id"], row["to_stop_id"], row["pathway_mode"]
        key = stops[a]["parent_station"]
        station = stations.setdefault(key, Station(key, {}, []))
        station.stops |= {a: stops[a], b: stops[b]}
        seconds = float(row.get("traversal_time") or float(row["length"] or 72) / 1.2)
        station.ways.append(Way(row["pathway_id"], a, b, mode, seconds, row["signposted_as"]))
        if row["is_bidirectional"] == "1":
            station.ways.append(
                Way(row["pathway_id"], b, a, mode, seconds, row["reversed_signposted_as"])
            )
    return list(stations.values())


def write_station(folder: Path, chance: random.Random) -> None:
    """Entrances, halls in a row, and platforms below. A lift or an escalator may be lacking."""
    stops: list[Row] = [{"stop_id": "S", "stop_name": "Central", "location_type": "1"}]
    pathways: list[Row] = []

    def stop(name: str = "", kind: str = "3") -> str:
        stops.append(
            {
                "stop_id": f"n{len(stops)}",
                "stop_name": name,
                "location_type": kind,
                "parent_station": "S",
            }
        )
        return stops[-1]["stop_id"]

    def way(a: str, b: str, mode: str = WALKWAY, sign: str = "", back: str = "") -> None:
        seconds = 70 if mode == LIFT else chance.randint(5, 30)
        pathways.append(
            {
                "pathway_id": f"w{len(pathways)}",
                "from_stop_id": a,
                "to_stop_id": b,
                "pathway_mode": mode,
            }
            | {"is_bidirectional": str(int(mode != ESCALATOR)), "traversal_time": str(seconds)}
            | {"length": "", "signposted_as": sign, "reversed_signposted_as": back}
        )

    def descend(top: str, bottom: str, sign: str, back: str) -> None:
        for mode, odds in ((STAIRS, 1), (LIFT, 0.8), (ESCALATOR, 0.6)):
            if chance.random() < odds:
                upper, lower, prefix = stop(), stop(), "Lift to " * (mode == LIFT)
                goes_down = mode != ESCALATOR or chance.random() < 0.5
                goes_up = mode != ESCALATOR or not goes_down
                way(top, upper, sign=(prefix + sign) * goes_down)
                way(*((upper, lower) if goes_down else (lower, upper)), mode)
                way(bottom, lower, sign=(prefix + back) * goes_up)

    lines, towns = chance.sample(LINES, chance.randint(1, 3)), chance.sample(TOWNS, 6)
    concourse, paid = stop(), stop()
    way(concourse, paid, GATE, "Trains", "Exit")
    for street in chance.sample(STREETS, chance.randint(1, 3)):
        landing = stop()
        descend(stop(street, "2"), landing, "Trains", street)
        way(concourse, landing, sign=street, back="Trains")
    for number, line in enumerate(lines):
        hall = stop()
        onward, behind = (
            " / ".join(f"{each} Line" for each in some) for some in (lines[number:], lines[:number])
        )
        way(paid, hall, sign=onward, back=f"Exit / {behind}".strip(" /"))
        for town in towns[2 * number : 2 * number + 2]:
            name = f"{line} Line to {town}"
            descend(hall, stop(name, "0"), name, "Exit")
        paid = hall
    folder.mkdir(parents=True)
    for name, rows in (("stops.txt", stops), ("pathways.txt", pathways)):
        with (folder / name).open("w") as file:
            writer = csv.DictWriter(file, list(rows[-1]))
            writer.writeheader()
            writer.writerows(rows)
