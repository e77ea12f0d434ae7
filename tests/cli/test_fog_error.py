"""The benchmark levels in fog, against the ray tracer."""

from reference.compare import read_pfm, score
from support import BIN, CliTest

SIZE = "160x90"
FOG = "--set aa=none --set ambient=0 --set fog_density=0.06 --set fog_anisotropy=0.4"


class FogErrorTest(CliTest):
    def test_levels(self) -> None:
        for level in ("dungeon", "hall"):
            self.script("bench/scenes/make_level.py", f"{level} level.glb --plain --rooms 3")
            self.run_program(BIN / "sconce-trace", "level.glb", "truth.pfm", SIZE, 2.5,
                             *"--fog 0.06 --anisotropy 0.4 --samples 64".split())
            self.sconce(f"render level.glb -o ours.pfm --size {SIZE} --time 2.4 --frames 7 {FOG}")
            ours, truth = read_pfm(self.folder / "ours.pfm"), read_pfm(self.folder / "truth.pfm")
            self.assertLess(score(ours, truth, 2)["error"], 0.03, level)

    def test_a_sealed_room_stays_black(self) -> None:
        self.script("bench/scenes/make_manor.py", "manor.glb")
        self.sconce(f"render manor.glb -o ours.pfm --size {SIZE} --camera sealed --frames 2 {FOG} --set gi=on "
                    "--set ambient=300")
        self.assertEqual(read_pfm(self.folder / "ours.pfm").max(), 0)
