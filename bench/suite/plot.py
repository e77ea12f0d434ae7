"""Plots frame time against the number of lights. Nothing else needs matplotlib."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from suite.programs import Json
from suite.report import median_ms


def plot_lights(part: Json, path: Path) -> None:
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
