"""Plays a robot to the node: publishes the frames on standard input, and prints what comes back."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import rclpy
from geometry_msgs.msg import PoseStamped, TransformStamped
from placegraph_msgs import action, msg, srv
from rclpy.action import ActionClient
from rclpy.qos import DurabilityPolicy, QoSProfile, qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image
from tf2_msgs.msg import TFMessage
from vision_msgs import msg as vision
from visualization_msgs.msg import MarkerArray

Json = dict[str, Any]
TYPES = {"detections": vision.Detection2DArray, "detections_3d": vision.Detection3DArray}
TYPES |= {"image": Image, "compressed_image": CompressedImage}


def to_message(kind: str, frame: Json) -> Any:  # noqa: ANN401
    message = TYPES[kind]()
    for key, value in frame.items():
        if key == "t":
            stamp = message.header.stamp
            stamp.sec, stamp.nanosec = divmod(round(value * 1e9), 10**9)
        elif key == "detections":
            for rivals in value:
                guesses = [
                    vision.ObjectHypothesis(class_id=name, score=score) for name, score in rivals
                ]
                results = [vision.ObjectHypothesisWithPose(hypothesis=guess) for guess in guesses]
                message.detections.append(vision.Detection(results=results))
        else:
            setattr(message, key, bytes.fromhex(value) if key == "data" else value)
    return message


def to_json(message: Any) -> Any:  # noqa: ANN401
    if not hasattr(message, "get_fields_and_field_types"):
        return list(message)
    return {name: getattr(message, name) for name in message.get_fields_and_field_types()}


def main(plan: Json) -> None:
    rclpy.init()
    node = rclpy.create_node("robot")

    def wait(is_done: Callable[[], bool], seconds: float = 60) -> None:
        end = time.monotonic() + seconds
        while not is_done() and time.monotonic() < end:
            rclpy.spin_once(node, timeout_sec=0.002)

    heard: Json = {"place": [], "events": [], "directions": [], "replies": []}
    for topic, kind in [("place", msg.Place), ("events", msg.Event), ("directions", msg.Direction)]:
        node.create_subscription(kind, f"/placegraph/{topic}", heard[topic].append, 1000)
    heard |= {"goal": [], "markers": [], "feedback": [], "results": []}
    node.create_subscription(PoseStamped, "/placegraph/goal", heard["goal"].append, 1000)
    kept = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
    node.create_subscription(MarkerArray, "/placegraph/markers", heard["markers"].append, kept)
    guide = ActionClient(node, action.Guide, "/placegraph/guide")
    frames = node.create_publisher(TYPES[plan["input"]], "frames", qos_profile_sensor_data)
    transforms = node.create_publisher(TFMessage, "/tf", 100)
    wait(
        lambda: frames.get_subscription_count() > 0
        and node.count_publishers("/placegraph/place") > 0
    )
    wait(lambda: False, 2)  # The node learns of this one a little later.
    results = []
    for goal in plan["goals"]:
        is_cancelled = goal.pop("cancel", False)
        sent = guide.send_goal_async(
            action.Guide.Goal(**goal), lambda news: heard["feedback"].append(news.feedback)
        )
        wait(sent.done)
        results.append(sent.result().get_result_async())
        if is_cancelled:
            sent.result().cancel_goal_async()
            wait(results[-1].done)
        wait(lambda: False, 0.2)
    for number, frame in enumerate(plan["frames"]):
        x = frame.pop("x", None)
        message = to_message(plan["input"], frame)
        if x is not None:
            link = TransformStamped(child_frame_id="base_link")
            link.header.stamp, link.header.frame_id = message.header.stamp, "map"
            link.transform.translation.x = float(x)
            transforms.publish(TFMessage(transforms=[link]))
            wait(lambda: False, 0.01)
        frames.publish(message)
        if "data" in frame:  # Only the newest image is kept.
            wait(lambda: len(heard["place"]) > number)  # noqa: B023
        wait(lambda: False, 0.005)
    wait(lambda: len(heard["place"]) >= plan["answers"], 20)
    wait(lambda: all(result.done() for result in results), 20)
    heard["results"] = [result.result() for result in results]
    for name, request in plan["calls"]:
        service = getattr(srv, name.title())
        client = node.create_client(service, f"/placegraph/{name}")
        client.wait_for_service(60)
        reply = client.call_async(service.Request(**request))
        wait(reply.done)
        heard["replies"].append(reply.result())
    wait(lambda: False, 0.3)
    print(json.dumps(heard, default=to_json))


if __name__ == "__main__":
    main(json.load(sys.stdin))
