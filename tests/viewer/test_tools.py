"""Each of the viewer's tools, by what it saves. The camera is 5 m from the wall, where a metre is 36 pixels."""

import json
import math

import numpy as np

from viewer_case import LAMP, SELECTED, UPPER_LAMP, ViewerCase, level, marked, shows

ADD = (24, 43)


def ahead_of(rotation: list[float]) -> np.ndarray:
    x, y, z, w = rotation
    return np.array([-2 * (x * z + w * y), 2 * (w * x - y * z), 2 * (x * x + y * y) - 1])


class ToolsTest(ViewerCase):
    def test_a_spot_is_aimed_turned_sized_and_flown(self) -> None:
        self.open()
        self.desktop.do("key shift+l t mousemove 428 180 click 1 key ctrl+d 2")
        # A quarter turn about Z, on the ring that faces us.
        self.drag((368, 228), (368, 132))
        self.desktop.do("key ctrl+d 3")
        self.drag((320, 180), (320, 270))
        self.desktop.do("key k mousemove 600 300 click 4 key k")
        self.quit("Return")
        aimed, turned, flown = (self.objects()[f"Light {number}"] for number in (1, 2, 3))
        np.testing.assert_allclose(ahead_of(aimed["rotation"]), np.array([3, 0, -2]) / math.sqrt(13), atol=0.01)
        np.testing.assert_allclose(ahead_of(turned["rotation"]), np.array([0, 3, -2]) / math.sqrt(13), atol=0.01)
        np.testing.assert_allclose(flown["cone"], [0.2, 0.3], atol=0.01)
        step = np.array(flown["position"]) - turned["position"]
        np.testing.assert_allclose(step / np.linalg.norm(step), ahead_of(turned["rotation"]), atol=0.01)

    def test_several_lights_are_edited_undone_redone_and_renamed(self) -> None:
        self.level.write_text(level(0, 2))
        self.open()
        self.click(LAMP)
        self.desktop.do("keydown shift mousemove 410 90 click 1 keyup shift mousemove 200 98 click 1 "
                        "key ctrl+a 5 Return Delete ctrl+z ctrl+z ctrl+y")
        # To the warm end of the temperatures.
        self.desktop.do("mousemove 113 148 click 1 key Escape mousemove 410 180 click 1 key F2 sleep 2 type Key")
        self.desktop.do("key Return")
        self.quit("Return")
        first, second = self.objects().values()
        self.assertEqual(first, second | {"name": "Key"})
        self.assertEqual(second["intensity"], 5)
        # A black body of 1700 K has x = 0.561 and y = 0.404.
        np.testing.assert_allclose(second["color"], [1, 0.19, 0], atol=0.02)

    def test_solo_and_mute_are_not_saved_and_the_outliner_finds_by_name(self) -> None:
        self.level.write_text(level(0, 2))
        self.open()
        self.desktop.do("mousemove 68 18 click 1 mousemove 150 43 click 1 key 2 Return mousemove 60 66 click 1")
        self.until("the upper lamp is selected", lambda screen: marked(screen, UPPER_LAMP, SELECTED))
        self.desktop.do("key o")
        self.until("the other is out", lambda screen: not marked(screen, LAMP) and screen[230, 392, 0] < 70)
        self.desktop.do("key o m")
        self.until("they have swapped", lambda screen: marked(screen, LAMP) and screen[60, 380, 0] < 70)
        self.quit()
        self.assertFalse(self.look.exists())

    def test_a_click_lists_the_shares_of_the_lights(self) -> None:
        self.level.write_text(level(0, 2))
        self.open()
        self.click((392, 216))
        bar = (120, 84, 40)
        screen = self.until("the bars show", lambda screen: shows(bar, screen[110:150]))
        widths = [np.nonzero((screen[row] == bar).all(axis=1))[0].max() - 9 for row in (116, 135)]
        # The lamps are 1 m from the wall, and 1 and 3 m from the point along it.
        self.assertAlmostEqual(widths[1] / widths[0], (2 / 10) ** 1.5, delta=0.015)
        self.click((40, 141))
        self.until("a row selects its light", lambda screen: marked(screen, UPPER_LAMP, SELECTED))

    def test_the_menu_adds_lights_fog_decals_and_particles_and_rooms_show(self) -> None:
        document = json.loads(level(0))
        document["nodes"].append({"translation": [3, 0, 0], "extras": {"sconce_room": "hall"}})
        self.level.write_text(json.dumps(document))
        self.open()
        self.desktop.do("key b")
        self.until("the room shows", lambda screen: shows((90, 190, 255), screen))
        for row in (133, 194, 213, 232):
            self.click(ADD)
            self.click((50, row + 2))
        self.quit("Return")
        self.assertEqual([next(entry[key] for key in ("shape", "fog", "decal", "particles") if key in entry)
                          for entry in self.objects().values()], ["Decal 1", "box", "disc", "fire"])
        self.assertNotRegex(self.log.read_text(), "sconce: (?!this GPU draws at quality=)")
