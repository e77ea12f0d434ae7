"""The pieces of `town`, in metres."""

import numpy as np

from glb import Glb
from shapes import Triangles, box

PLOT = 10.0


def waves(points: np.ndarray, rng: np.random.Generator, octaves: int, lowest: float) -> np.ndarray:
    """Smooth noise of about -1 to 1."""
    total = np.zeros(points.shape[:-1])
    for octave in range(octaves):
        for direction in rng.normal(size=(3, 3)):
            total += np.sin(points @ direction * lowest * 2 ** octave + rng.uniform(0, 6.28)) * 0.55 ** octave / 3
    return total


def sheet(glb: Glb, name: str, points: np.ndarray, repeats: float, material: int) -> int:
    """A smooth-shaded mesh over a grid of points, which faces along (next row) x (next column)."""
    rows, columns = points.shape[:2]
    normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    uv = np.stack(np.meshgrid(np.linspace(0, repeats, columns), np.linspace(0, repeats, rows)), 2)
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    indices = corner + [0, columns, columns + 1, 0, columns + 1, 1]
    attributes = {"POSITION": glb.accessor(points.reshape(-1, 3)), "NORMAL": glb.accessor(normals.reshape(-1, 3)),
                  "TEXCOORD_0": glb.accessor(uv.reshape(-1, 2))}
    primitive = {"attributes": attributes, "indices": glb.accessor(indices.ravel(), "<u4"), "material": material}
    return glb.add("meshes", {"name": name, "primitives": [primitive]})


def statue(rng: np.random.Generator, side: int) -> np.ndarray:
    around, down = np.meshgrid(np.linspace(2 * np.pi, 0, side), np.linspace(0.01, np.pi - 0.01, side))
    sphere = np.stack([np.sin(down) * np.cos(around), np.cos(down), np.sin(down) * np.sin(around)], 2)
    return sphere * (1 + 0.3 * waves(sphere, rng, 6, 2))[..., None] * [1, 2, 1] + [0, 1.7, 0]


def cobbles(rng: np.random.Generator, side: int) -> np.ndarray:
    x, z = np.meshgrid(*[np.linspace(-PLOT / 2, PLOT / 2, side)] * 2)
    stones = np.sqrt(np.abs(np.sin(2 * np.pi * x) * np.sin(2 * np.pi * z)).round(9))
    return np.stack([x, stones * (0.04 + 0.02 * waves(np.stack([x, x, z], 2), rng, 2, 3)), z], 2)


def house(rng: np.random.Generator) -> Triangles:
    storeys = int(rng.integers(2, 5))
    parts = [box((-4.6, 0, -4.6), (4.6, 3 * storeys, 4.6)), box((-5, 3 * storeys, -5), (5, 3 * storeys + .4, 5))]
    for y in 3.0 * np.arange(storeys):
        for x in (-3, -1, 1, 3):
            for low, high in (((x - .6, y + .9), (x + .6, y + 1)), ((x - .6, y + 2.4), (x + .6, y + 2.5)),
                              ((x - .6, y + 1), (x - .5, y + 2.4)), ((x + .5, y + 1), (x + .6, y + 2.4))):
                parts += [box((*low, -4.75), (*high, 4.75)), box((-4.75, *low[::-1]), (4.75, *high[::-1]))]
    return np.concatenate(parts)


def crown(glb: Glb, rng: np.random.Generator, material: int) -> int:
    cards = 1000
    centres = rng.normal(size=(cards, 1, 3))
    centres *= 1.9 * rng.random((cards, 1, 1)) ** (1 / 3) / np.linalg.norm(centres, axis=2, keepdims=True)
    frames = np.linalg.qr(rng.normal(size=(cards, 3, 3)))[0]
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    points = centres + (square - .5) * .5 @ frames[:, :2] + [0, 4.6, 0]
    attributes = {"POSITION": glb.accessor(points.reshape(-1, 3)),
                  "TEXCOORD_0": glb.accessor(np.tile(square, (cards, 1))),
                  "NORMAL": glb.accessor(np.repeat(np.cross(frames[:, 0], frames[:, 1]), 4, 0))}
    indices = glb.accessor((4 * np.arange(cards)[:, None] + [0, 1, 2, 0, 2, 3]).ravel(), "<u4")
    primitive = {"attributes": attributes, "indices": indices, "material": material}
    return glb.add("meshes", {"name": "crown", "primitives": [primitive]})
