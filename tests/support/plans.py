"""Small floor plans in the published formats. Coordinates are metres east and north.

As a program, it prints one as a seed for a fuzzer: plans.py osm | pbf | geojson | imdf | rmf
"""

import json
import subprocess
import sys
from typing import Any
from xml.sax.saxutils import quoteattr

Json = dict[str, Any]
Point = tuple[float, float]
Feature = tuple[list[Point], dict[str, str]]  # One point, a line, or a closed ring; and its tags.


def box(left: float, bottom: float, right: float, top: float) -> list[Point]:
    return [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]


def lon_lat(point: Point) -> list[float]:
    """At 45 degrees north, by the published lengths of a degree there."""
    return [round(10 + point[0] / 78_847, 7), round(45 + point[1] / 111_132, 7)]


# An L-shaped corridor with a shop, a store with no door, stairs, an escalator and a lift.
MALL: list[Feature] = [
    (
        [(0, 0), (40, 0), (40, 30), (36, 30), (36, 4), (0, 4), (0, 0)],
        {"indoor": "corridor", "level": "0"},
    ),
    (box(10, 4, 20, 14), {"indoor": "room", "level": "0", "name": "Bakery"}),
    (box(22, 4, 30, 14), {"indoor": "room", "level": "0", "name": "Store"}),
    (box(30, 30, 46, 40), {"indoor": "area", "level": "0", "name": "Food court"}),
    (box(-20, 0, 46, 40), {"indoor": "area", "level": "1", "name": "Gallery"}),
    ([(0, 2)], {"entrance": "main", "level": "0", "name": "West entrance"}),
    ([(15, 4)], {"door": "hinged", "level": "0"}),
    ([(38, 25)], {"highway": "elevator", "level": "0;1", "name": "Lift A"}),
    ([(5, 2), (5, -4), (5, 20)], {"highway": "steps", "level": "0;1", "incline": "up"}),
    (
        [(30, 20), (33, 2)],
        {"highway": "steps", "level": "0;1", "incline": "down", "conveying": "forward"},
    ),
]


def to_osm(features: list[Feature], generator: str = "test") -> str:
    numbers: dict[Point, int] = {}
    tags_at, ways = {}, ""
    for number, (points, tags) in enumerate(features, 1):
        text = "".join(f"<tag k={quoteattr(k)} v={quoteattr(v)}/>" for k, v in tags.items())
        refs = "".join(f'<nd ref="{numbers.setdefault(at, len(numbers) + 1)}"/>' for at in points)
        if len(points) == 1:
            tags_at[points[0]] = text
        else:
            ways += f'<way id="{number}" version="1">{refs}{text}</way>\n'
    nodes = "".join(
        '<node id="{}" version="1" lon="{}" lat="{}">{}</node>\n'.format(
            n, *lon_lat(at), tags_at.get(at, "")
        )
        for at, n in numbers.items()
    )
    return (
        f'<?xml version="1.0"?>\n<osm version="0.6" generator="{generator}">\n{nodes}{ways}</osm>\n'
    )


def to_pbf(features: list[Feature]) -> bytes:
    command = ["osmium", "cat", "--input-format=osm", "--output-format=pbf", "-"]
    return subprocess.check_output(command, input=to_osm(features).encode())


def feature(id: str, points: list[Point], **properties: object) -> Json:
    line = [lon_lat(point) for point in points]
    is_ring = len(line) > 3 and line[0] == line[-1]
    kind = "Point" if len(line) == 1 else "Polygon" if is_ring else "LineString"
    shapes: Json = {"Point": line and line[0], "Polygon": [line], "LineString": line}
    shape = {"type": kind, "coordinates": shapes[kind]}
    return {
        "type": "Feature",
        "id": id,
        "properties": properties,
        "geometry": shape if line else None,
    }


def collection(features: list[Json]) -> str:
    return json.dumps({"type": "FeatureCollection", "features": features})


def to_geojson(features: list[Feature]) -> str:
    return collection(
        [feature(f"way/{n}", points, **tags) for n, (points, tags) in enumerate(features, 1)]
    )


def imdf() -> dict[str, str]:
    """Two floors. The lower has only rooms drawn, and the upper a walkway."""

    def unit(id: str, level: str, ring: list[Point], category: str, name: str = "") -> Json:
        return feature(
            id, ring, level_id=level, category=category, name={"en": name} if name else None
        )

    def opening(id: str, level: str, x: float, category: str = "pedestrian") -> Json:
        return feature(id, [(x - 0.5, 4), (x + 0.5, 4)], level_id=level, category=category)

    levels = [
        feature(f"L{n}", box(0, 0, 40, 10), ordinal=n, name={"en": name})
        for n, name in enumerate(["Ground", "First"])
    ]
    units = [
        unit("office", "L0", box(0, 4, 10, 10), "office", "101"),
        unit("plant", "L0", box(10, 4, 20, 10), "nonpublic"),
    ]
    units += [
        unit("hall", "L1", box(0, 0, 40, 4), "walkway"),
        unit("lab", "L1", box(0, 4, 10, 10), "laboratory", "201"),
    ]
    openings = [
        opening("door101", "L0", 5),
        opening("door201", "L1", 5),
        opening("hatch", "L0", 15),
    ]
    for level in ("L0", "L1"):
        units += [
            unit(f"lift{level}", level, box(36, 4, 40, 7), "elevator"),
            unit(f"moving{level}", level, box(20, 4, 22, 10), "escalator"),
        ]
        openings += [opening(f"car{level}", level, 38), opening(f"comb{level}", level, 21)]
    ends = {"origin": {"id": "combL0"}, "destination": {"id": "combL1"}}
    between = [{"id": "movingL0"}, {"id": "movingL1"}]
    up = feature("up", [], category="escalator", direction="directed", intermediary=between, **ends)
    files = {"level": levels, "unit": units, "opening": openings, "relationship": [up]}
    return {f"{name}.geojson": collection(features) for name, features in files.items()}


# A pixel is 0.1 m below. The upper drawing is at half the size, and shifted.
RMF = """
name: ward
levels:
  L1:
    elevation: 0
    vertices: [[0, 0, 0, dock], [100, 0, 0, ""], [100, 50, 0, "", {lift_cabin: [1, lift_1]}],
               [50, -9, 0, ""], [50, 9, 0, ""]]
    measurements: [[0, 1, {distance: [3, 10]}]]
    fiducials: [[0, 0, a], [100, 0, b]]
    doors: [[3, 4, {name: [1, ward_door]}]]
    lanes: [[0, 1, {bidirectional: [4, true]}], [1, 2, {bidirectional: [4, true]}]]
  L2:
    elevation: 4
    vertices: [[57, 32, 0, ""], [7, 32, 0, pharmacy]]
    fiducials: [[7, 7, a], [57, 7, b]]
    lanes: [[0, 1, {bidirectional: [4, false]}]]
lifts:
  lift_1: {x: 100, y: 50, yaw: 0, width: 2, depth: 2, reference_floor_name: L1,
           level_doors: {L1: [d], L2: [d]}}
"""

if __name__ == "__main__":
    texts = {
        "osm": to_osm(MALL),
        "geojson": to_geojson(MALL),
        "imdf": "\f".join(imdf().values()),
        "rmf": RMF,
    }
    sys.stdout.buffer.write(to_pbf(MALL) if sys.argv[1] == "pbf" else texts[sys.argv[1]].encode())
