"""Writes the bags in this folder, with other people's writers: pip install rosbags mcap

Each holds a bedroom at 7.5 s and a kitchen at 8 s, as the other formats' samples do. Those in
robots/ hold a drive, with poses.
"""

import math
import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from mcap.writer import CompressionType
from mcap.writer import Writer as McapWriter
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

HERE = Path(__file__).parent
ROOMS = {
    7_500_000_000: [("bed", 0.9), ("table lamp", 0.8), ("sink", 0.1), ("table lamp", 0.7)],
    8_000_000_000: [("sink", 0.8), ("café table", 0.5)],
}
CLASSES = ["bed", "table lamp", "sink", "café table"]
POSE = "geometry_msgs/PoseWithCovariance pose"
BOX_2D = "geometry_msgs/Pose2D center\nfloat64 size_x\nfloat64 size_y"
BOX_3D = "geometry_msgs/Pose center\ngeometry_msgs/Vector3 size"
TRACK = "\nbool is_tracking\nstring tracking_id"
# The fields of a result, of a box, and those that end a detection.
RELEASES = {
    "noetic": (f"int64 id\nfloat64 score\n{POSE}", BOX_2D, "sensor_msgs/Image source_img"),
    "foxy": (f"string id\nfloat64 score\n{POSE}", BOX_2D, f"sensor_msgs/Image source_img{TRACK}"),
    "foxy_3d": (
        f"string id\nfloat64 score\n{POSE}",
        BOX_3D,
        f"sensor_msgs/PointCloud2 source_cloud{TRACK}",
    ),
    "humble": (f"Hypothesis hypothesis\n{POSE}", BOX_2D, "string id"),
    "humble_3d": (f"Hypothesis hypothesis\n{POSE}", BOX_3D, "string id"),
}


