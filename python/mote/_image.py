"""Pictures as arrays."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _mote

type FilePath = str | os.PathLike[str]


def _is_picture(array: NDArray[Any]) -> bool:
    return array.dtype == np.uint8 and array.ndim == 3 and array.shape[2] in (3, 4) and array.size > 0


def as_rgba(name: str, pixels: ArrayLike) -> NDArray[np.uint8]:
    array = np.asarray(pixels)
    if not _is_picture(array):
        raise ValueError(f"{name} must be uint8 of shape (height, width, 3 or 4), not {array.dtype} of {array.shape}")
    if array.shape[2] == 3:
        array = np.pad(array, ((0, 0), (0, 0), (0, 1)), constant_values=255)
    return np.ascontiguousarray(array)


class Image(np.ndarray[tuple[Any, ...], np.dtype[np.uint8]]):
    """An array of shape (height, width, 4) that shows in a notebook: sRGB, straight alpha, top row first."""

    def save(self, path: FilePath) -> None:
        """Writes a PNG."""
        name = os.fspath(path)
        if not name.lower().endswith(".png"):
            raise ValueError(f"the name must end in .png: {name!r}")
        _mote.write_png(name, as_rgba("an image", self))

    def _repr_png_(self) -> bytes | None:
        return _mote.encode_png(as_rgba("an image", self)) if _is_picture(self) else None

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:  # noqa: ANN401
        """Sums, masks and the like are plain arrays and numbers."""
        return array[()] if return_scalar or array.ndim == 0 else array
