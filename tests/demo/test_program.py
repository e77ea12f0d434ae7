import json
import shlex
import shutil
import subprocess
from typing import Any

from keep import FLOOR, box, keep, solid
from PIL import Image
from support import BIN, CliTest

# A software driver spends most of a short run on compiling shaders.
PLAIN = "--size 64x36 --set gi=off --set shadows=off --set aa=none --set ao=off"


class DemoCase(CliTest):
    def demo(self, line: str, **environment: str) -> Any:
        return json.loads(self.run_program(BIN / "sconce-demo", "--json", *shlex.split(line), status=0,
                                           **environment).stdout)


class DemoTest(DemoCase):
    def test_the_bot_wins_with_no_gpu(self) -> None:
        result = self.demo("--autoplay --no-render --seed 3", VK_ICD_FILENAMES="none")
        self.assertIs(result["won"], True)
        self.assertGreaterEqual(result["rooms_cleared"], 8)
        self.assertNotEqual(result["ticks"], self.demo("--autoplay --no-render --seed 4")["ticks"])

    def test_bad_usage(self) -> None:
        for line in ("--no-render", "--seed x", "--level", "--size 0x5", "--set nothing=1",
                     "--autoplay --no-window -o a.gif"):
            self.run_program(BIN / "sconce-demo", *line.split(), status=2)

    def test_a_lone_copy_with_no_shader_compiler_draws_and_times_a_fight(self) -> None:
        program = shutil.copy(BIN / "sconce-demo", self.folder)
        line = "--autoplay --no-window --from 200 --ticks 202 --size 64x36 -o a.png --every 201 --validate --json"
        result = json.loads(self.run_program(program, *line.split(), PATH="").stdout)
        self.assertEqual((result["frames"], result["ticks"]), (2, 202))
        self.assertLessEqual(result["frame_ms"]["median"], result["frame_ms"]["p99"])
        self.assertTrue(0 < result["cpu_ms"]["median"] < result["frame_ms"]["max"])
        self.assertLessEqual({"fog", "reflections", "particles"}, result["passes"].keys())
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.png")), ["a.png", "a_000201.png"])

    def open_window(self, line: str) -> "subprocess.Popen[str]":
        line += f" {PLAIN} --set fog_density=0 --json"
        game = subprocess.Popen([BIN / "sconce-demo", *line.split()], stdout=subprocess.PIPE, text=True)
        self.addCleanup(game.kill)
        self.run_program("xdotool", "search", "--sync", "--onlyvisible", "--name", "Sconce demo", "windowfocus")
        return game

    def test_holding_w_in_a_window_walks_into_the_first_fight(self) -> None:
        game = self.open_window("--ticks 500 --set quality=high")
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


class LevelTest(DemoCase):
    def play(self, level: dict[str, Any], line: str = "", status: int = 0) -> tuple[Any, str]:
        """The bot's result, and the warnings or the error."""
        self.write("keep.gltf", level)
        ran = self.run_program(BIN / "sconce-demo", *f"--level keep.gltf --autoplay --no-render --json {line}".split(),
                               status=status)
        return json.loads(ran.stdout or "null"), ran.stderr

    def without(self, *marks: str) -> dict[str, Any]:
        level = keep()
        for node in level["nodes"]:
            for mark in marks:
                node.get("extras", {}).pop(f"sconce_{mark}", None)
        return level

    def test_the_bot_wins_a_level_from_blender(self) -> None:
        self.build_blender_level()
        result = self.demo("--level level.glb --autoplay --no-render")
        self.assertEqual((result["won"], result["rooms_cleared"]), (True, 1))

    def test_the_bot_wins_past_furniture_narrow_doors_and_stairs(self) -> None:
        for seed in range(8):
            result, warnings = self.play(keep(), f"--seed {seed}")
            self.assertEqual((result["won"], result["rooms_cleared"], warnings), (True, 3, ""), seed)

    def test_with_no_start_the_first_room_is_it(self) -> None:
        # That is the chapel, whose enemies find a player who stands still. The hall has none.
        for level, hurt in ((keep(), False), (self.without("start"), True)):
            self.write("keep.gltf", level)
            self.assertEqual(self.demo("--level keep.gltf --no-render --ticks 600")["health"] < 100, hurt)

    def test_with_nobody_to_fight_it_is_a_walk_that_the_bot_does_not_start(self) -> None:
        for marks in (("enemies",), ("room", "enemies", "start", "door", "to")):
            result, warnings = self.play(self.without(*marks))
            self.assertEqual((result["won"], result["ticks"]), (False, 0))
            self.assertIn(f"keep.gltf: nothing has the mark sconce_{marks[0]}", warnings)
            self.assertEqual(self.demo("--level keep.gltf --no-render --ticks 50")["ticks"], 50)

    def test_enemies_that_cannot_be_reached_or_do_not_fit_are_left_out(self) -> None:
        level = keep()
        level["nodes"] += [solid((16, 16.8), (0, 5), (-4, 4)),
                           box("Crowd", (-4, -3), (0, 5), (11, 12), room="chapel", enemies=2_000_000_000)]
        result, warnings = self.play(level)
        self.assertIn("keep.gltf: the player cannot walk into the room 'loft'", warnings)
        self.assertIn("keep.gltf: the room 'chapel' has space for 16 of", warnings)
        self.assertTrue(result["won"] or result["health"] == 0)

    def test_a_level_that_cannot_be_played_is_named_with_the_cause(self) -> None:
        walled, misspelt = keep(), keep()
        walled["nodes"].append(solid((-30, 30), (-30, 30), (-30, 30)))
        misspelt["nodes"].append(box("Cell", (0, 1), (0, 1), (0, 1), rom="cell"))
        for level, cause in ((walled, "the start room 'hall' has no place to stand"), (misspelt, "sconce_rom"),
                             ({"asset": {"version": "2.0"}}, "there is no mesh")):
            self.assertRegex(self.play(level, status=1)[1], f"keep.gltf: .*{cause}")
        self.assertIn("gone.glb", self.run_program(BIN / "sconce-demo", "--level", "gone.glb", status=1).stderr)

    def test_its_look_applies_under_the_flags_and_a_beam_shows_in_its_haze(self) -> None:
        self.write("keep.gltf", keep())
        self.write("keep.sconce.json", {"format": 1, "materials": {"Stone": {"color": [0, 0, 0], "specular": 0}},
                                        "settings": {"exposure": 0, "bloom": 0, "gi": "on"}})
        # From the side, at the beam of the hall's door to the store. All else is black.
        result = self.demo(f"--level keep.gltf --no-window --ticks 1 --no-hud {PLAIN} -o a.png "
                           f"--eye 2.4,{FLOOR + 1.2},0 --target 2.4,{FLOOR + 1.2},-2.8")
        self.assertNotIn("gather rays", result["passes"])
        picture = Image.open(self.folder / "a.png").convert("RGB")
        red, green, _ = picture.getpixel((32, 18))
        self.assertGreater(green, max(red + 20, 2 * picture.getpixel((12, 10))[1]))
