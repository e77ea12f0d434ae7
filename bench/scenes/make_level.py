#!/usr/bin/python3
"""Writes a benchmark level as binary glTF: a grid of 12 m rooms built from a modular kit.

Each room has 16 lights (12 point, 4 spot) whose range reaches through its walls, so a light
without a shadow shows as a leak. One 10 s clip moves the camera, some barrels and some lights.
Needs numpy.
"""

import argparse
import colorsys
import math
from dataclasses import dataclass, replace

import numpy as np

from glb import Glb
from kit import MODULE, build_kit
from shapes import facing

ROOM = 3 * MODULE
TIMES = np.linspace(0, 10, 121)


@dataclass(frozen=True)
class Preset:
    rooms: int  # along each side
    inner_walls: bool
    movers: int
    moving_lights: int


PRESETS = {
    "room": Preset(1, True, 2, 1),
    "dungeon": Preset(16, True, 64, 16),
    "hall": Preset(8, False, 64, 16),
    "vast": Preset(64, True, 64, 16),
}


class Level:
    def __init__(self, preset: Preset, seed: int, lights_per_room: int, plain: bool) -> None:
        self.preset, self.lights_per_room = preset, lights_per_room
        self.glb, self.rng = Glb(), np.random.default_rng(seed)
        self.lamp_rng = np.random.default_rng(seed + 1)  # the light count must not change the geometry
        self.kit = build_kit(self.glb, self.rng, plain)
        self.row = preset.rooms // 2  # the camera walks along +x in this row
        cells = [(i, j) for i in range(preset.rooms) for j in range(preset.rooms)]
        for i, j in cells:
            self.add_shell(i, j)
            self.add_props(i * ROOM, j * ROOM)
            self.add_lights(i * ROOM, j * ROOM)
        self.add_motion(sorted(cells, key=lambda c: abs(c[0] - 2) + 2 * abs(c[1] - self.row)))
        self.add_camera()

    def light_nodes(self) -> list[int]:
        return [index for index, node in enumerate(self.glb.doc["nodes"]) if "extensions" in node]

    def keep_lights(self, count: int) -> None:
        """Keeps the lights nearest to the camera's start, so that the first of them are in view."""
        nodes = self.glb.doc["nodes"]
        start = nodes[-1]["translation"]
        kept = sorted(self.light_nodes(), key=lambda index: math.dist(nodes[index]["translation"], start))[:count]
        lights, self.glb.lights = self.glb.lights, []
        for index in set(self.light_nodes()) - set(kept):
            del nodes[index]["extensions"]
        for index in kept:
            link = nodes[index]["extensions"]["KHR_lights_punctual"]
            self.glb.lights.append(lights[link["light"]])
            link["light"] = len(self.glb.lights) - 1

    def shape_lights(self) -> None:
        """Spots become rectangles and discs, and the rest tubes and spheres, with the candela that they had."""
        nodes = self.glb.doc["nodes"]
        shapes = (("sphere", 0.2), ("tube", [0.6, 0.04]), ("sphere", 0.3))
        for index in self.light_nodes():
            light = self.glb.lights[nodes[index]["extensions"]["KHR_lights_punctual"]["light"]]
            shape, size = shapes[index % 3] if light["type"] == "point" else (("rectangle", "disc")[index % 2], 0.4)
            nodes[index]["extras"] = {"sconce_shape": shape, "sconce_size": size}

    def move_all_lights(self) -> None:
        """Each light that stood still circles its place, at a radius of 0.25 m."""
        moving = {channel["target"]["node"] for channel in self.glb.doc["animations"][0]["channels"]}
        for index in self.light_nodes():
            if index not in moving:
                angle = 2 * np.pi * TIMES / 2 + index
                circle = 0.25 * np.stack([np.cos(angle), np.zeros_like(angle), np.sin(angle)], 1)
                self.glb.animate(index, "translation", TIMES, circle + self.glb.doc["nodes"][index]["translation"])

    def drop_ranges(self) -> None:
        for light in self.glb.lights:
            light["intensity"] *= 270
            del light["range"]

    def place(self, piece: str, x: float, z: float, yaw: float = 0.0, y: float = 0.0) -> int:
        return self.glb.node((x, y, z), mesh=int(self.rng.choice(self.kit[piece])), rotation=facing(yaw))

    def add_shell(self, i: int, j: int) -> None:
        x, z, last = i * ROOM, j * ROOM, self.preset.rooms - 1
        steps = (-MODULE, 0.0, MODULE)
        for dx in steps:
            for dz in steps:
                self.place("floor", x + dx, z + dz)
                self.place("ceiling", x + dx, z + dz)
        # (direction, is an outer wall); each room owns its -x and -z walls
        sides = [((-1, 0), i == 0), ((0, -1), j == 0)]
        sides += [((1, 0), True)] * (i == last) + [((0, 1), True)] * (j == last)
        for (nx, nz), outer in sides:
            if outer or self.preset.inner_walls:
                door = not outer and (self.rng.random() < 0.7 or (nx != 0 and j == self.row))
                for step in steps:
                    piece = "doorway" if door and step == 0 else "wall"
                    self.place(piece, x + nx * 6 + abs(nz) * step, z + nz * 6 + abs(nx) * step, abs(nx) * np.pi / 2)

    def add_props(self, x: float, z: float) -> None:
        """Fills the four corners and keeps the cross between the doorways clear."""
        spots = [(a, b) for a in (2.1, 3.1, 4.1, 5.1) for b in (2.1, 3.1, 4.1, 5.1) if (a, b) != (3.1, 3.1)]
        for sx in (-1, 1):
            for sz in (-1, 1):
                self.place("pillar", x + sx * 3.1, z + sz * 3.1)
                for k in self.rng.choice(len(spots), 6, replace=False):
                    px, pz = x + sx * spots[k][0], z + sz * spots[k][1]
                    piece = str(self.rng.choice(["crate", "barrel", "urn"]))
                    self.place(piece, px, pz, self.rng.uniform(0, 6.28))
                    if piece == "crate":
                        self.place(str(self.rng.choice(["crate", "urn"])), px, pz, self.rng.uniform(0, 6.28), 0.8)

    def lamp(self, intensity: float, **more: object) -> dict[str, object]:
        color = colorsys.hsv_to_rgb(self.lamp_rng.random(), self.lamp_rng.uniform(.2, .8), 1)
        return {"type": "point", "color": [round(c, 3) for c in color], "intensity": intensity, "range": 7, **more}

    def add_lights(self, x: float, z: float) -> None:
        rng = self.lamp_rng
        for k in range(self.lights_per_room):
            while True:
                dx, dz = rng.uniform(-5.3, 5.3, 2)
                if np.hypot(abs(dx) - 3.1, abs(dz) - 3.1) > 0.9:
                    break
            if k % 4 == 3:
                cone = {"innerConeAngle": 0.4, "outerConeAngle": 0.7}
                aim = facing(rng.uniform(0, 6.28), rng.uniform(-1.5, -0.6))
                self.glb.light((x + dx, 3.4, z + dz), self.lamp(12, type="spot", spot=cone), rotation=aim)
            else:
                self.glb.light((x + dx, rng.uniform(2, 3.2), z + dz), self.lamp(2))

    def add_motion(self, nearest: list[tuple[int, int]]) -> None:
        def orbit(k: int, per_room: int, radius: float, y: float) -> np.ndarray:
            i, j = nearest[k // per_room % len(nearest)]
            angle = 2 * np.pi * (TIMES / 5 + k / per_room) + i + j
            x, z = i * ROOM + radius * np.cos(angle), j * ROOM + radius * np.sin(angle)
            return np.stack([x, np.full_like(angle, y), z], 1)

        for k in range(self.preset.movers):
            path = orbit(k, 2, 1.2, 0.0)
            self.glb.animate(self.place("barrel", path[0, 0], path[0, 2]), "translation", TIMES, path)
        for k in range(self.preset.moving_lights):
            path = orbit(k, 1, 1.9, 1.3)[::-1]
            self.glb.animate(self.glb.light(path[0], self.lamp(2)), "translation", TIMES, path)

    def add_camera(self) -> None:
        walk = min(40.0, self.preset.rooms * ROOM - 8)
        path = np.stack([-5 + walk * TIMES / 10, np.full_like(TIMES, 1.7), np.full_like(TIMES, self.row * ROOM)], 1)
        turns = [facing(-np.pi / 2 + 0.9 * np.sin(2 * np.pi * t / 5 + 0.3), -0.12) for t in TIMES]
        camera = self.glb.camera(path[0], turns[0])
        self.glb.animate(camera, "translation", TIMES, path)
        self.glb.animate(camera, "rotation", TIMES, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("preset", choices=PRESETS,
                        help="room: 1 room; dungeon: 256; hall: 64 with no walls between; vast: 4,096")
    parser.add_argument("output", help="the .glb file to write")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rooms", type=int, help="rooms along each side, in place of the preset's")
    parser.add_argument("--lights-per-room", type=int, default=16)
    parser.add_argument("--plain", action="store_true", help="no textures, for comparing with the ray-traced reference")
    parser.add_argument("--still", action="store_true", help="only the camera moves")
    parser.add_argument("--lights", type=int, help="keep only so many lights, the nearest to the camera's start")
    parser.add_argument("--all-lights-move", action="store_true")
    parser.add_argument("--area-lights", action="store_true", help="every light is one")
    parser.add_argument("--no-ranges", action="store_true",
                        help="lights as Blender exports them: 543 cd for 10 W, and no range")
    args = parser.parse_args()
    preset = replace(PRESETS[args.preset], rooms=args.rooms or PRESETS[args.preset].rooms)
    if args.still:
        preset = replace(preset, movers=0, moving_lights=0)
    level = Level(preset, args.seed, args.lights_per_room, args.plain)
    if args.lights is not None:
        level.keep_lights(args.lights)
    if args.all_lights_move:
        level.move_all_lights()
    if args.area_lights:
        level.shape_lights()
    if args.no_ranges:
        level.drop_ranges()
    level.glb.write(args.output)
    print(f"{args.output}: {level.glb.summary()}")


if __name__ == "__main__":
    main()
