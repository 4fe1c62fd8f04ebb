from concurrent.futures import ThreadPoolExecutor
from typing import Any, Unpack

import numpy as np
import pytest
from numpy.typing import NDArray

import mote
from mote._scatter import Axis, ViewOptions

type Array = NDArray[Any]

# One unit a pixel, with y up, and a grey level that is the colour map's position.
GRID: dict[str, Any] = {"size": (16, 8), "extent": (0, 16, 0, 8), "point_size": 1, "cmap": "gray"}


def cells(count: int, seed: int = 0) -> Array:
    """Points in the middles of GRID's pixels, unevenly."""
    return np.floor(np.random.default_rng(seed).random((count, 2)) ** 2 * [16, 8]) + 0.5


def binned(points: Array, weights: Array | None = None) -> Array:
    return np.histogram2d(points[:, 1], points[:, 0], (8, 16), ((0, 8), (0, 16)), weights=weights)[0][::-1]


def sphere(count: int) -> Array:
    points = np.random.default_rng(1).standard_normal((count, 3))
    return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True))


def covered(points: Array, up: Axis = "z", **view: Unpack[ViewOptions]) -> Array:
    """The (row, column) of each pixel that has a point."""
    view |= {"background": "transparent", "point_size": 1}
    return np.argwhere(mote.scatter(points, up=up, **view)[..., 3])


def test_each_density_scale_follows_its_formula() -> None:
    points = cells(3000)
    counts = binned(points)
    assert counts.min() > 0
    assert counts.max() < 512
    ranks = ((counts[..., None] > counts.flat).mean(-1) + (counts[..., None] >= counts.flat).mean(-1)) / 2
    plot = mote.Scatter(points)
    np.testing.assert_allclose(plot.render(density="linear", **GRID)[..., 0], 255 * counts / counts.max(), atol=0.51)
    logs = np.log(counts)
    np.testing.assert_allclose(plot.render(density="log", **GRID)[..., 0], 255 * logs / logs.max(), atol=0.51)
    np.testing.assert_allclose(plot.render(**GRID)[..., 0], 255 * ranks, atol=0.51)


def test_values_are_averaged_in_each_pixel() -> None:
    points = cells(3000)
    values = np.random.default_rng(2).random(3000) * points[:, 0] / 16
    means = binned(points, values) / binned(points)
    np.testing.assert_allclose(mote.scatter(points, values, clim=(0, 1), **GRID)[..., 0], 255 * means, atol=0.52)
    logarithmic = mote.scatter(points, 10 ** (60 * values), norm="log", clim=(1, 1e60), **GRID)
    np.testing.assert_allclose(logarithmic[..., 0], 255 * means, atol=0.52)
    late = mote.scatter(points, 1.3e9 + values, **GRID)
    np.testing.assert_allclose(late[..., 0], 255 * (means - values.min()) / np.ptp(values), atol=0.52)


def test_points_past_one_binding_and_sums_past_32_bits() -> None:
    # The first 2^23 fill a binding of 128 MiB, and all land in one pixel.
    count = 2**23 + 2**21 + 5
    points = np.zeros((count, 3), np.int8)
    points[2**23 :, 0] = 1
    points[-1, 0] = 2
    values = np.full(count, 200, np.uint8)
    values[2**22 :] = 100
    values[-1] = 7
    view: dict[str, Any] = {"size": (3, 1), "azimuth": -90, "elevation": 0, "fov": 0, "point_size": 1, "eye_dome": 0}
    image = mote.scatter(points, values, clim=(0, 255), cmap="gray", **view)
    assert image[0, :, 0].tolist() == [150, 100, 7]


@pytest.mark.parametrize(
    "scale", [np.uint8(1), np.int64(1), np.uint16(1), np.uint16(257), np.float32(1 / 255), 1 / 255]
)
def test_rgb_colours_come_back_as_they_went(scale: float) -> None:
    colors = np.random.default_rng(3).integers(0, 256, (16, 4), np.uint8)
    points = np.stack([np.arange(16) + 0.5, np.full(16, 7.5)], axis=1)
    assert np.array_equal(mote.scatter(points, colors * scale, **GRID)[0, :, :3], colors[:, :3])


def test_density_fades_coloured_points() -> None:
    points = np.array([[0.5, 7.5]] * 4 + [[1.5, 7.5]])
    image = mote.scatter(points, "#ff8000", density="linear", background="transparent", **GRID)
    assert image[0, :3].tolist() == [[255, 128, 0, 255], [255, 128, 0, 102], [0, 0, 0, 0]]


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", ">f4", ">f8", "g"])
def test_any_dtype_draws_alike(dtype: str) -> None:
    points = np.floor(cells(500))
    view: dict[str, Any] = GRID | {"extent": (-0.5, 15.5, -0.5, 7.5)}
    other = points.astype(dtype)
    assert np.array_equal(mote.scatter(other, other[:, 0], **view), mote.scatter(points, points[:, 0], **view))


