"""Turns results into Markdown: a section for each part, whose tables docs/performance.md holds as they are."""

import re
from typing import Callable, Iterable

from suite.parts import LEVELS
from suite.programs import Json

Figures = dict[str, Callable[[Json], object]]

FRAME: Figures = {
    "Frame": lambda run: run["frame_ms"]["median"],
    "p99": lambda run: run["frame_ms"]["p99"],
    "CPU": lambda run: run["cpu_ms"]["median"],
    "GPU": lambda run: run["gpu_ms"]["median"],
}
MEMORY: Figures = {"GPU memory, MB": lambda run: run["gpu_memory_mb"]}
WORK: Figures = {
    "Lights shaded exactly": lambda run: run["lights_visible"],
    "Draw calls": lambda run: run["draw_calls"],
    "`raster=auto` chose": lambda run: run["paths"]["raster"],
    **MEMORY,
    "Loading": lambda run: round(run["load_ms"]),
    "First frame": lambda run: round(run["first_frame_ms"]),
}
STREAMING: Figures = {
    "Frames": lambda run: run["frames"],
    "Blocks": lambda run: run["blocks"],
    **{title: FRAME[title] for title in ("Frame", "p99", "CPU")},
    "Worst frame": lambda run: run["frame_ms"]["max"],
    "GPU memory after each quarter, MB": lambda run: " / ".join(map(cell, run["gpu_memory_mb"])),
}
OGRE: Figures = {
    "OGRE-Next": lambda run: run["frame_ms_median"],
    "p99": lambda run: run["frame_ms_p99"],
    "CPU": lambda run: run["cpu_ms_median"],
    "Lights shadowed": lambda run: f"{run['shadowed_lights']:,} of {run['lights']:,}",
    "Frames": lambda run: run["frames"],
    "Best tuning": lambda run: f"`{run['tuning']}`",
}
PASS_GROUPS = {
    "Culling": ["culling"],
    "G-buffer": ["g-buffer"],
    "Light culling and binning": ["light culling", "light binning"],
    "Shadow paging and drawing": ["shadow paging", "shadow drawing"],
    "Lighting": ["lighting", "area lights"],
    "Reach maps and faint lights": ["light reach", "faint lights"],
    "Shadow rays": ["shadow rays"],
    "Irradiance cache": ["irradiance cache"],
    "Gather and queued reflection rays": ["gather rays"],
    "Filtering and applying them": ["gather filter", "indirect light"],
    "Mirrors, and the rest of reflections": ["reflections"],
    "Fog": ["fog"],
    "Glass": ["glass"],
    "Post-processing": ["anti-aliasing", "metering", "bloom", "tone mapping"],
}
EFFECTS = {"sparks": "A million bouncing sparks", "smoke": "50 layers of lit smoke over the whole view",
           "decals": "10,000 decals"}
# Levels with their options, and settings.
CODE = re.compile(rf"\b({'|'.join(LEVELS.split())})\b( --[\w-]+)*|\w+=[\w.]+")


def error(key: str) -> Callable[[Json], object]:
    return lambda run: f"{run[key]:.4f}"


SCORE: Figures = {"Error": error("error"), "Pixels wrong": lambda run: f"{run['wrong']:.2%}"}
BOUNCES: Figures = {"Error": error("moving"), "In a first frame": error("first_frame"),
                    "The reference's noise": error("noise"), "Its paths for each pixel": lambda run: run["paths"]}
UPSCALING: Figures = {"Full scale": error("full"), "`render_scale=0.5`": error("upscaled"),
                      "Half the size, stretched": error("stretched")}
QUALITY: Figures = {f"`{quality}`": error(quality) for quality in ("high", "medium", "low")}


def median_ms(run: Json) -> float:
    """Of Sconce or of OGRE-Next."""
    return run["frame_ms"]["median"] if "frame_ms" in run else run["frame_ms_median"]


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", "\\|")


def figure(read: Callable[[Json], object], run: Json) -> str:
    """Empty for a run that was not made, or that lacks the figure."""
    try:
        return "failed" if "failure" in run else cell(read(run))
    except KeyError:
        return ""


def label(name: str) -> str:
    return CODE.sub(r"`\g<0>`", name)


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])


def row_for_each_run(runs: Json, figures: Figures) -> str:
    return table(["", *figures], ([label(name), *(figure(read, run) for read in figures.values())]
                                  for name, run in runs.items()))


