#!/usr/bin/python3
"""Writes the showpiece as binary glTF, with its look and its sky beside it: a flooded church on a night of lanterns.

The level holds what a designer would model in Blender, with marks in its nodes' extras. The look holds what they would
tune in the viewer: the haze, the mist and the grading. A look that is already there is kept, since it may be yours.
A 10 s clip walks the camera up the nave. Needs numpy.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np

from glb import Glb
from shapes import facing
from showpiece.church import add_church
from showpiece.lamps import Lamps
from showpiece.materials import Materials
from showpiece.sky import write_sky

LOOK = Path(__file__).parent / "showpiece" / "showpiece.sconce.json"
EYE = (1.3, 1.25, -3.5)
SUN_YAW, SUN_PITCH = -2.33, -.5  # Its beams pass between the piers, and come towards the camera.


def add_camera(glb: Glb) -> None:
    times = np.linspace(0, 10, 61)
    path = EYE + times[:, None] * [-.15, 0, -.8]
    turns = [facing(.13 - .012 * t, .2) for t in times]
    camera = glb.camera(path[0], turns[0], 1.08)
    glb.animate(camera, "translation", times, path)
    glb.animate(camera, "rotation", times, turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("output", type=Path, help="the .glb file to write")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    glb, rng = Glb(), np.random.default_rng(args.seed)
    materials = Materials(glb, rng)
    add_camera(glb)
    add_church(glb, materials)
    Lamps(glb, materials, rng).add_all(EYE)
    glb.light((0, 30, 0), {"type": "directional", "intensity": 1000}, name="Sun", rotation=facing(SUN_YAW, SUN_PITCH))
    glb.write(args.output)
    towards_sun = np.cos(SUN_PITCH) * np.array([np.sin(SUN_YAW), -np.tan(SUN_PITCH), np.cos(SUN_YAW)])
    write_sky(args.output.with_name("showpiece-sky.hdr"), towards_sun)
    look = args.output.with_suffix(".sconce.json")
    if not look.exists():
        shutil.copyfile(LOOK, look)


if __name__ == "__main__":
    main()
