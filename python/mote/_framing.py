"""Cameras that frame a scatter plot. All of this is in the data's own units, in 64 bits."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]

_MARGIN = 1.04
# Axes whose ranges differ by more are taken to be in different units.
_MAX_EQUAL_ASPECT = 100


@dataclass(frozen=True)
class Projection:
    """As in ScatterView."""

    target: Floats
    # Right, down and forward, as rows.
    axes: Floats
    inverse_distance: float = 0


@dataclass(frozen=True)
class Profile:
    """Circles about the upright axis through the middle of the bounds, whose convex hull holds every point."""

    radii: Floats
    heights: Floats


def fit_extent(spans: Floats, size: tuple[int, int], aspect: str | None) -> Floats:
    """The width and height of a 2D view that shows these spans."""
    is_equal = aspect == "equal" or (aspect is None and spans.max() <= _MAX_EQUAL_ASPECT * spans.min())
    if is_equal or spans.min() == 0:
        return _MARGIN * ((spans / size).max() or 1.0) * np.array(size, np.float64)
    return _MARGIN * spans


def flat_projection(target: Floats, spans: Floats, size: tuple[int, int]) -> Projection:
    return Projection(target, np.array([[size[0] / spans[0], 0], [0, -size[1] / spans[1]], [0, 0]]))


def ground_axes(up: int) -> Floats:
    """Right-handed, as rows: where the azimuths 0° and 90° point, and then up."""
    return np.roll(np.eye(3), up + 1, axis=1)


def angles_of(direction: Floats, up: int) -> tuple[float, float]:
    """Azimuth and elevation, in radians."""
    x, y, z = ground_axes(up) @ direction
    return math.atan2(y, x), math.atan2(z, math.hypot(x, y))


def fit_half_height(profile: Profile, elevation: float, slope: float, size: tuple[int, int]) -> float:
    """Of the smallest view that holds the profile, at its target. It is the same from every azimuth.

    `slope` is the tangent of half the field of view. Each term is how far a circle reaches along the normal of one
    plane of the frustum.
    """
    sin, cos = math.sin(elevation), math.cos(elevation)
    radii, heights = profile.radii, profile.heights
    top = radii * abs(slope * cos - sin) + heights * (slope * sin + cos)
    bottom = radii * abs(slope * cos + sin) + heights * (slope * sin - cos)
    side = radii * math.hypot(slope * cos, size[1] / size[0]) + heights * slope * sin
    return _MARGIN * float(np.max([top, bottom, side], initial=0))


def orbit_axes(azimuth: float, elevation: float, up: int) -> Floats:
    """Right, down and forward, as rows of unit length."""
    right = np.array([-math.sin(azimuth), math.cos(azimuth), 0])
    level = math.cos(elevation)
    forward = -np.array([math.cos(azimuth) * level, math.sin(azimuth) * level, math.sin(elevation)])
    return np.array([right, np.cross(forward, right), forward]) @ ground_axes(up)
