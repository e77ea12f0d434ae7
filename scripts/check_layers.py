#!/usr/bin/python3
"""Checks that includes point one way, and that the public API shows nothing of what is behind it."""

import re
import sys
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parent.parent
SOURCE_SUFFIXES = {".cpp", ".hpp", ".c", ".h", ".glsl", ".comp", ".vert", ".frag"}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')

# Each folder of src/, and the others that it may include.
LAYERS = {
    "platform": set[str](),
    "core": set[str](),
    "mesh": {"core"},
    "assets": {"platform", "core", "mesh"},
    "effects": {"platform", "core", "assets"},
    "animation": {"core", "mesh", "assets"},
    "scene": {"platform", "core", "mesh", "assets", "animation", "effects"},
    "level": {"core", "mesh", "assets", "animation", "scene"},
    "gpu": {"platform", "core"},
    "render": {"platform", "core", "mesh", "assets", "animation", "effects", "scene", "gpu"},
    "capi": {"platform", "core", "scene"},
}
VULKAN_LAYERS = {"gpu", "render", "capi"}

# The folders of src/render, from the bottom up. Each may include those of earlier rows. Files at its top are "".
RENDER_ROWS = [{"common"}, {"gpu_scene"}, {"material"}, {"tracing"}, {"geometry", "lights"}, {"shadows"}, {"shading"},
               {"gi", "fog"}, {"passes"}, {""}, {"present"}]
RENDER_RANKS = {folder: rank for rank, row in enumerate(RENDER_ROWS) for folder in row}
# What one pass returns and another takes. A pass may include nothing else of another.
PASS_RESULTS = {
    "passes/fog/lit_fog.glsl",
    "passes/fog/lit_fog.hpp",
    "passes/gbuffer/gbuffer.glsl",
    "passes/gbuffer/gbuffer.hpp",
    "passes/gbuffer/gbuffer_types.h",
    "passes/gbuffer/read_layers.glsl",
    "passes/overlay/overlay_list.hpp",
    "passes/particles/spark_light.hpp",
    "passes/transparency/shaded_fragment.glsl",
    "passes/transparency/summary.glsl",
    "passes/transparency/summary.hpp",
}


def render_complaint(source: Path, header: Path) -> str | None:
    """Both are given from src/render."""
    own, other = ("".join(path.parent.parts[:1]) for path in (source, header))
    for folder in (own, other):
        if folder not in RENDER_RANKS:
            return f"src/render/{folder} has no entry in scripts/check_layers.py"
    if own == other == "passes" and source.parts[1] != header.parts[1] and header.as_posix() not in PASS_RESULTS:
        return f"passes/{source.parts[1]} may include only what passes/{header.parts[1]} returns"
    if own and own != other and RENDER_RANKS[other] >= RENDER_RANKS[own]:
        return f"render/{own} may not depend on render/{other or header}"
    return None


def complaint(source: Path, header: str) -> str | None:
    """Why the source, given from the project's root, may not include the header."""
    folder = header.partition("/")[0]
    if folder == "..":
        return "an include may not leave its folder with '..'"
    if source.parts[0] == "src":
        layer = source.parts[1]
        if layer not in LAYERS:
            return f"src/{layer} has no entry in scripts/check_layers.py"
        if folder in LAYERS and folder != layer and folder not in LAYERS[layer]:
            return f"{layer} may not depend on {folder}"
        if folder == "vulkan" and layer not in VULKAN_LAYERS:
            return f"{layer} must work with no GPU"
        if layer == folder == "render":
            return render_complaint(source.relative_to("src/render"), Path(header).relative_to("render"))
    elif folder in LAYERS and (source.parts[0], folder) != ("apps", "platform"):
        return f"{source.parts[0]} may use the public API alone"
    elif source.parts[0] == "include" and "/" in header and folder != "sconce":
        if not (folder == "vulkan" and "vulkan" in source.name):
            return "a public header may include only its like and the standard library"
    return None


def complaints() -> Iterator[str]:
    for top in ("include", "src", "apps", "examples"):
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix not in SOURCE_SUFFIXES:
                continue
            source = path.relative_to(ROOT)
            for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
                if (match := INCLUDE.match(line)) and (text := complaint(source, match[1])):
                    yield f"{source}:{number}: {text}"


if __name__ == "__main__":
    sys.exit("\n".join(complaints()) or None)
