#!/usr/bin/python3
"""Makes the levels, times Sconce, scores its pictures and times OGRE-Next. Needs numpy.

Writes report.md and results.json. Parts that are not run keep their earlier results in that folder.
The default parts give the tables of docs/performance.md.
It builds nothing: scripts/bench does, and then runs this.
"""

import argparse
import json
import re
import sys
import time
from concurrent.futures import Future
from pathlib import Path

from suite.inputs import Input, Measurement, Reference, prepare
from suite.parts import DEFAULT_PARTS, LEVELS, PARTS
from suite.programs import Failure, Json, Programs
from suite.report import markdown

BUILD = Path(__file__).resolve().parent.parent / "build"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(DEFAULT_PARTS),
                        help="default: all but " + ", ".join(part for part in PARTS if part not in DEFAULT_PARTS))
    parser.add_argument("--levels", nargs="+", choices=LEVELS.split(), help="default: each part's own")
    parser.add_argument("--rasters", nargs="+", choices=["auto", "hardware", "compute"], default=["auto", "hardware"],
                        help="the rasterisers that the parts `levels` and `demo` measure; default: auto hardware")
    parser.add_argument("--size", default="1920x1080", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--error-size", metavar="WxH", help="for the errors; default: each part's own, --size at most")
    parser.add_argument("--frames", type=int, default=600, help="timed frames, 60 a second; default: %(default)s")
    parser.add_argument("--timeout", type=float, default=600,
                        help="seconds for one timed program, and thrice that for another; default: %(default)s")
    parser.add_argument("--device", help="Sconce's Vulkan device")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="for every run of Sconce")
    parser.add_argument("--out", type=Path, default=BUILD / "benchmark", help="the folder for the results")
    parser.add_argument("--work", type=Path, default=BUILD / "levels", help="the folder for levels and pictures")
    parser.add_argument("--sconce", type=Path, default=BUILD / "bin" / "sconce", help="the demo is beside it")
    parser.add_argument("--trace", type=Path, default=BUILD / "bin" / "sconce-trace")
    parser.add_argument("--ogre", type=Path, help="the peer's launcher; default: that of peers/ogre/build, if built")
    parser.add_argument("--ogre-shadows", nargs="+", type=int, default=[16], metavar="N",
                        help="how many lights OGRE-Next shadows, 83 at most; default: 16")
    args = parser.parse_args()
    sizes = [args.size, args.error_size or args.size]
    if not all(re.fullmatch(r"[1-9]\d*x[1-9]\d*", size) for size in sizes) or args.frames < 1:
        parser.error("--size and --error-size take WxH, and --frames a count above 0")
    return args


def find_programs(args: argparse.Namespace) -> Programs:
    ogre = args.ogre or BUILD / "peers" / "ogre-peer" / "ogre-peer"
    for needed in [args.sconce] + [ogre] * bool(args.ogre):
        if not needed.is_file():
            sys.exit(f"{needed} is missing; see bench/README.md")
    if "ogre" in args.parts and not ogre.is_file():
        print("OGRE-Next is left out: bench/peers/ogre/build installs it", file=sys.stderr)
    return Programs(sconce=args.sconce.resolve(), trace=args.trace.resolve(),
                    ogre=ogre.resolve() if ogre.is_file() else None, work=args.work.resolve(), size=args.size,
                    error_size=args.error_size, frames=args.frames, timeout=args.timeout, settings=args.set,
                    device=args.device, rasters=args.rasters, ogre_shadows=args.ogre_shadows)


def take(measurement: Measurement, files: dict[Input, Future[Path]]) -> Json:
    try:
        return measurement.take(*(files[needed].result() for needed in measurement.inputs))
    except Exception as error:  # Output that cannot be read must not stop the other measurements either.
        failure = str(error) if isinstance(error, Failure) else repr(error)
        print(f"{measurement.name}: {failure}", file=sys.stderr)
        return {"failure": failure}


def plot(part: Json, path: Path) -> None:
    try:
        from suite.plot import plot_lights
    except ImportError as error:
        print(f"{path.name} is left out: {error}", file=sys.stderr)
    else:
        plot_lights(part, path)


def main() -> int:
    start = time.monotonic()
    args = parse_arguments()
    programs = find_programs(args)
    plan = {part: list(PARTS[part].measurements(programs, args.levels)) for part in args.parts}
    everything = [measurement for measurements in plan.values() for measurement in measurements]
    traced = any(isinstance(needed, Reference) for measurement in everything for needed in measurement.inputs)
    if traced and not args.trace.is_file():
        sys.exit(f"{args.trace} is missing; see bench/README.md")
    for folder in (args.out, args.work):
        folder.mkdir(parents=True, exist_ok=True)
    saved = args.out / "results.json"
    results: Json = json.loads(saved.read_text()) if saved.exists() else {}
    first, files = prepare(programs, everything)

    failed = False
    for part, measurements in plan.items():
        print(f"{time.monotonic() - start:.0f} s: {part}", file=sys.stderr)
        conditions = ", ".join([first["device"], PARTS[part].conditions(programs), *args.set])
        runs: Json = {}
        for measurement in measurements:
            runs[measurement.name] = take(measurement, files)
            failed |= "failure" in runs[measurement.name]
            # Saved as they come, so that a run which is cut short still leaves them.
            results[part] = {"conditions": conditions, "runs": runs}
            saved.write_text(json.dumps(results, indent=1) + "\n")
            (args.out / "report.md").write_text(markdown(results))
        if part == "lights" and any("failure" not in run for run in runs.values()):
            plot(results[part], args.out / "lights.png")
    print(f"{time.monotonic() - start:.0f} s in all", file=sys.stderr)
    print(markdown(results), end="")
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as fatal:
        sys.exit(str(fatal))
