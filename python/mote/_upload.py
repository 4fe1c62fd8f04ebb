"""Converts columns of any dtype and stride to the GPU's 32-bit words, on several cores."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _mote

# Enough that numpy runs long without the GIL, and few enough to stay in a core's cache.
_TILE_ROWS = 1 << 18
# A batch has only so many tiles, and more threads would wait for the GIL.
_MAX_THREADS = 8
_SAMPLE_ROWS = 4096
# As in common.wgsl.
_MISSING = 0xFFFFFFFF


def _sample(array: NDArray[Any]) -> NDArray[np.float64]:
    """Finite values from all along the array."""
    values = np.ma.compressed(array[:: len(array) // _SAMPLE_ROWS + 1]).astype(np.float64)
    return values[np.isfinite(values)]


class Column:
    """Numbers that are stored as the float32 `(x - origin) * scale`, which keeps the detail of survey coordinates."""

    def __init__(self, values: NDArray[Any], *, is_log: bool = False) -> None:
        self.values = values
        self.is_log = is_log
        self.origin = 0.0
        self.scale = 1.0
        if is_log or np.can_cast(values.dtype, np.float32) or (sample := _sample(values)).size == 0:
            return
        # Medians, so that outliers cost the rest no precision.
        self.origin = float(np.median(sample))
        offsets = np.abs(sample[sample != self.origin] - self.origin)
        exponent = math.frexp(np.median(offsets))[1] if offsets.size > 0 else 0
        if abs(exponent) > 40:
            self.scale = math.ldexp(1, -max(exponent, -1000))

    def store(self, rows: slice, out: NDArray[np.float32]) -> None:
        values = np.ma.getdata(self.values[rows])
        if self.is_log:
            np.log(values, out=out, dtype=np.float64, casting="unsafe")
        elif self.scale != 1:
            np.multiply(values - np.float64(self.origin), self.scale, out=out, casting="unsafe")
        elif self.origin != 0:
            np.subtract(values, np.float64(self.origin), out=out, casting="unsafe")
        else:
            np.copyto(out, values, casting="unsafe")
        if np.ma.is_masked(self.values[rows]):
            out[np.ma.getmaskarray(self.values[rows])] = np.nan


class Rgb:
    """Colours that are stored as bytes."""

    def __init__(self, values: NDArray[Any]) -> None:
        self.values = np.ma.getdata(values)[:, :3]
        sample = _sample(self.values)
        low, high = sample.min(initial=0), sample.max(initial=0)
        self.white = 1 if values.dtype.kind in "bf" else 255
        # LAS files have 16 bits for a channel, and many use only 8 of them.
        if values.dtype.type is np.uint16 and high > 255:
            self.white = 65535
        if low < -0.01 * self.white or high > 1.01 * self.white:
            raise ValueError(f"RGB colours of {values.dtype} must be from 0 to {self.white}, not {low:g} to {high:g}")

    def store(self, rows: slice, out: NDArray[np.float32]) -> None:
        for channel, values in enumerate(self.values[rows].T):
            out.view(np.uint8)[channel::4] = (
                values
                if values.dtype == np.uint8
                else np.fmin(np.fmax(values.astype(np.float32) * (255 / self.white) + 0.5, 0), 255)
            )


def _convert_tile(
    columns: Sequence[Column], rgb: Rgb | None, batch: NDArray[np.float32], batch_start: int, offset: int
) -> NDArray[np.float32]:
    """Gives each column's least and greatest value."""
    destination = batch[:, offset : offset + _TILE_ROWS]
    rows = slice(batch_start + offset, batch_start + offset + destination.shape[1])
    # Mapped memory is slow to read, so it gets only the result.
    tile = np.empty(destination.shape, np.float32)
    numbers = tile[: len(columns)]
    with np.errstate(all="ignore"):
        for column, plane in zip(columns, numbers, strict=True):
            column.store(rows, plane)
        if rgb is not None:
            rgb.store(rows, tile[-1])
        bounds = np.array([numbers.min(axis=1), numbers.max(axis=1)])
        if not np.isfinite(bounds).all():
            is_finite = np.isfinite(numbers).all(axis=0)
            kept = np.compress(is_finite, numbers, axis=1)
            bounds = np.array([kept.min(axis=1, initial=np.inf), kept.max(axis=1, initial=-np.inf)])
            tile[0].view(np.uint32)[~is_finite] = _MISSING
    destination[...] = tile
    return bounds


def upload(plot: _mote.Plot, columns: Sequence[Column], rgb: Rgb | None) -> NDArray[np.float64]:
    """Gives the least and the greatest stored value of each column, as two rows. They are 0 if no point is finite."""
    bounds = [np.full((2, len(columns)), [[np.inf], [-np.inf]], np.float32)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        start = 0
        while start < len(columns[0].values):
            batch = plot.map_batch()
            bounds += pool.map(partial(_convert_tile, columns, rgb, batch, start), range(0, batch.shape[1], _TILE_ROWS))
            start += batch.shape[1]
            plot.submit_batch()
    lows, highs = np.stack(bounds, axis=1)
    return np.nan_to_num(np.array([lows.min(axis=0), highs.max(axis=0)], np.float64), posinf=0, neginf=0)
