"""Stepping through an effect."""

import re
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _mote
from ._arguments import MAX_SECONDS, choice, number, vector, whole_number
from ._device import device
from ._errors import unset_input_warnings, warn
from ._image import FilePath, Image
from ._inputs import Input, input_attributes, pose_attributes
from ._setup import EffectOptions, make_setup, param_text

type Particles = dict[str, NDArray[Any]]


class Player:
    """One instance of an effect, at time 0 to begin with. It takes the keywords of `render`, but for `time`."""

    def __init__(self, effect: FilePath | None = None, **options: Unpack[EffectOptions]) -> None:
        setup = make_setup(effect, **options)
        self._native = _mote.Player(device(), setup)
        self._info = self._native.info()
        self._given_inputs = set(options.get("inputs") or ())
        self._warned: set[str] = set()

    @property
    def time(self) -> float:
        """In seconds."""
        return self._native.time()

    @property
    def emitters(self) -> list[str]:
        """Their names, in the file's order."""
        return self._info.emitters

    @property
    def inputs(self) -> list[str]:
        """The names that its modules give as their `input`."""
        return self._info.inputs

    def seek(self, time: float) -> None:
        """Plays on to `time`. For an earlier time it starts again, with the present params and inputs."""
        self._native.seek(number("time", time, 0, MAX_SECONDS))

    def advance(self, seconds: float | None = None) -> None:
        """Plays on, by default for one step of the simulation."""
        step = 1 / self._info.steps_per_second if seconds is None else number("seconds", seconds, 0, MAX_SECONDS)
        self.seek(self.time + step)

    def render(self) -> Image:
        """Draws the present state."""
        image = self._native.render().view(Image)
        self._warn()
        return image

    def particles(self, emitter: str | None = None) -> Particles:
        """The live particles of an emitter, by default the first, after the step that `time` is in. See `simulate`."""
        index = self._emitter_index(emitter)
        self._start()
        columns, ids, values = self._native.particles(index)
        self._warn()
        return {"id": ids, **dict(zip(columns, values.T, strict=True))}

    def counts(self) -> dict[str, int]:
        """How many particles each emitter has alive."""
        self._start()
        return dict(zip(self.emitters, self._native.alive(), strict=True))

    def set_param(self, name: str, value: ArrayLike) -> None:
        """A number, a vector, or a colour such as "#ffa640"."""
        self._native.set_param(name, param_text(name, value))

    def set_input(self, name: str, value: Input) -> None:
        """Gives `Points`, a `Mesh` or an array of positions, as it will be at the end of the next advance."""
        self._native.set_input(name, input_attributes(name, value))
        self._given_inputs.add(name)

    def set_pose(self, name: str, matrices: ArrayLike) -> None:
        """Poses a skinned mesh: (joints, 4, 4), each a joint's transform times its inverse bind matrix.

        They multiply column vectors, so a translation is in `matrices[:, :3, 3]`.
        """
        self._native.set_input(name, pose_attributes(name, matrices))

    def burst(
        self,
        emitter: str,
        count: int,
        *,
        position: ArrayLike | None = None,
        normal: ArrayLike | None = None,
        velocity: ArrayLike = (0, 0, 0),
    ) -> None:
        """Spawns particles in the next step. The emitter needs a `capacity` in its file."""
        self._native.burst(
            emitter,
            whole_number("count", count, 0),
            None if position is None else vector("position", position, 3).tolist(),
            None if normal is None else vector("normal", normal, 3).tolist(),
            vector("velocity", velocity, 3).tolist(),
        )

    def look_at(self, eye: ArrayLike, target: ArrayLike = (0, 0, 0)) -> None:
        """Moves the camera, which then no longer follows the file's."""
        start, end = vector("eye", eye, 3), vector("target", target, 3)
        if np.array_equal(start, end):
            raise ValueError("eye and target must differ")
        self._native.look_at(start.tolist(), end.tolist())

    def _simulate(self, time: float, emitter: str | None) -> Particles:
        self._emitter_index(emitter)
        self._native.simulate(time)
        return self.particles(emitter)

    def _emitter_index(self, emitter: str | None) -> int:
        return 0 if emitter is None else self.emitters.index(choice("emitter", emitter, self.emitters))

    def _start(self) -> None:
        """Runs any warm-up, which waits until now so that it sees the params and inputs that were set before."""
        self._native.seek(self.time)

    def _warn(self) -> None:
        """Once for each emitter and cause, though their counts go on rising."""
        for message in self._native.warnings() + unset_input_warnings(self.inputs, self._given_inputs):
            cause = re.sub(r"dropped \d+ (birth|particle)s?", r"\1", message)
            if cause not in self._warned:
                self._warned.add(cause)
                warn([message])

    def _repr_png_(self) -> bytes | None:
        return self.render()._repr_png_()
