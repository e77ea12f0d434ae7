"""Drives `sconce view` as a level designer would, and looks at the screen after each step."""

import json
import os
import subprocess

import numpy as np

from viewer_case import (FAILURE, GREEN, MARK, PANEL_WIDTH, SCONCE, SELECTED, ViewerCase, level, lit_green, middle_of,
                         shows)

INTENSITY_FIELD = "200 98"


class ViewerTest(ViewerCase):
    def test_a_designers_round(self) -> None:
        self.start()
        do = self.desktop.do
        self.until_at("the lamp is where the file's camera sees it", MARK, (320 + 180 * 2 / 4, 180))

        do("mousemove 600 40 key a")
        self.until("it moves right as we fly left", lambda screen: middle_of(MARK, screen)[0] > 410.5)
        do("key c")
        self.until_at("the file's camera is back", MARK, (410, 180))
        do("click 4")
        lamp = np.array([320 + 180 * 2 / (0.85 * 5 - 1), 180])
        self.until_at("the wheel has zoomed by a step", MARK, lamp)

        self.click(lamp)
        screen = self.until("the lamp is selected", lambda screen: shows(GREEN, screen[:, :PANEL_WIDTH]))
        self.assertTrue(shows(SELECTED, screen))
        self.assertFalse(lit_green(screen))
        swatch = middle_of(GREEN, screen[:, :PANEL_WIDTH])
        self.click(swatch)
        self.until("the wall is lit green", lit_green)
        do("key ctrl+z")
        self.until("that is undone", lambda screen: not lit_green(screen))
        self.click(swatch)
        self.until("the wall is green again", lit_green)

        do("key Escape search --name Sconce windowsize 760 440")
        lamp = np.array([380 + 220 * 2 / 3.25, 220])
        self.until_at("the picture has grown with the window", MARK, lamp)

        self.level.write_text(level(0, 2)[:200])
        screen = self.until("a half-written file is reported", lambda screen: shows(FAILURE, screen))
        self.assertTrue(lit_green(screen))
        self.level.write_text(level(0, 2))
        self.until_at("a second lamp has come, and the camera has stayed", MARK, lamp - [0, 220 / 3.25])
        screen = self.until("the report is gone", lambda screen: not shows(FAILURE, screen))
        red, green, _ = screen[260, 515].astype(int)
        self.assertGreater(green, red + 40, "the edit outlasts the reload")

        do("key ctrl+s F12")
        self.until("a screenshot is saved", lambda _: (self.folder / "sconce-1.png").exists())
        do("key ctrl+q")
        self.assertEqual(self.viewer.wait(60), 0, self.log.read_text())
        self.assertEqual(self.level.read_text(), level(0, 2))
        self.assertEqual(self.objects(), {"lamp 0": {"color": [0, 1, 0]}})

    def test_fix_ups_doors_and_a_rooms_fixed_lights(self) -> None:
        document = json.loads(level(0))
        door = {"sconce_door": "hall", "sconce_to": "crypt"}
        document["nodes"] += [{"translation": [0, 0, 6], "scale": [1, 4, 6], "extras": {"sconce_room": "hall"}},
                              {"translation": [0, 0, -6], "scale": [1, 4, 6], "extras": {"sconce_room": "crypt"}},
                              {"scale": [1, 1.25, 0.05], "extras": door}]
        self.level.write_text(json.dumps(document))
        self.start("--scale=0.5", "--eye=0,0,5", "--target=0,0,0", "--fov=90", "--set=lighting=fixed16")
        self.until("the lamp is where the scale has put it", lambda screen: tuple(screen[180, 320 + 40]) == MARK)
        screen = self.until("the door is green", lambda screen: screen[215, 320, 1] > 200 > screen[215, 320, 0])
        self.assertLess(screen[190, 352, 0], 150, "the lamp is in no room, and so is dark")

        self.level.write_text(json.dumps(document).replace("sconce_to", "sconce_too"))
        self.until("the wrong mark is reported", lambda screen: shows(FAILURE, screen))
        self.until("with no rooms the lamp shines", lambda screen: screen[190, 352, 0] > 200)

    def test_the_panel_edits_a_material_and_a_setting(self) -> None:
        self.start()
        self.until_at("the lamp shows", MARK, (410, 180))
        self.click(np.array([500, 300]))
        diffuse = self.until("the wall is selected", lambda screen: shows((255, 255, 255), screen[160:182, 260:300]))
        near = (140, 430, 1)
        self.click(np.array([270, 196]))
        self.until("it has become metal", lambda screen: abs(int(screen[near]) - int(diffuse[near])) > 10)
        self.desktop.do("key ctrl+z")
        self.until("that is undone", lambda screen: screen[near] == diffuse[near])

        self.level.write_text("{")
        self.until("a failure is reported", lambda screen: shows(FAILURE, screen))
        self.desktop.do("mousemove 122 18 click 1 mousemove 200 94 click 1 key ctrl+a 1 Return ctrl+s")
        self.until("it is a stop brighter", lambda screen: screen[near] > diffuse[near] + 10)
        self.until("that success has ended the report", lambda screen: not shows(FAILURE, screen))
        self.until("it is saved", lambda _: self.look.exists())
        self.assertEqual(json.loads(self.look.read_text()), {"format": 1, "settings": {"exposure_compensation": 1}})
        self.desktop.do("mousemove 268 43 click 1")
        self.until("its group is reset", lambda screen: screen[near] == diffuse[near])

    def test_clicks_and_keys_within_one_frame_are_taken_in_their_order(self) -> None:
        self.level.write_text(level(0, 2))
        self.start()
        self.until_at("both lamps show", MARK, (410, 135))
        self.do_within_a_frame("mousemove 410 90 click 1 key Delete mousemove 600 300")
        self.until_at("the clicked lamp is gone", MARK, (410, 180))

        # The lamp, its intensity in the panel, a value with a slip, and the scene again.
        self.do_within_a_frame(f"mousemove 410 180 click 1 mousemove {INTENSITY_FIELD} click 1 "
                               "key ctrl+a 7 9 BackSpace 5 Return mousemove 600 300 key ctrl+s")
        self.quit()
        self.assertEqual(self.objects(), {"lamp 2": {"deleted": True}, "lamp 0": {"intensity": 75}})

    def test_dragging_pans(self) -> None:
        self.start()
        self.until_at("the lamp shows", MARK, (410, 180))
        self.desktop.do("mousemove 500 100 sleep 0.5 mousedown 2 sleep 0.5 mousemove 540 140")
        # The wall, 5 m away, follows the pointer, and the lamp is at 4 m.
        self.until_at("the lamp has followed the drag", MARK, (410 + 40 * 5 / 4, 180 + 40 * 5 / 4))
        self.desktop.do("mouseup 2")

    def test_with_no_display_it_points_to_render(self) -> None:
        environment = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        result = subprocess.run([SCONCE, "view", self.level], env=environment, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "no display.*sconce render")
