"""The benchmark levels against the ray tracer, after half a second of motion, so that the caches are judged too."""

from reference.compare import read_pfm, score
from support import BIN, CliTest

SIZE = "192x108"


class ShadowErrorTest(CliTest):
    def score_of(self, options: str, size: str = SIZE, block: int = 1) -> dict[str, float]:
        self.sconce(f"render level.glb -o ours.pfm --size {size} --set aa=none --set ao=off --set ambient=0 {options}")
        return score(read_pfm(self.folder / "ours.pfm"), read_pfm(self.folder / "truth.pfm"), block)

    def check(self, level: str, **bounds: float) -> None:
        """The bounds are about a tenth above what lavapipe scores."""
        self.script("bench/scenes/make_level.py", f"{level} level.glb --plain")
        self.run_program(BIN / "sconce-trace", "level.glb", "truth.pfm", SIZE, 2.5)
        shadowed, unshadowed = self.score_of("--time 2 --frames 31"), self.score_of("--time 2.5 --set shadows=off")
        for measure, bound in bounds.items():
            self.assertLessEqual(shadowed[measure], bound, measure)
            self.assertGreater(unshadowed[measure], 2 * bound, f"the bound on '{measure}' says little of shadows")

    def test_room(self) -> None:
        self.check("room", error=0.023, wrong=0.051)

    def test_dungeon(self) -> None:
        self.check("dungeon", error=0.0205, wrong=0.040)

    def test_hall(self) -> None:
        self.check("hall", error=0.0165, wrong=0.034)

    def test_lights_with_no_range(self) -> None:
        self.script("bench/scenes/make_level.py", "dungeon level.glb --plain --rooms 5 --no-ranges")
        self.run_program(BIN / "sconce-trace", "level.glb", "truth.pfm", "320x180", 2)
        self.assertLess(self.score_of("--time 2", size="320x180", block=2)["error"], 0.02)

    def test_vast(self) -> None:
        self.check("vast", error=0.016, wrong=0.033)
