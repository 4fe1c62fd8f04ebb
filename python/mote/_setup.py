"""The arguments of everything that plays an effect."""

import os
from collections.abc import Mapping
from typing import TypedDict

from numpy.typing import ArrayLike

from . import _mote
from ._arguments import image_size, numeric, whole_number
from ._image import FilePath
from ._inputs import Input, input_attributes


class EffectOptions(TypedDict, total=False):
    """The keywords of `make_setup`."""

    text: str | None
    size: tuple[int, int]
    seed: int | None
    params: Mapping[str, ArrayLike] | None
    inputs: Mapping[str, Input] | None
    transparent: bool
    scenery: bool


def param_text(name: str, value: ArrayLike) -> str:
    """As it would be typed on the command line."""
    if isinstance(value, str):
        return value
    return ",".join(repr(float(component)) for component in numeric(f"param {name!r}", value).flat)


def make_setup(
    effect: FilePath | None,
    *,
    text: str | None = None,
    size: tuple[int, int] = (1280, 720),
    seed: int | None = None,
    params: Mapping[str, ArrayLike] | None = None,
    inputs: Mapping[str, Input] | None = None,
    transparent: bool = False,
    scenery: bool = True,
) -> _mote.Setup:
    if (effect is None) == (text is None):
        raise TypeError("give either an effect's name or path, or text=")
    path = None if effect is None else os.fspath(effect)
    if path is not None and "\n" in path:
        raise ValueError("this is no name or path; give an effect's own text as text=")
    return _mote.Setup(
        path,
        text or "",
        image_size(size),
        None if seed is None else whole_number("seed", seed, 0),
        bool(transparent),
        bool(scenery),
        {name: param_text(name, value) for name, value in (params or {}).items()},
        {name: input_attributes(name, value) for name, value in (inputs or {}).items()},
    )
