"""A small level, and a test case that runs `sconce view` on it and watches the screen."""

import base64
import json
import math
import os
import signal
import struct
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, Callable, Sequence

import numpy as np

from desktop import Desktop

PATIENCE_S = 400  # A frame, the last included, may wait minutes for lavapipe to compile its shaders.
SCONCE = Path(os.environ.get("SCONCE_BIN", Path(__file__).resolve().parents[2] / "build" / "bin")) / "sconce"
PLAIN = "aa=none ao=off ambient=0 gi=off bloom=0 shadows=off exposure=0 tonemap=none".split()
MARK, SELECTED, FAILURE, GREEN = (255, 240, 170), (255, 160, 40), (160, 20, 20), (0, 255, 0)
PANEL_WIDTH = 312
LAMP, UPPER_LAMP, AHEAD = (410, 180), (410, 90), (320, 180)


def level(*light_heights: float) -> str:
    """A white wall at z = 0, lamps at x = 2 and z = 1, and a camera at z = 5 whose view spans a right angle."""
    data = struct.pack("<9f", -99, -99, 0, 99, -99, 0, 0, 99, 0)
    return json.dumps({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36, "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": math.pi / 2, "znear": 0.1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}]}},
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0, 0, 5]},
                  *({"name": f"lamp {y}", "translation": [2, y, 1], "extras": {},
                     "extensions": {"KHR_lights_punctual": {"light": 0}}} for y in light_heights)],
    })


def middle_of(color: tuple[int, int, int], picture: np.ndarray) -> np.ndarray:
    """The mean x and y of the pixels of just that colour; NaN if there is none."""
    places = np.argwhere((picture == color).all(axis=2))
    return places.mean(axis=0)[::-1] + 0.5 if len(places) else np.full(2, np.nan)


def shows(color: tuple[int, int, int], picture: np.ndarray) -> bool:
    return bool(middle_of(color, picture)[0] >= 0)


def lit_green(screen: np.ndarray) -> bool:
    red, green, _ = screen[100:260, PANEL_WIDTH:640].mean(axis=(0, 1))
    return bool(green > 40 + red)


def marked(screen: np.ndarray, place: tuple[int, int], color: tuple[int, int, int] = MARK) -> bool:
    return tuple(screen[place[1], place[0]]) == color


def green_by_the_lamp(screen: np.ndarray) -> bool:
    return int(screen[195, 392, 1]) > int(screen[195, 392, 0]) + 40


class ViewerCase(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="sconce-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.level = self.folder / "level.gltf"
        self.level.write_text(level(0))
        self.look = self.folder / "level.sconce.json"

    def command(self) -> list[str]:
        return [str(SCONCE), "view", "level.gltf", "--validate"]

    def start(self, *options: str, settings: Sequence[str] = PLAIN) -> None:
        if not hasattr(self, "desktop"):
            self.desktop = Desktop(self.folder)
            self.addCleanup(self.desktop.close)
        self.log = self.folder / "log"
        with self.log.open("w") as log:
            self.viewer = subprocess.Popen(
                [*self.command(), "--size", "640x360", *options, *(f"--set={setting}" for setting in settings)],
                cwd=self.folder, env=self.desktop.environment, stderr=log)
        self.addCleanup(self.viewer.wait)
        self.addCleanup(self.viewer.kill)

    def open(self, *options: str, settings: Sequence[str] = PLAIN) -> None:
        self.start(*options, settings=settings)
        self.desktop.do("mousemove 600 300")
        self.until("a lamp shows", lambda screen: shows(MARK, screen))

    def objects(self) -> dict[str, Any]:
        """Of the saved look."""
        return dict(json.loads(self.look.read_text()).get("objects", {})) if self.look.exists() else {}

    def make_the_lamp_green(self) -> None:
        self.click(LAMP)
        screen = self.until("the lamp is selected", lambda screen: shows(GREEN, screen[:, :PANEL_WIDTH]))
        self.click(middle_of(GREEN, screen[:, :PANEL_WIDTH]))
        self.desktop.do("mousemove 600 300")
        self.until("the wall is lit green", green_by_the_lamp)

    def drag(self, start: tuple[int, int], end: tuple[int, int]) -> None:
        self.desktop.do("mousemove {} {} mousedown 1 mousemove {} {} mouseup 1".format(*start, *end))

    def until_logged(self, text: str, times: int = 1) -> None:
        self.until(f"it said '{text}'", lambda _: self.log.read_text().count(text) >= times)

    def until(self, what: str, holds: Callable[[np.ndarray], object]) -> np.ndarray:
        deadline = time.monotonic() + PATIENCE_S
        while not holds(screen := self.desktop.screen()):
            if self.viewer.poll() is not None or time.monotonic() > deadline:
                self.fail(f"never saw that {what}\n{self.log.read_text()}")
            time.sleep(0.1)
        return screen

    def until_at(self, what: str, color: tuple[int, int, int], place: object) -> None:
        self.until(what, lambda screen: np.abs(middle_of(color, screen) - np.array(place)).max() < 1.5)

    def click(self, place: np.ndarray | tuple[int, int]) -> None:
        self.desktop.do(f"mousemove {place[0]:.0f} {place[1]:.0f} sleep 0.3 click 1")

    def do_within_a_frame(self, line: str) -> None:
        self.viewer.send_signal(signal.SIGSTOP)
        self.desktop.do(line + " sleep 0.2")
        self.viewer.send_signal(signal.SIGCONT)

    def quit(self, answer: str = "") -> None:
        self.desktop.do(f"key ctrl+q {answer}")
        self.assertEqual(self.viewer.wait(PATIENCE_S), 0, self.log.read_text())
