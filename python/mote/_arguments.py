"""Checks of arguments, whose errors name the argument."""

import contextlib
import math
import numbers
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_SECONDS = 1e6
MAX_UINT32 = 2**32 - 1


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not (math.isfinite(value) and low <= float(value) <= high):
        wanted = "finite" if math.isinf(low) else f"from {low:g} to {high:g}"
        raise ValueError(f"{name} must be {wanted}, not {value}")
    return float(value)


def whole_number(name: str, value: object, low: int, high: int = MAX_UINT32) -> int:
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def choice(name: str, value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def image_size(size: tuple[int, int]) -> tuple[int, int]:
    if np.shape(size) != (2,):
        raise ValueError(f"size must be (width, height), not {size!r}")
    return whole_number("size's width", size[0], 1), whole_number("size's height", size[1], 1)


def numeric(name: str, value: ArrayLike) -> NDArray[Any]:
    """With no copy if it is an array already. A masked array keeps its mask."""
    array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    if array.dtype.kind == "O":
        # As pandas gives its nullable types. None becomes NaN.
        with contextlib.suppress(TypeError, ValueError):
            array = array.astype(np.float64)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def rows(name: str, value: ArrayLike, widths: Collection[int], count: int | None = None) -> NDArray[Any]:
    """An array of shape (count, one of the widths)."""
    array = numeric(name, value)
    if array.ndim != 2 or array.shape[1] not in widths or count not in (None, len(array)):
        shapes = " or ".join(f"({'n' if count is None else count}, {width})" for width in widths)
        raise ValueError(f"{name} must have the shape {shapes}, not {array.shape}")
    whole_number(f"the length of {name}", len(array), 0)
    return array


def vector(name: str, value: ArrayLike, length: int) -> NDArray[np.float64]:
    array = numeric(name, value).astype(np.float64)
    if array.shape != (length,) or not np.isfinite(array).all():
        raise ValueError(f"{name} must be {length} finite numbers, not {value!r}")
    return array
