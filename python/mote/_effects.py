"""Effects, in one call."""

import math
from collections.abc import Iterator
from typing import Unpack

from . import _mote
from ._arguments import MAX_SECONDS, number, whole_number
from ._device import device
from ._errors import unset_input_warnings, warn
from ._image import FilePath, Image
from ._player import Particles, Player
from ._setup import EffectOptions, make_setup
from ._video import Video, frame_rate, write_video


class SequenceOptions(EffectOptions, total=False):
    """The keywords that `render_video` passes on to `frames`."""

    start: float
    motion_blur: int
    shutter: float
    loop: bool


def shipped_effects() -> list[str]:
    """The names that serve in place of a path."""
    return _mote.shipped_effects()


def render(effect: FilePath | None = None, *, time: float = 2, **options: Unpack[EffectOptions]) -> Image:
    """Draws an effect as it is at `time`, in seconds.

    Args:
        effect: A path, or the name of a shipped effect.
        text: In place of `effect`, the text of an effect file. The files that it names are in the current folder.
        size: (width, height), by default (1280, 720).
        seed: In place of the file's.
        params: By name: numbers, vectors, or colours such as "#ffa640".
        inputs: By name, for the modules that have an `input`: `Points`, a `Mesh`, or an array of positions.
        transparent: Leaves out the background.
        scenery: If false, leaves out the solids and the emitters that are scenery.
    """
    number("time", time, 0, MAX_SECONDS)
    player = Player(effect, **options)
    player.seek(time)
    return player.render()


def simulate(
    effect: FilePath | None = None, *, time: float = 2, emitter: str | None = None, **options: Unpack[EffectOptions]
) -> Particles:
    """Runs an effect through the last step that ends by `time`, and gives an emitter's live particles in birth order.

    The keys are id, x, y, z, vx, vy, vz, age, lifetime, and then the effect's own attributes. The emitter is by default
    the first. The other keywords are those of `render`.
    """
    time = number("time", time, 0, MAX_SECONDS)
    return Player(effect, **options)._simulate(time, emitter)


def frames(
    effect: FilePath | None = None,
    *,
    duration: float,
    fps: float = 60,
    start: float = 0,
    motion_blur: int = 1,
    shutter: float = 180,
    loop: bool = False,
    **options: Unpack[EffectOptions],
) -> Iterator[Image]:
    """Draws an effect at the times `start + n / fps`, for `duration` seconds. It takes the keywords of `render` too.

    Args:
        motion_blur: How many times each frame is drawn while its shutter is open.
        shutter: How much of a frame's time that is, in degrees.
        loop: Makes a seamless loop: particles that are alive at the end finish their lives at the start.
    """
    fps = frame_rate(fps)
    count = max(math.ceil(number("duration", duration, 1e-4, MAX_SECONDS) * fps - 1e-6), 1)
    renderer = _mote.Frames(
        device(),
        make_setup(effect, **options),
        number("start", start, 0, MAX_SECONDS),
        fps,
        count,
        whole_number("motion_blur", motion_blur, 1, 1024),
        number("shutter", shutter, 0, 360),
        bool(loop),
    )

    def images() -> Iterator[Image]:
        for index in range(count):
            for pixels in renderer.render(index, index == count - 1):
                yield pixels.view(Image)
        warn(renderer.warnings() + unset_input_warnings(renderer.info().inputs, options.get("inputs") or ()))

    return images()


def render_video(
    path: FilePath,
    effect: FilePath | None = None,
    *,
    duration: float,
    fps: float | None = None,
    **options: Unpack[SequenceOptions],
) -> Video:
    """Writes the `frames` of an effect as `write_video` does."""
    fps = frame_rate(fps, path)
    images = frames(effect, duration=duration, fps=fps, **options)
    return write_video(path, images, fps=fps, transparent=options.get("transparent", False))
