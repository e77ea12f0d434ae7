import struct

import numpy as np

from reference.compare import read_pfm
from support import CliTest, slider, two_rooms

PLAIN = "--size 32x32 --validate --set aa=none --set ao=off --set ambient=0"


class RenderTest(CliTest):
    def square_in(self, name: str) -> tuple[float, float, int]:
        """The square's centre, in pixels right of and above the picture's centre, and its area."""
        rows, columns = np.nonzero(read_pfm(self.folder / name)[..., 0] > 1.5)
        return columns.mean() - 15.5, 15.5 - rows.mean(), len(rows)

    def square(self, options: str) -> tuple[float, float, int]:
        self.sconce(f"render {options} -o a.pfm {PLAIN}")
        return self.square_in("a.pfm")

    def test_radiance_is_in_nits_from_the_first_camera_and_clip(self) -> None:
        self.assertEqual(self.square("a.gltf --time 0.5"), (4, 0, 16))
        self.assertAlmostEqual(read_pfm(self.folder / "a.pfm").max(), 2, delta=0.01)

    def test_an_effect_is_compiled_and_applied(self) -> None:
        source = self.folder / "glow.glsl"
        source.write_text("void changeSurface(inout Surface surface) { surface.emissive += 3.0; }")
        self.sconce("compile-effect glow.glsl -o glow.effect")
        source.write_text("nonsense")
        self.assertIn("glow.glsl", self.sconce("compile-effect glow.glsl -o glow.effect", status=1).stderr)
        self.assertEqual(self.square("a.gltf --effect glow.effect"), (0, 0, 16))
        self.assertAlmostEqual(read_pfm(self.folder / "a.pfm").max(), 5, delta=0.05)

    def test_a_missing_compiler_is_told_from_one_that_does_not_start(self) -> None:
        (self.folder / "glow.glsl").write_text("void changeSurface(inout Surface surface) {}")

        def error() -> str:
            return self.sconce("compile-effect glow.glsl -o glow.effect", status=1, PATH=str(self.folder)).stderr

        self.assertRegex(error(), "glow.glsl.*needs the program glslc")
        (self.folder / "glslc").touch()
        self.assertRegex(error(), "glow.glsl.*glslc cannot be started: Permission denied")

    def test_a_camera_and_a_clip_by_name_or_index(self) -> None:
        self.assertEqual(self.square("a.gltf --camera close --clip 1 --time 0.5"), (0, 8, 64))
        self.assertEqual(self.square("a.gltf --camera 1 --clip rig:up --time '0.25\r'"), (0, 4, 64))

    def test_the_cameras_room_supplies_the_fixed_lights(self) -> None:
        self.write("level.gltf", two_rooms(1))
        line = f"render level.gltf -o a.png {PLAIN} --set lighting=fixed16 --set shadows=off"
        self.assertIn("lights visible 2,", self.sconce(line).stderr)
        self.assertIn("'back' has 20 lights", self.sconce(f"{line} --eye 0,0,2 --target 0,0,0").stderr)

    def test_a_level_may_have_marks_of_area_lights_and_fog(self) -> None:
        document = slider()
        document["nodes"] += [{"translation": [0, 0, 2], "extras": {"sconce_shape": "disc", "sconce_nits": 50}},
                              {"scale": [9, 9, 9], "extras": {"sconce_fog": "box", "sconce_fog_density": 0.05}}]
        self.write("level.gltf", document)
        self.sconce(f"render level.gltf -o a.pfm {PLAIN} --set shadows=off")
        self.assertGreater(read_pfm(self.folder / "a.pfm")[0, 0, 0], 0, "the fog glows where there is no surface")

    def test_additive_clips_add_by_their_weights(self) -> None:
        self.assertEqual(self.square("--additive rig:up --additive rig:up:0.5 a.gltf --time 0.5"), (4, 6, 16))

    def test_an_additive_clip_takes_a_reference_a_hold_and_a_mask(self) -> None:
        for words, place in (("rig:up,reference=rig:up@1 --time 0.5", (4, -4)), ("rig:up,hold=0.5", (0, 4)),
                             ("right:0.5,reference=bind --time 1", (12, 0)), ("rig:up,hold --time 1.5", (4, 8))):
            self.assertEqual(self.square(f"a.gltf --additive {words}")[:2], place, words)
        self.assertIn("'spine'", self.sconce("render a.gltf -o a.png --additive right,mask=spine", 1).stderr)
        self.assertIn("'held'", self.sconce("render a.gltf -o a.png --additive right,held", 2).stderr)

    def test_all_clips_play_together(self) -> None:
        document = slider()
        document["nodes"].append({"children": [0]})
        document["animations"][1]["channels"][0]["target"]["node"] = 3
        self.write("a.gltf", document)
        self.assertEqual(self.square("a.gltf --clip all --time 1"), (8, 8, 16))

    def test_a_clip_that_one_file_lacks_plays_on_the_other(self) -> None:
        self.write("b.gltf", slider() | {"animations": slider()["animations"][:1]})
        self.assertEqual(self.square("a.gltf b.gltf --clip rig:up --time 1"), (4, 4, 32))

    def test_frames_show_the_end_of_a_clip_and_then_loop(self) -> None:
        self.sconce(f"render a.gltf -o 5%_%03d.pfm --time 0.5 --frames 4 --fps 4 {PLAIN}")
        self.assertEqual([self.square_in(f"5%_00{frame}.pfm")[0] for frame in range(4)], [4, 6, 8, 2])
        self.assertEqual(self.square("a.gltf --frames 4 --fps 4")[0], 6)

    def test_eye_target_and_field_of_view(self) -> None:
        self.assertEqual(self.square("a.gltf --eye -1,0,2 --target -1,0,0 --fov 90"), (8, 0, 64))

    def test_a_scene_with_no_camera_is_framed_whatever_its_size(self) -> None:
        for scale in (0.001, 1000):
            self.write("b.gltf", slider() | {"nodes": [{"mesh": 0, "scale": [scale] * 3}]})
            x, y, area = self.square("b.gltf")
            self.assertLess(np.hypot(x, y), 2)
            self.assertTrue(32 * 32 / 3 < area < 30 * 30, area)

    def test_png_exr_and_the_shadow_atlas(self) -> None:
        self.script("bench/scenes/make_level.py", "room room.glb")
        self.sconce("render room.glb -o a.PNG --size 33X17 --shadow-atlas atlas.png --validate")
        self.assertEqual(struct.unpack(">II", (self.folder / "a.PNG").read_bytes()[16:24]), (33, 17))
        self.assertEqual((self.folder / "atlas.png").read_bytes()[:4], b"\x89PNG")
        self.sconce(f"render a.gltf -o a.exr {PLAIN}")
        self.assertEqual((self.folder / "a.exr").read_bytes()[:4], b"v/1\x01")
