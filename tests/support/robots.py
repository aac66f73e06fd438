"""Random buildings whose plans are known, and what a robot reports as it drives through them."""

import itertools
import math
import random

import networkx
from placegraph import Frame, Pose

FURNITURE = {
    "office": ["desk", "computer", "keyboard", "office chair"],
    "bathroom": ["toilet", "sink", "mirror"],
    "kitchen": ["oven", "refrigerator", "sink", "microwave"],
}
STOREY = 3.2
Point = tuple[float, float, float]


def random_plan(rng: random.Random) -> networkx.Graph:
    """Its nodes are points. Each floor is a corridor that turns a corner, with like rooms off it.

    A node in a room has its `kind`, and an edge between floors its `climb`.
    """
    plan, ends = networkx.Graph(), []
    for floor in range(rng.randint(1, 3)):
        z = floor * STOREY
        corridor = [(6.0 * i, 0.0, z) for i in range(4)] + [(18.0, 9.0, z), (18.0, 15.0, z)]
        networkx.add_path(plan, corridor)
        for (x, y, _), aside in zip(corridor, [(0, -4)] * 4 + [(4, 0)] * 2, strict=True):
            if rng.random() < 0.7 or x == 6:
                room = (x + aside[0], y + aside[1], z)
                plan.add_node(room, kind=rng.choice(list(FURNITURE)))
                plan.add_edge((x, y, z), room)
        ends.append(corridor[0])
    for below, above in itertools.pairwise(ends):
        climb = rng.choice(["stairs", "lift"])
        foot = (-3.0, 0.0, below[2])
        top = (-9.0 if climb == "stairs" else -3.0, 0.0, above[2])
        networkx.add_path(plan, [below, foot])
        networkx.add_path(plan, [top, (-3.0, 0.0, above[2]), above][climb == "lift" :])
        plan.add_edge(foot, top, climb=climb)
    for a, b, edge in plan.edges(data=True):
        edge["length"] = math.dist(a, b)
    return plan


def rooms_of(plan: networkx.Graph) -> list[Point]:
    return [point for point, kind in plan.nodes(data="kind") if kind]


def drive(plan: networkx.Graph, stops: list[Point], drift: float = 0) -> list[Frame]:
    """At 1 m/s and four frames a second. It waits in each room, and sees no steps.

    Its odometry is off by `drift` of the way that it has gone.
    """
    frames: list[Frame] = []

    def report(point: Point, room: Point | None) -> None:
        off = drift * len(frames) / 4
        pose, t = Pose(point[0] + 0.6 * off, point[1] + 0.8 * off, point[2]), len(frames) / 4
        seen = FURNITURE[plan.nodes[room]["kind"]] if room else []
        frames.append(Frame(seen, looks={} if room else {"corridor": 0.9}, t=t, pose=pose))

    for start, stop in itertools.pairwise([stops[0], *stops]):
        for a, b in itertools.pairwise(networkx.shortest_path(plan, start, stop, "length")):
            room = next((end for end in (a, b) if "kind" in plan.nodes[end]), None)
            count = round(4 * math.dist(a, b))
            for i in range(1, count + 1):
                x, y, z = (u + (v - u) * i / count for u, v in zip(a, b, strict=True))
                report((x, y, z), room if room and math.dist((x, y, z), room) < 3 else None)
        for _ in range(12):
            report(stop, stop)
    return frames
