"""No light that the viewer has saved is lost, doubled or overwritten."""

import base64
import json
import math
import shutil
import struct
from pathlib import Path
from typing import Any

import numpy as np

from viewer_case import FAILURE, GREEN, MARK, PANEL_WIDTH, ViewerCase, level, middle_of, shows

SAVED_BY_0_1_0 = Path(__file__).resolve().parents[1] / "saved" / "level.lights.gltf"
LAMP, UPPER_LAMP, AHEAD = (410, 180), (410, 90), (320, 180)
ADD_AREA = (155, 41)


def marked(screen: np.ndarray, place: tuple[int, int]) -> bool:
    return tuple(screen[place[1], place[0]]) == MARK


def green_by_the_lamp(screen: np.ndarray) -> bool:
    return int(screen[180, 392, 1]) > int(screen[180, 392, 0]) + 40


class SavedLightsTest(ViewerCase):
    def setUp(self) -> None:
        super().setUp()
        self.file = self.folder / "level.lights.gltf"

    def open(self, *options: str) -> None:
        self.start(*options)
        self.desktop.do("mousemove 600 300")
        self.until("the lamp shows", lambda screen: marked(screen, LAMP))

    def saved(self) -> list[dict[str, Any]]:
        """Each node, with the fields of its light."""
        document = json.loads(self.file.read_text())
        return [node | document["extensions"]["KHR_lights_punctual"]["lights"][link["light"]]
                for node in document.get("nodes", []) for link in node.pop("extensions").values()]

    def names(self) -> list[str]:
        return sorted(light["name"] for light in self.saved())

    def make_the_lamp_green(self) -> None:
        self.click(np.array(LAMP))
        screen = self.until("the lamp is selected", lambda screen: shows(GREEN, screen[:, :PANEL_WIDTH]))
        self.click(middle_of(GREEN, screen[:, :PANEL_WIDTH]))
        self.until("the wall is lit green", green_by_the_lamp)

    def until_logged(self, text: str) -> None:
        self.until(f"it said '{text}'", lambda _: text in self.log.read_text())

    def test_lights_outlast_reopening_reloading_and_saving_again(self) -> None:
        self.open()
        self.make_the_lamp_green()
        self.desktop.do("key l ctrl+s")
        self.quit()
        first = self.saved()
        self.assertEqual(self.names(), ["Added light 1", "lamp 0"])

        self.open()
        screen = self.until("the edit is back, in place of the white lamp", green_by_the_lamp)
        self.assertTrue(marked(screen, AHEAD))
        self.desktop.do("key F5 shift+l F5 ctrl+s F5 ctrl+s")
        self.quit()
        self.assertEqual(self.names(), ["Added light 1", "Added light 2", "lamp 0"])
        self.assertEqual([light for light in self.saved() if light["type"] == "point"], first)

    def test_deleting_the_last_saved_light_empties_the_file(self) -> None:
        self.open()
        self.desktop.do("key l ctrl+s F5 Delete F5 ctrl+s F5")
        self.quit()
        self.assertEqual(self.saved(), [])
        self.assertNotIn("sconce: error", self.log.read_text())

    def test_an_edit_finds_its_light_with_no_name_under_a_parent_and_a_fix_up(self) -> None:
        document = json.loads(level(0, 0))
        for node in document["nodes"][2:]:
            node.update(name="", translation=[2, 0, 0])
        quarter_turn = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
        document["nodes"] += [{"children": [2], "translation": [4, 4, 4], "rotation": quarter_turn},
                              {"children": [3], "translation": [4, 0, 4], "rotation": quarter_turn}]
        self.level.write_text(json.dumps(document))
        options = "--scale=0.5", "--eye=0,0,5", "--target=0,0,0", "--fov=90"
        self.open(*options)
        self.make_the_lamp_green()
        self.desktop.do("key ctrl+s")
        self.quit()
        moved = json.loads(self.file.read_text())
        np.testing.assert_allclose(moved["nodes"][0]["translation"], [2, 0, 1], atol=1e-5)

        moved["nodes"][0]["translation"] = [3, 0, 1]
        self.file.write_text(json.dumps(moved))
        self.start(*options)
        screen = self.until("the lamp is where it was saved", lambda screen: marked(screen, (455, 180)))
        self.assertEqual([marked(screen, LAMP), marked(screen, UPPER_LAMP)], [False, True])

    def test_the_edit_of_a_light_that_a_clip_moves_is_saved_at_rest(self) -> None:
        document = json.loads(level(2))
        keys = struct.pack("<4f", 0, 2, 0, 1)
        document["buffers"].append({"byteLength": 16, "uri": "data:;base64," + base64.b64encode(keys).decode()})
        document["bufferViews"].append({"buffer": 1, "byteLength": 16})
        document["accessors"] += [{"bufferView": 1, "byteOffset": at, "componentType": 5126, "count": 1, "type": kind}
                                  for at, kind in ((0, "SCALAR"), (4, "VEC3"))]
        document["animations"] = [{"samplers": [{"input": 1, "output": 2}],
                                   "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}]
        self.level.write_text(json.dumps(document))
        self.open()
        self.make_the_lamp_green()
        self.desktop.do("key F5 ctrl+s")
        self.quit()
        self.assertEqual([light["translation"] for light in self.saved()], [[2, 2, 1]])
        self.open()
        self.until("the edit is back", green_by_the_lamp)

    def test_an_area_light_is_added_from_the_panel_and_outlasts_reopening(self) -> None:
        self.open()
        self.click(np.array(ADD_AREA))
        self.click(np.array(ADD_AREA) + (30, 34))
        self.until("it lights the wall", lambda screen: screen[100, 330, 0] > 40)
        self.desktop.do("key ctrl+s")
        self.quit()
        first = self.saved()
        self.assertEqual([(light["extras"]["sconce_shape"], light["extras"]["sconce_size"]) for light in first],
                         [("disc", [0.5, 0.5])])
        self.open()
        self.until("it is back", lambda screen: screen[100, 330, 0] > 40)
        self.desktop.do("key F5 ctrl+s")
        self.quit()
        self.assertEqual(self.saved(), first)

    def test_a_file_of_version_0_1_0_opens_whole(self) -> None:
        self.level.write_text(level(0, 2))
        shutil.copy(SAVED_BY_0_1_0, self.file)
        before = self.saved()
        self.open()
        screen = self.until("the edited lamp is green", lambda screen: screen[230, 392, 1] > screen[230, 392, 0] + 20)
        self.assertTrue(marked(screen, AHEAD))
        self.desktop.do("key F5 ctrl+s")
        self.quit()
        before[0]["extras"]["replaces"] = [2, 0, 1, 0, 0, -1, 1, 1, 1, 2, 0, 0, float(np.float32(math.pi / 4))]
        before[1]["extras"] = {"added": True}
        self.assertEqual(self.saved(), before)

    def test_what_the_level_has_outdated_is_set_aside_and_kept(self) -> None:
        self.open()
        self.make_the_lamp_green()
        self.desktop.do("key l ctrl+s Escape")
        self.until("they are saved", lambda _: self.file.exists())
        before = self.saved()

        # In Blender the lamp is made brighter, and the added light is imported and moved.
        document = json.loads(level(0, 2).replace("lamp 2", "Added light 1"))
        document["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"] = 3
        self.level.write_text(json.dumps(document))
        self.until_logged("level.lights.gltf: not shown")
        screen = self.until("the new level shows", lambda screen: marked(screen, UPPER_LAMP))
        self.assertFalse(marked(screen, AHEAD) or green_by_the_lamp(screen))
        self.desktop.do("key l ctrl+s")
        self.until("another is saved", lambda _: len(self.saved()) == 3)
        self.assertEqual([(light["name"], light["color"]) for light in self.saved()],
                         [("Added light 2", [1, 1, 1]), *((light["name"], light["color"]) for light in before)])

        self.desktop.do("key Escape")
        self.until("nothing is selected", lambda screen: not shows(GREEN, screen[:, :PANEL_WIDTH]))
        self.make_the_lamp_green()
        self.desktop.do("key ctrl+s")
        self.quit()
        self.assertEqual([light["intensity"] for light in self.saved() if light["name"] == "lamp 0"], [3])

    def test_a_file_that_was_not_read_is_never_overwritten(self) -> None:
        whole = SAVED_BY_0_1_0.read_text()
        self.file.write_text(whole[:300])
        self.open()
        self.until("the damage is reported", lambda screen: shows(FAILURE, screen))
        self.make_the_lamp_green()
        self.desktop.do("key l")
        unreadable = {"the JSON is malformed": whole[:300], "the viewer did not write it": level(1),
                      "light 'lamp 0': 'intensity' is out of range": whole.replace('"intensity": 2', '"intensity": -2')}
        for refusals, (cause, text) in enumerate(unreadable.items(), 1):
            self.file.write_text(text)
            self.desktop.do("key F5 ctrl+s")
            self.until("saving is refused", lambda _: self.log.read_text().count("not saved") == refusals)
            self.assertRegex(self.log.read_text(), f"level.lights.gltf: .*{cause}")
            self.assertEqual(self.file.read_text(), text)

        self.file.write_text(whole)
        self.desktop.do("key F5 ctrl+s")
        self.until("the unsaved light has joined the mended file's", lambda _: len(self.saved()) == 3)
        self.assertEqual(self.names(), ["Added light 1", "Added light 2", "lamp 0"])

        self.file.write_text(whole)
        self.desktop.do("key ctrl+s")
        self.until_logged("something else has changed it")
        self.assertEqual(self.file.read_text(), whole)