def column_for_each_run(runs: Json, figures: Figures, corner: str = "") -> str:
    """Leaves out the rows that are empty."""
    rows = ([title, *(figure(read, run) for run in runs.values())] for title, read in figures.items())
    return table([corner, *map(label, runs)], (row for row in rows if any(row[1:])))


def level_tables(runs: Json) -> str:
    def times(run: Json) -> str:
        frame, p99, cpu = (cell(FRAME[title](run)) for title in ("Frame", "p99", "CPU"))
        return f"**{frame}** / {p99} / {cpu}"

    grid: dict[str, Json] = {}
    for name, run in runs.items():
        level, _, settings = name.partition(", ")
        grid.setdefault(level, {})[settings] = run
    variants = list(dict.fromkeys(settings for row in grid.values() for settings in row))
    frames = table(["**Frame** / p99 / CPU", *(label(settings) or "Default" for settings in variants)],
                   ([label(level), *(figure(times, row.get(settings, {})) for settings in variants)]
                    for level, row in grid.items()))
    defaults = {level: row[""] for level, row in grid.items() if "" in row}
    return frames + (f"\n\n{column_for_each_run(defaults, WORK, 'With default settings')}" if defaults else "")


def pass_table(runs: Json) -> str:
    def total(names: Iterable[str]) -> Callable[[Json], object]:
        def read(run: Json) -> object:
            milliseconds = sum(run["passes"].get(name, 0) for name in names)
            return float(milliseconds) if milliseconds >= 0.005 else ""
        return read

    others = {name for run in runs.values() for name in run.get("passes", ())}.difference(*PASS_GROUPS.values())
    groups: Figures = {title: total(names) for title, names in PASS_GROUPS.items()}
    return column_for_each_run(runs, groups | {"Others": total(others), "**The GPU's whole frame**": FRAME["GPU"]})


def ogre_table(runs: Json, levels: Json) -> str:
    """Beside Sconce's frames in the same levels."""
    def sconce(settings: str) -> Callable[[Json], object]:
        return lambda run: figure(FRAME["Frame"], levels.get(f"{run['level']}, {settings}", {}))

    ours: Figures = {"Sconce, `gi=off`": sconce("gi=off"), "And `raster=hardware`": sconce("gi=off, raster=hardware")}
    rows = {name: run | {"level": name.partition(", ")[0]} for name, run in runs.items()}
    devices = ", ".join(sorted({run["device"] for run in runs.values() if "device" in run}))
    return row_for_each_run(rows, OGRE | (ours if levels else {})) + f"\n\nOpenGL's device: {devices}." * bool(devices)


def effect_table(runs: Json) -> str:
    figures: Figures = {"Frame": lambda load: load["median"], "p99": lambda load: load["p99"],
                        "GPU time added": lambda load: load["gpu"] - load["gpu_without"]}
    return row_for_each_run({f"{title}, in {name}": run.get(load, run)
                             for name, run in runs.items() for load, title in EFFECTS.items()}, figures)


def tables(part: str, results: Json) -> str:
    runs, levels = results[part]["runs"], results.get("levels", {})
    match part:
        case "levels":
            return level_tables(runs)
        case "passes" | "fixed16":
            return pass_table(runs)
        case "ogre":
            return ogre_table(runs, levels["runs"] if levels.get("conditions") == results[part]["conditions"] else {})
        case "effects":
            return effect_table(runs)
        case "lights":
            return "![](lights.png)\n\n" + row_for_each_run(runs, {"Frame": median_ms})
        case "bounces":
            return column_for_each_run(runs, BOUNCES)
    figures = {"demo": FRAME, "scores": SCORE, "fog_scores": SCORE, "no_ranges": FRAME | SCORE, "streaming": STREAMING,
               "upscaling_errors": UPSCALING, "quality_errors": QUALITY}
    return row_for_each_run(runs, figures.get(part, FRAME | MEMORY))


def markdown(results: Json) -> str:
    sections = ["# Benchmark results", "Times are in milliseconds, and medians unless stated."]
    for part, result in results.items():
        sections += [f"## {part}", f"{result['conditions']}:", tables(part, results)]
        sections += [f"{label(name)} failed: {run['failure']}"
                     for name, run in result["runs"].items() if "failure" in run]
    return "\n\n".join(sections) + "\n"
