#!/usr/bin/python3
"""Writes `town` as binary glTF: content as heavy as a shipped game's, at dusk.

Each 40 m block has 8 houses with a material and two textures of their own, scanned-looking cobbles and a statue,
8 trees of masked leaf cards and 16 lamps. One 10 s clip moves some carts, and takes the camera along a street and
then up over the roofs. Needs numpy.
"""

import argparse
from pathlib import Path

import numpy as np

from glb import Glb
from shapes import box, facing, lathe
from town_kit import PLOT, cobbles, crown, house, sheet, statue

BLOCK = 4 * PLOT
TIMES = np.linspace(0, 10, 121)


class Town:
    def __init__(self, seed: int, texture_size: int, plain: bool, coarse: bool, statues: int = 4) -> None:
        self.glb, self.rng, self.grain = Glb(), np.random.default_rng(seed), np.random.default_rng(0)
        self.texture_size, self.plain = texture_size, plain
        glb, rng = self.glb, self.rng
        iron, wood = glb.material((.2, .2, .22), .4, 1), self.material((.35, .22, .12), .8)
        self.statues = [sheet(glb, "statue", statue(rng, 33 if coarse else 513), 4, self.material((.7, .68, .6), .45))
                        for _ in range(statues)]
        self.streets = [sheet(glb, "cobbles", cobbles(rng, 17 if coarse else 161), 5, self.material((.3, .3, .33), .35))
                        for _ in range(4)]
        self.houses = [glb.doc["meshes"][glb.mesh("house", house(rng), wood)]["primitives"][0] for _ in range(16)]
        self.crowns = [crown(glb, rng, self.leaves()) for _ in range(4)]
        self.trunk = glb.mesh("trunk", lathe([(.25, 0), (.16, 1), (.1, 4.5), (0, 5)], 12), wood)
        self.post = glb.mesh("post", lathe([(.12, 0), (.05, .5), (.04, 3.2), (0, 3.25)], 12), iron)
        self.cart = glb.mesh("cart", box((-.9, .1, -.5), (.9, 1.1, .5)), wood)
        self.yard = glb.mesh("yard", box((-15, -.3, -15), (15, .02, 15)), self.material((.25, .3, .15), 1))

    def add_all(self, blocks: int) -> None:
        for i in range(blocks):
            for j in range(blocks):
                self.add_block(i * BLOCK, j * BLOCK)
        sun = {"type": "directional", "color": [1, .62, .38], "intensity": 4}
        self.glb.light((0, 50, 0), sun, rotation=facing(1.1, -.3))
        self.add_motion(blocks)

    def material(self, color: tuple[float, ...], roughness: float) -> int:
        if self.plain:
            return self.glb.material(color, roughness)
        size = self.texture_size
        octaves = [np.kron(self.grain.random((n, n)), np.ones((size // n, size // n))) for n in (8, 32, 64)]
        noise = np.sum(octaves, 0) / 3
        slopes = [np.roll(noise, 1, axis) - noise for axis in (1, 0)]
        up = np.sqrt(1 - np.minimum(np.hypot(*slopes), 1) ** 2)
        normal = self.glb.texture(127.5 + 127.5 * np.stack([*slopes, up], 2))
        base = self.glb.texture(np.repeat((170 + 85 * noise)[..., None], 3, 2))
        return self.glb.material(color, roughness, 0, base, normalTexture={"index": normal})

    def leaves(self) -> int:
        if self.plain:
            return self.glb.material((.12, .3, .08), .7, doubleSided=True)
        u, v = np.meshgrid(*[np.linspace(0, 4, 256, endpoint=False) % 1 - .5] * 2)
        alpha = 255.0 * (np.hypot((u + v) * 1.5, (u - v) * .8) < .5)
        texture = self.glb.texture(np.stack([np.full_like(u, 230)] * 3 + [alpha], 2))
        return self.glb.material((.12, .3, .08), .7, 0, texture, doubleSided=True, alphaMode="MASK")

    def place(self, mesh: int, x: float, z: float, yaw: float = 0.0) -> int:
        return self.glb.node((x, 0, z), mesh=int(mesh), rotation=facing(yaw))

    def add_block(self, x: float, z: float) -> None:
        """(x, z) is a crossing. Streets run from it along +x and +z, and the houses fill the rest."""
        rng = self.rng
        self.place(rng.choice(self.statues), x, z, rng.uniform(0, 6.28))
        self.place(self.yard, x + 20, z + 20)
        for a in range(4):
            for b in range(4):
                if a == 0 or b == 0:
                    self.place(rng.choice(self.streets), x + a * PLOT, z + b * PLOT)
                elif (a, b) != (2, 2):
                    look = self.material(tuple(rng.uniform(.35, .8) * rng.uniform(.75, 1, 3)), rng.uniform(.6, .9))
                    primitive = {**self.houses[rng.integers(len(self.houses))], "material": look}
                    mesh = self.glb.add("meshes", {"name": "house", "primitives": [primitive]})
                    self.place(mesh, x + a * PLOT, z + b * PLOT)
        for along, side in ((t, s) for t in (8, 16, 24, 32) for s in (-1, 1)):
            for turn in (lambda p, q: (x + p, z + q), lambda p, q: (x + q, z + p)):
                self.place(self.post, *turn(along, 4 * side))
                lamp_x, lamp_z = turn(along, 3.6 * side)
                color = [1, round(rng.uniform(.55, .85), 3), round(rng.uniform(.25, .7), 3)]
                self.glb.light((lamp_x, 3.3, lamp_z), {"type": "point", "color": color, "intensity": 15, "range": 12})
                if along in (8, 24):
                    for mesh in (self.trunk, rng.choice(self.crowns)):
                        self.place(mesh, *turn(along + 4, 3 * side), rng.uniform(0, 6.28))

    def add_motion(self, blocks: int) -> None:
        glb, z = self.glb, blocks // 2 * BLOCK
        for k in range(min(4 * blocks, 64)):
            start = k // 2 // 2 * BLOCK + 5 + k // 2 % 2 * 15
            lane = np.full_like(TIMES, z + (1.6 if k % 2 else -1.6))
            path = np.stack([start + (TIMES if k % 2 else 10 - TIMES), 0 * TIMES, lane], 1)
            glb.animate(self.place(self.cart, path[0, 0], path[0, 2]), "translation", TIMES, path)
        climb = np.clip((TIMES - 5) / 5, 0, 1) ** 2
        path = np.stack([4 + 3 * TIMES, 1.7 + 40 * climb, np.full_like(TIMES, z)], 1)
        turns = [facing(-np.pi / 2 + .5 * np.sin(2 * np.pi * t / 5), .02 - .35 * c) for t, c in zip(TIMES, climb)]
        camera = glb.camera(path[0], turns[0])
        glb.animate(camera, "translation", TIMES, path)
        glb.animate(camera, "rotation", TIMES, turns)

    def write(self, path: Path) -> None:
        self.glb.write(path)
        print(f"{path}: {self.glb.summary()}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", help="the .glb file to write, or with --split the folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--blocks", type=int, default=16, help="along each side; 2 suits a software driver")
    parser.add_argument("--texture-size", type=int, default=256, help="a multiple of 64")
    parser.add_argument("--plain", action="store_true",
                        help="no textures or masks, for comparing with the ray-traced reference")
    parser.add_argument("--split", action="store_true",
                        help="one row of blocks for streaming, each in a file of its own and at its own origin")
    parser.add_argument("--coarse", action="store_true", help="statues and cobbles of few triangles, for tests")
    args = parser.parse_args()
    if not args.split:
        town = Town(args.seed, args.texture_size, args.plain, args.coarse)
        town.add_all(args.blocks)
        town.write(Path(args.output))
        return
    Path(args.output).mkdir(parents=True, exist_ok=True)
    for number in range(args.blocks):
        town = Town(args.seed + number, args.texture_size, args.plain, args.coarse, statues=1)
        town.grain = np.random.default_rng(number)  # A scene would share equal images between blocks.
        town.add_block(0, 0)
        town.write(Path(args.output, f"block{number:03}.glb"))


if __name__ == "__main__":
    main()
