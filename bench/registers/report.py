#!/usr/bin/python3
"""Prints each shader's registers, spills and waves, as RADV compiles it for an AMD chip that need not be there.

Fails if any shader spills to memory, or if a hot one allows too few waves or spills a scalar into a vector register.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Stage = dict[str, Any]

LEAST_WAVES = 8
# The bits of src/render/common/frame_types.h.
SHADOWS, SUNS, SOURCES, MASKS, LAYERS, CROWDS, TINTS, PATTERNS = (1 << bit for bit in range(8))
USUAL = SHADOWS | SUNS | MASKS | LAYERS | CROWDS
# These run only where there is glass, a mirror or fog, for tiles that overflow a queue, or as a slow twin.
OCCASIONAL = {"shade_fragments.comp", "gather_fragments.comp", "trace_mirrors.comp", "scatter_lights.comp",
              "shade_slowly.comp", "trace_paths.comp"}


def compile_all(program: Path, chip: str) -> list[Stage]:
    drivers = ":".join(str(path) for path in Path("/usr/share/vulkan/icd.d").glob("radeon_icd*.json"))
    environment = {"RADV_FORCE_FAMILY": chip, "VK_DRIVER_FILES": drivers, "VK_ICD_FILENAMES": drivers}
    result = subprocess.run([program, str(USUAL)], env=os.environ | environment, stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        sys.exit(f"{program} failed")
    return [json.loads(line) for line in result.stdout.splitlines()]


def is_usual(stage: Stage) -> bool:
    return stage["constants"][0] & ~USUAL == 0


def faults_of(stage: Stage) -> list[str]:
    hot = is_usual(stage) and Path(stage["shader"]).name not in OCCASIONAL
    faults = {"spills vectors": stage["Spilled VGPRs"] > 0,
              "spills scalars": hot and stage["Spilled SGPRs"] > 0,
              "allows too few waves": hot and stage["Subgroups per SIMD"] < LEAST_WAVES}
    return [f"{stage['shader']} {stage['constants'][:3]} {fault}" for fault, found in faults.items() if found]


def worst(stages: list[Stage]) -> str:
    if not stages:
        return " " * 28
    vectors, spilt_vectors, spilt_scalars = (max(stage[key] for stage in stages)
                                             for key in ("VGPRs", "Spilled VGPRs", "Spilled SGPRs"))
    waves = min(stage["Subgroups per SIMD"] for stage in stages)
    return f"{vectors:6} {waves:6} {spilt_vectors:8}+{spilt_scalars:<5}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="sconce-registers")
    parser.add_argument("--chip", default="vangogh", help="as RADV_FORCE_FAMILY names it; default: the Steam Deck's")
    options = parser.parse_args()
    stages = compile_all(options.program, options.chip)

    shaders: dict[str, list[Stage]] = defaultdict(list)
    for stage in stages:
        shaders[stage["shader"] + (" (fragment)" if stage["stage"].startswith("Fragment") else "")].append(stage)
    columns = f"{'VGPRs':>6} {'Waves':>6} {'Spilt V+S':>11}   "
    print(f"{'':60} {'With the usual features':28} With any")
    print(f"{'Shader':59} {columns} {columns} {'Stack, B':>8} {'LDS, B':>7}")
    for name, all_stages in sorted(shaders.items()):
        stack = max(stage["Scratch size"] // stage["Subgroup size"] for stage in all_stages)
        print(f"{name:59} {worst(list(filter(is_usual, all_stages)))} {worst(all_stages)} {stack:8} "
              f"{max(stage['LDS size'] for stage in all_stages):7}")

    faults = [fault for stage in stages for fault in faults_of(stage)]
    print(f"{len(stages)} stages of {len(shaders)} shaders", *faults, sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
