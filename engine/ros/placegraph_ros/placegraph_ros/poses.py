"""The robot's poses, in and out."""

import math
from contextlib import suppress
from functools import partial
from typing import Any

import placegraph
from geometry_msgs.msg import Pose
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from tf2_msgs.msg import TFMessage

DEPTH = 100


class PoseListener(Node):
    """It needs a thread of its own, or tf would queue up behind slow frames."""

    def __init__(self, reader: placegraph.MessageReader, owner: Node) -> None:
        # The owner's remapping of its name must not apply here, but that of the topics must.
        name, topics = f"{owner.get_name()}_poses", ("/tf", "/tf_static", "odom")
        super().__init__(name, namespace=owner.get_namespace(), use_global_arguments=False)
        self._reader = reader
        latest = QoSProfile(depth=DEPTH, reliability=ReliabilityPolicy.BEST_EFFORT)
        kept = QoSProfile(depth=DEPTH, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        for topic, kind, qos in zip(
            topics, (TFMessage, TFMessage, Odometry), (latest, kept, latest), strict=True
        ):
            resolved = owner.resolve_topic_name(topic)
            self.create_subscription(kind, resolved, partial(self._take, topic), qos)

    def _take(self, topic: str, message: object) -> None:
        with suppress(placegraph.Error):  # A localiser that is lost may publish NaN.
            self._reader.add_poses(message, topic)


def to_message(pose: placegraph.Pose) -> Any:  # noqa: ANN401
    message = Pose()
    message.position.x, message.position.y, message.position.z = pose.x, pose.y, pose.z
    message.orientation.z, message.orientation.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
    return message
