"""The host's points and meshes, for modules that name an `input`."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import numeric, rows

type Attributes = dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Points:
    """Arrays with a row for each point. Whole-number colours are sRGB from 0 to 255, and floats are linear."""

    positions: ArrayLike
    _: KW_ONLY
    colors: ArrayLike | None = None
    normals: ArrayLike | None = None
    velocities: ArrayLike | None = None


@dataclass(frozen=True, eq=False)
class Mesh:
    """Arrays with a row for each vertex, as for `Points`. Without `indices`, each three vertices are a triangle.

    A skinned mesh has four joints and weights for each vertex, and a `pose` as `Player.set_pose` takes it.
    """

    positions: ArrayLike
    indices: ArrayLike | None = None
    _: KW_ONLY
    colors: ArrayLike | None = None
    normals: ArrayLike | None = None
    joint_indices: ArrayLike | None = None
    joint_weights: ArrayLike | None = None
    pose: ArrayLike | None = None


type Input = Points | Mesh | ArrayLike

_WIDTHS = {"colors": (3, 4), "normals": (3,), "velocities": (2, 3), "joint_indices": (4,), "joint_weights": (4,)}


def _whole_numbers(name: str, array: NDArray[Any], end: int, dtype: type[np.integer]) -> NDArray[Any]:
    is_bad = (array < 0) | (array >= end)
    if array.dtype.kind == "f":
        is_bad |= array != np.floor(array)
    if is_bad.any():
        place = np.argwhere(is_bad)[0].tolist()
        raise ValueError(f"{name}{place} must be a whole number from 0 to {end - 1}, not {array[is_bad][0]}")
    return np.array(array, dtype, order="C")


def _attribute(name: str, field: str, array: NDArray[Any]) -> NDArray[Any]:
    """A copy, since `frames` may read it after the caller has changed the original."""
    if field == "colors" and array.dtype.type is np.uint16 and array.max(initial=0) > 255:
        return np.array(array >> 8, np.uint8, order="C")
    if field == "colors" and array.dtype.kind in "iu":
        return _whole_numbers(name, array, 256, np.uint8)
    if field == "joint_indices":
        return _whole_numbers(name, array, 2**16, np.uint16)
    return np.array(array, np.float32, order="C")


def pose_attributes(name: str, matrices: ArrayLike) -> Attributes:
    array = numeric(f"input {name!r}: the pose", matrices)
    if array.shape[1:] != (4, 4):
        raise ValueError(f"input {name!r}: the pose must have the shape (joints, 4, 4), not {array.shape}")
    return {"matrices": np.array(array.transpose(0, 2, 1), np.float32, order="C").reshape(-1, 16)}


def input_attributes(name: str, value: Input) -> Attributes:
    """In the form that the extension takes."""
    source = value if isinstance(value, Points | Mesh) else Points(value)
    prefix = f"input {name!r}: "
    positions = rows(prefix + "positions", source.positions, (2, 3))
    attributes = {"positions": _attribute(prefix + "positions", "positions", positions)}
    for field, widths in _WIDTHS.items():
        if (given := getattr(source, field, None)) is not None:
            attributes[field] = _attribute(prefix + field, field, rows(prefix + field, given, widths, len(positions)))
    if isinstance(source, Mesh):
        indices = np.arange(len(positions)) if source.indices is None else numeric(prefix + "indices", source.indices)
        if indices.shape[1:] not in ((), (3,)) or indices.size % 3 != 0:
            raise ValueError(f"{prefix}each triangle needs 3 vertices, which the shape {indices.shape} does not give")
        attributes["indices"] = _whole_numbers(prefix + "indices", indices, len(positions), np.uint32).reshape(-1, 1)
        if source.pose is not None:
            attributes |= pose_attributes(name, source.pose)
            if source.joint_indices is not None and source.joint_weights is not None:
                used = np.where(attributes["joint_weights"] != 0, attributes["joint_indices"], 0)
                _whole_numbers(prefix + "joint_indices", used, len(attributes["matrices"]), np.uint16)
    return attributes
