"""The map, for RViz and Foxglove."""

from itertools import pairwise
from typing import Any

from geometry_msgs.msg import Point
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

Json = dict[str, Any]
LEVEL_METRES = 4.0  # A published map has no heights, so its levels are drawn this far apart.
GREY, RED, GREEN, WHITE = (0.6, 0.7, 0.8), (0.9, 0.3, 0.1), (0.1, 0.7, 0.3), (1.0, 1.0, 1.0)
COLOURS = {"stairs": RED, "escalator": RED, "lift": GREEN}


def to_markers(building: Json, frame: str) -> Any:  # noqa: ANN401
    """`building` is as Map.to_dict() gives it. Rooms with no position are left out."""
    markers = MarkerArray()

    def add(namespace: str, kind: int, colour: tuple[float, float, float], **fields: object) -> Any:  # noqa: ANN401
        marker = Marker(ns=namespace, id=len(markers.markers), type=kind, **fields)
        marker.header.frame_id, marker.pose.orientation.w = frame, 1.0
        marker.color = ColorRGBA(r=colour[0], g=colour[1], b=colour[2], a=1.0)
        markers.markers.append(marker)
        return marker

    points, lines = {}, {"outline": list[Any]()}
    for room in building["rooms"]:
        if "position" not in room:
            continue
        x, y, z = map(float, room["position"])
        if "origin" in building:
            z = LEVEL_METRES * room.get("level", 0)
        points[room["name"]] = Point(x=x, y=y, z=z)
        corners = [Point(x=float(x), y=float(y), z=z) for x, y in room.get("outline", [])]
        lines["outline"] += [end for edge in pairwise(corners) for end in edge]
        if not room.get("waypoint"):
            name = add("names", Marker.TEXT_VIEW_FACING, WHITE, text=room["name"])
            name.pose.position, name.scale.z = Point(x=x, y=y, z=z + 0.5), 0.4
    for way in building["connections"]:
        if way["from"] in points and way["to"] in points:
            lines.setdefault(way.get("kind", "level"), []).extend(
                points[way[end]] for end in ("from", "to")
            )
    for kind, ends in lines.items():
        if ends:
            add(kind, Marker.LINE_LIST, COLOURS.get(kind, GREY), points=ends).scale.x = 0.08
    return markers
