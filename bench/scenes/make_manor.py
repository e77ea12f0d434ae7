#!/usr/bin/python3
"""Writes `manor` as binary glTF: five 6 m rooms along a corridor, in which most light arrives indirectly.

Each room has a camera of its name. Walls are 0.1 m thick. Draw it under an even sky of 300 nits.
  sunlit   a window, and a patch of sun on a red rug
  sealed   no opening and no light, between two bright rooms: the right picture is black
  uplight  one spot light, aimed at the ceiling
  neon     two emissive panels and no light
  mirror   a polished floor, and a mirror that shows what is behind the camera
The first camera, `walk`, goes down the corridor and into `mirror` in a 10 s clip, which also shuts the door of
`uplight` from 4 s to 5 s. Needs numpy.
"""

import argparse

import numpy as np

from glb import Glb
from shapes import Vec, box, facing, lathe

ROOMS = ("sunlit", "sealed", "uplight", "neon", "mirror")
SIDE, HEIGHT, WALL, CORRIDOR = 6.0, 3.0, 0.1, 2.5
TIMES = np.linspace(0, 10, 121)


def lamp(color: Vec, candela: float) -> dict[str, object]:
    return {"type": "point", "color": list(color), "intensity": candela, "range": 12}


class Manor:
    """Room k spans x from 6k to 6k + 6 and z from -6 to 0. The corridor lies beyond z = 0."""

    def __init__(self, seed: int) -> None:
        self.glb, self.rng = Glb(), np.random.default_rng(seed)
        self.plaster = self.glb.material((.75, .73, .7), .9)
        self.add_walk()
        self.add_shell()
        for k, name in enumerate(ROOMS):
            x = k * SIDE
            self.add_furniture(x)
            getattr(self, f"add_{name}")(x)
            eye = (x + self.rng.uniform(2.6, 3.4), 1.6, -.6)
            self.name_camera(name, eye, facing(self.rng.uniform(-.25, .25), -.12))

    def block(self, low: Vec, high: Vec, material: int | None = None) -> int:
        mesh = self.glb.mesh("block", box(low, high), self.plaster if material is None else material)
        return self.glb.node((0, 0, 0), mesh=mesh)

    def name_camera(self, name: str, at: Vec, rotation: Vec) -> int:
        node = self.glb.camera(at, rotation, 1.1)
        self.glb.doc["nodes"][node]["name"] = name
        return node

    def wall_along_x(self, x: float, z: float, hole: tuple[float, float, float, float] | None) -> None:
        """hole: its left, right, bottom and top."""
        left, right, bottom, top = hole or (SIDE, SIDE, 0, HEIGHT)
        for a, b, c, d in ((0, left, 0, HEIGHT), (right, SIDE, 0, HEIGHT),
                           (left, right, 0, bottom), (left, right, top, HEIGHT)):
            if a < b and c < d:
                self.block((x + a, c, z - WALL / 2), (x + b, d, z + WALL / 2))

    def add_shell(self) -> None:
        glb, end = self.glb, len(ROOMS) * SIDE
        self.block((-60, -.4, -60), (90, -.2, 60), glb.material((.2, .25, .12)))
        self.block((-WALL, -.2, -SIDE - WALL), (end + WALL, 0, CORRIDOR + WALL), glb.material((.5, .4, .3), .7))
        self.block((-WALL, HEIGHT, -SIDE - WALL), (end + WALL, HEIGHT + WALL, CORRIDOR + WALL))
        for k in range(len(ROOMS) + 1):
            outer = k in (0, len(ROOMS))
            paint = self.plaster if outer else glb.material(self.rng.permutation([.7, .45, .25]).tolist(), .9)
            self.block((k * SIDE - WALL / 2, 0, -SIDE), (k * SIDE + WALL / 2, HEIGHT, CORRIDOR if outer else 0), paint)
        for k, name in enumerate(ROOMS):
            self.wall_along_x(k * SIDE, -SIDE, (1.5, 4.5, .9, 2.5) if name == "sunlit" else None)
            self.wall_along_x(k * SIDE, 0, None if name == "sealed" else (2.4, 3.6, 0, 2.2))
            self.wall_along_x(k * SIDE, CORRIDOR, None)
            if name != "neon":
                glb.light((k * SIDE + .8, 2.3, 1.9), lamp((1, .75, .5), 150))
        glb.light((0, 20, 0), {"type": "directional", "color": [1, .95, .85], "intensity": 5000},
                  rotation=facing(np.pi + self.rng.uniform(-.4, .4), -.65))

    def add_furniture(self, x: float) -> None:
        glb, rng = self.glb, self.rng
        wood = glb.material((.45, .28, .14), .6)
        tx, tz = x + rng.uniform(1, 1.6), rng.uniform(-4.8, -3.8)
        self.block((tx - .7, .72, tz - .45), (tx + .7, .78, tz + .45), wood)
        for dx in (-.6, .6):
            for dz in (-.35, .35):
                self.block((tx + dx - .03, 0, tz + dz - .03), (tx + dx + .03, .72, tz + dz + .03), wood)
        self.block((x + 5.3, 0, -5), (x + 5.9, rng.uniform(1.2, 2), -3.6),
                   glb.material(rng.uniform(.2, .8, 3).tolist(), .8))
        ball = lathe([(round(.45 * np.sin(a), 6), .45 - .45 * np.cos(a)) for a in np.linspace(0, np.pi, 25)], 48)
        ball[..., 3:] = (ball[..., :3] - [0, .45, 0]) / .45
        glb.node((x + rng.uniform(3.8, 4.4), 0, rng.uniform(-4.4, -3.6)), mesh=glb.mesh("ball", ball, self.plaster))

    def add_sunlit(self, x: float) -> None:
        self.block((x + 1.9, 0, -5.2), (x + 3.4, .02, -2.4), self.glb.material((.7, .08, .06)))

    def add_sealed(self, x: float) -> None:
        """Nothing: all light in here has leaked."""

    def add_uplight(self, x: float) -> None:
        glb = self.glb
        cone = {"innerConeAngle": .6, "outerConeAngle": .85}
        glb.light((x + 2.9, 1, -4.2), {"type": "spot", "intensity": 1500, "range": 12, "spot": cone},
                  rotation=facing(0, np.pi / 2))
        door = self.block((x + 2.3, 0, .05), (x + 3.7, 2.3, .09), glb.material((.3, .18, .1), .6))
        glb.animate(door, "translation", [0, 4, 5, 10], [[1.4, 0, 0], [1.4, 0, 0], [0, 0, 0], [0, 0, 0]])

    def add_neon(self, x: float) -> None:
        for color, low, high in (((1, .1, .5), (x + 1, 1.7, -5.95), (x + 3, 2.1, -5.9)),
                                 ((.1, .7, 1), (x + 5.9, .3, -3.2), (x + 5.95, 2.5, -3))):
            glow = {"KHR_materials_emissive_strength": {"emissiveStrength": 1500}}
            self.block(low, high, self.glb.material((0, 0, 0), emissiveFactor=color, extensions=glow))

    def add_mirror(self, x: float) -> None:
        glb = self.glb
        self.block((x + .05, 0, -5.95), (x + 5.95, .01, -.05), glb.material((.08, .08, .1), .15))
        self.block((x + 1.5, .5, -5.95), (x + 4.5, 2.5, -5.92), glb.material((.95, .95, .95), 0, 1))
        self.block((x + .6, .8, -.12), (x + 2, 2.2, -.05), glb.material((.1, .6, .15), .8))
        for dx in (1.5, 4.5):
            glb.light((x + dx, 2.3, -2.2), lamp((1, .9, .75), 120))

    def add_walk(self) -> None:
        path = np.stack([np.interp(TIMES, [0, 8], [1, 27]), np.full_like(TIMES, 1.6),
                         np.interp(TIMES, [8, 10], [1.25, -2])], 1)
        turns = [facing(float(np.interp(t, [7, 8.3], [-np.pi / 2 + .5 * np.sin(2 * t), 0])), -.1) for t in TIMES]
        camera = self.name_camera("walk", path[0], turns[0])
        self.glb.animate(camera, "translation", TIMES, path)
        self.glb.animate(camera, "rotation", TIMES, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", help="the .glb file to write")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plain", action="store_true", help="as for the other levels; this one has no textures")
    args = parser.parse_args()
    Manor(args.seed).glb.write(args.output)


if __name__ == "__main__":
    main()
