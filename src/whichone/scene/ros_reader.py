"""Reads a ROS 2 `vision_msgs/Detection3DArray`."""

import math
from collections.abc import Mapping
from typing import Any

import msgspec

from whichone.errors import InputError
from whichone.scene.fields import show
from whichone.scene.foreign import Vector, checked

# A class is the label only if it is likelier than not, and well ahead of the next.
_LEAST_SCORE = 0.5
_LEAST_LEAD = 3.0
_UNLABELLED = "object"

# REP 105's world-fixed frames, and Gazebo's. Any other is taken to move with the robot.
_FIXED_FRAMES = frozenset({"", "earth", "map", "odom", "world"})

_Triple = tuple[float, float, float]


class _Header(msgspec.Struct):
    frame_id: str = ""


class _Hypothesis(msgspec.Struct):
    class_id: str
    score: float


class _Result(msgspec.Struct):
    hypothesis: _Hypothesis


class _Quaternion(msgspec.Struct):
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    w: float = 1.0


class _Pose(msgspec.Struct):
    position: Vector
    orientation: _Quaternion = msgspec.field(default_factory=_Quaternion)


class _Box(msgspec.Struct):
    center: _Pose
    size: Vector


class _Detection(msgspec.Struct):
    bbox: _Box
    results: list[_Result]
    id: str | None = None
    header: _Header = msgspec.field(default_factory=_Header)


class _Message(msgspec.Struct):
    detections: list[_Detection]
    header: _Header = msgspec.field(default_factory=_Header)


def from_detections(data: Mapping[str, Any]) -> dict[str, Any]:
    """The message in the scene format."""
    if isinstance(data["detections"], list) and "..." in data["detections"]:
        raise InputError("detections: the list is cut short; use `ros2 topic echo --full-length`")
    message = checked(data, _Message, "Detection3DArray")
    frame = _frame(message)
    things = []
    for index, detection in enumerate(message.detections):
        try:
            things.append({"id": detection.id or f"detection{index}", **_fields(detection, frame)})
        except InputError as error:
            raise InputError(f"detections[{index}]: {error}") from None
    if frame.rpartition("/")[2].removesuffix("_ned") in _FIXED_FRAMES:
        return {"objects": things}
    return {"objects": things, "viewer": {"position": (0, 0, 0), "facing": (1, 0)}}


def _frame(message: _Message) -> str:
    headers = [message.header, *(each.header for each in message.detections)]
    frames = sorted({header.frame_id for header in headers} - {""})
    if len(frames) > 1:
        raise InputError(f"frame_id: transform the detections into one frame, not {show(frames)}")
    return frames[0] if frames else ""


def _fields(detection: _Detection, frame: str) -> dict[str, Any]:
    box = detection.bbox
    if min(box.size.x, box.size.y, box.size.z) < 0:  # turning the box would hide this
        raise InputError("size: expected no negative extent")
    x, y, z = msgspec.structs.astuple(box.center.position)
    along_x, along_y, along_z = size = _extent(box)
    if "_optical" in frame:  # REP 103: z forward, x right, y down
        x, y, z = z, -x, -y
        size = along_z, along_x, along_y
    elif frame.endswith("_ned"):  # REP 103: x north, y east, z down
        y, z = -y, -z
    return {
        "label": _label(detection.results),
        "position": (x, y, z),
        "size": size if any(size) else None,  # a message's unset fields are zero
    }


def _label(results: list[_Result]) -> str:
    ranked = sorted((result.hypothesis for result in results), key=lambda each: -each.score)
    if not ranked:
        return _UNLABELLED
    if any(math.isnan(each.score) for each in ranked):
        raise InputError("score: expected a number, got NaN")
    best = ranked[0]
    if best.class_id.isdecimal():
        raise InputError(f"class_id: {show(best.class_id)} is a number; give class names")
    rival = next((each.score for each in ranked if each.class_id != best.class_id), 0.0)
    is_sure = best.score >= max(_LEAST_SCORE, _LEAST_LEAD * rival)
    return (is_sure and best.class_id.replace("_", " ").strip()) or _UNLABELLED


def _extent(box: _Box) -> _Triple:
    """The size of the axis-aligned box around a turned one."""
    quaternion = msgspec.structs.astuple(box.center.orientation)
    length = math.hypot(*quaternion) or 1.0  # all zeros then gives no turn
    x, y, z, w = (part / length for part in quaternion)
    rotation = (
        (1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        (2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        (2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    )
    size = box.size
    along_x, along_y, along_z = (
        abs(a) * size.x + abs(b) * size.y + abs(c) * size.z for a, b, c in rotation
    )
    return along_x, along_y, along_z
