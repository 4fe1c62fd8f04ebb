"""Scatter plots of any number of points."""

import math
from functools import cached_property
from typing import Literal, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _framing, _mote
from ._arguments import choice, image_size, number, numeric, rows, vector, whole_number
from ._colors import Color, Colormap, colormap_table, parse_color
from ._device import device
from ._framing import Floats, Profile, Projection
from ._image import Image
from ._upload import Column, Rgb, upload

type Density = Literal["equalize", "log", "linear"]
type Norm = Literal["linear", "log"]
type Axis = Literal["x", "y", "z"]
type Aspect = Literal["equal", "auto"]

_MAX_ZOOM = 1e12


class ViewOptions(TypedDict, total=False):
    """The keywords of `Scatter.render`."""

    size: tuple[int, int]
    cmap: Colormap
    clim: ArrayLike | None
    density: Density | None
    point_size: int | None
    background: Color
    zoom: float
    target: ArrayLike | None
    extent: ArrayLike | None
    aspect: Aspect | None
    azimuth: float
    elevation: float
    eye: ArrayLike | None
    fov: float
    eye_dome: float


class Scatter:
    """Points that stay on the GPU, to be drawn from any number of views.

    Args:
        points: Of shape (n, 2) or (n, 3). Points that are masked, NaN or infinite, or whose value is, are left out.
        color: A value for each point, of shape (n,); sRGB colours, of shape (n, 3) or (n, 4); or one colour, such as
            "#ffa640". Without it, a density plot is coloured by its density and a 3D surface by its height.
        norm: How values map to the colour map. With "log", those that are not above 0 are left out.
        up: The upright axis, in 3D.
    """

    def __init__(
        self, points: ArrayLike, color: ArrayLike | None = None, *, norm: Norm = "linear", up: Axis = "z"
    ) -> None:
        positions = rows("points", points, (2, 3))
        self._count, self._dimensions = positions.shape
        self._up = "xyz".index(choice("up", up, ("x", "y", "z")))
        self._plain_color = parse_color("color", color).tolist() if isinstance(color, str) else None
        is_log = choice("norm", norm, ("linear", "log")) == "log"
        columns = [Column(values) for values in positions.T]
        rgb = None
        if color is not None and not isinstance(color, str):
            colors = numeric("color", color)
            if colors.shape in ((self._count,), (self._count, 1)):
                columns.append(Column(colors.reshape(-1), is_log=is_log))
            elif colors.shape in ((self._count, 3), (self._count, 4)):
                rgb = Rgb(colors)
            elif colors.shape in ((3,), (4,)) and colors.max() <= 1:
                self._plain_color = parse_color("color", colors).tolist()
            else:
                raise ValueError(
                    f"color must have the shape (n,), (n, 3) or (n, 4), for n = {self._count}, not {colors.shape}"
                )
        self._has_rgb = rgb is not None
        self._has_values = len(columns) > self._dimensions
        if is_log and not self._has_values:
            raise ValueError("norm is for the values in color; for a logarithmic density, give density='log'")
        self._is_log = is_log
        self._origin = np.array([column.origin for column in columns])
        self._scale = np.array([column.scale for column in columns])
        self._plot = _mote.Plot(device(), self._count, self._dimensions, len(columns) + self._has_rgb)
        self._stored_bounds = upload(self._plot, columns, rgb)

    def __len__(self) -> int:
        return int(self._count)

    @property
    def bounds(self) -> Floats:
        """The least and the greatest coordinates, as two rows."""
        bounds: Floats = self._stored_bounds / self._scale + self._origin
        return bounds[:, : self._dimensions]

    def render(
        self,
        *,
        size: tuple[int, int] = (1280, 720),
        cmap: Colormap = "viridis",
        clim: ArrayLike | None = None,
        density: Density | None = None,
        point_size: int | None = None,
        background: Color = "black",
        zoom: float = 1,
        target: ArrayLike | None = None,
        extent: ArrayLike | None = None,
        aspect: Aspect | None = None,
        azimuth: float = -60,
        elevation: float = 30,
        eye: ArrayLike | None = None,
        fov: float = 30,
        eye_dome: float = 1,
    ) -> Image:
        """Draws every point. By default the view holds them all.

        Args:
            size: (width, height).
            cmap: A name, a list of colours, or a function such as a colour map of matplotlib's.
            clim: The values at the two ends of the colour map; by default the least and the greatest.
            density: How a pixel's count of points sets its colour, or its opacity if the points have a `color`. In 3D
                it makes the cloud see-through. The default is "equalize" for 2D points with no `color`.
            point_size: In pixels, up to 16; by default from 1 to 5, and larger for fewer points.
            background: A colour, or "transparent".
            zoom: Magnifies a 2D view, and brings a 3D camera closer.
            target: The point in the middle of the image; by default the middle of the bounds.
            extent: 2D: the image's edges, as (left, right, bottom, top).
            aspect: 2D, without `extent`: "equal" gives both axes one scale, and "auto" fills the image. The default is
                "equal" unless one range is over 100 times the other.
            azimuth: 3D: the camera's angle about the upright axis, in degrees.
            elevation: 3D: its angle above the horizon.
            eye: 3D: its position, in place of those two.
            fov: 3D: the vertical field of view, in degrees. 0 is orthographic.
            eye_dome: 3D, without `density`: the strength of the eye-dome lighting. 0 turns it off.
        """
        size = image_size(size)
        zoom = number("zoom", zoom, 1 / _MAX_ZOOM, _MAX_ZOOM)
        center = None if target is None else vector("target", target, self._dimensions)
        if self._dimensions == 2:
            if eye is not None:
                raise ValueError("eye is for 3D points; move a 2D view with target and zoom, or with extent")
            projection = self._flat_projection(size, center, zoom, extent, aspect)
        else:
            if extent is not None or aspect is not None:
                raise ValueError(
                    "extent and aspect are for 2D points; move a 3D view with target and zoom, or with eye"
                )
            angles = math.radians(number("azimuth", azimuth)), math.radians(number("elevation", elevation, -90, 90))
            projection = self._orbit_projection(size, center, zoom, angles, eye, number("fov", fov, 0, 170))

        view = self._native_view(projection)
        view.size = size
        view.background = parse_color("background", background).tolist()
        view.eye_dome = number("eye_dome", eye_dome, 0, 100)
        self._set_coloring(view, density, clim)
        if point_size is None:
            # A surface's points should overlap, or its far side shows through the gaps.
            spacing = math.sqrt(size[0] * size[1] / max(self._count, 1))
            point_size = min(max(round(spacing * (3.5 if view.is_surface else 0.5)), 1), 5)
        view.point_size = whole_number("point_size", point_size, 1, 16)
        table = colormap_table(cmap if self._plain_color is None else [self._plain_color])
        return self._plot.render(view, table).view(Image)

    def _repr_png_(self) -> bytes | None:
        return self.render()._repr_png_()

    @property
    def _middle(self) -> Floats:
        middle: Floats = self.bounds.mean(axis=0)
        return middle

    @property
    def _spans(self) -> Floats:
        spans: Floats = ((self._stored_bounds[1] - self._stored_bounds[0]) / self._scale)[: self._dimensions]
        return spans

    @cached_property
    def _profile(self) -> Profile:
        unit = self._spans.max() or 1.0
        height = self._spans[self._up] or unit
        foot = self._middle
        foot[self._up] = self.bounds[0, self._up]
        axes = _framing.ground_axes(self._up) / [[unit], [unit], [height]]
        radii = unit * np.array(self._plot.profile(self._native_view(Projection(foot, axes))))
        edges = self._spans[self._up] * np.linspace(-0.5, 0.5, len(radii) + 1)
        is_used = radii > 0
        return Profile(np.tile(radii[is_used], 2), np.concatenate([edges[:-1][is_used], edges[1:][is_used]]))

    def _flat_projection(
        self, size: tuple[int, int], target: Floats | None, zoom: float, extent: ArrayLike | None, aspect: Aspect | None
    ) -> Projection:
        if extent is None:
            kind = None if aspect is None else choice("aspect", aspect, ("equal", "auto"))
            middle, spans = self._middle, _framing.fit_extent(self._spans, size, kind)
        else:
            edges = vector("extent", extent, 4).reshape(2, 2)
            middle, spans = edges.mean(axis=1), edges[:, 1] - edges[:, 0]
            if not spans.all():
                raise ValueError(f"extent must be (left, right, bottom, top) with room between them, not {extent!r}")
        return _framing.flat_projection(middle if target is None else target, spans / zoom, size)

    def _orbit_projection(
        self,
        size: tuple[int, int],
        target: Floats | None,
        zoom: float,
        angles: tuple[float, float],
        eye: ArrayLike | None,
        fov: float,
    ) -> Projection:
        center = self._middle if target is None else target
        slope = math.tan(math.radians(fov) / 2)
        half_height = 0.0
        if eye is not None:
            direction = vector("eye", eye, 3) - center
            if not direction.any():
                raise ValueError("eye and target must differ")
            angles = _framing.angles_of(direction, self._up)
            half_height = slope * math.hypot(*direction)
        if half_height == 0:
            # A single point, or a line seen end on, has no size to fit.
            smallest = 1e-3 * self._spans.max() or 1.0
            half_height = max(_framing.fit_half_height(self._profile, angles[1], slope, size), smallest)
        pixels = size[1] / 2
        return Projection(center, _framing.orbit_axes(*angles, self._up) * pixels * zoom / half_height, slope / pixels)

    def _native_view(self, projection: Projection) -> _mote.ScatterView:
        """Converts from the data's units to those that are stored."""
        origin, scale = self._origin[: self._dimensions], self._scale[: self._dimensions]
        center, axes = np.zeros(3), np.zeros((3, 3))
        center[: self._dimensions] = (projection.target - origin) * scale
        axes[:, : self._dimensions] = projection.axes / scale
        view = _mote.ScatterView()
        view.center = center.tolist()
        view.center_remainder = (center - view.center).tolist()
        view.right, view.down, view.forward = axes.tolist()
        view.inverse_distance = projection.inverse_distance
        return view

    def _set_coloring(self, view: _mote.ScatterView, density: Density | None, clim: ArrayLike | None) -> None:
        view.is_surface = int(self._dimensions == 3 and density is None)
        is_by_density = not (view.is_surface or self._has_rgb or self._has_values or self._plain_color)
        if density is not None or is_by_density:
            view.density = _mote.DENSITY_SCALES[choice("density", density or "equalize", _mote.DENSITY_SCALES)]
        if clim is not None and (is_by_density or self._has_rgb or self._plain_color):
            raise ValueError("clim is for the values in color, or for the heights of a 3D surface")
        if self._has_rgb:
            view.channels, view.color_plane = 3, self._dimensions
        elif not is_by_density:
            # Any plane will do for a plain colour, whose map is constant.
            plane = self._dimensions if self._has_values else min(self._up, self._dimensions - 1)
            low, high = self._stored_bounds[:, plane] if clim is None else self._stored_limits(plane, clim)
            if low == high:
                low, high = low - max(abs(low), 1), high + max(abs(high), 1)
            view.channels, view.color_plane = 1, plane
            view.value_min, view.value_scale = low, 1 / (high - low)

    def _stored_limits(self, plane: int, clim: ArrayLike) -> Floats:
        limits = vector("clim", clim, 2)
        if limits[0] == limits[1] or (self._is_log and limits.min() <= 0):
            raise ValueError(f"clim must be two different values, above 0 if the norm is 'log', not {clim!r}")
        stored: Floats = np.log(limits) if self._is_log else (limits - self._origin[plane]) * self._scale[plane]
        return stored


def scatter(
    points: ArrayLike,
    color: ArrayLike | None = None,
    *,
    norm: Norm = "linear",
    up: Axis = "z",
    **view: Unpack[ViewOptions],
) -> Image:
    """Draws an array of shape (n, 2) or (n, 3). It takes the arguments of `Scatter` and of `Scatter.render`."""
    return Scatter(points, color, norm=norm, up=up).render(**view)
