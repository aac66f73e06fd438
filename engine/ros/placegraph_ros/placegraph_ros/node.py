"""Converts, calls and publishes."""

import importlib
import math
import sys
import threading
import warnings
from contextlib import suppress
from typing import Any, TypeAlias

import placegraph
import rclpy
from placegraph_msgs.msg import Direction, Event, Place
from placegraph_msgs.srv import Route, Where
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.exceptions import InvalidParameterTypeException
from rclpy.executors import ExternalShutdownException, SingleThreadedExecutor
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from visualization_msgs.msg import MarkerArray

from . import poses
from .guide import GuideServer
from .markers import to_markers

Message: TypeAlias = Any
TYPES = {
    "detections": ("vision_msgs.msg", "Detection2DArray"),
    "detections_3d": ("vision_msgs.msg", "Detection3DArray"),
    "image": ("sensor_msgs.msg", "Image"),
    "compressed_image": ("sensor_msgs.msg", "CompressedImage"),
}
# config/place.yaml explains them.
DEFAULTS = {"input": "detections", "sensor": "coco", "min_score": 0.25, "max_age": 2.0}
DEFAULTS |= {"map_frame": "map", "language": "en"}
DEFAULTS |= {"fast": False, "find_objects": False, "threads": 0, "device": "cpu"} | dict.fromkeys(
    ["labels", "graph", "map", "scenes", "building", "aliases", "models"], ""
)
DEPTH = 100


def seconds(header: Message) -> float:
    return float(header.stamp.sec + header.stamp.nanosec / 1e9)


def to_message(header: Message, way: placegraph.Direction) -> Message:
    parts = {"direction": way.direction or "", "text": way.text or "", "words": way.words or ""}
    return Direction(header=header, sign=way.sign, status=way.status, phrase=str(way), **parts)


