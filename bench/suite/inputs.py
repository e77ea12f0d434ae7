"""What measurements need, and is not timed: levels, traced references, pictures and a warm shader cache.

All of it is made before the first measurement, on every core, so that nothing competes with a timed frame.
"""

import hashlib
import os
import re
import shutil
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Callable, Iterator, Sequence

from suite.programs import Json, Programs

SCENES = Path(__file__).resolve().parent.parent / "scenes"
TRACED_SECOND = 2.5
TINY = "64x36"
CORES_FOR_A_RENDERER = 2
TIMEOUT_FACTOR = 3  # The programs share the cores.


def file_stem(*words: str) -> str:
    return "_".join(word.lstrip("-") for word in re.findall(r"[\w.-]+", " ".join(words)))


@dataclass(frozen=True)
class Level:
    """A preset and its options, such as "hall --plain". Its file is kept for later runs."""
    recipe: str

    def make(self, programs: Programs) -> Path:
        preset, *options = self.recipe.split()
        path = programs.work / (file_stem(self.recipe) + ("" if "--split" in options else ".glb"))
        if path.exists():
            return path
        # A look and a sky may be written beside the level. It moves last, so if it is there then so are they.
        unfinished = path.with_suffix(".unfinished")
        unfinished.mkdir(exist_ok=True)
        own_script = SCENES / f"make_{preset}.py"
        script: list[object] = [own_script] if own_script.exists() else [SCENES / "make_level.py", preset]
        programs.run(sys.executable, *script, unfinished / path.name, *options)
        for made in sorted(unfinished.iterdir(), key=lambda made: made.name == path.name):
            made.replace(programs.work / made.name)
        shutil.rmtree(unfinished)
        return path


@dataclass(frozen=True)
class Reference:
    """A picture by sconce-trace. It is kept for later runs with the same tracer and level."""
    level: Level
    size: str
    options: str = ""

    def make(self, programs: Programs, level: Path) -> Path:
        digest = hashlib.sha256(programs.trace.read_bytes() + level.read_bytes()).hexdigest()[:12]
        stem = file_stem("traced", self.level.recipe, self.size, str(TRACED_SECOND), self.options, digest)
        path, unfinished = programs.work / f"{stem}.pfm", programs.work / f"{stem}.unfinished.pfm"
        if not path.exists():
            programs.run(programs.trace, level, unfinished, self.size, TRACED_SECOND, *self.options.split())
            unfinished.replace(path)
        return path


@dataclass(frozen=True)
class Picture:
    """A picture by Sconce."""
    level: Level
    size: str
    options: str = ""

    def make(self, programs: Programs, level: Path) -> Path:
        path = programs.work / f"{file_stem(self.level.recipe, self.size, self.options)}.pfm"
        programs.run(programs.sconce, "render", level, "-o", path, *programs.sconce_options, *self.options.split(),
                     "--size", self.size)
        return path


@dataclass(frozen=True)
class WarmUp:
    """A short run that leaves a measurement's pipelines in the driver's cache. The level, if any, ends the command."""
    command: tuple[object, ...]
    level: Level | None = None


Input = Level | Reference | Picture


@dataclass(frozen=True)
class Measurement:
    """Still to be taken, so that it may fail alone. `take` is given the file of each input."""
    name: str
    inputs: Sequence[Input]
    take: Callable[..., Json]
    warm_ups: Sequence[WarmUp] = field(default_factory=list)


Measurements = Iterator[Measurement]


def distinct_commands_first(runs: list[WarmUp]) -> list[WarmUp]:
    """So that those which run at once seldom compile the same shaders."""
    return sorted(runs, key=lambda run: [other.command for other in runs[:runs.index(run)]].count(run.command))


def prepare(programs: Programs, measurements: list[Measurement]) -> tuple[Json, dict[Input, Future[Path]]]:
    """Returns the report of a first frame, which names the device, and each input's file or failure."""
    programs = replace(programs, timeout=TIMEOUT_FACTOR * programs.timeout)
    cores = len(os.sched_getaffinity(0))
    renderers = max(cores // CORES_FOR_A_RENDERER, 1)
    inputs = dict.fromkeys(needed for measurement in measurements for needed in measurement.inputs)
    # One at a time, warm-ups would save nothing.
    warm_ups = dict.fromkeys(run for measurement in measurements for run in measurement.warm_ups if renderers > 1)
    room = Level("room")
    levels = [room, *(item if isinstance(item, Level) else item.level for item in [*inputs, *warm_ups])]
    files: dict[Input, Future[Path]] = {}

    def make(picture: Reference | Picture) -> Path:
        return picture.make(programs, files[picture.level].result())

    def warm_up(run: WarmUp) -> None:
        programs.run(*run.command, *([files[run.level].result()] if run.level else []))

    # The tracer has a thread for each core.
    with (ThreadPoolExecutor(cores) as generating, ThreadPoolExecutor(1) as tracing,
          ThreadPoolExecutor(renderers) as rendering):
        files |= {level: generating.submit(level.make, programs) for level in dict.fromkeys(levels) if level}
        files |= {item: tracing.submit(make, item) for item in inputs if isinstance(item, Reference)}
        try:
            # Alone among the renderers, since it builds the pipelines that all of them share.
            first = programs.bench(files[room].result(), "--size 16x16", 1)
        except BaseException:
            tracing.shutdown(cancel_futures=True)
            raise
        for run in distinct_commands_first(list(warm_ups)):
            rendering.submit(warm_up, run)  # If it fails, so will its measurement, which reports that.
        files |= {item: rendering.submit(make, item) for item in inputs if isinstance(item, Picture)}
    return first, files
