import json
import shlex
import shutil
import subprocess
from typing import Any

from support import BIN, CliTest


class DemoTest(CliTest):
    def demo(self, line: str, **environment: str) -> Any:
        return json.loads(self.run_program(BIN / "sconce-demo", "--json", *shlex.split(line), status=0,
                                           **environment).stdout)

    def test_the_bot_wins_with_no_gpu(self) -> None:
        result = self.demo("--autoplay --no-render --seed 3", VK_ICD_FILENAMES="none")
        self.assertIs(result["won"], True)
        self.assertGreaterEqual(result["rooms_cleared"], 8)
        self.assertNotEqual(result["ticks"], self.demo("--autoplay --no-render --seed 4")["ticks"])

    def test_bad_usage(self) -> None:
        for line in ("--no-render", "--seed x", "--size 0x5", "--set nothing=1", "--autoplay --no-window -o a.gif"):
            self.run_program(BIN / "sconce-demo", *line.split(), status=2)

    def test_a_lone_copy_with_no_shader_compiler_draws_and_times_a_fight(self) -> None:
        program = shutil.copy(BIN / "sconce-demo", self.folder)
        line = "--autoplay --no-window --from 300 --ticks 302 --size 64x36 -o a.png --every 301 --validate --json"
        result = json.loads(self.run_program(program, *line.split(), PATH="").stdout)
        self.assertEqual((result["frames"], result["ticks"]), (2, 302))
        self.assertLessEqual(result["frame_ms"]["median"], result["frame_ms"]["p99"])
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.png")), ["a.png", "a_000301.png"])

    def open_window(self, line: str) -> "subprocess.Popen[str]":
        line += " --size 64x36 --json --set shadows=off --set aa=none --set ao=off"
        game = subprocess.Popen([BIN / "sconce-demo", *line.split()], stdout=subprocess.PIPE, text=True)
        self.addCleanup(game.kill)
        self.run_program("xdotool", "search", "--sync", "--onlyvisible", "--name", "Sconce demo", "windowfocus")
        return game

    def test_holding_w_in_a_window_walks_into_the_first_fight(self) -> None:
        game = self.open_window("--ticks 500")
        self.run_program("xdotool", "keydown", "w")
        result = json.loads(game.communicate(timeout=900)[0])
        self.run_program("xdotool", "keyup", "w")
        self.assertEqual(result["ticks"], 500)
        self.assertLess(result["health"], self.demo("--no-render --ticks 500")["health"])

    def test_pausing_and_quitting(self) -> None:
        game = self.open_window("")
        # Q counts only while the game is paused, and one slow frame may swallow several keys.
        for _ in range(200):
            if game.poll() is None:
                self.run_program("xdotool", "key", "Escape", "sleep", "0.4", "key", "q", "sleep", "0.4")
        result = json.loads(game.communicate(timeout=10)[0])
        self.assertEqual((game.returncode, result["won"]), (0, False))
