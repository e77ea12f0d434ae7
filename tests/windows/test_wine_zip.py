"""Unpacks the zip under a name that is not ASCII, and uses it as a player and a programmer would."""

import json
import re
import shutil
import sys
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from viewer_case import SCONCE
from wine import BUILD, FOREIGN_NAME, ROOT, WineCase, windows_path

ROBOT = ROOT / "examples/robot.gltf"
WINDOWS_OWN = {"kernel32.dll", "msvcrt.dll", "user32.dll", "gdi32.dll", "shell32.dll", "imm32.dll", "advapi32.dll"}


def pixels(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path), dtype=int)


class Zip(WineCase):
    package: Path
    sconce: Path

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packed")
        with zipfile.ZipFile(next(cls.folder.glob("packed/*.zip"))) as archive:
            archive.extractall(cls.folder / FOREIGN_NAME)
        cls.package, = (cls.folder / FOREIGN_NAME).iterdir()
        cls.sconce = cls.package / "bin/sconce.exe"

    def test_it_needs_only_windows_and_has_its_licences(self) -> None:
        programs = sorted((self.package / "bin").iterdir())
        self.assertEqual([path.name for path in programs], ["sconce-demo.exe", "sconce.dll", "sconce.exe"])
        headers = self.call("x86_64-w64-mingw32-objdump", "-p", *programs).stdout
        self.assertEqual(set(re.findall(r"dll name: (\S+)", headers.lower())) - WINDOWS_OWN, set())
        for name in ("LICENSE", "third-party/draco/copyright", "third-party/common-licenses/Apache-2.0"):
            self.assertTrue((self.package / "share/doc/sconce" / name).is_file(), name)

    def test_the_dll_exports_all_of_the_c_api_and_no_other_library(self) -> None:
        listing = self.call("x86_64-w64-mingw32-objdump", "-p", self.package / "bin/sconce.dll").stdout
        exported = set(re.findall(r"^\t\[ *\d+\] (\w+)$", listing, re.MULTILINE))
        headers = "".join(path.read_text() for path in (self.package / "include").rglob("*.h"))
        self.assertEqual({name for name in exported if not re.match("_Z(N|NK|T[ISV]N)6sconce", name)},
                         set(re.findall(r"\b(sconce_\w+)\(", headers)))

    def test_c_and_cpp_programs_link_to_the_dll(self) -> None:
        self.call("cmake", "-S", Path(__file__).parent / "user", "-B", "game", "-G", "Ninja",
                  "--toolchain", ROOT / "cmake/mingw/toolchain.cmake", f"-Dsconce_DIR={self.package}/lib/cmake/sconce")
        self.call("cmake", "--build", "game")
        shutil.copy(self.package / "bin/sconce.dll", self.folder / "game")
        self.call("game/plain-c.exe", ROBOT, "c.png")
        self.assertGreater(pixels(self.folder / "c.png")[..., :3].std(), 10)
        for program in ("plain-c", "lit-model"):
            self.assertIn("gone.glb: cannot be read", self.call(f"game/{program}.exe", "gone.glb", "a.png",
                                                                status=1).stderr)

    def test_a_level_with_a_foreign_name_looks_as_it_does_on_linux(self) -> None:
        level = self.folder / FOREIGN_NAME / "зал.glb"
        self.call(sys.executable, "-B", ROOT / "bench/scenes/make_level.py", "room", level)
        # It shows only if the look is found.
        level.with_suffix(".sconce.json").write_text('{"format": 1, "settings": {"exposure_compensation": 1}}')
        # With several threads in the driver, two runs of one program can differ by 2.
        for program, name, picture in ((SCONCE, level, "linux.png"),
                                       (self.sconce, windows_path(level), windows_path(level.with_name("絵.png")))):
            self.call(program, "render", name, "-o", picture, *"--size 160x90 --time 2 --frames 4".split(),
                      LP_NUM_THREADS="1")
        linux, windows = pixels(self.folder / "linux.png"), pixels(level.with_name("絵.png"))
        self.assertGreater(linux[..., :3].std(), 10)
        self.assertLessEqual(np.abs(windows - linux).max(), 1)

    def test_messages_are_utf8(self) -> None:
        self.assertIn(f"{FOREIGN_NAME}.glb: cannot be read", self.call(self.sconce, "info", f"{FOREIGN_NAME}.glb",
                                                                       status=1).stderr)

    def test_with_no_vulkan_it_starts_and_says_so(self) -> None:
        without = {"WINEDLLOVERRIDES": "vulkan-1=d"}
        self.assertRegex(self.call(self.sconce, "--version", status=0, **without).stdout, r"sconce \d")
        self.assertIn("vulkan-1.dll", self.call(self.sconce, "render", ROBOT, "-o", "a.png", status=1,
                                                **without).stderr)

    def test_the_demo_is_won_and_draws(self) -> None:
        def play(line: str) -> Any:
            line += " --autoplay --json --size 64x36 --set shadows=off --set aa=none --set ao=off --set quality=high"
            return json.loads(self.call(self.package / "bin/sconce-demo.exe", *line.split()).stdout)

        self.assertIs(play("--no-render --seed 3")["won"], True)
        self.assertEqual(play("--ticks 5")["ticks"], 5)
        play("--no-window --ticks 2 -o 城.png")
        self.assertGreater(pixels(self.folder / "城.png")[..., :3].std(), 10)
