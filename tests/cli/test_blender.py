"""A level that is built in Blender and exported by the add-on has all its parts in the picture."""

import json
import math

import numpy as np

from reference.compare import read_pfm
from support import CliTest

WIDTH, HEIGHT = 160, 90


def pixel_of(x: float, y: float, z: float) -> tuple[int, int]:
    """Of a point in Blender's space. The camera is at (0, -7, 1.5), with a lens of 31.5 mm to a sensor of 36."""
    scale = WIDTH * 31.5 / 36 / (y + 7)
    return int(HEIGHT / 2 - (z - 1.5) * scale), int(WIDTH / 2 + x * scale)


class BlenderTest(CliTest):
    def picture(self, seconds: float) -> np.ndarray:
        self.sconce(f"render level.glb -o a.pfm --size {WIDTH}x{HEIGHT} --time {seconds} --set aa=none --set gi=off")
        return read_pfm(self.folder / "a.pfm")

    def test_lamps_keys_emission_doors_and_the_world_arrive(self) -> None:
        viewer = self.folder / "viewer"
        viewer.write_text('#!/bin/sh\necho "$@" >>"$0.log"\nexec >&- 2>&-\n'
                          "while kill -0 $PPID; do sleep 0.2; done\n")
        viewer.chmod(0o755)
        self.build_blender_level()
        self.assertEqual((self.folder / "viewer.log").read_text(), f"view {self.folder}/level.glb\n")

        info = json.loads(self.sconce("info level.glb --json").stdout)
        self.assertEqual(info["warnings"], [])
        self.assertEqual(info["doors"], [{"name": "Gate", "from": "hall", "to": "crypt"}])
        self.assertEqual([info["rooms"][1]["enemies"], info["solids"]], [2, 2])
        lights = {light["name"]: light for light in info["light_list"]}
        self.assertEqual([lights["Panel"]["type"], lights["Fill"]["casts_shadow"]], ["rectangle", False])

        dark, lit = self.picture(0), self.picture(1.5)
        np.testing.assert_allclose(dark[0, 0], (0.02, 0.03, 0.05), rtol=0.05, err_msg="the world")
        np.testing.assert_allclose(dark[pixel_of(2, -0.1, 2.3)], (3, 0.3, 1.5), atol=0.05, err_msg="the sign")
        # 80 W are 80 / 4 pi cd in the units of emission. The wall is 1 m from the lamp, and reflects half.
        gained = (lit - dark)[pixel_of(2.2, 0, 1)]
        np.testing.assert_allclose(gained, np.array([0.1, 0.3, 1]) * 80 / (4 * math.pi) * 0.5 / math.pi, rtol=0.06)
        # The panel gives 60 / 4 cd straight down, onto the floor 2.6 m below. Blender 4 has pi in place of that 4.
        self.assertIn(round(lights["Panel"]["intensity"] * 1.2 * 0.4), (15, 19))
        red, _, blue = dark[pixel_of(-2.2, 0, 1.6)]
        self.assertGreater(red, max(1.5 * blue, 5 * dark[pixel_of(3.5, 0, 1.6)][0]), "the panel lights its wall")
        red, green, _ = dark[pixel_of(0, 0, 1.6)]
        self.assertGreater(green, 3 * red, "the door's light")
