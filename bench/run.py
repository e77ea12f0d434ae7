#!/usr/bin/python3
"""Makes the levels, times Sconce, scores its pictures and times OGRE-Next. Needs numpy and matplotlib.

Writes report.md, lights.png and results.json. Parts that are not run keep their earlier results in that folder.
It builds nothing: scripts/bench does, and then runs this.
"""

import argparse
import json
import re
import sys
from pathlib import Path

from suite.parts import PARTS
from suite.programs import Failure, Json, Programs
from suite.report import markdown, plot_lights

BUILD = Path(__file__).resolve().parent.parent / "build"
LEVELS = ["room", "dungeon", "hall", "vast", "town", "manor"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="default: all")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="default: all")
    parser.add_argument("--rasters", nargs="+", choices=["auto", "hardware", "compute"], default=["auto", "hardware"],
                        help="the rasterisers that the part `levels` measures; default: auto hardware")
    parser.add_argument("--size", default="1920x1080", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--frames", type=int, default=600, help="timed frames, 60 a second; default: %(default)s")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for one program; default: %(default)s")
    parser.add_argument("--device", help="Sconce's Vulkan device")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="for every run of Sconce")
    parser.add_argument("--out", type=Path, default=BUILD / "benchmark", help="the folder for the results")
    parser.add_argument("--work", type=Path, default=BUILD / "levels", help="the folder for levels and pictures")
    parser.add_argument("--sconce", type=Path, default=BUILD / "bin" / "sconce")
    parser.add_argument("--trace", type=Path, default=BUILD / "bin" / "sconce-trace")
    parser.add_argument("--ogre", type=Path, help="the peer's launcher; default: that of peers/ogre/build, if built")
    args = parser.parse_args()
    if not re.fullmatch(r"[1-9]\d*x[1-9]\d*", args.size) or args.frames < 1:
        parser.error("--size takes WxH, and --frames a count above 0")
    return args


def find_programs(args: argparse.Namespace) -> Programs:
    ogre = args.ogre or BUILD / "peers" / "ogre-peer" / "ogre-peer"
    scored = bool({"scores", "bounces", "no_ranges"} & set(args.parts))
    for needed in [args.sconce] + [args.trace] * scored + [ogre] * bool(args.ogre):
        if not needed.is_file():
            sys.exit(f"{needed} is missing; see bench/README.md")
    if "ogre" in args.parts and not ogre.is_file():
        print("OGRE-Next is left out: bench/peers/ogre/build installs it", file=sys.stderr)
    options = [f"--set={setting}" for setting in args.set] + [f"--device={args.device}"] * bool(args.device)
    return Programs(args.sconce.resolve(), args.trace.resolve(), ogre.resolve() if ogre.is_file() else None,
                    args.work.resolve(), args.size, args.frames, args.timeout, options, args.rasters)


def main() -> int:
    args = parse_arguments()
    programs = find_programs(args)
    for folder in (args.out, args.work):
        folder.mkdir(parents=True, exist_ok=True)
    saved = args.out / "results.json"
    results: Json = json.loads(saved.read_text()) if saved.exists() else {}
    device = programs.bench("room", "--size 16x16", 1)["device"]
    conditions = ", ".join([device, args.size, f"{args.frames} frames", *args.set])

    failed = False
    for part in args.parts:
        runs: Json = {}
        for name, measure in PARTS[part](programs, args.levels):
            try:
                runs[name] = measure()
            except Failure as failure:
                print(f"{name}: {failure}", file=sys.stderr)
                runs[name], failed = {"failure": str(failure)}, True
            # Saved as they come, so that a run which is cut short still leaves them.
            results[part] = {"conditions": conditions, "runs": runs}
            saved.write_text(json.dumps(results, indent=1) + "\n")
            (args.out / "report.md").write_text(markdown(results))
        if part == "lights" and runs:
            plot_lights(results[part], args.out / "lights.png")
    print(markdown(results), end="")
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as fatal:
        sys.exit(str(fatal))
