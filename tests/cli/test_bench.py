import json

from support import BIN, CliTest


class BenchTest(CliTest):
    def test_json_has_every_promised_field(self) -> None:
        self.script("bench/scenes/make_level.py", "room room.glb --still --lights 3")
        report = json.loads(self.sconce("bench room.glb --json --size 48x27 --frames 3 --validate").stdout)
        self.assertTrue(report["device"] and report["passes"])
        for key in ("frame_ms", "cpu_ms", "gpu_ms"):
            self.assertTrue(0 < report[key]["median"] <= report[key]["p99"] <= report[key]["max"], key)
        for key in ("load_ms", "first_frame_ms", "draw_calls", "instances_drawn", "gpu_memory_mb"):
            self.assertGreater(report[key], 0, key)
        self.assertIn(report["lights_visible"], (1, 2, 3))
        self.assertEqual(report["lights_shadowed"], report["lights_visible"])
        self.assertIn("shadow_faces_drawn", report)

    def test_the_runner_times_and_scores_a_level(self) -> None:
        tables = self.script("bench/run.py", "--parts levels scores --levels room --size 96x54 --frames 2 --out out "
                             f"--work work --sconce '{BIN / 'sconce'}' --trace '{BIN / 'sconce-trace'}'")
        self.assertIn("| room, shadows=off |", tables)
        scores = json.loads((self.folder / "out" / "results.json").read_text())["scores"]["runs"]
        self.assertLessEqual(scores["room, shadows=off"]["error"], 0.01)
