"""The parts that time other programs than `sconce`: the demo, sconce-effects and the streaming example."""

import json
import re
from functools import partial
from pathlib import Path

from suite.inputs import TINY, Level, Measurement, Measurements, WarmUp
from suite.programs import Failure, Json, Programs, sides
from suite.timings import variant

# In lengths of a level's clip.
DEMO_CLIPS, STREAMING_CLIPS = 3, 4
STEPS_FOR_A_BLOCK = 250
# Each load of sconce-effects, and its run without that load.
EFFECT_BASELINES = {"smoke": "alone", "sparks": "still", "decals": "alone"}


def numbers(pattern: str, output: str) -> list[float]:
    """Those where the pattern has a #, in its last match."""
    matches = list(re.finditer(pattern.replace("#", r"(\d[\d.e+-]*)"), output, re.MULTILINE))
    if not matches:
        raise Failure(f"the output has nothing like '{pattern}'")
    return [float(number) for number in matches[-1].groups()]


def demo(programs: Programs, names: list[str]) -> Measurements:
    def measure(command: tuple[object, ...]) -> Json:
        return json.loads(programs.run(*command, "--size", programs.size, "--ticks", DEMO_CLIPS * programs.frames))

    for raster in programs.rasters:
        name, options = variant("demo", [f"raster={raster}"])
        command = (programs.beside_sconce("sconce-demo"), "--autoplay", "--no-window", "--json",
                   *programs.sconce_options, *options.split())
        yield Measurement(name, [], partial(measure, command), [WarmUp((*command, "--size", TINY, "--ticks", 2))])


def effects(programs: Programs, names: list[str]) -> Measurements:
    def measure(level: Path) -> Json:
        output = programs.run(programs.beside_sconce("sconce-effects"), level, programs.work, *EFFECT_BASELINES)
        times = {load: numbers(f"^{load} on .*: median # ms, p99 # ms, GPU # ms", output)
                 for load in {*EFFECT_BASELINES, *EFFECT_BASELINES.values()}}
        return {load: dict(zip(("median", "p99", "gpu"), times[load]), gpu_without=times[baseline][2])
                for load, baseline in EFFECT_BASELINES.items()}

    for name in names:
        yield Measurement(name, [Level(name)], measure)


def streaming(programs: Programs, names: list[str]) -> Measurements:
    def measure(folder: Path) -> Json:
        steps = STREAMING_CLIPS * programs.frames
        output = programs.run(programs.beside_sconce("sconce-example-streaming"), folder,
                              programs.work / "streaming.png", steps, max(steps // STEPS_FOR_A_BLOCK, 1),
                              sides(programs.size)[0], *programs.settings)
        frames, blocks = numbers("^# frames, # blocks", output)
        result: Json = {"frames": int(frames), "blocks": int(blocks),
                        "gpu_memory_mb": [float(mb) for mb in re.findall(r"GPU memory (\S+) MB", output)]}
        for key, label in (("frame_ms", "frame"), ("cpu_ms", "CPU")):
            median, p99, over = numbers(f"^{label}: median # ms, p99 # ms, worst # ms over", output)
            result[key] = {"median": median, "p99": p99, "max": median + over}
        return result

    for name in names:
        yield Measurement(name, [Level(f"{name} --split --blocks 4")], measure)
