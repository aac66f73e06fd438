"""Guidance, as an action."""

from typing import Any, TypeAlias

import placegraph
from geometry_msgs.msg import PoseStamped
from placegraph_msgs.action import Guide
from rclpy.action import ActionServer, CancelResponse
from rclpy.node import Node
from rclpy.task import Future

from . import poses

Message: TypeAlias = Any
GoalHandle: TypeAlias = Any
DEPTH = 10


class GuideServer:
    """Follows one goal at a time. A new one replaces it."""

    def __init__(
        self, node: Node, tracker: placegraph.Tracker | placegraph.ImageTracker, frame: str
    ) -> None:
        self._node, self._tracker, self._frame = node, tracker, frame
        self._goals = node.create_publisher(PoseStamped, "~/goal", DEPTH)
        self._handle: GoalHandle = None
        self._last_pose: placegraph.Pose | None = None
        self._results: dict[bytes, Any] = {}
        self._server = ActionServer(
            node,
            Guide,
            "~/guide",
            self._result,
            handle_accepted_callback=self._start,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )
        # The frames may have stopped, so they cannot be left to notice.
        node.create_timer(0.1, self._heed_cancel)

    def _start(self, handle: GoalHandle) -> None:
        self._results[bytes(handle.goal_id.uuid)] = Future(executor=self._node.executor)
        handle.execute()
        try:
            self._tracker.guide(
                handle.request.to, start=handle.request.start, avoid=handle.request.avoid
            )
        except placegraph.Error as error:
            self._end(handle, Guide.Result(error=str(error)))
            return
        if self._handle:
            self._end(self._handle, Guide.Result(error="another goal has replaced it"))
        self._handle, self._last_pose = handle, None

    async def _result(self, handle: GoalHandle) -> Message:
        key = bytes(handle.goal_id.uuid)
        result = await self._results[key]
        del self._results[key]
        if handle.is_cancel_requested:
            handle.canceled()
        elif result.arrived:
            handle.succeed()
        else:
            handle.abort()
        return result

    def _end(self, handle: GoalHandle, result: Message) -> None:
        self._results[bytes(handle.goal_id.uuid)].set_result(result)

    def _stop(self, result: Message) -> None:
        self._tracker.guide(None)
        self._end(self._handle, result)
        self._handle = None

    def _heed_cancel(self) -> None:
        if self._handle and self._handle.is_cancel_requested:
            self._stop(Guide.Result())

    def publish(self, header: Message, guidance: placegraph.Guidance | None) -> None:
        if not guidance or not self._handle:
            return
        feedback = Guide.Feedback(
            direction=guidance.direction or "",
            next=guidance.next or "",
            sentence=guidance.sentence or "",
        )
        if guidance.pose:
            feedback.has_goal, feedback.goal.pose = True, poses.to_message(guidance.pose)
            feedback.goal.header.stamp, feedback.goal.header.frame_id = header.stamp, self._frame
            # Each one makes a navigator plan again.
            if guidance.pose != self._last_pose:
                self._goals.publish(feedback.goal)
            self._last_pose = guidance.pose
        self._handle.publish_feedback(feedback)
        if guidance.arrived:
            self._stop(Guide.Result(arrived=True))
