"""What is tuned in the viewer shows the same everywhere, and none of it is lost or overwritten."""

import json
import math
import resource
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from viewer_case import (AHEAD, FAILURE, LAMP, MARK, PLAIN, SCONCE, SELECTED, UPPER_LAMP, ViewerCase, green_by_the_lamp,
                         level, marked, shows)

SAVED_BY_0_1_0 = Path(__file__).resolve().parents[1] / "saved" / "level.lights.gltf"


class LooksTest(ViewerCase):
    def setUp(self) -> None:
        super().setUp()
        self.lights = self.folder / "level.lights.gltf"

    def same_picture_everywhere(self, screenshot: str) -> np.ndarray:
        self.desktop.do("key F12")
        self.until("a screenshot is saved", lambda _: (self.folder / screenshot).exists())
        shown = np.asarray(Image.open(self.folder / screenshot), int)
        programs = {"render.png": [str(SCONCE), "render", "level.gltf", "--size", "640x360", "-o", "render.png"],
                    "game.png": [str(SCONCE.with_name("sconce-example-look")), "level.gltf", "game.png"]}
        for name, words in programs.items():
            subprocess.run(words, cwd=self.folder, check=True, capture_output=True)
            # Lights are summed in the order of their making, which can tip a rounding.
            self.assertLessEqual(np.abs(np.asarray(Image.open(self.folder / name), int) - shown).max(), 1, name)
        return shown

    def test_the_viewer_render_and_a_program_agree_also_after_another_export(self) -> None:
        settings = dict(setting.split("=") for setting in [*PLAIN, "dither=off"])
        self.look.write_text(json.dumps({"format": 1, "settings": settings}))
        self.open(settings=[])
        self.make_the_lamp_green()
        self.drag(LAMP, (500, 216))
        self.quit("Return")
        # It has slid over the wall, which is 5 m away, and keeps a quarter of a metre from it.
        np.testing.assert_allclose(self.objects()["lamp 0"]["position"], [5, -1, 0.25], atol=1e-3)

        self.open(settings=[])
        self.desktop.do("key shift+l")
        self.drag((375, 180), (435, 180))
        self.desktop.do("mousemove 122 18 click 1 mousemove 200 94 click 1 key ctrl+a 1 Return ctrl+s")
        first = self.same_picture_everywhere("sconce-1.png")
        self.assertEqual(self.objects()["lamp 0"]["color"], [0, 1, 0])
        np.testing.assert_allclose(self.objects()["Light 1"]["position"], [1, 0, 2], atol=1e-3)
        self.assertEqual(json.loads(self.look.read_text())["settings"]["exposure_compensation"], 1)

        self.level.write_text(level(2, 0))
        self.until("the new export shows", lambda screen: marked(screen, UPPER_LAMP))
        self.assertGreater(np.abs(self.same_picture_everywhere("sconce-2.png") - first).max(), 50)
        self.assertEqual(len(self.objects()), 2)
        self.quit()

    def test_a_save_that_is_cut_short_loses_nothing(self) -> None:
        before = json.dumps({"format": 1, "objects": {"lamp 0": {"range": 9}}})
        self.look.write_text(before)
        self.open()
        # No file can grow past this size, so it stops in the middle of writing.
        resource.prlimit(self.viewer.pid, resource.RLIMIT_FSIZE, (16, 16))
        self.desktop.do("key l ctrl+s")
        self.until("the failure is reported", lambda screen: shows(FAILURE, screen))
        self.assertEqual(list(self.folder.glob(".sconce-*")), [])
        self.assertEqual(self.look.read_text(), before)

    def test_it_asks_before_unsaved_work_is_lost(self) -> None:
        self.open()
        self.desktop.do("key l ctrl+q Escape l ctrl+s l")
        self.quit("Delete")
        self.assertEqual(list(self.objects()), ["Light 1", "Light 2"])

    def test_an_entry_whose_object_is_gone_is_reported_and_kept(self) -> None:
        self.open()
        self.make_the_lamp_green()
        self.level.write_text(level(2))
        self.until_logged("the entry for the object 'lamp 0' is not used")
        self.desktop.do("key l ctrl+s")
        self.level.write_text(level(0, 2))
        self.until("the lamp is back, and green", lambda screen: screen[230, 392, 1] > screen[230, 392, 0] + 20)
        self.quit("Return")
        self.assertEqual(list(self.objects()), ["Light 1", "lamp 0"])

    def test_a_look_that_was_not_read_is_never_overwritten(self) -> None:
        theirs = '{"format": 1,\n"objects": {"lamp 0": {"intensity": 3}}}'
        self.look.write_text(theirs[:-1])
        self.open()
        self.until("the damage is reported", lambda screen: shows(FAILURE, screen))
        self.assertIn("level.sconce.json: line 2", self.log.read_text())
        self.make_the_lamp_green()
        self.desktop.do("key ctrl+s ctrl+q Return")
        self.until_logged("not saved, as it has not been read", 2)
        self.assertEqual(self.look.read_text(), theirs[:-1])

        self.look.write_text(theirs)
        self.desktop.do("key F5 ctrl+s l")
        self.until("both edits are saved", lambda _: self.objects()["lamp 0"] == {"color": [0, 1, 0], "intensity": 3})
        self.until("a light is added", lambda screen: marked(screen, AHEAD, SELECTED))
        self.look.write_text(theirs)
        self.desktop.do("key ctrl+s")
        self.until_logged("something else has changed it")
        self.assertEqual(self.look.read_text(), theirs)

    def test_it_follows_a_look_that_is_changed_elsewhere(self) -> None:
        self.open()
        self.look.write_text('\ufeff{"format": 1,\r\n"objects": {"lamp 0": {"color": [0, 1, 0]}}}')
        self.until("the lamp is green", green_by_the_lamp)
        self.quit()

    def test_a_lights_file_of_version_0_1_0_is_taken_over_whole_and_left_as_it_is(self) -> None:
        self.level.write_text(level(0, 2))
        shutil.copy(SAVED_BY_0_1_0, self.lights)
        self.open()
        self.until("the edited lamp is green", lambda screen: screen[230, 392, 1] > screen[230, 392, 0] + 20)
        self.desktop.do("key F5 ctrl+s F5")
        self.quit()
        self.assertEqual(self.objects(), {
            "lamp 0": {"color": [0, 1, 0], "flicker": 0.25, "flicker_rate": 3, "flicker_seed": 7, "no_shadow": True,
                       "radius": 0.125},
            "Added light 1": {"added": True, "light": "spot", "cone": [0.4, 0.6], "position": [0, 0, 2]}})
        self.assertEqual(self.lights.read_bytes(), SAVED_BY_0_1_0.read_bytes())

    def test_a_lights_file_finds_its_lights_with_no_names_under_parents_and_a_fix_up(self) -> None:
        document = json.loads(level(0, 0))
        for node in document["nodes"][2:]:
            node.update(name="", translation=[2, 0, 0])
        quarter_turn = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
        document["nodes"] += [{"children": [2], "translation": [4, 4, 4], "rotation": quarter_turn},
                              {"children": [3], "translation": [4, 0, 4], "rotation": quarter_turn}]
        self.level.write_text(json.dumps(document))
        saved = json.loads(SAVED_BY_0_1_0.read_text().replace("lamp 0", ""))
        was = [2, 0, 1, -1, 0, 0, 1, 1, 1, 2, 0, 0, math.pi / 4]
        saved["nodes"][0].update(translation=[3, 0, 1], extras={"replaces": was})
        saved["nodes"][1]["extras"] = {"replaces": was}
        self.lights.write_text(json.dumps(saved))
        self.open("--scale=0.5", "--eye=0,0,5", "--target=0,0,0", "--fov=90")
        screen = self.until("the lamp is where it was saved", lambda screen: marked(screen, (455, 180)))
        self.assertEqual([marked(screen, place, MARK) for place in (LAMP, UPPER_LAMP, AHEAD)], [False, True, False])
        self.assertRegex(self.log.read_text(), "Not shown.*'Added light 1'")