class PlaceNode(Node):
    def __init__(self) -> None:
        super().__init__("placegraph")
        given = {name: self._declare(name, value) for name, value in DEFAULTS.items()}
        if given["input"] not in TYPES:
            raise placegraph.Error(f"`input` is one of {', '.join(TYPES)}", "bad_option")
        options: dict[str, Any] = {
            name: given[name] or None for name in ("graph", "map", "scenes", "building", "aliases")
        }
        options |= {name: given[name] for name in ("min_score", "language")}
        self._engine = placegraph.Engine(sensor=given["sensor"] or None, **options)
        self._explorer = None if given["map"] else placegraph.Explorer(options["graph"])
        reading = placegraph.ReadOptions(
            labels=given["labels"] or None, min_score=given["min_score"]
        )
        self._reader = placegraph.MessageReader(reading)
        self.listener = poses.PoseListener(self._reader, self) if given["map"] else None
        self._max_age = given["max_age"]
        self._tracker: placegraph.Tracker | placegraph.ImageTracker
        if takes_images := given["input"].endswith("image"):
            options |= {name: given[name] for name in ("fast", "find_objects", "threads", "device")}
            with warnings.catch_warnings(record=True) as notes:
                engine = placegraph.ImageEngine(
                    **options, models=given["models"] or None, download=True
                )
            for note in notes:
                self.get_logger().warning(str(note.message))
            self._tracker = placegraph.ImageTracker(engine, live=True)
        else:
            self._tracker = placegraph.Tracker(self._engine)

        self._place = self.create_publisher(Place, "~/place", DEPTH)
        self._events = self.create_publisher(Event, "~/events", DEPTH)
        self._directions = self.create_publisher(Direction, "~/directions", DEPTH)
        self.create_service(Where, "~/where", self._where)
        self.create_service(Route, "~/route", self._route)
        self._guide = GuideServer(self, self._tracker, given["map_frame"])
        if given["map"]:
            kept = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
            markers = to_markers(placegraph.Map.read(given["map"]).to_dict(), given["map_frame"])
            self.create_publisher(MarkerArray, "~/markers", kept).publish(markers)
        # This matches reliable publishers too. Detections take microseconds, so a burst is kept.
        sensor_data = QoSProfile(
            depth=1 if takes_images else DEPTH,
            reliability=ReliabilityPolicy.BEST_EFFORT,
            durability=DurabilityPolicy.VOLATILE,
        )
        module, name = TYPES[given["input"]]
        kind = getattr(importlib.import_module(module), name)
        frames = self.create_subscription(kind, "frames", self._take, sensor_data)
        self.get_logger().info(f"Waiting for {name} on {frames.topic_name}")

    def _declare(self, name: str, default: object) -> Any:  # noqa: ANN401
        """ROS would refuse 2 where it expects 2.0."""
        is_number = isinstance(default, float)
        value = self.declare_parameter(
            name, default, ParameterDescriptor(dynamic_typing=is_number)
        ).value
        if is_number and not isinstance(value, int | float):
            raise placegraph.Error(f"`{name}` must be a number", "bad_option")
        return value

    def _now(self) -> float:
        return float(self.get_clock().now().nanoseconds / 1e9)

    def _answer(self, frame: Message, t: float) -> placegraph.Answer:
        if isinstance(self._tracker, placegraph.Tracker):
            return self._tracker.update(self._reader.read(frame), t)
        given = placegraph.Frame(t=t, pose=self._reader.pose(t))
        return self._tracker.update(frame, given=given).answer

    def _take(self, frame: Message) -> None:
        if not seconds(frame.header):  # It was never set.
            frame.header.stamp = self.get_clock().now().to_msg()
        t, log = seconds(frame.header), self.get_logger()
        try:
            if self._tracker.accepts(t, self._now(), self._max_age):
                self._publish(frame.header, self._answer(frame, t))
            else:
                log.warning("Dropped a stale frame; see `max_age`", throttle_duration_sec=5)
        except placegraph.Error as error:
            log.error(f"Dropped a frame: {error}", throttle_duration_sec=5)

    def _publish(self, header: Message, answer: placegraph.Answer) -> None:
        speech = placegraph.to_speech(answer, only_events=True)
        place = Place(header=header, scene=answer.scene or "", speech=speech, json=answer.to_json())
        place.confidence, place.confident = answer.confidence, answer.confident
        place.room, place.room_confidence = answer.room or "", answer.room_confidence
        self._place.publish(place)
        self._guide.publish(header, answer.guidance)
        for way in answer.directions:
            self._directions.publish(to_message(header, way))
        for event in answer.events:
            message = Event(
                header=header, entered=event.entered or "", room=event.room or "", phrase=str(event)
            )
            if event.sign:
                message.sign = to_message(header, event.sign)
            self._events.publish(message)

    def _where(self, request: Message, response: Message) -> Message:
        try:
            if self._explorer:
                # The engine has the aliases.
                known = self._engine.query([request.object], explain=True).evidence
                response.object = known[0].object if known else request.object
                edges = self._explorer.where(response.object, scenes=self._engine.scenes)[:10]
                response.places = [edge.scene for edge in edges]
                response.probabilities = [edge.chance for edge in edges]
                return response
            response.object = request.object
            places = self._engine.where(
                request.object, start=request.start, searched=request.searched, avoid=request.avoid
            )
            response.places = [place.room for place in places]
            response.probabilities = [place.probability for place in places]
            response.reasons = [place.reason for place in places]
        except placegraph.Error as error:
            response.error = str(error)
        return response

    def _route(self, request: Message, response: Message) -> Message:
        response.distance = math.nan
        try:
            if not (start := request.start or self._tracker.room(self._now())):
                raise placegraph.Error(
                    "the room is not known; give `start`, and a `map`", "not_found"
                )
            route = self._engine.route(start, request.to, avoid=request.avoid)
            response.found, response.sentences = route.found, route.sentences
            response.may_have_steps = route.may_have_steps
            response.rooms = [step.room for step in route.steps]
            goals = [poses.to_message(step.pose) for step in route.steps if step.pose]
            response.poses = goals if len(goals) == len(route.steps) else []
            response.distance = math.nan if route.distance is None else route.distance
        except placegraph.Error as error:
            response.error = str(error)
        return response


def spin(node: Node) -> None:
    try:
        with suppress(ExternalShutdownException):
            executor = SingleThreadedExecutor()
            executor.add_node(node)
            # On SIGTERM rclpy wakes the executor before it ends ROS, so spin() may wait for ever.
            while rclpy.ok():
                executor.spin_once(timeout_sec=0.2)
    except RuntimeError:
        # A signal may end ROS in the middle of a callback.
        if rclpy.ok():
            raise


def main() -> None:
    rclpy.init()
    listening = None
    try:
        with suppress(KeyboardInterrupt):
            node = PlaceNode()
            if node.listener:
                listening = threading.Thread(target=spin, args=[node.listener])
                listening.start()
            spin(node)
    except (placegraph.Error, InvalidParameterTypeException) as error:
        sys.exit(f"placegraph: {error}")
    except RuntimeError:
        if rclpy.ok():  # Else a signal came while the node was starting.
            raise
    finally:
        rclpy.try_shutdown()
        if listening:
            listening.join()
