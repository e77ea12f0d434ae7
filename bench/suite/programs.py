"""Runs the programs that the benchmark needs: the level maker, Sconce, the ray tracer and OGRE-Next."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterable

Json = dict[str, Any]
SCENES = Path(__file__).resolve().parent.parent / "scenes"
CLIP_FPS = 60


class Failure(Exception):
    """A program failed or ran out of time. The text is one line."""


@dataclass(frozen=True)
class Programs:
    sconce: Path
    trace: Path
    ogre: Path | None
    work: Path
    size: str
    frames: int
    timeout: float
    sconce_options: list[str]
    rasters: list[str]

    def run(self, *words: object) -> str:
        command = [str(word) for word in words]
        print(shlex.join(command), file=sys.stderr, flush=True)
        try:
            result = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=self.timeout)
        except subprocess.TimeoutExpired:
            raise Failure(f"stopped after {self.timeout:g} s") from None
        except OSError as error:
            raise Failure(str(error)) from None
        if result.returncode != 0:
            raise Failure(result.stderr.strip().rpartition("\n")[2] or f"exit status {result.returncode}")
        return result.stdout

    def level(self, recipe: str) -> Path:
        """The file for a preset and its options, such as "hall --plain". It is made once."""
        preset, *options = recipe.split()
        path = self.work / ("_".join(word.lstrip("-") for word in recipe.split()) + ".glb")
        if not path.exists():
            unfinished = path.with_suffix(".part")
            script, *words = [f"make_{preset}.py"] if preset in ("town", "manor") else ["make_level.py", preset]
            self.run(sys.executable, SCENES / script, *words, unfinished, *options)
            unfinished.rename(path)
        return path

    def make_levels(self, recipes: Iterable[str]) -> None:
        """On every core, and so never while something is being timed."""
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(self.level, recipes))

    def bench(self, recipe: str, options: str = "", most_frames: int | None = None) -> Json:
        frames = min(self.frames, most_frames or self.frames)
        return json.loads(self.run(self.sconce, "bench", self.level(recipe), "--json", "--size", self.size,
                                   "--frames", frames, *self.sconce_options, *options.split()))

    def render(self, recipe: str, output: Path, options: str) -> None:
        self.run(self.sconce, "render", self.level(recipe), "-o", output, "--size", self.size,
                 *self.sconce_options, *options.split())

    def bench_ogre(self, recipe: str, options: str, most_frames: int) -> Json:
        """Covers the same stretch of the clip as `bench`, in fewer frames if need be."""
        frames = min(self.frames, most_frames)
        output = self.run(self.ogre, self.level(recipe), "--size", self.size, "--frames", frames,
                          "--fps", CLIP_FPS * frames / self.frames, *options.split())
        return json.loads(output.splitlines()[-1])
