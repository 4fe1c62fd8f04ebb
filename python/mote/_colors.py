"""Colours and colour maps, in sRGB from 0 to 1."""

import importlib
import importlib.util
import re
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import numeric

type Color = str | Sequence[float]
type Colormap = str | Sequence[Color] | NDArray[np.floating] | Callable[[NDArray[np.float64]], ArrayLike]

_NAMES = {"black": "#000000", "white": "#ffffff", "transparent": "#00000000"}

# Evenly spaced stops. The first three approximate the maps of these names by Smith and van der Walt, and the last
# approximates Moreland's.
_COLORMAPS = {
    "viridis": "#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725",
    "inferno": "#000004 #210c4a #57106e #8a226a #bc3754 #e45a31 #f98e09 #f9cb35 #fcffa4",
    "magma": "#000004 #1d1147 #51127c #832681 #b73779 #e75263 #fc8961 #fec488 #fcfdbf",
    "fire": "#500800 #b01800 #f05800 #ffa810 #ffe870 #ffffff",
    "gray": "#000000 #ffffff",
    "coolwarm": "#3b4cc0 #6282ea #8db0fe #b9d0f9 #dddddd #f5c4ac #f4987a #dd5f4b #b40426",
}


def parse_color(name: str, color: Color | NDArray[np.floating]) -> NDArray[np.float64]:
    """As RGBA."""
    channels = np.empty(0)
    if not isinstance(color, str):
        channels = numeric(name, color)
    elif match := re.fullmatch(r"#((?:[0-9a-fA-F]{2}){3,4})", _NAMES.get(color, color)):
        channels = np.frombuffer(bytes.fromhex(match[1]), np.uint8) / 255
    if channels.shape not in ((3,), (4,)) or not ((channels >= 0) & (channels <= 1)).all():
        raise ValueError(
            f"{name} must be like '#ffa640', 3 or 4 numbers from 0 to 1, or one of {', '.join(_NAMES)}, not {color!r}"
        )
    return np.append(channels, 1.0)[:4]


def _named_colormap(name: str) -> Colormap:
    if name.removesuffix("_r") in _COLORMAPS:
        return _COLORMAPS[name.removesuffix("_r")].split()[:: -1 if name.endswith("_r") else 1]
    if importlib.util.find_spec("matplotlib") and name in importlib.import_module("matplotlib").colormaps:
        found: Colormap = importlib.import_module("matplotlib").colormaps[name]
        return found
    raise ValueError(f"cmap must be one of {', '.join(_COLORMAPS)}, or of matplotlib's if that is here, not {name!r}")


def colormap_table(cmap: Colormap) -> NDArray[np.uint8]:
    """Of shape (256, 4)."""
    positions = np.linspace(0, 1, 256)
    source = _named_colormap(cmap) if isinstance(cmap, str) else cmap
    colors = np.asarray(source(positions)) if callable(source) else source
    stops = np.array([parse_color("each colour of cmap", color) for color in colors])
    if len(stops) == 0:
        raise ValueError("cmap needs at least one colour")
    channels = [np.interp(positions, np.linspace(0, 1, len(stops)), channel) for channel in stops.T]
    return np.rint(255 * np.stack(channels, axis=1)).astype(np.uint8)