class Messages:
    def __init__(self, release: str) -> None:
        result, box, tail = RELEASES[release]
        self.is_ros1 = release == "noetic"
        self.store = get_typestore(Stores.ROS1_NOETIC if self.is_ros1 else Stores.ROS2_HUMBLE)
        array = "Detection3DArray" if release.endswith("3d") else "Detection2DArray"
        self.type = f"vision_msgs/msg/{array}"
        for name, text in {
            "Hypothesis": "string class_id\nfloat64 score",
            "Result": result,
            "Box": box,
            "Detection": f"std_msgs/Header header\nResult[] results\nBox bbox\n{tail}",
            array: "uint8 VERSION=1\nstd_msgs/Header header\nDetection[] detections",
        }.items():
            self.store.register(get_types_from_msg(text, f"vision_msgs/msg/{name}"))

    def make(self, kind: str, **given: object) -> object:
        """What is not given is empty, whatever the depth."""

        def value(name: str, form: Any) -> object:  # noqa: ANN401
            if name in given and form[0].name != "NAME":
                return given[name]
            if form[0].name == "NAME":
                return self.make(form[1], **given)
            if form[0].name == "BASE":
                return "" if form[1][0] == "string" else 0
            item, length = form[1]
            return np.zeros(length, item[1][0]) if item[0].name == "BASE" else []

        fields = self.store.fielddefs[kind][1]
        return self.store.types[kind](*(value(name, form) for name, form in fields))

    def room(self, stamp: int, is_little_endian: bool = True) -> bytes:
        def detection(name: str, score: float) -> object:
            number = CLASSES.index(name) if self.is_ros1 else name
            result = self.make("vision_msgs/msg/Result", id=number, class_id=name, score=score)
            return self.make("vision_msgs/msg/Detection", results=[result], frame_id="eye")

        found = [detection(*each) for each in ROOMS[stamp]]
        array = self.make(self.type, detections=found, sec=stamp // 10**9, nanosec=stamp % 10**9)
        if self.is_ros1:
            return bytes(self.store.serialize_ros1(array, self.type))
        return bytes(self.store.serialize_cdr(array, self.type, little_endian=is_little_endian))

    def record(self, writer: Any, topics: tuple[str, ...] = ("/detections",)) -> None:  # noqa: ANN401
        with writer:
            other = writer.add_connection("/tick", "std_msgs/msg/Int32", typestore=self.store)
            for topic in topics:
                connection = writer.add_connection(topic, self.type, typestore=self.store)
                for stamp in list(ROOMS)[: 1 if topic == "/rear" else 2]:
                    writer.write(other, stamp, bytes(8))
                    writer.write(connection, stamp + 10**9, self.room(stamp))


def write_ros1(
    name: str, compression: str = "", topics: tuple[str, ...] = ("/detections",)
) -> None:
    (HERE / name).unlink(missing_ok=True)
    writer = rosbag1.Writer(HERE / name)
    if compression:
        writer.set_compression(writer.CompressionFormat[compression])
    Messages("noetic").record(writer, topics)


def drop_types(path: Path) -> None:
    """As in a bag from Humble or before."""
    sqlite3.connect(path).executescript(
        "DROP TABLE message_definitions; DROP TABLE metadata; PRAGMA page_size = 512; VACUUM"
    )


def write_sqlite(name: str, release: str, mode: str = "", has_types: bool = True) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        writer = rosbag2.Writer(Path(scratch, "bag"), version=8)
        if mode:
            writer.set_compression(rosbag2.CompressionMode[mode], rosbag2.CompressionFormat.ZSTD)
        Messages(release).record(writer)
        shutil.copyfile(next(Path(scratch, "bag").glob("*.db3*")), HERE / name)
    if not has_types:
        drop_types(HERE / name)


def write_mcap(name: str, is_little_endian: bool = True, **options: Any) -> None:  # noqa: ANN401
    messages = Messages("humble")
    definition = messages.store.generate_msgdef(messages.type, ros_version=2)[0]
    with (HERE / name).open("wb") as file:
        writer = McapWriter(file, chunk_size=1, **options)
        writer.start("ros2")
        schema = writer.register_schema(messages.type, "ros2msg", definition.encode())
        channel = writer.register_channel("/detections", "cdr", schema)
        for stamp in ROOMS:
            writer.add_message(channel, stamp + 10**9, messages.room(stamp, is_little_endian), 0)
        writer.finish()


def write_drive(name: str, source: str) -> None:
    """In `odom` the robot goes along x at 1 m/s. That frame lies at (10, 20) in `map`, facing y."""
    messages = Messages("noetic" if name.endswith(".bag") else "humble")
    serialise = messages.store.serialize_ros1 if messages.is_ros1 else messages.store.serialize_cdr
    tf, odometry, image = "tf2_msgs/msg/TFMessage", "nav_msgs/msg/Odometry", "sensor_msgs/msg/Image"
    if messages.is_ros1:
        messages.store.register(
            get_types_from_msg("geometry_msgs/TransformStamped[] transforms", tf)
        )

    def placed(kind: str, stamp: int, frames: str, at: tuple[float, ...], yaw: float = 0) -> Any:  # noqa: ANN401
        parent, child = frames.split()
        sec, nanosec = divmod(stamp, 10**9)
        made: Any = messages.make(
            kind, sec=sec, nanosec=nanosec, frame_id=parent, child_frame_id=child
        )
        own = made.pose.pose if kind == odometry else made.transform
        shift, turn = (
            (own.position, own.orientation) if kind == odometry else (own.translation, own.rotation)
        )
        shift.x, shift.y, shift.z = at
        turn.z, turn.w = math.sin(yaw / 2), math.cos(yaw / 2)
        return made

    def link(*arguments: Any) -> object:  # noqa: ANN401
        return messages.make(
            tf, transforms=[placed("geometry_msgs/msg/TransformStamped", *arguments)]
        )

    sent = [("/tf_static", tf, 0, link(0, "base_footprint base_link", (0, 0, 0.25)))]
    if source != "odometry alone":
        sent.append(("/tf", tf, 10**9, link(10**9, "map odom", (10, 20, 0), math.pi / 2)))
    for stamp in range(6_900_000_000, 8_400_000_000, 250_000_000):
        where = stamp, "odom base_footprint", (stamp / 1e9, 0, 0)
        sent.append(
            ("/tf", tf, stamp, link(*where))
            if source == "tf"
            else ("/odom", odometry, stamp, placed(odometry, *where))
        )
    for stamp in ROOMS:
        sec, nanosec = divmod(stamp, 10**9)
        for topic, encoding in (("/camera/color", "mono16"), ("/camera/depth", "16UC1")):
            fields = {"width": 8, "height": 8, "step": 16, "data": np.arange(128, dtype="u1")}
            picture = messages.make(image, sec=sec, nanosec=nanosec, encoding=encoding, **fields)
            sent.append((topic, image, stamp, picture))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "bag")
        writer: Any = (
            rosbag1.Writer(folder) if messages.is_ros1 else rosbag2.Writer(folder, version=8)
        )
        with writer:
            topics = {each[:2] for each in sent} | {("/detections", messages.type)}
            ids = {
                topic: writer.add_connection(topic, kind, typestore=messages.store)
                for topic, kind in sorted(topics)
            }
            for topic, kind, stamp, message in sent:
                writer.write(ids[topic], stamp, serialise(message, kind))
            for stamp in ROOMS:
                writer.write(ids["/detections"], stamp, messages.room(stamp))
        (HERE / "robots").mkdir(exist_ok=True)
        written = shutil.copyfile(
            folder if messages.is_ros1 else next(folder.glob("*.db3")), HERE / "robots" / name
        )
    if not messages.is_ros1:
        drop_types(written)


if __name__ == "__main__":
    write_ros1("plain.bag")
    write_ros1("bz2.bag", "BZ2")
    write_ros1("lz4.bag", "LZ4")
    write_ros1("two_topics.bag", "LZ4", ("/detections", "/rear"))
    write_sqlite("packed_messages.db3", "humble_3d", "MESSAGE")
    write_sqlite("packed_file.db3.zstd", "humble", "FILE")
    for release in ("foxy", "foxy_3d", "humble", "humble_3d"):
        write_sqlite(f"{release}.db3", release, has_types=False)
    write_mcap("zstd.mcap")
    write_mcap("lz4.mcap", compression=CompressionType.LZ4)
    write_mcap("big_endian.mcap", False, compression=CompressionType.NONE)
    write_mcap("no_index.mcap", use_chunking=False, repeat_channels=False, repeat_schemas=False)
    write_drive("tf.db3", "tf")
    write_drive("odometry.bag", "odometry")
    write_drive("no_map.db3", "odometry alone")
