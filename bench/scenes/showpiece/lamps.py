"""The showpiece's lanterns, candles and torches. Each is a light with a mesh to be seen by."""

from typing import Any

import numpy as np

from glb import Glb
from shapes import Vec, facing
from showpiece.church import AISLE, BAY, BAYS, CLERESTORY, GALLERY, LENGTH, NAVE, ROSE_HEIGHT, ROSE_RADIUS
from showpiece.materials import Materials
from showpiece.modelling import Shape, add_mesh, join, moved, rod, tube, turned

FIRE = (1, .5, .17)
PAPER_LIGHTS = ((1, .45, .13), (1, .62, .28), (1, .22, .07))  # In the order of Materials.papers.


def cage() -> Shape:
    """An iron lantern, 0.6 m tall, whose lattice draws on the floor."""
    climb = np.linspace(0, 1, 7)
    bars = [tube(np.c_[.15 * np.sin(a), .03 + .42 * climb, .15 * np.cos(a)], .006, (np.sin(start), 0, np.cos(start)), 4)
            for start in np.arange(7) * 2 * np.pi / 7 for a in (start + 1.35 * climb, start - 1.35 * climb)]
    roof = turned([(0, .45), (.18, .45), (.17, .48), (.05, .56), (.02, .62), (0, .63)], 14)
    return join(*bars, roof, turned([(.17, 0), (.17, .02), (.15, .04), (0, .04)], 14))


class Lamps:
    def __init__(self, glb: Glb, materials: Materials, rng: np.random.Generator) -> None:
        self.glb, self.rng = glb, rng
        balloon = turned([(0, -.13), (.07, -.13), (.1, -.04), (.115, .06), (.1, .13), (.055, .165), (0, .17)], 10, True)
        self.papers = [add_mesh(glb, "Paper lantern", (balloon, paper)) for paper in materials.papers]
        flame = turned([(0, -.03), (.013, -.012), (.009, .015), (0, .045)], 6, True)
        self.flame = add_mesh(glb, "Flame", (flame, materials.flame))
        self.wax = add_mesh(glb, "Candle", (turned([(.032, 0), (.032, 1), (0, 1)], 8), materials.wax))
        self.cage = add_mesh(glb, "Iron lantern", (cage(), materials.iron))
        bars = [moved(rod((0, -.3, .03), (0, .02, .15), .012, 4), yaw=i * np.pi / 4) for i in range(8)]
        bracket = join(rod((0, -.3, 0), (0, -.75, -.12), .03), rod((0, -.55, -.07), (0, -.6, -.6), .02), *bars)
        self.torch = add_mesh(glb, "Torch", (bracket, materials.iron))

    def add_all(self, eye: Vec) -> None:
        self.add_sky_lanterns(2300, eye)
        for bay in range(BAYS):
            for side in (-1, 1):
                self.add_bay(side, -(bay + 1) * BAY)
        for step in range(1, 8):
            for x in np.linspace(1.3 - NAVE, NAVE - 1.3, 24) + self.rng.uniform(-.2, .2, 24):
                self.add_candle((x, .2 * step, 8.6 - LENGTH - .9 * step + self.rng.uniform(-.25, .25)))
        for x, z in ((1.9, -9.2), (-2.2, -11.5), (2.6, -17), (-2.4, -22), (2, -28), (-2.5, -34)):
            self.add_iron_lantern(x, z)

    def light(self, name: str, at: Vec, color: Vec, candela: float, reach: float, **fields: Any) -> None:
        """A short range makes a light cheap, and so does leaving out a halo that is too faint to see."""
        self.glb.light(at, {"type": "point", "color": list(color), "intensity": candela, "range": reach}, name=name,
                       **fields)

    def shade(self, mesh: int, at: Vec, **fields: Any) -> None:
        """A glowing mesh around a light, which must not shut it in."""
        self.glb.node(at, mesh=mesh, extras={"sconce_no_shadow": True}, **fields)

    def add_sky_lantern(self, at: Vec) -> None:
        kind = int(self.rng.choice(3, p=(.6, .28, .12)))
        self.shade(self.papers[kind], at, rotation=facing(self.rng.uniform(0, 6), self.rng.normal(0, .1)),
                   scale=[.85] * 3)
        self.light("Sky lantern", at, PAPER_LIGHTS[kind], 3, 1.8, extras={"sconce_fog_scale": 0})

    def add_sky_lanterns(self, count: int, eye: Vec) -> None:
        """Most wind up from the steps towards the vault over the door. The rest have strayed. None hides the rose."""
        rng = self.rng
        for t in rng.random(count) ** 1.1:
            middle = np.array([-3.2 * np.sin(8 * t), 3.5 + 9 * t - 2.5 * np.cos(8 * t) * t, 7 - LENGTH + 35 * t])
            x, y, z = at = middle + rng.normal(size=3) * (3.5 if rng.random() < .45 else 1.1)
            behind = eye + (at - eye) * (LENGTH + eye[2]) / (eye[2] - z)
            indoors = abs(x) < NAVE - 1 and 2.5 < y < CLERESTORY + 6.5 - abs(x) and 1 - LENGTH < z < -8
            if indoors and np.hypot(behind[0], behind[1] - ROSE_HEIGHT) > ROSE_RADIUS * rng.uniform(1, 1.5):
                self.add_sky_lantern(at)

    def add_candle(self, at: Vec, candela: float = .5, reach: float = 1.2) -> None:
        height = self.rng.uniform(.08, .34)
        self.glb.node(at, mesh=self.wax, scale=[1, round(height, 3), 1])
        wick = (at[0], at[1] + height + .04, at[2])
        self.shade(self.flame, wick)
        self.light("Candle", wick, FIRE, candela, reach, extras={"sconce_fog_scale": 0})

    def add_iron_lantern(self, x: float, z: float) -> None:
        self.glb.node((x, 0, z), mesh=self.cage, name="Iron lantern")
        self.glb.node((x, .04, z), mesh=self.wax, scale=[1, .26, 1])
        self.shade(self.flame, (x, .37, z), scale=[1.8] * 3)
        self.light("Lantern light", (x, .37, z), FIRE, 110, 4.5, extras={"sconce_flicker": .15})

    def add_bay(self, side: int, z: float) -> None:
        """A torch on the pier at z, candles round its foot, and more along the gallery and under the window."""
        rng = self.rng
        x = side * (NAVE - 1.3)
        self.glb.node((x, 3.3, z), mesh=self.torch, rotation=facing(-side * np.pi / 2), name="Torch")
        self.glb.node((x, 3.2, z), name="Torch fire",
                      extras={"sconce_particles": "fire", "sconce_particles_scale": .55, "sconce_particles_rate": 40,
                              "sconce_particles_brightness": 6})
        self.light("Torch light", (x, 3.5, z), FIRE, 40, 7, extras={"sconce_flicker": .3})
        for angle in np.linspace(0, 2 * np.pi, 14, endpoint=False) + rng.uniform(-.15, .15, 14):
            away = rng.uniform(1.15, 1.7)
            dx, dz = away * np.cos(angle), away * np.sin(angle)
            if z < 9 - LENGTH:  # A row in the aisle, clear of the steps and of the east wall.
                dx, dz = side * away, .6 + angle / 2
            self.add_candle((side * NAVE + dx, 0, z + dz))
        for along in np.arange(.5, 4) * BAY / 4:
            self.add_candle((side * (NAVE + .3), GALLERY + .08, z + along), 8, 3)
        for along in np.linspace(1, BAY - 1, 8):
            self.add_candle((side * (AISLE - rng.uniform(.5, .9)), 0, z + along))
