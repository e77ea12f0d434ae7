"""A look counts alike in each command, and the hints of `info` name what spoils a level."""

import json
from typing import Any

from reference.compare import read_pfm
from support import CliTest, slider

LOOK = {"format": 1, "materials": {"#1": {"emissive": [3, 3, 3]}},
        "objects": {"Fill": {"added": True, "light": "point", "intensity": 9, "position": [0, 0, -2]}},
        "settings": {"aa": "none", "ambient": 0, "ao": False, "shadows": "off", "render_scale": 0.5}}


def lamp(place: list[float], index: int = 0) -> dict[str, Any]:
    return {"name": "Bulb", "translation": place, "extensions": {"KHR_lights_punctual": {"light": index}}}


def with_lights(document: dict[str, Any], *candelas: float) -> dict[str, Any]:
    lights = [{"type": "point", "intensity": candela} for candela in candelas]
    return document | {"extensions": {"KHR_lights_punctual": {"lights": lights}}}


class LookTest(CliTest):
    def middle(self, options: str = "") -> float:
        self.sconce(f"render a.gltf -o a.pfm --size 32x32 {options}")
        return float(read_pfm(self.folder / "a.pfm")[16, 16, 0])

    def test_each_command_applies_it_unless_told_not_to(self) -> None:
        self.write("a.sconce.json", LOOK)
        self.assertAlmostEqual(self.middle(), 3, 1)
        self.assertAlmostEqual(self.middle("--no-look --set aa=none --set ambient=0"), 2, 1)
        info = json.loads(self.sconce("info a.gltf --json").stdout)
        self.assertEqual([(light["name"], light["intensity"]) for light in info["light_list"]], [("Fill", 9)])
        self.assertEqual(info["settings"]["ao"], "off")
        self.assertIn("Fill: point, 9.0 cd", self.sconce("info a.gltf").stdout)
        for options, scale in (("", 0.5), ("--set render_scale=1", 1)):
            run = json.loads(self.sconce(f"bench a.gltf --size 32x32 --frames 1 --json {options}").stdout)
            self.assertEqual(run["render_scale"], scale)

    def test_a_byte_order_mark_and_crlf_give_the_same_picture(self) -> None:
        pictures = []
        for encoding, newline in (("utf-8", "\n"), ("utf-8-sig", "\r\n")):
            (self.folder / "a.sconce.json").write_text(json.dumps(LOOK, indent=2), encoding, newline=newline)
            self.assertAlmostEqual(self.middle(), 3, 1)
            pictures.append((self.folder / "a.pfm").read_bytes())
        self.assertEqual(*pictures)

    def test_a_malformed_one_is_an_error(self) -> None:
        for text in ("", '{"format": 1,\r\n"objects": ['):
            (self.folder / "a.sconce.json").write_text(text)
            self.assertIn(f"a.sconce.json: line {1 + bool(text)}: ", self.sconce("info a.gltf", 1).stderr)
        self.sconce("info a.gltf --no-look")


class HintsTest(CliTest):
    def hints(self, document: dict[str, Any], options: str = "") -> str:
        self.write("a.gltf", document)
        hints = json.loads(self.sconce(f"info a.gltf --json {options}").stdout)["hints"]
        return "\n".join(hint for hint in hints if "sunk" not in hint)

    def test_a_sound_level_gets_no_hint(self) -> None:
        document = with_lights(slider(), 10)
        document["nodes"].append(lamp([0, 0, 0.1]))
        self.assertEqual(self.hints(document), "")

    def test_a_blender_export_with_no_lights(self) -> None:
        document = slider() | {"asset": {"version": "2.0", "generator": "Khronos glTF Blender I/O v3.4.50"}}
        self.assertRegex(self.hints(document), "no lights.*Punctual Lights")

    def test_a_lamp_inside_its_mesh_and_its_cure(self) -> None:
        document = with_lights(slider(), 10)
        turns = [[0, 0, 0, 1], [0, 1, 0, 1], [1, 0, 0, 1]]
        document["nodes"] += [{"name": "Shade", "mesh": 0, "rotation": turn,
                               "translation": [side * (axis == other) for other in range(3)]}
                              for axis, turn in zip((2, 0, 1), turns) for side in (-.4, .4)]
        document["nodes"].append(lamp([0, 0, 0.2]))
        self.assertRegex(self.hints(document), "shut inside a mesh: 'Bulb' in .*sconce_no_shadow")
        for node in document["nodes"][3:-1]:
            node["extras"] = {"sconce_no_shadow": True}
        self.assertEqual(self.hints(document), "")

    def test_a_light_of_0_and_drowned_emission(self) -> None:
        document = with_lights(slider(), 0, 5435)
        document["nodes"] += [lamp([0, 0, 1]), lamp([0, 0, 1], 1)]
        self.assertRegex(self.hints(document), "lights of 0: 'Bulb'.*\n.*drown its emission of 2.0 nits.*Unitless")

    def test_collision_meshes_until_they_are_hidden(self) -> None:
        document = slider()
        document["nodes"] += [{"name": name, "mesh": 0} for name in ("UCX_Wall", "Floor-colonly", "Column")]
        self.assertRegex(self.hints(document), "collision meshes: 'Floor-colonly', 'UCX_Wall';")
        self.assertEqual(self.hints(document, "--hide 'ucx_*' --hide '*colonly'"), "")

    def test_a_camera_that_sees_nothing_and_framing_all(self) -> None:
        document = slider()
        document["nodes"][1]["rotation"] = [0, 1, 0, 0]
        self.assertRegex(self.hints(document), "cameras that see nothing: 'wide';.*--frame-all")
        for options, nits in (("", 0), ("--frame-all", 2)):
            self.sconce(f"render a.gltf -o a.pfm --size 16x16 --set aa=none --set ambient=0 {options}")
            self.assertAlmostEqual(read_pfm(self.folder / "a.pfm")[8, 8, 0], nits, 1)

    def test_millimetres(self) -> None:
        document = slider() | {"nodes": [{"mesh": 0, "scale": [20000, 2500, 1]}]}
        self.assertRegex(self.hints(document), "millimetres, try --scale 0.001")
        self.assertEqual(self.hints(document, "--scale 0.001"), "")
