"""The parts of the benchmark. Each yields named measurements, still to be taken, so that one may fail alone."""

from functools import partial
from typing import Callable, Iterator

import numpy as np

from reference.compare import averaged, read_pfm, score
from suite.programs import Failure, Json, Programs

Measurements = Iterator[tuple[str, Callable[[], Json]]]

OFF_SETTINGS = ("shadows=off", "shadow_cache=off", "culling=frustum", "culling=off", "octree=off", "instancing=off",
                "lighting=reference", "raster=hardware")
OGRE_TUNINGS = ("", "--grid 8x4x16", "--prepass 0")
OGRE_SHADOW_COUNTS = (0, 16, 83)
LIGHT_COUNTS = [4 ** power for power in range(9)]
DUNGEON_ROOMS = 256
FOG = "--set fog_density=0.06 --set fog_anisotropy=0.4"
QUALITIES, SMALL_GPU = ("high", "medium", "low"), "--size 1280x800 --set raster=hardware"
MANOR_VIEWS, MANOR_SKY_NITS = ("sunlit", "uplight", "neon", "mirror"), 300


def levels(programs: Programs, names: list[str]) -> Measurements:
    programs.make_levels(names)
    for name in names:
        for raster in programs.rasters:
            if raster == "auto":
                yield name, partial(programs.bench, name)
            else:
                yield f"{name}, raster={raster}", partial(programs.bench, name, f"--set raster={raster}")
        yield f"{name}, gi=off", partial(programs.bench, name, "--set gi=off")


def traced_score(programs: Programs, level: str, shadows: bool = True, block: int = 1) -> Json:
    recipe, stem = f"{level} --plain", f"{level.replace(' --', '_')}_{'shadowed' if shadows else 'unshadowed'}"
    ours, truth = programs.work / f"{stem}.pfm", programs.work / f"{stem}_truth.pfm"
    programs.run(programs.trace, programs.level(recipe), truth, programs.size, 2.5,
                 *([] if shadows else ["--no-shadows"]))
    # Half a second of motion leads up to the frame, so that the caches are judged too.
    programs.render(recipe, ours, "--time 2 --frames 31 --set aa=none --set ao=off --set ambient=0"
                    + ("" if shadows else " --set shadows=off"))
    try:
        return score(read_pfm(ours), read_pfm(truth), block)
    except ValueError as error:
        raise Failure(str(error)) from None


def scores(programs: Programs, names: list[str]) -> Measurements:
    # The ray tracer tries every light at every pixel, which for vast takes too long. It reads no alpha masks.
    for name in [name for name in names if name not in ("vast", "town", "manor")]:
        yield name, partial(traced_score, programs, name)
        yield f"{name}, shadows=off", partial(traced_score, programs, name, shadows=False)


def bounce_score(programs: Programs, level: str, camera: str | None) -> Json:
    recipe, stem = f"{level} --plain", f"{camera or level}_bounces"
    ours, truth = programs.work / f"{stem}.pfm", programs.work / f"{stem}_truth.pfm"
    view, sky = (f"--camera {camera}", MANOR_SKY_NITS) if camera else ("", 0)
    programs.run(programs.trace, programs.level(recipe), truth, programs.size, 2.5,
                 *f"{view} --bounces 32 --sky {sky}".split())
    result: Json = {}
    for key, frames in (("first_frame", "--time 2.5"), ("moving", "--time 2 --frames 31")):
        programs.render(recipe, ours, f"{frames} {view} --set aa=none --set gi=on --set ambient={sky}")
        result[key] = score(read_pfm(ours), read_pfm(truth), 4)["error"]
    return result


def bounces(programs: Programs, names: list[str]) -> Measurements:
    for camera in MANOR_VIEWS if "manor" in names else ():
        yield f"manor, {camera}", partial(bounce_score, programs, "manor", camera)
    for name in [name for name in names if name in ("dungeon", "hall")]:
        yield name, partial(bounce_score, programs, name, None)


def fog_score(programs: Programs, level: str) -> Json:
    recipe = f"{level} --plain"
    ours, truth = programs.work / f"{level}_fog.pfm", programs.work / f"{level}_fog_truth.pfm"
    programs.run(programs.trace, programs.level(recipe), truth, programs.size, 2.5, "--fog", 0.06, "--anisotropy", 0.4)
    programs.render(recipe, ours, f"--time 2 --frames 31 --set aa=none --set ambient=0 {FOG}")
    return score(read_pfm(ours), read_pfm(truth), 4)


def fog(programs: Programs, names: list[str]) -> Measurements:
    for name in [name for name in names if name in ("dungeon", "hall", "town")]:
        yield name, partial(programs.bench, name, FOG)
    if "hall" in names:
        yield "hall --area-lights, no fog", partial(programs.bench, "hall --area-lights")


def fog_scores(programs: Programs, names: list[str]) -> Measurements:
    for name in [name for name in names if name in ("dungeon", "hall")]:
        yield name, partial(fog_score, programs, name)


def no_ranges(programs: Programs, names: list[str]) -> Measurements:
    def measure(recipe: str) -> Json:
        # Faint lights are sampled, so pixels are scored in blocks.
        return programs.bench(recipe, "--set gi=off") | traced_score(programs, recipe, block=2)

    for recipe in [f"{name} --no-ranges" for name in names if name in ("dungeon", "hall")]:
        yield recipe, partial(measure, recipe)


