"""The parts that time `sconce bench` and OGRE-Next."""

from functools import partial
from pathlib import Path

from suite.inputs import TINY, Level, Measurement, Measurements, WarmUp
from suite.programs import Json, Programs, sides

FOG = "--set fog_density=0.06 --set fog_anisotropy=0.4"
QUALITIES, SMALL_GPU_SIZE = ("high", "medium", "low"), "1280x800"
OFF_SETTINGS = ("shadows=off", "shadow_cache=off", "culling=frustum", "culling=off", "octree=off", "instancing=off",
                "lighting=reference", "raster=hardware")
LIT_BY_BOUNCES = ("manor", "showpiece")
# These need the same pipelines, and load sooner.
WARM_UP_LEVELS = {"vast": "dungeon", "town": "town --blocks 1"}
OGRE_TUNINGS = ("", "--grid 8x4x16", "--prepass 0")
OGRE_TRIAL_FRAMES, OGRE_MIN_FRAMES, OGRE_TIMED_MS = 10, 20, 2500
LIGHT_COUNTS = [4 ** power for power in range(9)]
DUNGEON_ROOMS = 256


def doubled(size: str) -> str:
    return "x".join(str(2 * side) for side in sides(size))


def timing(programs: Programs, name: str, recipe: str, options: str = "", frames: int | None = None) -> Measurement:
    command = (programs.sconce, "bench", *programs.sconce_options, *options.split(), "--size", TINY, "--frames", 1)
    return Measurement(name, [Level(recipe)], partial(programs.bench, options=options, most_frames=frames),
                       [WarmUp(command, Level(WARM_UP_LEVELS.get(recipe, recipe)))])


def variant(name: str, settings: list[str]) -> tuple[str, str]:
    """Returns the name of a run with those settings, and its options."""
    settings = [setting for setting in settings if setting not in ("", "raster=auto")]
    return ", ".join([name, *settings]), " ".join(f"--set {setting}" for setting in settings)


def levels(programs: Programs, names: list[str]) -> Measurements:
    for level in names:
        rasters = [f"raster={raster}" for raster in programs.rasters]
        without_gi = [""] if level in LIT_BY_BOUNCES else rasters
        for settings in [[raster] for raster in rasters] + [["gi=off", raster] for raster in without_gi]:
            name, options = variant(level, settings)
            yield timing(programs, name, level, options)


def passes(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        yield Measurement(name, [Level(name)], partial(programs.bench, options="--set overlap=off"),
                          timing(programs, name, name).warm_ups)


def ogre(programs: Programs, names: list[str]) -> Measurements:
    def measure(shadows: int, level: Path) -> Json:
        def run(tuning: str, frames: int) -> Json:
            return programs.bench_ogre(level, f"--shadows {shadows} {tuning}", frames)

        trials = {tuning: run(tuning, OGRE_TRIAL_FRAMES)["frame_ms_median"] for tuning in OGRE_TUNINGS}
        best = min(trials, key=trials.__getitem__)
        return run(best, max(int(OGRE_TIMED_MS / trials[best]), OGRE_MIN_FRAMES)) | {"tuning": best or "default"}

    for name in names if programs.ogre else ():
        for shadows in programs.ogre_shadows:
            warm_up = WarmUp((programs.ogre, "--size", TINY, "--frames", 10, "--fps", 1, "--shadows", shadows),
                             Level(WARM_UP_LEVELS.get(name, name)))
            yield Measurement(f"{name}, {shadows} shadowed", [Level(name)], partial(measure, shadows), [warm_up])


def fog(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        yield timing(programs, name, name, FOG)
    if "hall" in names:
        yield timing(programs, "hall --area-lights, no fog", "hall --area-lights")


def lights(programs: Programs, names: list[str]) -> Measurements:
    """Two ways to have more lights: light more of a large level, or crowd the same rooms."""
    recipes = {"vast": {count: f"vast --still --lights {count}" for count in LIGHT_COUNTS},
               "dungeon": {count: f"dungeon --still --lights-per-room {count // DUNGEON_ROOMS}"
                           for count in LIGHT_COUNTS if count >= DUNGEON_ROOMS}}
    for name in names:
        for count, recipe in recipes[name].items():
            yield Measurement(f"Sconce, {name}: {count}", [Level(recipe)], programs.bench)
            if programs.ogre:
                yield Measurement(f"OGRE-Next, {name}: {count}", [Level(recipe)],
                                  partial(programs.bench_ogre, options="--shadows 16", most_frames=5))


def settings(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        yield timing(programs, f"{name}: default", name, "", 60)
        for setting in OFF_SETTINGS:
            yield timing(programs, f"{name}: {setting}", name, f"--set {setting}", 60)


def hard(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        # Each frame is 3.7 s after the last: the camera is some 15 m on, and faces another way.
        yield timing(programs, f"{name}, a cut every frame", name, "--fps 0.27", 30)
        yield timing(programs, f"{name}, twice the width and height", name, f"--size {doubled(programs.size)}")
    if "hall" in names:
        yield timing(programs, "hall, every light moving", "hall --all-lights-move")


def fixed16(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        for count in (1, 4, 16):
            yield timing(programs, f"lights: {count}", f"{name} --still --lights {count}",
                         "--set lighting=fixed16 --set shadows=off --set gi=off --set overlap=off")


def upscaling(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        for scale in (1, 0.5):
            yield timing(programs, f"{name}, render_scale={scale}", name,
                         f"--size {doubled(programs.size)} --set render_scale={scale}")


def qualities(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        for quality in QUALITIES:
            yield timing(programs, f"{name}, {quality}", name,
                         f"--size {SMALL_GPU_SIZE} --set raster=hardware --set quality={quality}")
