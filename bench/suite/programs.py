"""Runs the programs that the benchmark needs: Sconce, those beside it, the ray tracer and OGRE-Next."""

import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
CLIP_FPS = 60


class Failure(Exception):
    """A program failed or ran out of time. The text is one line."""


def sides(size: str) -> tuple[int, int]:
    width, height = map(int, size.split("x"))
    return width, height


@dataclass(frozen=True)
class Programs:
    sconce: Path
    trace: Path
    ogre: Path | None
    work: Path
    size: str
    error_size: str | None
    frames: int
    timeout: float
    settings: list[str]
    device: str | None
    rasters: list[str]
    ogre_shadows: list[int]

    @property
    def sconce_options(self) -> list[str]:
        return [f"--set={setting}" for setting in self.settings] + [f"--device={self.device}"] * bool(self.device)

    def beside_sconce(self, name: str) -> Path:
        return self.sconce.with_name(name)

    def size_for_errors(self, affordable: str) -> str:
        return self.error_size or min(self.size, affordable, key=sides)

    def run(self, *words: object) -> str:
        command = [str(word) for word in words]
        print(shlex.join(command) + "\n", end="", file=sys.stderr, flush=True)  # One write, as threads call this.
        try:
            result = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=self.timeout)
        except subprocess.TimeoutExpired:
            raise Failure(f"stopped after {self.timeout:g} s") from None
        except OSError as error:
            raise Failure(str(error)) from None
        if result.returncode != 0:
            raise Failure(result.stderr.strip().rpartition("\n")[2] or f"exit status {result.returncode}")
        return result.stdout

    def bench(self, level: Path, options: str = "", most_frames: int | None = None) -> Json:
        frames = min(self.frames, most_frames or self.frames)
        return json.loads(self.run(self.sconce, "bench", level, "--json", "--size", self.size, "--frames", frames,
                                   *self.sconce_options, *options.split()))

    def bench_ogre(self, level: Path, options: str, most_frames: int) -> Json:
        """Covers the same stretch of the clip as `bench`, in fewer frames if need be."""
        frames = min(self.frames, most_frames)
        output = self.run(self.ogre, level, "--size", self.size, "--frames", frames,
                          "--fps", CLIP_FPS * frames / self.frames, *options.split())
        return json.loads(output.strip().rpartition("\n")[2])
