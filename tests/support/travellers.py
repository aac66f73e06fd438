"""A simulated traveller who does what the guide says, among signs that cannot be relied on.

Where the guide is silent they try the way that they have tried least. On their own they take no
way that they are to avoid, and no escalator backwards.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import placegraph

from .stations import ESCALATOR, GATE, LIFT, LINES, STAIRS, TOWNS, WALKWAY, Station, Way

ARROWS = ["up", "left", "right", "down", "up_left", "up_right", "down_left", "down_right"]
RIDES = {"lift": LIFT, "stairs": STAIRS, "escalator": ESCALATOR, "gate": GATE}
FRAMES_AT_A_STOP, MOST_WAYS = 15, 60
Panel = tuple[str, str | None]  # Its words and its arrow.
Look = Callable[[list[Panel], float], placegraph.Guidance | None]


@dataclass
class Faults:
    missing: float = 0.1  # Of the signs, at each visit.
    misread: float = 0.1  # Likewise: one letter is wrong for as long as it is in view.
    flicker: float = 0.15  # Of the signs, in each frame.
    foreign: float = 0.3  # Of the stops have a sign about another line.
    erring: float = 0.05  # Of the stops are left by a way taken at random.


@dataclass
class Journey:
    arrived: bool = False  # At the goal, and told so there and nowhere before.
    reached: bool = False  # At the goal, whether told or not.
    directions: int = 0
    false_directions: int = 0  # Along no way, or one from which the best way is back.
    unsafe: int = 0  # Sent over avoided steps, or against an escalator.
    seconds: float = 0  # Of walking, until the goal was first reached.
    best_seconds: float = 0


def misread(words: str, chance: random.Random) -> str:
    at = chance.randrange(len(words))
    return words[:at] + chance.choice("aeoil") + words[at + 1 :]


def panels_at(
    station: Station, stop: str, arrows: dict[Way, str], faults: Faults, chance: random.Random
) -> list[Panel]:
    panels: list[Panel] = [(way.sign, arrow) for way, arrow in arrows.items() if way.sign]
    if station.stops[stop]["location_type"] in "02":
        panels.append(
            (station.stops[stop].get("stop_desc") or station.stops[stop]["stop_name"], None)
        )
    other = f"{chance.choice(LINES)} Line to {chance.choice(TOWNS)}"
    if chance.random() < faults.foreign and all(other not in way.sign for way in station.ways):
        panels.append((other, chance.choice(ARROWS)))
    return [
        (misread(words, chance) if chance.random() < faults.misread else words, arrow)
        for words, arrow in panels
        if chance.random() > faults.missing
    ]


def by_instructions(rides: list[str], onward: list[Way], ways: list[Way]) -> list[Way]:
    """The first ways to the nearest ride of the kind that is due, if it is three walkways off."""
    paths = [(way, way) for way in onward]
    for _ in range(4 if rides else 0):
        if found := [first for first, last in paths if last.mode == rides[0]]:
            return found
        walked = [(first, last) for first, last in paths if last.mode == WALKWAY]
        paths = [(first, way) for first, last in walked for way in ways if way.start == last.end]
    return []


def travel(
    station: Station,
    start: str,
    goal: str,
    avoids_steps: bool,
    look: Look,
    faults: Faults,
    chance: random.Random,
) -> Journey:
    left, ways = station.seconds_to(goal, avoids_steps), station.open_ways(avoids_steps)
    journey, tried = Journey(best_seconds=left[start]), Counter[tuple[str, str]]()
    stop, last, t = start, "", 0.0
    rides: list[str] = []
    for _ in range(MOST_WAYS):
        journey.reached |= stop == goal
        here = [way for way in station.ways if way.start == stop]
        arrows = dict(zip(here, ARROWS * len(here), strict=False))
        panels = panels_at(station, stop, arrows, faults, chance)
        direction, sentence = None, ""
        for _ in range(FRAMES_AT_A_STOP):
            guidance = look(
                [each for each in panels if chance.random() > faults.flicker], t := t + 0.2
            )
            assert guidance is not None
            if guidance.arrived:
                journey.arrived = stop == goal
                return journey
            direction, sentence = (
                guidance.direction or direction,
                f"{sentence} {guidance.sentence or ''}",
            )
        told = [
            RIDES[name]
            for name in re.findall(r"(?:Take|through) the (lift|stairs|escalator|gate)", sentence)
        ]
        rides = told or rides
        onward = [way for way in here if way in ways]
        pointed = [way for way in here if arrows[way] == direction]
        backwards = any(w.end == stop and w.mode == ESCALATOR for w in station.ways)
        journey.directions += bool(direction)
        journey.false_directions += bool(direction) and not any(
            way in ways and left[way.end] < left[stop] + way.seconds - 1e-6 for way in pointed
        )
        journey.unsafe += (bool(pointed) and not set(pointed) & set(ways)) or (
            avoids_steps and bool({STAIRS, ESCALATOR} & set(told))
        )
        is_due = "Take the escalator" in sentence and told[0] == ESCALATOR
        journey.unsafe += is_due and backwards and not by_instructions(told, onward, ways)
        back = [way for way in onward if way.end == last and "Go back" in sentence]
        choices = (
            [way for way in pointed if way in ways]
            or back
            or by_instructions(rides, onward, ways)
            or onward
        )
        if not (pointed or back or rides):  # One who was told of no ride looks on this level first.
            choices = [w for w in onward if w.mode == WALKWAY and not tried[stop, w.end]] or onward
        elif not pointed:  # Nobody takes the same ride straight back.
            choices = (
                back
                or by_instructions(rides, [w for w in onward if w.end != last], ways)
                or choices
            )
        if not choices:
            break
        if chance.random() < faults.erring:
            choices = [chance.choice(onward)]
        way = min(choices, key=lambda way: (tried[stop, way.end], way.end == last, chance.random()))
        tried[stop, way.end] += 1
        rides = rides[1:] if rides[:1] == [way.mode] else rides
        journey.seconds += 0 if journey.reached else way.seconds
        last, stop = stop, way.end
        for _ in range(math.ceil(way.seconds)):
            guidance = look([], t := t + 1)
            if guidance and guidance.arrived:
                return journey
    return journey


def journeys(
    station: Station, map: placegraph.Map, count: int, faults: Faults, chance: random.Random
) -> list[Journey]:
    """Between entrances and platforms. A third avoid stairs, and half give their start."""
    engine, done = placegraph.Engine(map=map), []
    for _ in range(count):
        start, goal = chance.sample([chance.choice(station.of_type(kind)) for kind in "02"], 2)
        avoids_steps = chance.random() < 1 / 3
        if station.seconds_to(goal, avoids_steps)[start] == math.inf:
            continue
        tracker = placegraph.Tracker(engine)
        tracker.guide(goal, start=chance.choice([start, None]), avoid=["stairs"] * avoids_steps)

        def look(
            panels: list[Panel], t: float, tracker: placegraph.Tracker = tracker
        ) -> placegraph.Guidance | None:
            signs = [
                placegraph.Sign("words", words=words, direction=arrow) for words, arrow in panels
            ]
            return tracker.update(placegraph.Frame(signs=signs), t).guidance

        done.append(travel(station, start, goal, avoids_steps, look, faults, chance))
    return done
