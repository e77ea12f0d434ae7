"""The parts of the benchmark, the most important first."""

from dataclasses import dataclass
from typing import Callable

from suite import applications, errors, timings
from suite.inputs import Measurements
from suite.programs import Programs

LEVELS = "room dungeon hall vast town manor showpiece"


def clip(programs: Programs) -> str:
    return f"{programs.size}, {programs.frames} frames"


@dataclass(frozen=True)
class Part:
    measure: Callable[[Programs, list[str]], Measurements]
    levels: str  # Those that it can measure.
    usual_levels: str | None = None  # Those that it does unless asked for others; default: all that it can.
    conditions: Callable[[Programs], str] = clip

    def measurements(self, programs: Programs, wanted: list[str] | None) -> Measurements:
        names = wanted or (self.usual_levels or self.levels).split()
        return self.measure(programs, [name for name in names if name in self.levels.split()])


def scored(size: str, block: int) -> Callable[[Programs], str]:
    return lambda programs: f"{programs.size_for_errors(size)}, in blocks of {block}x{block} pixels"


# The ray tracer tries every light at every pixel, which for vast takes too long. It reads no alpha masks.
DEFAULT_PARTS = {
    "levels": Part(timings.levels, LEVELS),
    "demo": Part(applications.demo, "", conditions=lambda programs: (
        f"{programs.size}, the first {applications.DEMO_CLIPS * programs.frames:,} ticks of the bot's game")),
    "ogre": Part(timings.ogre, "room dungeon hall vast", "room dungeon hall"),
    "scores": Part(errors.scores, "room dungeon hall",
                   conditions=lambda programs: programs.size_for_errors(programs.size)),
    "bounces": Part(errors.bounces, "manor dungeon hall", conditions=scored(errors.BOUNCES_SIZE, 4)),
    "fog_scores": Part(errors.fog_scores, "dungeon hall", conditions=scored(errors.FOG_SIZE, 4)),
    "quality_errors": Part(errors.quality_errors, "manor dungeon hall", "dungeon",
                           lambda _: f"{timings.SMALL_GPU_SIZE}, `raster=hardware`, in blocks of 4x4 pixels"),
    "upscaling_errors": Part(errors.upscaling_errors, "town", conditions=lambda programs: (
        timings.doubled(programs.size_for_errors(errors.UPSCALING_SIZE)))),
    "passes": Part(timings.passes, LEVELS, conditions=lambda programs: f"{clip(programs)}, `overlap=off`"),
    "no_ranges": Part(errors.no_ranges, "dungeon hall", conditions=lambda programs: (
        f"{clip(programs)}, `gi=off`; the error at {scored(errors.NO_RANGES_SIZE, 2)(programs)}")),
    "qualities": Part(timings.qualities, LEVELS, "dungeon",
                      lambda programs: f"{timings.SMALL_GPU_SIZE}, {programs.frames} frames, `raster=hardware`"),
    "upscaling": Part(timings.upscaling, "town",
                      conditions=lambda programs: f"{timings.doubled(programs.size)}, {programs.frames} frames"),
    "fog": Part(timings.fog, "dungeon hall town", "hall", lambda programs: f"{clip(programs)}, `fog_density=0.06`"),
    "hard": Part(timings.hard, LEVELS, "hall", lambda programs: programs.size),
    "streaming": Part(applications.streaming, "town", conditions=lambda programs: programs.size),
    "effects": Part(applications.effects, "dungeon", conditions=lambda _: "1920x1080"),
}
PARTS = DEFAULT_PARTS | {
    "lights": Part(timings.lights, "vast dungeon"),
    "settings": Part(timings.settings, "dungeon hall",
                     conditions=lambda programs: f"{programs.size}, the first 60 frames at most"),
    "fixed16": Part(timings.fixed16, "room", conditions=lambda programs: f"{clip(programs)}, `shadows=off`"),
}