def test_any_stride_and_order_draws_alike() -> None:
    points = sphere(20_000).astype(np.float32)
    records = np.zeros(len(points), [("flag", "u1"), ("xyz", "f4", 3)])
    records["xyz"] = points
    frozen = points.copy()
    frozen.flags.writeable = False
    expected = mote.scatter(points, size=(64, 48))
    shuffled = np.random.default_rng(4).permutation(points)
    for other in (np.asfortranarray(points), points[::-1], records["xyz"], frozen, shuffled):
        assert np.array_equal(mote.scatter(other, size=(64, 48)), expected)


def test_missing_points_are_left_out_of_the_picture_and_its_frame() -> None:
    points = sphere(500).astype(np.float32)
    expected = mote.scatter(points, points[:, 0], size=(64, 48), point_size=2)
    spoilt = np.vstack([points, np.array([[np.nan, 50, 0], [50, np.inf, 0], [50, 50, 50]])], dtype=np.float32)
    values = np.append(points[:, 0], np.array([9, 9, np.nan], np.float32))
    assert np.array_equal(mote.scatter(spoilt, values, size=(64, 48), point_size=2), expected)
    masked = np.ma.masked_greater(np.nan_to_num(spoilt), 2)
    assert np.array_equal(mote.scatter(masked, np.nan_to_num(values), size=(64, 48), point_size=2), expected)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_no_points_and_one_point(dimensions: int) -> None:
    for nothing in (np.empty((0, dimensions)), np.full((5, dimensions), np.nan)):
        assert (mote.scatter(nothing, size=(9, 7), background="#102030") == [16, 32, 48, 255]).all()
    assert covered(np.full((1, dimensions), 5e6), size=(9, 7)).tolist() == [[3, 4]]


@pytest.mark.parametrize(("offset", "unit"), [(5_400_000.0, 0.001), (0, 1e-60), (0, 1e60), (1.7e18, 1e9)])
def test_far_tiny_and_huge_coordinates_keep_their_detail(offset: float, unit: float) -> None:
    points = cells(500)
    view: dict[str, Any] = GRID | {"extent": offset + unit * np.array(GRID["extent"])}
    with_stray = np.vstack([offset + unit * points, [[-unit, -unit]]])
    assert np.array_equal(mote.scatter(with_stray, **view), mote.scatter(points, **GRID))


def test_a_close_view_of_a_wide_survey() -> None:
    corner = np.array([500_000, 5_400_000, 300.0])
    site = corner + np.random.default_rng(5).random((1000, 3)) * [2000, 2000, 0]
    marks = corner + np.array([[100, 100, 0], [100.002, 100, 0], [100, 100.003, 0]])
    eye = marks[0] + [0, -1e-6, 0.0105]
    found = covered(np.vstack([site, marks]), size=(21, 21), target=marks[0], eye=eye, fov=90)
    assert found.tolist() == [[7, 10], [10, 10], [10, 12]]


def test_2d_framing() -> None:
    corners = np.array([[0, 0], [2, 1]])
    assert covered(corners, size=(100, 100)).tolist() == [[25, 98], [74, 1]]
    filled = covered(corners, size=(100, 100), aspect="auto")
    assert filled.tolist() == [[1, 98], [98, 1]]
    assert np.array_equal(covered(corners * [1000, 1], size=(100, 100)), filled)
    assert covered(corners, size=(10, 10), extent=(0, 2, 0, 1)).tolist() == [[0, 9], [9, 0]]
    assert covered(corners, size=(9, 9), target=(2, 1), zoom=4).tolist() == [[4, 4]]


@pytest.mark.parametrize("fov", [0, 30, 60])
@pytest.mark.parametrize("size", [(160, 60), (60, 160)])
def test_3d_framing_is_tight_and_holds_every_point(fov: float, size: tuple[int, int]) -> None:
    plot = mote.Scatter(sphere(3000) * [3, 3, 1] + 40)
    for azimuth, elevation in ((0, 0), (70, 35), (200, -90)):
        image = plot.render(
            size=size, fov=fov, azimuth=azimuth, elevation=elevation, background="transparent", point_size=1
        )
        pixels = np.argwhere(image[..., 3])
        gap = min(*pixels.min(axis=0), *(np.array(size[::-1]) - 1 - pixels.max(axis=0)))
        assert 1 <= gap <= 6


