"""`manor` against the path tracer, in a first frame."""

import numpy as np

from reference.compare import read_pfm, score
from support import BIN, CliTest

SIZE = "96x54"


class BounceErrorTest(CliTest):
    def picture_of(self, camera: str, gi: str) -> np.ndarray:
        self.sconce(f"render manor.glb -o ours.pfm --size {SIZE} --camera {camera} --set aa=none --set ambient=300 "
                    f"--set gi={gi}")
        return read_pfm(self.folder / "ours.pfm")

    def test_manor(self) -> None:
        self.script("bench/scenes/make_manor.py", "manor.glb --seed 2")
        for camera in ("sunlit", "uplight", "neon", "mirror"):
            self.run_program(BIN / "sconce-trace", "manor.glb", "truth.pfm", SIZE, 0,
                             *f"--camera {camera} --bounces 32 --sky 300".split())
            truth = read_pfm(self.folder / "truth.pfm")
            self.assertLess(score(self.picture_of(camera, "on"), truth, 3)["error"], 0.1, camera)
        self.assertGreater(score(self.picture_of("mirror", "off"), truth, 3)["error"], 0.3)
        self.assertEqual(self.picture_of("sealed", "on").max(), 0)
