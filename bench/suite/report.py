"""Turns results into Markdown tables and a plot."""

from pathlib import Path
from typing import Callable

from suite.programs import Json

Columns = dict[str, Callable[[Json], object]]

FRAME: Columns = {
    "Median ms": lambda run: run["frame_ms"]["median"],
    "p99 ms": lambda run: run["frame_ms"]["p99"],
    "CPU ms": lambda run: run["cpu_ms"]["median"],
    "GPU ms": lambda run: run["gpu_ms"]["median"],
    "Draw calls": lambda run: run["draw_calls"],
    "Lights visible": lambda run: run["lights_visible"],
    "Lights shadowed": lambda run: run["lights_shadowed"],
    "Faces drawn": lambda run: run["shadow_faces_drawn"],
    "GPU MB": lambda run: run["gpu_memory_mb"],
}
START: Columns = {"Load ms": lambda run: run["load_ms"], "First frame ms": lambda run: run["first_frame_ms"]}
SCORE: Columns = {"Error": lambda run: f"{run['error']:.4f}", "Pixels wrong": lambda run: f"{run['wrong']:.2%}"}
BOUNCES: Columns = {"Error": lambda run: f"{run['moving']:.4f}", "First frame": lambda run: f"{run['first_frame']:.4f}"}
UPSCALING: Columns = {
    "Full scale": lambda run: f"{run['full']:.4f}",
    "render_scale=0.5": lambda run: f"{run['upscaled']:.4f}",
    "Half the size, stretched": lambda run: f"{run['stretched']:.4f}",
}
QUALITY: Columns = {
    "high": lambda run: f"{run['high']:.4f}",
    "medium": lambda run: f"{run['medium']:.4f}",
    "low": lambda run: f"{run['low']:.4f}",
}
OGRE: Columns = {
    "Median ms": lambda run: run["frame_ms_median"],
    "p99 ms": lambda run: run["frame_ms_p99"],
    "Lights shadowed": lambda run: run["shadowed_lights"],
    "Frames": lambda run: run["frames"],
    "Best tuning": lambda run: run["tuning"],
    "Device": lambda run: run["device"],
}


def median_ms(run: Json) -> float:
    """Of Sconce or of OGRE-Next."""
    return run["frame_ms"]["median"] if "frame_ms" in run else run["frame_ms_median"]


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"
    return f"{value:,}" if isinstance(value, int) else str(value).replace("|", "\\|")


def table(runs: Json, columns: Columns) -> str:
    rows = [["", *columns], ["---"] * (len(columns) + 1)]
    for name, run in runs.items():
        if "failure" in run:
            rows.append([name, cell(f"failed: {run['failure']}")])
        else:
            rows.append([name, *(cell(read(run)) for read in columns.values())])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def pass_table(runs: Json) -> str:
    def column(name: str) -> Callable[[Json], object]:
        return lambda run: f"{run['passes'].get(name, 0):.3f}"

    return table(runs, {name: column(name) for run in runs.values() for name in run.get("passes", ())})


SECTIONS: list[tuple[str, str, Callable[[Json], str]]] = [
    ("levels", "Frame time", lambda runs: table(runs, FRAME | START)),
    ("levels", "GPU time by pass, median ms", pass_table),
    ("scores", "Against the ray tracer", lambda runs: table(runs, SCORE)),
    ("bounces", "Against the path tracer, in blocks of 4x4", lambda runs: table(runs, BOUNCES)),
    ("fog", "Fog and area lights", lambda runs: table(runs, FRAME)),
    ("fog", "Fog and area lights: GPU time by pass, median ms", pass_table),
    ("fog_scores", "Fog against the ray tracer, in blocks of 4x4", lambda runs: table(runs, SCORE)),
    ("no_ranges", "Lights with no range, scored in blocks of 2x2", lambda runs: table(runs, FRAME | SCORE)),
    ("no_ranges", "Lights with no range: GPU time by pass, median ms", pass_table),
    ("ogre", "OGRE-Next (OpenGL, no post-processing)", lambda runs: table(runs, OGRE)),
    ("lights", "By number of lights", lambda runs: "![](lights.png)\n\n" + table(runs, {"Median ms": median_ms})),
    ("settings", "With one setting changed, over the first 60 frames at most", lambda runs: table(runs, FRAME)),
    ("hard", "Hard cases", lambda runs: table(runs, FRAME)),
    ("fixed16", "lighting=fixed16 with no shadows: GPU time by pass, median ms", pass_table),
    ("upscaling", "Twice the width and height", lambda runs: table(runs, FRAME)),
    ("upscaling", "Twice the width and height: GPU time by pass, median ms", pass_table),
    ("upscaling_errors", "Against a supersampled picture", lambda runs: table(runs, UPSCALING)),
    ("qualities", "Qualities, at 1280x800 with raster=hardware", lambda runs: table(runs, FRAME)),
    ("qualities", "Qualities: GPU time by pass, median ms", pass_table),
    ("quality_errors", "Qualities against the path tracer, in blocks of 4x4", lambda runs: table(runs, QUALITY)),
]


def markdown(results: Json) -> str:
    sections = ["# Benchmark results"]
    for part, title, body in SECTIONS:
        if results.get(part, {}).get("runs"):
            sections += [f"## {title}", results[part]["conditions"], body(results[part]["runs"])]
    return "\n\n".join(sections) + "\n"


def plot_lights(part: Json, path: Path) -> None:
    # Imported late, so that the other parts run without it.
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator

    curves: dict[str, list[tuple[int, float]]] = {}
    for name, run in part["runs"].items():
        curve, _, count = name.rpartition(": ")
        if "failure" not in run:
            curves.setdefault(curve, []).append((int(count), median_ms(run)))

    figure = Figure(figsize=(8, 4.5), dpi=120, constrained_layout=True)
    axes = figure.subplots()
    for curve, points in curves.items():
        ours, spread = curve.startswith("Sconce"), curve.endswith("vast")
        label = (f"{'Sconce, all' if ours else 'OGRE-Next, 16'} shadowed: "
                 f"{'ever more of 4,096 rooms lit' if spread else 'ever more lights in 256 rooms'}")
        axes.loglog(*zip(*points), "o-" if spread else "s--", color="#c8641e" if ours else "#5a6e82", label=label)
    counts = sorted({count for points in curves.values() for count, _ in points})
    axes.set_xticks(counts, [f"{count:,}" for count in counts])
    axes.minorticks_off()
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.set(xlabel="Lights in the level", ylabel="Median frame, ms")
    axes.set_title(part["conditions"], fontsize=10)
    axes.grid(alpha=0.3)
    axes.legend(fontsize=9)
    figure.savefig(path)
