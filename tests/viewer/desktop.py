"""An X server of the test's own, with its screen as an array and xdotool as its mouse and keyboard."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np


class Desktop:
    def __init__(self, folder: Path) -> None:
        self.screen_file = folder / "Xvfb_screen0"
        self.server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "800x500x24", "-fbdir", folder,
                                        "-nocursor", "-noreset", "-nolisten", "tcp"],
                                       stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="ascii")
        assert self.server.stdout is not None
        self.environment = os.environ | {"DISPLAY": ":" + self.server.stdout.readline().strip()}

    def close(self) -> None:
        self.server.terminate()
        self.server.communicate()

    def do(self, line: str) -> None:
        subprocess.run(["xdotool", *line.split()], env=self.environment, check=True, timeout=60)

    def screen(self) -> np.ndarray:
        """RGB rows from the top. The server keeps its screen in a file of the XWD format."""
        data = self.screen_file.read_bytes()
        header = struct.unpack_from(">20I", data)
        width, height, start = header[4], header[5], header[0] + 12 * header[19]
        return np.frombuffer(data, np.uint8, width * height * 4, start).reshape(height, width, 4)[..., 2::-1]
