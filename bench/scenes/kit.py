"""The modular pieces of the levels, in metres. A module is 4 m wide."""

from typing import Any, Callable

import numpy as np

from glb import Glb
from shapes import Triangles, box, lathe

MODULE, HEIGHT = 4.0, 4.0


def wall(rng: np.random.Generator, doorway: bool) -> Triangles:
    if doorway:
        parts = [box((-2, 0, -.15), (-1, 4, .15)), box((1, 0, -.15), (2, 4, .15)), box((-1, 2.7, -.15), (1, 4, .15))]
    else:
        parts = [box((-2, 0, -.15), (2, 4, .15))]
    for y in np.arange(6) * HEIGHT / 6:
        for x in np.arange(-2, 2, 0.5):
            if not (doorway and -1 <= x < 1 and y < 2.7):
                depth = rng.uniform(.17, .23)
                parts.append(box((x + .03, y + .03, -depth), (x + .47, y + .63, depth)))
    return np.concatenate(parts)


def floor(rng: np.random.Generator) -> Triangles:
    tiles = [box((x + .03, -.1, z + .03), (x + .97, rng.uniform(-.01, 0), z + .97))
             for x in range(-2, 2) for z in range(-2, 2)]
    return np.concatenate([box((-2, -.3, -2), (2, -.03, 2)), *tiles])


def ceiling() -> Triangles:
    beams = [box((-2, 3.75, z - .1), (2, 4.1, z + .1)) for z in (-1, 1)]
    return np.concatenate([box((-2, 4, -2), (2, 4.3, 2)), *beams])


def crate() -> Triangles:
    posts = [box((x - .05, 0, z - .05), (x + .05, .8, z + .05)) for x in (-.35, .35) for z in (-.35, .35)]
    slats = [box((-.38, y, -.38), (.38, y + .14, .38)) for y in (.03, .23, .43, .63)]
    return np.concatenate([box((-.34, .01, -.34), (.34, .74, .34)), *posts, *slats])


def build_kit(glb: Glb, rng: np.random.Generator, plain: bool) -> dict[str, list[int]]:
    """Three variants of each piece, each with a material of its own."""
    grain = np.random.default_rng(0)

    def material(color: tuple[float, ...], roughness: float, metallic: float = 0.0) -> int:
        noise = np.sum([np.kron(grain.random((n, n)), np.ones((256 // n, 256 // n))) for n in (8, 32, 128)], 0) / 3
        texture = None if plain else glb.texture(np.repeat((170 + 85 * noise)[..., None], 3, 2))
        return glb.material([c * rng.uniform(.85, 1.1) for c in color], roughness, metallic, texture)

    pillar = [(0, 0), (.45, 0), (.45, .3), (.3, .45), (.26, 2), (.3, 3.4), (.45, 3.6), (.45, 4), (0, 4)]
    barrel = [(0, 0), (.28, 0), (.35, .25), (.37, .45), (.35, .65), (.28, .9), (0, .9)]
    urn = [(0, 0), (.1, 0), (.2, .15), (.22, .3), (.1, .48), (.14, .56), (0, .56)]
    pieces: dict[str, tuple[Callable[[], Triangles], tuple[Any, ...]]] = {
        "wall": (lambda: wall(rng, False), ((.55, .52, .48), .85)),
        "doorway": (lambda: wall(rng, True), ((.55, .52, .48), .85)),
        "floor": (lambda: floor(rng), ((.42, .42, .45), .5)),
        "ceiling": (ceiling, ((.4, .33, .26), .9)),
        "pillar": (lambda: lathe(pillar, 20), ((.65, .62, .56), .6)),
        "crate": (crate, ((.5, .33, .17), .75)),
        "barrel": (lambda: lathe(barrel, 16), ((.42, .24, .12), .6)),
        "urn": (lambda: lathe(urn, 16), ((.85, .6, .3), .4, 1.0)),
    }
    return {name: [glb.mesh(f"{name}{i}", shape(), material(*look)) for i in range(3)]
            for name, (shape, look) in pieces.items()}
