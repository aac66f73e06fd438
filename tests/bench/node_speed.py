"""Prints the seconds from a message or a request to the node's answer, for interfaces.py."""

import json
import sys
import time
from typing import Any

import rclpy
from placegraph_msgs import msg, srv
from rclpy.qos import qos_profile_sensor_data
from robot import to_message


def main(plan: dict[str, Any]) -> None:
    rclpy.init()
    node, answers = rclpy.create_node("timer"), list[object]()
    message = to_message(plan["input"], plan["frame"])
    node.create_subscription(msg.Place, "/placegraph/place", answers.append, 10)
    frames = node.create_publisher(type(message), "frames", qos_profile_sensor_data)
    routes = node.create_client(srv.Route, "/placegraph/route")
    routes.wait_for_service(60)
    time.sleep(3)  # The node learns of this one a little later.
    times = []
    for call in range(plan["calls"] + 1):
        answers.clear()
        start = time.perf_counter()
        if plan["frame"]:
            message.header.stamp.sec = call + 1
            frames.publish(message)
        else:
            request = srv.Route.Request(start="start", to="goal")
            routes.call_async(request).add_done_callback(answers.append)
        while not answers and time.perf_counter() < start + 2:
            rclpy.spin_once(node, timeout_sec=0.1)
        times += [time.perf_counter() - start] if answers and call else []
    if len(times) < plan["calls"]:
        print(f"The node answered {len(times)} of {plan['calls']}.", file=sys.stderr)
    print(sum(times) / len(times) if times else "nan")


if __name__ == "__main__":
    main(json.load(sys.stdin))
