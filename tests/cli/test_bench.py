import json

from suite.inputs import Level, Reference
from suite.programs import Programs
from support import BIN, CliTest, two_rooms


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
        self.assertLessEqual(report["triangles_drawn_in_compute"], report["triangles_drawn"])
        self.assertEqual((report["textures_dropped"], report["fallback_memory_mb"]), (0, 0))

    def test_json_names_the_driver_and_the_paths(self) -> None:
        report = json.loads(self.sconce("bench a.gltf --json --size 8x8 --frames 1 --set quality=low --set gi=off "
                                        "--set raster=hardware").stdout)
        self.assertTrue(all(report["driver"][key] for key in ("name", "version", "device_kind", "memory_mb")))
        self.assertRegex(report["driver"]["vulkan"], r"^1\.[3-9]\.\d+$")
        self.assertEqual((report["paths"]["raster"], report["paths"]["quality"]), ("hardware", "low"))
        self.assertEqual(report["paths"]["settings"], {"quality": "low", "gi": "off", "raster": "hardware"})

    def test_later_frames_make_mesa_compile_nothing(self) -> None:
        level = two_rooms(1)
        level["materials"].append({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})
        level["meshes"].append({"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 1}]})
        level["nodes"].append({"mesh": 1, "translation": [0, 0, 2]})
        self.write("glass.gltf", level)
        cache, compiled = self.folder / "cache", []
        for frames in (3, 7):
            self.sconce(f"render glass.gltf -o out.png --size 32x32 --frames {frames} --set debug=bounds "
                        "--eye 1,1,6 --target 0,0,0",
                        MESA_SHADER_CACHE_DIR=str(cache), MESA_SHADER_CACHE_DISABLE="false")
            compiled.append({path for path in cache.rglob("*") if path.is_file()})
        if not compiled[0]:
            self.skipTest("the driver is not Mesa's")
        self.assertEqual(compiled[1], compiled[0])

    def test_the_runner_times_and_scores_a_level(self) -> None:
        tables = self.script("bench/run.py", "--parts levels scores --levels room --size 96x54 --frames 2 --out out "
                             f"--work work --sconce '{BIN / 'sconce'}' --trace '{BIN / 'sconce-trace'}'")
        self.assertIn("| `room`, `shadows=off` |", tables)
        self.assertRegex(tables, r"\| `room` (\| \*\*[\d.,]+\*\* / [\d.,]+ / [\d.,]+ ){4}\|")
        results = json.loads((self.folder / "out" / "results.json").read_text())
        self.assertLessEqual(results["scores"]["runs"]["room, shadows=off"]["error"], 0.01)
        self.assertEqual(list(results["levels"]["runs"]),
                         ["room", "room, raster=hardware", "room, gi=off", "room, gi=off, raster=hardware"])
        self.assertGreater(results["levels"]["runs"]["room, raster=hardware"]["draw_calls"], 0)

    def test_a_part_that_fails_does_not_stop_the_others(self) -> None:
        times = {"median": 1.0, "p99": 2.0}
        report = json.dumps({"device": "Stand-in", "frame_ms": times, "cpu_ms": times, "gpu_ms": times})
        # sconce-effects is missing.
        for name, output in (("sconce", report), ("sconce-demo", "no JSON")):
            (self.folder / name).write_text(f"#!/bin/sh\necho '{output}'\n")
            (self.folder / name).chmod(0o755)
        tables = self.script("bench/run.py", "--parts demo effects levels --levels room dungeon --out out --work work "
                             "--sconce sconce", status=1)
        self.assertIn("| demo | failed |", tables)
        self.assertIn("| 10,000 decals, in `dungeon` | failed |", tables)
        self.assertIn("| `dungeon` | **1.00** / 2.00 / 1.00 |", tables)

    def test_a_reference_is_traced_again_only_for_another_level_or_tracer(self) -> None:
        tracer, level, calls = (self.folder / name for name in ("tracer", "level.glb", "calls"))
        programs = Programs(tracer, tracer, None, self.folder, "8x8", None, 1, 60, [], None, [], [])
        for version, content, traced in ((1, "a", 1), (1, "a", 1), (1, "b", 2), (2, "b", 3)):
            tracer.write_text(f'#!/bin/sh\necho {version} >> "{calls}"\ncp "$1" "$2"\n')
            tracer.chmod(0o755)
            level.write_text(content)
            self.assertEqual(Reference(Level("room"), "8x8").make(programs, level).read_text(), content)
            self.assertEqual(len(calls.read_text().split()), traced)

    def test_a_block_of_town_loads_without_a_warning(self) -> None:
        summary = self.script("bench/scenes/make_town.py", "town.glb --blocks 1 --texture-size 64")
        # 16 lamps and the sun; 8 houses and 15 shared materials.
        self.assertIn("17 lights, 23 materials", summary)
        report = json.loads(self.sconce("info town.glb --json").stdout)
        self.assertEqual((report["lights"], report["warnings"]), (17, []))
