"""Times point clouds, skinned meshes and the host's inputs at 1920x1080: ./mote python bench/sources.py MOTE MESH.

MOTE is the program. MESH is a GLB with an animation called "run", as effects/meshes/runner.cpp writes.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import mote

VIEW = "view.camera = { eye = [0, 1, 3], target = [0, 0.9, 0] }"
BIRTHS = "rate = 1e6\nlifetime = 1\ninherit_velocity = 1\ndraw.type = 'point'"


def median_milliseconds(work: Callable[[], object], runs: int, batch: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - start) / batch

    return statistics.median(once() for _ in range(runs))


def time_scan(program: str, folder: Path, count: int) -> None:
    """The whole process, from its start until the PNG is written."""
    random = np.random.default_rng(1)
    points = np.empty(count, [("position", "<f4", 3), ("color", "u1", 3)])
    points["position"] = random.normal((0, 0.9, 0), 0.4, (count, 3))
    points["color"] = random.integers(0, 256, (count, 3))
    header = ["ply", "format binary_little_endian 1.0", f"element vertex {count}"]
    header += [f"property float {name}" for name in "xyz"]
    header += [f"property uchar {name}" for name in ("red", "green", "blue")]
    (folder / "scan.ply").write_bytes("\n".join([*header, "end_header\n"]).encode() + points.tobytes())
    effect = folder / "scan.toml"
    effect.write_text(
        f"{VIEW}\n[[emitter]]\nspawn = [{{ type = 'points', file = 'scan.ply' }}]\n"
        "draw = { type = 'point', blend = 'opaque' }"
    )
    command = [program, "render", str(effect), "--time", "0", "--size", "1920x1080", "-o", str(folder / "scan.png")]
    for cache, runs in ("first run", 1), ("later runs", 5):
        taken = median_milliseconds(lambda: subprocess.run(command, check=True, capture_output=True), runs)
        print(f"a PLY of {count:,} points to a PNG, {cache}: {taken:.0f} ms")


def time_animation(program: str, folder: Path, mesh: Path) -> None:
    effect = folder / "skinned.toml"
    spawn = f"{{ type = 'mesh', file = {json.dumps(str(mesh))}, animation = 'run' }}"
    effect.write_text(f"{VIEW}\n[[emitter]]\n{BIRTHS}\nspawn = [{spawn}]")
    subprocess.run([program, "bench", str(effect)], check=True)


def time_frames(name: str, player: mote.Player, set_input: Callable[[], None]) -> None:
    """By wall clock, with the copy and the upload, and without drawing."""
    batch = 30

    def frames() -> None:
        for _ in range(batch):
            set_input()
            player.advance()
        player.counts()

    print(f"{name}: {median_milliseconds(frames, 7, batch):.2f} ms a frame")


def time_inputs(triangles: int, points: int) -> None:
    random = np.random.default_rng(1)
    vertices = triangles // 2
    pose = np.tile(np.eye(4, dtype=np.float32), (64, 1, 1))
    mesh = mote.Mesh(
        random.random((vertices, 3), np.float32),
        random.integers(0, vertices, (triangles, 3), np.uint32),
        joint_indices=random.integers(0, len(pose), (vertices, 4), np.uint16),
        joint_weights=random.random((vertices, 4), np.float32),
        pose=pose,
    )
    body = mote.Player(text=f"[[emitter]]\n{BIRTHS}\nspawn = [{{ type = 'mesh', input = 'a' }}]", inputs={"a": mesh})
    time_frames("no new input", body, lambda: None)
    time_frames(f"a new pose of {triangles:,} triangles", body, lambda: body.set_pose("a", pose))
    time_frames(f"a new mesh of {triangles:,} triangles", body, lambda: body.set_input("a", mesh))

    positions = random.random((points, 3), np.float32)
    cloud = mote.Player(text="[[emitter]]\nspawn = [{ type = 'points', input = 'a' }]")
    time_frames(f"{points:,} new points", cloud, lambda: cloud.set_input("a", positions))


def main(program: str, mesh: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        time_scan(program, Path(folder), 10_000_000)
        time_animation(program, Path(folder), Path(mesh).resolve())
    time_inputs(100_000, 1_000_000)


if __name__ == "__main__":
    main(*sys.argv[1:])
