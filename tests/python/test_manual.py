"""Runs the Python of docs/embedding.md."""

import json
import re
import sys
from types import SimpleNamespace as Message
from unittest.mock import Mock

import pytest


@pytest.fixture
def example(root):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/embedding.md").read_text(), re.S)
    return lambda word: next(block for block in blocks if word in block)


def test_the_tour_runs(example, root, tmp_path, monkeypatch, capsys):
    (tmp_path / "data").symlink_to(root / "data")
    monkeypatch.chdir(tmp_path)
    exec(example("cross_validate"), {})
    printed = capsys.readouterr().out
    assert printed.startswith("bedroom ")
    assert "entered kitchen" in printed


def test_the_node_publishes_a_place_with_stand_ins_for_ros(example, monkeypatch):
    published = []

    class Node:
        def __init__(self, name):
            pass

        def create_publisher(self, *_):
            return Message(publish=published.append)

        def create_subscription(self, kind, topic, callback, depth):
            self.callback = callback

    def spin(node):
        guesses = [Message(class_id="bed", score=0.3), Message(class_id="toilet", score=0.9)]
        results = [Message(hypothesis=guess) for guess in guesses]
        for tenth in range(30):
            stamp = Message(sec=5 + tenth // 10, nanosec=tenth % 10 * 10**8)
            detections = [Message(results=results), Message(results=[])]
            node.callback(Message(header=Message(stamp=stamp), detections=detections))

    for name in ("rclpy", "rclpy.node", "std_msgs.msg", "vision_msgs.msg"):
        monkeypatch.setitem(sys.modules, name, Mock(Node=Node, String=Message, spin=spin))
    exec(example("rclpy"), {})
    events = [event for message in published for event in json.loads(message.data)["events"]]
    assert events == [{"entered": "bathroom"}]
