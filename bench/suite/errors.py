"""The parts that compare Sconce's pictures with references."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Iterator

import numpy as np

from reference.compare import averaged, read_pfm, score
from suite.inputs import TRACED_SECOND, Level, Measurement, Measurements, Picture, Reference
from suite.programs import Json, Programs
from suite.timings import FOG, QUALITIES, SMALL_GPU_SIZE, doubled, timing

# What 16 cores trace in about a minute, all parts together.
BOUNCES_SIZE, NO_RANGES_SIZE, FOG_SIZE, UPSCALING_SIZE = "320x180", "320x180", "640x360", "960x540"
MANOR_PATHS, OTHER_PATHS, FOG_SAMPLES = 256, 128, 64
MANOR_VIEWS, MANOR_SKY_NITS = ("sunlit", "uplight", "neon", "mirror"), 300
# Half a second of motion leads up to the frame, so that the caches are judged too.
MOVING, FIRST_FRAME = f"--time {TRACED_SECOND - 0.5} --frames 31", f"--time {TRACED_SECOND}"
DIRECT_LIGHT = f"{MOVING} --set aa=none --set ao=off --set ambient=0"


def score_files(ours: Path, truth: Path, block: int = 1) -> Json:
    return score(read_pfm(ours), read_pfm(truth), block)


def views(names: list[str]) -> Iterator[tuple[str, str, str, int]]:
    """Yields a name, the level, the option that picks its camera, and its sky in nits."""
    for name in names:
        if name == "manor":
            yield from ((f"manor, {camera}", name, f"--camera {camera}", MANOR_SKY_NITS) for camera in MANOR_VIEWS)
        else:
            yield name, name, "", 0


def scores(programs: Programs, names: list[str]) -> Measurements:
    size = programs.size_for_errors(programs.size)
    for name in names:
        level = Level(f"{name} --plain")
        yield Measurement(name, [Picture(level, size, DIRECT_LIGHT), Reference(level, size)], score_files)
        yield Measurement(f"{name}, shadows=off", [Picture(level, size, f"{DIRECT_LIGHT} --set shadows=off"),
                                                   Reference(level, size, "--no-shadows")], score_files)


def bounces(programs: Programs, names: list[str]) -> Measurements:
    """Each reference is traced in two parts, whose difference tells its noise. Unequal ones take different paths."""
    def measure(paths: tuple[int, int], first_frame: Path, moving: Path, *traced: Path) -> Json:
        parts = [read_pfm(path) for path in traced]
        truth = np.average(parts, 0, paths)
        # The mean's deviation is this share of that of the difference.
        share = np.sqrt(np.prod(paths)) / sum(paths)
        return {"first_frame": score(read_pfm(first_frame), truth, 4)["error"],
                "moving": score(read_pfm(moving), truth, 4)["error"],
                "noise": round(float(share * score(parts[0], parts[1], 4)["error"]), 4), "paths": sum(paths)}

    size = programs.size_for_errors(BOUNCES_SIZE)
    for name, preset, camera, sky in views(names):
        level, count = Level(f"{preset} --plain"), MANOR_PATHS if preset == "manor" else OTHER_PATHS
        paths = (count * 3 // 8, count * 5 // 8)
        ours = [Picture(level, size, f"{frames} {camera} --set aa=none --set gi=on --set ambient={sky}")
                for frames in (FIRST_FRAME, MOVING)]
        traced = [Reference(level, size, f"{camera} --bounces 32 --sky {sky} --samples {part}") for part in paths]
        yield Measurement(name, [*ours, *traced], partial(measure, paths))


def fog_scores(programs: Programs, names: list[str]) -> Measurements:
    size = programs.size_for_errors(FOG_SIZE)
    for name in names:
        level = Level(f"{name} --plain")
        yield Measurement(name, [Picture(level, size, f"{MOVING} --set aa=none --set ambient=0 {FOG}"),
                                 Reference(level, size, f"--fog 0.06 --anisotropy 0.4 --samples {FOG_SAMPLES}")],
                          partial(score_files, block=4))


def no_ranges(programs: Programs, names: list[str]) -> Measurements:
    def measure(timed: Measurement, level: Path, ours: Path, truth: Path) -> Json:
        # Faint lights are sampled, so pixels are scored in blocks.
        return timed.take(level) | score_files(ours, truth, 2)

    size = programs.size_for_errors(NO_RANGES_SIZE)
    for recipe in [f"{name} --no-ranges" for name in names]:
        timed, plain = timing(programs, recipe, recipe, "--set gi=off"), Level(f"{recipe} --plain")
        yield replace(timed, inputs=[*timed.inputs, Picture(plain, size, DIRECT_LIGHT), Reference(plain, size)],
                      take=partial(measure, timed))


def stretched_twice(image: np.ndarray) -> np.ndarray:
    """Bilinearly."""
    for _ in range(2):
        padded = np.concatenate([image[:1], image, image[-1:]])
        rows = [0.75 * image + 0.25 * padded[:-2], 0.75 * image + 0.25 * padded[2:]]
        image = np.stack(rows, 1).reshape(-1, *image.shape[1:]).swapaxes(0, 1)
    return image


def upscaling_errors(programs: Programs, names: list[str]) -> Measurements:
    """After a second of motion. The truth has four samples for each pixel."""
    def measure(supersampled: Path, full: Path, upscaled: Path, small: Path) -> Json:
        truth = averaged(read_pfm(supersampled), 2)
        return {"full": score(read_pfm(full), truth)["error"], "upscaled": score(read_pfm(upscaled), truth)["error"],
                "stretched": score(stretched_twice(read_pfm(small)), truth)["error"]}

    small = programs.size_for_errors(UPSCALING_SIZE)
    large = doubled(small)
    pictures = ((doubled(large), "--set aa=none"), (large, ""), (large, "--set render_scale=0.5"), (small, ""))
    for name in names:
        yield Measurement(name, [Picture(Level(name), size, f"--time 2 --frames 61 {options}")
                                 for size, options in pictures], measure)


def quality_errors(programs: Programs, names: list[str]) -> Measurements:
    """With default settings. The truth is `gi=reference`, whose time stands still."""
    def measure(truth: Path, *pictures: Path) -> Json:
        return {quality: score_files(ours, truth, 4)["error"] for quality, ours in zip(QUALITIES, pictures)}

    runs = [f"{FIRST_FRAME} --fps 1e9 --frames 96 --set gi=reference --set aa=none",
            *(f"{MOVING} --set gi=on --set quality={quality}" for quality in QUALITIES)]
    for name, preset, camera, sky in views(names):
        view = f"{camera} --set ambient={sky}" if camera else ""
        yield Measurement(name, [Picture(Level(preset), SMALL_GPU_SIZE, f"--set raster=hardware {view} {options}")
                                 for options in runs], measure)
