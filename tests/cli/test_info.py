import json

from support import CliTest, slider, two_rooms


class InfoTest(CliTest):
    def test_json_lists_what_the_file_holds(self) -> None:
        info = json.loads(self.sconce("info a.gltf --json").stdout)
        self.assertEqual([info[key] for key in ("instances", "triangles", "lights")], [1, 2, 0])
        self.assertEqual(info["bounds"], {"min": [-.5, -.5, 0], "max": [.5, .5, 0]})
        self.assertEqual(info["cameras"], ["wide", "close"])
        self.assertEqual(info["clips"], [{"name": "right", "duration": 1}, {"name": "rig:up", "duration": 1}])

    def test_several_files_make_one_scene(self) -> None:
        self.assertRegex(self.sconce("info a.gltf a.gltf").stdout, r"\ntriangles +4\n")

    def test_names_stay_text(self) -> None:
        name = 'é"\\\x1b[2J\n\x7f\x9b'
        document = slider()
        document["animations"][0]["name"] = name
        self.write("tür ❤.GLTF", document)
        as_json = self.sconce("info --json 'tür ❤.GLTF'").stdout
        self.assertEqual(json.loads(as_json)["clips"][0]["name"], name)
        refusal = self.sconce("render 'tür ❤.GLTF' -o a.png --clip none", 1).stderr
        for text in (as_json, self.sconce("info 'tür ❤.GLTF'").stdout, refusal):
            self.assertTrue(text.replace("\n", "").isprintable(), text)

    def test_warnings_go_to_standard_error(self) -> None:
        self.write("b.gltf", slider() | {"extensionsUsed": ["ACME_magic"]})
        result = self.sconce("info b.gltf --json")
        self.assertRegex(result.stderr, "warning: b.gltf: .*ACME_magic")
        self.assertEqual(len(json.loads(result.stdout)["warnings"]), 1)

    def test_hints_and_the_fix_ups_that_answer_them(self) -> None:
        self.write("big.gltf", slider() | {"nodes": [{"mesh": 0, "scale": [50, 180, 1], "translation": [75, 0, 0]}]})
        hints = json.loads(self.sconce("info big.gltf --json").stdout)["hints"]
        self.assertRegex(" ".join(hints), "sunk: it reaches 90.0 m.*hundred times too large")
        info = json.loads(self.sconce("info big.gltf --json --forward -x --height 1.8 --ground --center").stdout)
        self.assertEqual(info["hints"], [])
        for actual, expected in zip(info["bounds"]["min"] + info["bounds"]["max"], (0, 0, -.25, 0, 1.8, .25)):
            self.assertAlmostEqual(actual, expected, 5)
        for mistake in ("--up w", "--forward y", "--height 0", "--height 1 --scale 2"):
            self.sconce(f"info big.gltf {mistake}", 2)

    def test_the_graph_of_a_level(self) -> None:
        marks = [{"sconce_room": "hall"}, {"sconce_room": "crypt", "sconce_enemies": 2}, {"sconce_room": "attic"},
                 {"sconce_door": "hall", "sconce_to": "crypt"}, {"sconce_door": "hall", "sconce_to": "atic"}]
        nodes = [{"name": f"n{index}", "extras": extras} for index, extras in enumerate(marks)]
        self.write("level.gltf", slider() | {"nodes": nodes})
        result = self.sconce("info level.gltf --json")
        info = json.loads(result.stdout)
        self.assertEqual(info["rooms"][1], {"name": "crypt", "enemies": 2})
        self.assertEqual([door["to"] for door in info["doors"]], ["crypt", None])
        self.assertRegex(result.stderr, "level.gltf: the door 'n4' .*'atic'.*\n.*'attic' cannot be reached")

    def test_a_hint_at_lamps_that_drown_the_doors(self) -> None:
        for candela, count in ((100, 0), (5435, 1)):
            self.write("level.gltf", two_rooms(candela))
            hints = json.loads(self.sconce("info level.gltf --json").stdout)["hints"]
            self.assertEqual(sum("drown the doors" in hint for hint in hints), count)

    def test_the_showpiece_loads_cleanly_and_a_tuned_look_is_kept(self) -> None:
        def make() -> None:
            self.script("bench/scenes/make_showpiece.py", "church.glb")

        make()
        info = json.loads(self.sconce("info church.glb --json").stdout)
        self.assertGreater(info["lights"], 2000)
        self.assertEqual((info["hints"], info["warnings"]), ([], []))
        self.assertTrue((self.folder / info["settings"]["environment"]).is_file())

        self.write("church.sconce.json", {"format": 1, "settings": {"bloom": 0.5}})
        make()
        self.assertEqual(json.loads(self.sconce("info church.glb --json").stdout)["settings"], {"bloom": "0.5"})

    def test_help(self) -> None:
        self.assertIn("bench", self.sconce("--help").stdout)
        self.assertIn("lighting=tiled|fixed16|reference", self.sconce("render --help").stdout)