@pytest.mark.parametrize(("up", "eye", "right"), [("z", (0, -9, 0), 0), ("y", (0, 0, 9), 0), ("x", (0, 9, 0), 2)])
def test_the_view_is_upright_and_not_mirrored(up: Axis, eye: tuple[int, int, int], right: int) -> None:
    points = np.eye(3)[[right, "xyz".index(up)]] * [[1], [2]]
    assert covered(
        points, up=up, size=(9, 9), eye=eye, target=(0, 0, 0), fov=2 * np.degrees(np.arctan(0.5))
    ).tolist() == [[2, 4], [4, 5]]


def test_near_points_hide_far_ones_unless_density_is_asked_for() -> None:
    plot = mote.Scatter([[-1, 0, 0], [1, 0, 0]], [[255, 0, 0], [0, 0, 255]])
    view: dict[str, Any] = {"size": (33, 33), "elevation": 0}
    assert plot.render(azimuth=0, **view)[16, 16].tolist() == [0, 0, 255, 255]
    assert plot.render(azimuth=180, **view)[16, 16].tolist() == [255, 0, 0, 255]
    assert plot.render(azimuth=0, density="linear", **view)[16, 16].tolist() == [180, 0, 180, 255]
    assert plot.render(size=(33, 33), eye=(0, 0, 0), target=(-5, 0, 0))[16, 16].tolist() == [255, 0, 0, 255]


def test_eye_dome_lighting_darkens_slopes() -> None:
    plot = mote.Scatter(sphere(200_000), "white")
    flat, shaded = (plot.render(size=(65, 65), point_size=1, eye_dome=strength)[32, :, 0] for strength in (0, 1))
    assert (flat[4:61] == 255).all()
    assert shaded[32] > 245 > shaded[14] > shaded[4] > 100


def test_points_are_discs() -> None:
    alpha = mote.scatter([[0, 0]], size=(7, 7), point_size=5, background="transparent")[..., 3] // 255
    assert alpha.sum(axis=1).tolist() == [0, 3, 5, 5, 5, 3, 0]


def test_colour_maps() -> None:
    plot = mote.Scatter([[0.5, 7.5], [1.5, 7.5]], [0, 1])
    for cmap, ends in (
        ("viridis_r", [[253, 231, 37], [68, 1, 84]]),
        (["#ff0000", (0, 0, 1)], [[255, 0, 0], [0, 0, 255]]),
        (lambda t: np.outer(t, [0, 1, 0]), [[0, 0, 0], [0, 255, 0]]),
    ):
        view: dict[str, Any] = GRID | {"cmap": cmap}
        assert plot.render(**view)[0, :2, :3].tolist() == ends


def test_a_4k_picture_fits_the_default_limits() -> None:
    image = mote.scatter([[0, 0, 0]], [[10, 20, 30]], size=(3840, 2160), point_size=1)
    assert image[1080, 1920].tolist() == [10, 20, 30, 255]


def test_threads_can_share_a_plot() -> None:
    plot = mote.Scatter(sphere(2000))

    def draw(index: int) -> bytes:
        return plot.render(size=(20 + index, 20), azimuth=index).tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(12))) == [draw(index) for index in range(12)]


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"points": np.zeros((3, 9))}, ValueError, r"points must have the shape \(n, 2\) or \(n, 3\), not \(3, 9\)"),
        ({"points": np.zeros((3, 2), complex)}, TypeError, "points must hold real numbers"),
        ({"points": np.broadcast_to(0.0, (2**32, 2))}, ValueError, "the length of points"),
        ({"color": [1, 2, 3]}, ValueError, "color must have the shape"),
        ({"color": np.full((2, 3), 200.0)}, ValueError, "must be from 0 to 1"),
        ({"cmap": "nope"}, ValueError, "cmap must be one of viridis"),
        ({"background": "#12"}, ValueError, "background must be like"),
        ({"density": "eq"}, ValueError, "density must be one of"),
        ({"norm": "log"}, ValueError, "density='log'"),
        ({"color": [1, 2], "clim": (1, 1)}, ValueError, "clim must be two different"),
        ({"eye": (0, 0, 1)}, ValueError, "eye is for 3D"),
        ({"zoom": float("nan")}, ValueError, "zoom must be"),
        ({"size": (0, 5)}, ValueError, "size's width"),
        ({"size": (10**6, 5)}, mote.Error, "limit"),
    ],
)
def test_bad_arguments_are_named(arguments: dict[str, Any], kind: type[Exception], message: str) -> None:
    defaults: dict[str, Any] = {"points": [[0, 0], [1, 1]]}
    with pytest.raises(kind, match=message):
        mote.scatter(**defaults | arguments)


def test_one_colour_may_be_numbers() -> None:
    points = np.arange(10).reshape(5, 2)
    assert np.array_equal(
        mote.scatter(points, (1, 0, 0), size=(32, 32)), mote.scatter(points, "#ff0000", size=(32, 32))
    )