def ogre(programs: Programs, names: list[str]) -> Measurements:
    def measure(name: str, shadows: int) -> Json:
        def run(tuning: str, frames: int) -> Json:
            return programs.bench_ogre(name, f"--shadows {shadows} {tuning}", frames) | {"tuning": tuning or "default"}

        best = min(OGRE_TUNINGS, key=lambda tuning: run(tuning, 5)["frame_ms_median"])
        return run(best, 10 if name == "vast" else 100)

    for name in [name for name in names if programs.ogre and name not in ("town", "manor")]:
        for shadows in OGRE_SHADOW_COUNTS[:1] if name == "vast" else OGRE_SHADOW_COUNTS:
            yield f"{name}, {shadows} shadowed", partial(measure, name, shadows)


def lights(programs: Programs, names: list[str]) -> Measurements:
    """Two ways to have more lights: light more of a large level, or crowd the same rooms."""
    spread = {count: f"vast --still --lights {count}" for count in LIGHT_COUNTS}
    crowded = {count: f"dungeon --still --lights-per-room {count // DUNGEON_ROOMS}"
               for count in LIGHT_COUNTS if count >= DUNGEON_ROOMS}
    for name, recipes in (("vast", spread), ("dungeon", crowded)):
        if name not in names:
            continue
        programs.make_levels(recipes.values())
        for count, recipe in recipes.items():
            yield f"Sconce, {name}: {count}", partial(programs.bench, recipe)
            if programs.ogre:
                yield f"OGRE-Next, {name}: {count}", partial(programs.bench_ogre, recipe, "--shadows 16", 5)


def settings(programs: Programs, names: list[str]) -> Measurements:
    for name in [name for name in names if name in ("dungeon", "hall")]:
        yield f"{name}: default", partial(programs.bench, name, "", 60)
        for setting in OFF_SETTINGS:
            yield f"{name}: {setting}", partial(programs.bench, name, f"--set {setting}", 60)


def hard(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        # Each frame is 3.7 s after the last: the camera is some 15 m on, and faces another way.
        yield f"{name}, a cut every frame", partial(programs.bench, name, "--fps 0.27", 30)
        yield f"{name}, twice the width and height", partial(programs.bench, name, f"--size {doubled(programs.size)}")
    if "hall" in names:
        yield "hall, every light moving", partial(programs.bench, "hall --all-lights-move")


def fixed16(programs: Programs, names: list[str]) -> Measurements:
    for count in (1, 4, 16) if "room" in names else ():
        recipe = f"room --still --lights {count}"
        yield f"lights: {count}", partial(programs.bench, recipe,
                                          "--set lighting=fixed16 --set shadows=off --set gi=off")


def stretched_twice(image: np.ndarray) -> np.ndarray:
    """Bilinearly."""
    for _ in range(2):
        padded = np.concatenate([image[:1], image, image[-1:]])
        rows = [0.75 * image + 0.25 * padded[:-2], 0.75 * image + 0.25 * padded[2:]]
        image = np.stack(rows, 1).reshape(-1, *image.shape[1:]).swapaxes(0, 1)
    return image


def upscaling_scores(programs: Programs, name: str) -> Json:
    """At twice the width and height, after a second of motion. The truth has four samples for each pixel."""
    def render(size: str, options: str = "") -> np.ndarray:
        path = programs.work / f"{name}_upscaling.pfm"
        programs.render(name, path, f"--time 2 --frames 61 --size {size} {options}")
        return read_pfm(path)

    large = doubled(programs.size)
    truth = averaged(render(doubled(large), "--set aa=none"), 2)
    return {"full": score(render(large), truth)["error"],
            "upscaled": score(render(large, "--set render_scale=0.5"), truth)["error"],
            "stretched": score(stretched_twice(render(programs.size)), truth)["error"]}


def upscaling(programs: Programs, names: list[str]) -> Measurements:
    for scale in (1, 0.5) if "town" in names else ():
        yield f"town, render_scale={scale}", partial(programs.bench, "town",
                                                     f"--size {doubled(programs.size)} --set render_scale={scale}")


def upscaling_errors(programs: Programs, names: list[str]) -> Measurements:
    if "town" in names:
        yield "town", partial(upscaling_scores, programs, "town")


def qualities(programs: Programs, names: list[str]) -> Measurements:
    for name in names:
        for quality in QUALITIES:
            yield f"{name}, {quality}", partial(programs.bench, name, f"{SMALL_GPU} --set quality={quality}")


def quality_scores(programs: Programs, level: str, view: str) -> Json:
    """With default settings, after half a second of motion. The truth is `gi=reference`, whose time stands still."""
    def render(options: str) -> np.ndarray:
        path = programs.work / "quality.pfm"
        programs.render(level, path, f"{SMALL_GPU} {view} {options}")
        return read_pfm(path)

    truth = render("--time 2.5 --fps 1e9 --frames 96 --set gi=reference --set aa=none")
    return {quality: score(render(f"--time 2 --frames 31 --set gi=on --set quality={quality}"), truth, 4)["error"]
            for quality in QUALITIES}


def quality_errors(programs: Programs, names: list[str]) -> Measurements:
    for camera in MANOR_VIEWS if "manor" in names else ():
        view = f"--camera {camera} --set ambient={MANOR_SKY_NITS}"
        yield f"manor, {camera}", partial(quality_scores, programs, "manor", view)
    for name in [name for name in names if name in ("dungeon", "hall")]:
        yield name, partial(quality_scores, programs, name, "")


def doubled(size: str) -> str:
    return "x".join(str(2 * int(side)) for side in size.split("x"))


PARTS = {part.__name__: part
         for part in (levels, scores, bounces, fog, fog_scores, no_ranges, ogre, lights, settings, hard, fixed16,
                      upscaling, upscaling_errors, qualities, quality_errors)}
