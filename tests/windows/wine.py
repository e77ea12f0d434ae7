"""Wine on an X server of the test's own, with its Windows in the build folder."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from desktop import Desktop

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SCONCE_WINDOWS_BUILD", ROOT / "build-mingw"))
# No ANSI code page has all these letters.
FOREIGN_NAME = "Tür Уровень 城"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Wine(Desktop):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.environment |= {
            "WINEPREFIX": str(BUILD / "wine"),
            "WINEDEBUG": "-all",
            # Or a new prefix would offer to download .NET and a browser, and add to the user's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d",
            "WINEPATH": windows_path(BUILD / "relay"),
            "SCONCE_RELAY": str(folder),
            "LC_ALL": "C.UTF-8",
        }
        (BUILD / "wine").mkdir(exist_ok=True)
        # Wine's services outlive the program that starts them, and would hold that program's pipes open.
        for command in (["wineserver", "--persistent"], ["wineboot"]):
            subprocess.run(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                           timeout=600)

    def close(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment, timeout=60)
        super().close()


class WineCase(unittest.TestCase):
    folder: Path
    wine: Wine

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="sconce-test-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.wine = Wine(cls.folder)
        cls.addClassCleanup(cls.wine.close)

    @classmethod
    def call(cls, *words: object, status: int = 0, **environment: str) -> subprocess.CompletedProcess[str]:
        """Under Wine if the program is an .exe."""
        command = ["wine"] * str(words[0]).endswith(".exe") + [str(word) for word in words]
        result = subprocess.run(command, cwd=cls.folder, env=cls.wine.environment | environment, capture_output=True,
                                stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace", timeout=1400)
        assert result.returncode == status, f"{command} gave {result.returncode}\n{result.stdout}\n{result.stderr}"
        return result
