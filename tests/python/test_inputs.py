from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import mote

CLOUD = """
[[emitter]]
lifetime = inf
spawn = [{ type = "points", input = "scan" }]
draw = { type = "point" }
"""
SURFACE = """
[[emitter]]
rate = 3000
lifetime = 0.1
spawn = [{ type = "mesh", input = "body" }]
draw = { type = "point" }
"""
SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]])
TRIANGLES = np.array([[0, 1, 2], [0, 2, 3]])


def positions(particles: dict[str, NDArray[Any]]) -> NDArray[np.float32]:
    return np.stack([particles[axis] for axis in "xyz"], axis=1)


def skinned(joint: int, pose: NDArray[Any]) -> mote.Mesh:
    joints = [[joint, 9, 0, 0]] * 4
    return mote.Mesh(SQUARE, TRIANGLES, joint_indices=joints, joint_weights=[[1, 0, 0, 0]] * 4, pose=pose)


def test_an_input_that_is_not_set_is_named() -> None:
    with pytest.warns(mote.ParticleWarning, match="'scan' is not set"):
        mote.render(text=CLOUD, size=(9, 9))
    with pytest.warns(mote.ParticleWarning, match="'scan' is not set"):
        list(mote.frames(text=CLOUD, duration=0.01, size=(9, 9)))


def test_colours_of_16_bits_and_arrays_of_objects_are_read() -> None:
    scan = mote.Points(np.array([[1, 2.5, 3]], object), colors=np.array([[65535, 0, 0]], np.uint16))
    state = mote.simulate(text=CLOUD + 'attributes.tint = "shape.color"', time=0.1, inputs={"scan": scan})
    assert [state[key][0] for key in ("y", "tint.r", "tint.g")] == pytest.approx([2.5, 1, 0], abs=1e-6)


def test_points_of_any_dtype_and_stride_are_born_in_order() -> None:
    points = np.arange(30).reshape(10, 3)
    player = mote.Player(text=CLOUD)
    assert player.inputs == ["scan"]
    for given in (points[::-2], np.asfortranarray(points, ">f8"), points.astype(np.float16)[:, :2]):
        player.set_input("scan", given)
        player.advance(0.05)
        assert np.array_equal(positions(player.particles())[:, : given.shape[1]], given)


def test_points_have_colours_and_reach_every_way_of_playing() -> None:
    inputs = {"scan": mote.Points([[0, 0, 0], [99, 0, 0]], colors=[[0, 255, 0], [255, 0, 0]])}
    assert mote.simulate(text=CLOUD, time=0.1, inputs=inputs)["id"].tolist() == [0, 1]
    image = mote.render(text=CLOUD, time=0.1, size=(9, 9), inputs=inputs)
    assert image[4, 4, 1] > 150 > image[4, 4, 0]
    (frame,) = mote.frames(text=CLOUD, start=0.1, duration=0.01, size=(9, 9), inputs=inputs)
    assert np.array_equal(frame, image)


def test_births_follow_a_posed_mesh() -> None:
    pose = np.eye(4)[None].repeat(2, axis=0)
    pose[1, :3, 3] = [0, 0, 5]
    player = mote.Player(text=SURFACE, inputs={"body": skinned(1, pose)})
    player.advance(0.2)
    born = positions(player.particles())
    np.testing.assert_allclose([born.min(axis=0), born.max(axis=0)], [[0, 0, 5], [1, 1, 5]], atol=0.05)
    pose[1, :3, 3] = [0, 0, -3]
    player.set_pose("body", pose)
    player.advance()
    player.advance(0.2)
    np.testing.assert_allclose(player.particles()["z"], -3, atol=1e-5)


@pytest.mark.parametrize(
    ("inputs", "kind", "message"),
    [
        ({"bodi": mote.Mesh(SQUARE, TRIANGLES)}, mote.Error, "bodi"),
        ({"body": SQUARE}, mote.Error, "body"),
        ({"body": skinned(0, np.eye(4)[None] + np.eye(4, k=-3))}, mote.Error, "transpose it"),
        ({"body": skinned(1, np.eye(4)[None])}, ValueError, r"joint_indices\[0, 0\] must be .* 0 to 0"),
        ({"body": mote.Mesh(SQUARE)}, ValueError, "each triangle needs 3 vertices"),
        ({"body": mote.Mesh(SQUARE, TRIANGLES + 1)}, ValueError, r"input 'body': indices\[1, 2\] must be .* 0 to 3"),
        (
            {"body": mote.Mesh(SQUARE, TRIANGLES, normals=SQUARE[:3])},
            ValueError,
            r"normals must have the shape \(4, 3\)",
        ),
    ],
)
def test_bad_inputs_are_named(inputs: dict[str, Any], kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        mote.Player(text=SURFACE, inputs=inputs)
