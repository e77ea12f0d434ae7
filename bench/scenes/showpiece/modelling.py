"""Meshes with texture coordinates, from curves. Lengths are in metres."""

from typing import Sequence

import numpy as np

from glb import Glb
from shapes import Vec, box

Shape = np.ndarray  # (n, 3, 8): position, normal and texture coordinates of each triangle's corners
TILE = 4.0  # What one repeat of a texture covers.


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)


def join(*shapes: Shape) -> Shape:
    return np.concatenate(shapes)


def moved(shape: Shape, by: Vec = (0, 0, 0), yaw: float = 0.0) -> Shape:
    """Turned about +Y, and then shifted."""
    turn = np.array([[np.cos(yaw), 0, -np.sin(yaw)], [0, 1, 0], [np.sin(yaw), 0, np.cos(yaw)]])
    return np.concatenate([shape[..., :3] @ turn + by, shape[..., 3:6] @ turn, shape[..., 6:]], -1)


def block(low: Vec, high: Vec) -> Shape:
    corners = box(low, high)
    axes = np.array([[2, 1], [0, 2], [0, 1]])[np.abs(corners[..., 3:]).argmax(-1)]
    return np.concatenate([corners, np.take_along_axis(corners, axes, -1) * [1, -1] / TILE], -1)


def loft(points: np.ndarray, uv: np.ndarray | None = None) -> Shape:
    """A smooth surface through a grid of points, which faces along (next column) x (next row).

    The texture follows the lengths along the middle row and the first column, unless `uv` says otherwise.
    """
    rows, columns = points.shape[:2]
    along = np.gradient(points, axis=1)
    if np.allclose(points[:, 0], points[:, -1]):
        along[:, 0] = along[:, -1] = points[:, 1] - points[:, -2]
    normals = unit(np.cross(along, np.gradient(points, axis=0)))
    if uv is None:
        u, v = (np.r_[0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()]
                for line in (points[rows // 2], points[:, 0]))
        uv = np.stack(np.meshgrid(u, -v - points[0, 0, 1]), -1) / TILE
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    indices = (corner + [0, 1, columns + 1, 0, columns + 1, columns]).reshape(-1, 3)
    shape = np.concatenate([points, normals, uv], -1).reshape(-1, 8)[indices]

    # Where the grid narrows to a point, triangles have no area and corners no normal.
    faces = np.cross(shape[:, 1, :3] - shape[:, 0, :3], shape[:, 2, :3] - shape[:, 0, :3])
    lost = np.linalg.norm(shape[..., 3:6], axis=-1, keepdims=True) < .5
    shape[..., 3:6] = np.where(lost, unit(faces)[:, None], shape[..., 3:6])
    return shape[np.linalg.norm(faces, axis=1) > 1e-10]


def turned(profile: Sequence[tuple[float, float]], sides: int, smooth: bool = False) -> Shape:
    """Turns (radius, height) points, listed bottom to top, about +Y. A smooth one is wrapped in its texture once."""
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    rings = np.array([np.stack([r * np.sin(angles), np.full_like(angles, y), r * np.cos(angles)], 1)
                      for r, y in profile])
    if smooth:
        return loft(rings, np.stack(np.meshgrid(angles / (2 * np.pi), np.linspace(1, 0, len(rings))), -1))
    return join(*(loft(rings[i:i + 2]) for i in range(len(rings) - 1)))


def tube(path: np.ndarray, radius: float, across: Vec = (0, 0, 1), sides: int = 8) -> Shape:
    """Along a path that is nowhere parallel to `across`."""
    tangents = unit(np.gradient(np.asarray(path, float), axis=0))
    first = unit(np.cross(tangents, across))
    angles = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    rims = first[:, None] * np.cos(angles) + np.cross(tangents, first)[:, None] * np.sin(angles)
    return loft(np.asarray(path)[:, None] + radius * rims)


def rod(start: Vec, end: Vec, radius: float, sides: int = 8) -> Shape:
    return tube(np.array([start, end]), radius, (.6, .01, .8), sides)


def in_wall(curve: np.ndarray, z: float = 0.0) -> np.ndarray:
    """Takes a curve of (x, y) points to the plane at that z."""
    return np.c_[curve, np.full(len(curve), z)]


def circle(x: float, y: float, radius: float, steps: int = 24) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, steps + 1)
    return np.c_[x - radius * np.cos(angles), y + radius * np.sin(angles)]


def pointed_arch(half_span: float, spring: float, steps: int = 10) -> np.ndarray:
    """From left to right: two arcs that rise from the height `spring` to 1.48 half spans above it."""
    radius = 1.6
    angles = np.linspace(0, np.arccos(1 - 1 / radius), steps + 1)
    left = np.c_[radius - 1 - radius * np.cos(angles), radius * np.sin(angles)]
    return np.r_[left, left[-2::-1] * [-1, 1]] * half_span + [0, spring]


def pierced_wall(half_width: float, bottom: float, top: float, thickness: float, sill: float | np.ndarray,
                 head: np.ndarray) -> Shape:
    """A wall about z = 0, with a hole between the curve `head` and the height or heights `sill`."""
    half = thickness / 2
    foot = np.c_[head[:, 0], np.broadcast_to(sill, len(head))]
    parts = [block((-half_width, bottom, -half), (head[0, 0], top, half)),
             block((head[-1, 0], bottom, -half), (half_width, top, half))]
    for curve, limit in ((head, top), (foot[::-1], bottom)):
        edge = np.c_[curve[:, 0], np.full(len(curve), limit)]
        parts.append(loft(np.array([in_wall(curve, -half), in_wall(curve, half)])))
        for z, order in ((half, 1), (-half, -1)):
            face = np.array([in_wall(curve, z), in_wall(edge, z)])[:, ::order]
            parts.append(loft(face, face[..., :2] * [1, -1] / TILE))
    return join(*parts)


def add_mesh(glb: Glb, name: str, *parts: tuple[Shape, int]) -> int:
    """Each part is a shape and its material."""
    primitives = []
    for shape, material in parts:
        vertices, indices = np.unique(shape.reshape(-1, 8).round(5) + 0.0, axis=0, return_inverse=True)
        attributes = {"POSITION": glb.accessor(vertices[:, :3]), "NORMAL": glb.accessor(unit(vertices[:, 3:6])),
                      "TEXCOORD_0": glb.accessor(vertices[:, 6:])}
        primitives.append({"attributes": attributes, "indices": glb.accessor(indices.ravel(), "<u4"),
                           "material": material})
    return glb.add("meshes", {"name": name, "primitives": primitives})
