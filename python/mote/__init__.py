"""A GPU particle engine: render and simulate effects, and plot huge arrays of points."""

from ._device import adapter, use_adapter
from ._effects import frames, render, render_video, shipped_effects, simulate
from ._errors import Error, ParticleWarning, Problem
from ._image import Image
from ._inputs import Mesh, Points
from ._mote import version as __version__
from ._player import Player
from ._scatter import Scatter, scatter
from ._video import Video, write_video

__all__ = [
    "Error",
    "Image",
    "Mesh",
    "ParticleWarning",
    "Player",
    "Points",
    "Problem",
    "Scatter",
    "Video",
    "__version__",
    "adapter",
    "frames",
    "render",
    "render_video",
    "scatter",
    "shipped_effects",
    "simulate",
    "use_adapter",
    "write_video",
]
