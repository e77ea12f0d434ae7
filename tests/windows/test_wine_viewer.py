"""The viewer in a window, on a level in a folder whose name is not ASCII."""

import numpy as np

from viewer_case import FAILURE, MARK, ViewerCase, level, middle_of, shows
from wine import BUILD, FOREIGN_NAME, Wine, windows_path


class Viewer(ViewerCase):
    def command(self) -> list[str]:
        return ["wine", str(BUILD / "bin/sconce.exe"), "view", windows_path(self.level)]

    def test_it_reloads_the_level_and_saves_the_look(self) -> None:
        (self.folder / FOREIGN_NAME).mkdir()
        self.level = self.level.rename(self.folder / FOREIGN_NAME / "зал.gltf")
        self.look = self.level.with_suffix(".sconce.json")
        self.desktop = Wine(self.folder)
        self.addCleanup(self.desktop.close)
        self.open()
        # Wine leaves room for a window's frame.
        lamp = middle_of(MARK, self.desktop.screen())

        self.level.write_text(level(2)[:200])
        self.until("a half-written file is reported", lambda screen: shows(FAILURE, screen))
        self.level.write_text(level(2))
        lamp -= np.array([0, 90])
        self.until_at("the lamp has risen", MARK, lamp)

        self.click(lamp)
        self.desktop.do("key Delete")
        self.until("the lamp is gone", lambda screen: not shows(MARK, screen))
        self.desktop.do("key ctrl+s")
        self.until("the look is saved", lambda _: self.look.exists())
        self.assertEqual(self.objects(), {"lamp 2": {"deleted": True}})
        self.quit()
