import _thread
import multiprocessing
import os
import pickle
import subprocess
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import mote

SIZE = (48, 32)
FALLING = """
[params]
speed = 1
tint = "#ffffff"

[[emitter]]
name = "drops"
rate = 60
lifetime = 10
velocity = ["params.speed", 0, 0]
attributes = { weight = { min = 1, max = 2 } }
update = [{ type = "gravity", acceleration = [0, -2, 0] }]
draw = { type = "point", color = "params.tint" }

[[emitter]]
name = "sparks"
rate = 0
capacity = 100
draw = { type = "point" }
"""
TRAILING = "[view]\ntrail = 0.05\n" + FALLING


def run_program(*arguments: str | Path) -> None:
    subprocess.run([os.environ["MOTE_PROGRAM"], *arguments], check=True)


def test_render_draws_what_the_program_does(tmp_path: Path) -> None:
    image = mote.render("embers", time=0.1, size=SIZE, seed=3)
    assert image.shape == (32, 48, 4)
    assert image.dtype == np.uint8
    run_program("render", "embers", "--time", "0.1", "--size", "48x32", "--seed", "3", "-o", tmp_path / "theirs.png")
    decode = ["ffmpeg", "-i", str(tmp_path / "theirs.png"), "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
    assert subprocess.run(decode, check=True, capture_output=True).stdout == image.tobytes()
    assert "embers" in mote.shipped_effects()


def test_simulate_gives_the_columns_of_the_programs_csv(tmp_path: Path) -> None:
    path = tmp_path / "fällt.toml"
    path.write_text(FALLING)
    state = mote.simulate(path, time=0.51, params={"speed": np.float16(3)})
    run_program("simulate", path, "--time", "0.51", "--set", "speed=3", "-o", tmp_path / "drops.csv")
    table: Any = np.genfromtxt(tmp_path / "drops.csv", np.float32, delimiter=",", names=True)
    assert tuple(state) == table.dtype.names
    for column, values in state.items():
        assert np.array_equal(values, table[column])
    assert len(state["id"]) >= 30
    np.testing.assert_allclose(state["y"], -(state["age"] ** 2), atol=1e-5)
    assert mote.simulate(text=FALLING, time=0.1, emitter="sparks")["x"].shape == (0,)


def test_colour_params_and_transparency() -> None:
    image = mote.render(text=FALLING, time=0.5, size=SIZE, params={"tint": "#00ff00"}, transparent=True)
    assert image[0, 0, 3] == 0
    brightest = image.reshape(-1, 4)[image[..., 3].argmax()]
    assert brightest[1] > 200 > brightest[0]


def test_stepping_seeking_and_frames_all_show_the_same() -> None:
    expected = mote.render(text=TRAILING, time=0.5, size=SIZE)
    player = mote.Player(text=TRAILING, size=SIZE)
    for _ in range(10):
        player.advance()
    early = player.render()
    player.advance(0.5 - player.time)
    assert np.array_equal(player.render(), expected)
    player.seek(10 / 60)
    assert np.array_equal(player.render(), early)
    assert not np.array_equal(early, expected)
    frames = list(mote.frames(text=TRAILING, size=SIZE, start=0.1, duration=0.5, fps=10))
    assert len(frames) == 5
    assert np.array_equal(frames[-1], expected)


def test_a_player_takes_params_bursts_and_a_camera() -> None:
    player = mote.Player(text=FALLING, size=SIZE, transparent=True)
    assert player.emitters == ["drops", "sparks"]
    player.advance(0.1)
    player.set_param("speed", 5)
    player.burst("sparks", 7, position=(1, 2, 3))
    player.advance(0.1)
    assert player.particles()["vx"][[0, -1]].tolist() == [1, 5]
    assert player.counts()["sparks"] == 7
    assert player.particles("sparks")["z"].tolist() == [3] * 7
    assert player.render()[..., 3].any()
    player.look_at((0, 0, 5), (0, 0, 9))
    assert not player.render()[..., 3].any()


def test_errors_are_located(tmp_path: Path) -> None:
    path = tmp_path / "bad.toml"
    path.write_text('[[emitter]]\nspawn = [{ type = "sphere", raduis = 2 }]\n')
    with pytest.raises(mote.Error, match=r"bad\.toml:2:29: unknown key 'raduis'.*\n.*raduis = 2") as caught:
        mote.render(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.file, error.line, error.column) == (str(path), 2, 29)
    assert error.problems[0].message.endswith("did you mean 'radius'?")
    path.write_bytes(b"# caf\xe9\nrate =\n")
    with pytest.raises(mote.Error, match=r"bad\.toml:\d"):
        mote.render(path)


@pytest.mark.parametrize(
    ("arguments", "kind", "message"),
    [
        ({"effect": "embres"}, mote.Error, "the shipped effects are .*embers"),
        ({}, TypeError, "either"),
        ({"effect": FALLING}, ValueError, "text="),
        ({"text": FALLING, "time": -1}, ValueError, "time must be from 0"),
        ({"text": FALLING, "emitter": "x"}, ValueError, "'drops', 'sparks'"),
        ({"text": FALLING, "params": {"sped": 1}}, mote.Error, "param 'sped'"),
        ({"text": FALLING, "params": {"speed": float("nan")}}, mote.Error, "param 'speed'"),
        ({"text": FALLING, "sead": 1}, TypeError, "sead"),
    ],
)
def test_bad_arguments_are_named(arguments: dict[str, Any], kind: type[Exception], message: str) -> None:
    with pytest.raises(kind, match=message):
        mote.simulate(**arguments)


def test_dropped_births_warn_the_caller() -> None:
    with pytest.warns(mote.ParticleWarning, match="because it was full") as caught:
        mote.simulate(text="[[emitter]]\nrate = 600\ncapacity = 5\n", time=0.2)
    assert [warning.filename for warning in caught] == [__file__]


def test_another_thread_can_run_and_interrupt_a_long_seek() -> None:
    player = mote.Player(text=FALLING)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        player.seek(1e6)
    assert player.time == 0
    player.seek(0.5)
    assert np.array_equal(player.particles()["y"], mote.simulate(text=FALLING, time=0.5)["y"])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_is_told_why_it_has_no_gpu() -> None:
    with multiprocessing.get_context("fork").Pool(1) as pool, pytest.raises(mote.Error, match="spawn"):
        pool.apply(mote.adapter)
