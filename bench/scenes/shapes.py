"""The boxes and turned shapes that the levels are made of."""

from typing import Sequence

import numpy as np

Vec = Sequence[float]
Triangles = np.ndarray  # (n, 3, 6): position and normal of each corner


def box(low: Vec, high: Vec) -> Triangles:
    faces = []
    for axis in range(3):
        u, v = (axis + 1) % 3, (axis + 2) % 3
        for side, bound in ((-1, low), (1, high)):
            quad = np.zeros((4, 6))
            quad[:, axis] = bound[axis]
            quad[:, u] = [low[u], high[u], high[u], low[u]]
            quad[:, v] = [low[v], low[v], high[v], high[v]]
            quad[:, 3 + axis] = side
            quad = quad[::side]
            faces += [quad[[0, 1, 2]], quad[[0, 2, 3]]]
    return np.array(faces)


def lathe(profile: Sequence[tuple[float, float]], segments: int) -> Triangles:
    """Turns (radius, height) points, listed bottom to top, around the y axis."""
    faces = []
    for (r0, y0), (r1, y1) in zip(profile, profile[1:]):
        normal = np.array([y1 - y0, r0 - r1]) / np.hypot(y1 - y0, r1 - r0)

        def corner(r: float, y: float, step: int) -> list[float]:
            angle = 2 * np.pi * (step % segments) / segments
            s, c = np.sin(angle), np.cos(angle)
            return [r * s, y, r * c, normal[0] * s, normal[1], normal[0] * c]

        for i in range(segments):
            if r0 > 0:
                faces.append([corner(r0, y0, i), corner(r0, y0, i + 1), corner(r1, y1, i + 1)])
            if r1 > 0:
                faces.append([corner(r0, y0, i), corner(r1, y1, i + 1), corner(r1, y1, i)])
    return np.array(faces)


def facing(yaw: float, pitch: float = 0.0) -> list[float]:
    """The rotation that pitches about x, then yaws about y. Zero looks down -z."""
    sy, cy, sp, cp = np.sin(yaw / 2), np.cos(yaw / 2), np.sin(pitch / 2), np.cos(pitch / 2)
    return [float(x) for x in (cy * sp, sy * cp, -sy * sp, cy * cp)]
