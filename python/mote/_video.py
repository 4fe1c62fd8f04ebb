"""Videos, from arrays through ffmpeg."""

import base64
import contextlib
import itertools
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from numpy.typing import ArrayLike

from . import _mote
from ._arguments import number
from ._image import FilePath, as_rgba

_MAX_EMBEDDED_BYTES = 64 << 20
_HTML = {
    ".gif": '<img src="data:image/gif;base64,{}">',
    ".webp": '<img src="data:image/webp;base64,{}">',
    ".mp4": '<video controls loop src="data:video/mp4;base64,{}"></video>',
    ".webm": '<video controls loop src="data:video/webm;base64,{}"></video>',
}


@dataclass(frozen=True)
class Video:
    """A file that has been written. It serves as a path, and plays in a notebook."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def _repr_html_(self) -> str | None:
        html = _HTML.get(self.path.suffix.lower())
        if html is None or self.path.stat().st_size > _MAX_EMBEDDED_BYTES:
            return None
        return html.format(base64.b64encode(self.path.read_bytes()).decode())


def frame_rate(fps: float | None, path: FilePath = "") -> float:
    if os.fspath(path).lower().endswith(".gif"):
        # Browsers slow down a GIF that is any faster than 50, and the format holds no more than 100.
        return 50.0 if fps is None else number("a GIF's fps", fps, 0.001, 100)
    return 60.0 if fps is None else number("fps", fps, 0.001, 10_000)


def write_video(
    path: FilePath, frames: Iterable[ArrayLike], *, fps: float | None = None, transparent: bool = False
) -> Video:
    """Writes RGB or RGBA frames as an .mp4, .webm, .mov, .gif or .webp, whole or not at all. It needs ffmpeg on PATH.

    `fps` is 60 by default, or 50 for a GIF.
    """
    name = os.fspath(path)
    if not _mote.is_video(name):
        raise ValueError(f"the name must end in .mp4, .webm, .mov, .gif or .webp: {name!r}")
    if transparent and name.lower().endswith(".mp4"):
        raise ValueError("an .mp4 has no alpha; write a .webm, a .mov, a .webp or a .gif")
    fps = frame_rate(fps, name)
    images = (as_rgba(f"frame {index}", frame) for index, frame in enumerate(frames))
    first = next(images, None)
    if first is None:
        raise ValueError("a video needs at least one frame")
    with contextlib.closing(_mote.VideoWriter(name, first.shape[1], first.shape[0], fps, transparent)) as writer:
        for index, image in enumerate(itertools.chain([first], images)):
            if image.shape != first.shape:
                raise ValueError(f"frame {index} has the shape {image.shape}, but frame 0 has {first.shape}")
            writer.write(image)
        writer.finish()
    return Video(Path(name).absolute())
