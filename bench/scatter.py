"""Times a scatter plot at 1920x1080, from numpy arrays to a numpy image: ./mote python bench/scatter.py SCENE.

The first picture includes all but importing the library and making the data, so each run is a process of its own. Each
later picture has another camera. The peers need an environment that has them.
"""

import argparse
import importlib
import json
import math
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Draw = Callable[[int], Array]

SIZE = (1920, 1080)
BLOCK = 500_000


def clusters(random: np.random.Generator, count: int) -> tuple[Array, None]:
    """2D density: normal clusters whose widths span a factor of 100."""
    centers = np.array([[2, 1], [2, -1], [-2, -1], [-2, 1], [0, 0]])
    widths = np.array([[0.01], [0.05], [0.2], [0.5], [1]])
    which = random.integers(0, 5, count)
    return (centers[which] + widths[which] * random.standard_normal((count, 2))).astype(np.float32), None


def waves(random: np.random.Generator, count: int) -> tuple[Array, Array]:
    """2D, with the mean of a value."""
    points = random.random((count, 2), np.float32) * np.array([16, 9], np.float32)
    return points, np.sin(points[:, 0]) * np.cos(points[:, 1]) + random.standard_normal(count, np.float32) / 4


def blob(random: np.random.Generator, count: int) -> tuple[Array, Array]:
    """A 3D normal cloud, with a value."""
    points = random.standard_normal((count, 3), np.float32)
    return points, points[:, 0].copy()


def terrain(random: np.random.Generator, count: int) -> tuple[Array, Array]:
    """A 3D surface, with a value."""
    x, y = random.random((2, count), np.float32) * 2000
    z = np.zeros(count, np.float32)
    for octave in range(6):
        frequency, cos, sin = 0.004 * 1.9**octave, math.cos(octave), math.sin(octave)
        z += (
            0.35 / frequency * np.abs(np.sin(frequency * (cos * x + sin * y)) * np.cos(frequency * (cos * y - sin * x)))
        )
    return np.stack([x, y, z], axis=1), z


def survey(random: np.random.Generator, count: int) -> tuple[Array, Array]:
    """That surface in 64-bit map coordinates, with RGB colours."""
    points, z = terrain(random, count)
    colors = [
        np.interp(z, [20, 70, 120, 150], stops)
        for stops in ([50, 110, 160, 255], [110, 150, 140, 255], [70, 70, 110, 255])
    ]
    return points + np.array([500_000.0, 5_400_000.0, 0.0]), np.stack(colors, axis=1).astype(np.uint8)


SCENES: dict[str, Callable[[np.random.Generator, int], tuple[Array, Array | None]]] = {
    scene.__name__: scene for scene in (clusters, waves, blob, terrain, survey)
}


def make_data(scene: str, count: int) -> tuple[Array, Array | None]:
    """In random order, which is the worst for caches."""

    def block(start: int) -> tuple[Array, Array | None]:
        return SCENES[scene](np.random.default_rng(start), min(BLOCK, count - start))

    with ThreadPoolExecutor() as pool:
        points, colors = zip(*pool.map(block, range(0, count, BLOCK)), strict=True)
    return np.concatenate(points), None if colors[0] is None else np.concatenate(colors)


def with_mote(points: Array, color: Array | None) -> Draw:
    import mote

    plot = mote.Scatter(points, color)
    print(mote.adapter(), file=sys.stderr)
    return lambda frame: plot.render(size=SIZE, zoom=1 + frame / 1000, azimuth=-60 + frame)


def with_datashader(points: Array, color: Array | None) -> Draw:
    import datashader
    import pandas

    if points.shape[1] != 2:
        raise SystemExit("datashader draws only in 2D")
    table = pandas.DataFrame(
        {"x": points[:, 0], "y": points[:, 1]} | ({} if color is None else {"value": color}), copy=False
    )
    low, high = np.array([[column.min(), column.max()] for column in points.T]).T
    reduction, how = (datashader.count(), "eq_hist") if color is None else (datashader.mean("value"), "linear")

    def draw(frame: int) -> Array:
        inset = (high - low) * frame / 2000
        canvas = datashader.Canvas(*SIZE, *zip(low + inset, high - inset, strict=True))
        image = datashader.transfer_functions.shade(canvas.points(table, "x", "y", reduction), how=how)
        return np.asarray(image).view(np.uint8).reshape(SIZE[1], SIZE[0], 4)

    return draw


def with_pygfx(points: Array, color: Array | None) -> Draw:
    """Depth-tested points one pixel wide, with no anti-aliasing, density or shading."""
    import pygfx
    from rendercanvas.offscreen import RenderCanvas

    if points.dtype != np.float32:
        raise SystemExit("pygfx takes only float32")
    positions = points if points.shape[1] == 3 else np.pad(points, ((0, 0), (0, 1)))
    if color is None:
        cloud = pygfx.Points(pygfx.Geometry(positions=positions), pygfx.PointsMaterial(size=1, aa=False))
    else:
        cloud = pygfx.Points(
            pygfx.Geometry(positions=positions, texcoords=(color - color.min()) / np.ptp(color)),
            pygfx.PointsMaterial(size=1, aa=False, color_mode="vertex_map", map=pygfx.cm.viridis),
        )
    canvas = RenderCanvas(size=SIZE, pixel_ratio=1)
    renderer = pygfx.WgpuRenderer(canvas, pixel_ratio=1, ppaa="none")
    print(renderer.device.adapter.summary, file=sys.stderr)
    camera = pygfx.PerspectiveCamera(30, SIZE[0] / SIZE[1])
    view = {"view_dir": (-0.43, 0.75, -0.5), "up": (0, 0, 1)} if points.shape[1] == 3 else {"view_dir": (0, 0, -1)}
    camera.show_object(cloud, scale=1, **view)
    canvas.request_draw(lambda: renderer.render(cloud, camera))

    def draw(frame: int) -> Array:
        camera.zoom = 1 + frame / 1000
        return np.asarray(canvas.draw())

    return draw


LIBRARIES = {"mote": with_mote, "datashader": with_datashader, "pygfx": with_pygfx}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("--library", choices=LIBRARIES, default="mote")
    parser.add_argument("--count", type=int, default=100_000_000)
    parser.add_argument("--frames", type=int, default=30, help="how many later pictures to time")
    parser.add_argument("--save", metavar="NPY", help="writes the last picture, to check that it shows the points")
    arguments = parser.parse_args()

    points, color = make_data(arguments.scene, arguments.count)
    importlib.import_module(arguments.library)
    clock = [time.perf_counter()]
    draw = LIBRARIES[arguments.library](points, color)
    for frame in range(1 + arguments.frames):
        image = draw(frame)
        clock.append(time.perf_counter())
    first, *later = np.diff(clock).tolist()
    times = {"first_s": first, "later_median_ms": 1000 * statistics.median(later), "later_max_ms": 1000 * max(later)}
    labels = {"library": arguments.library, "scene": arguments.scene, "count": arguments.count}
    print(json.dumps(labels | {name: round(value, 2) for name, value in times.items()}))
    if arguments.save:
        np.save(arguments.save, image)


if __name__ == "__main__":
    main()
