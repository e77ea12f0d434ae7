#!/usr/bin/python3
"""Runs clang-tidy, on every core, over the sources of build/ that have changed since they last passed."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sconce" / "tidy"


def compiler_and_flags(entry: dict[str, str]) -> tuple[str, list[str]]:
    """CMake ends each command with -o OBJECT -c SOURCE."""
    words = shlex.split(entry["command"])
    return words[0], words[1:words.index("-o")]


def fingerprint(entry: dict[str, str], version: bytes) -> str:
    """Of all that decides the result. It holds no absolute path, so clones share the cache."""
    compiler, flags = compiler_and_flags(entry)
    rule = subprocess.check_output([compiler, *flags, "-MM", entry["file"]], cwd=BUILD, text=True)
    inputs = [BUILD / name for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    inputs += [folder / ".clang-tidy" for folder in Path(entry["file"]).parents if (folder / ".clang-tidy").exists()]
    digest = hashlib.sha256(version + entry["command"].replace(str(ROOT), "").encode())
    for path in inputs:
        digest.update(path.read_bytes().replace(bytes(ROOT), b""))
    return digest.hexdigest()


def sources_of(entry: dict[str, str]) -> list[Path]:
    """The project's files that a command compiles: a generated one may include several, or none."""
    source = Path(entry["file"])
    if not source.is_relative_to(BUILD):
        return [source]
    return [Path(name) for name in re.findall(r'^#include "(/.*\.cpp)"', source.read_text(), re.MULTILINE)]


def check(entry: dict[str, str], version: bytes) -> bool:
    stamp = PASSED / fingerprint(entry, version)
    if stamp.exists():
        return True
    flags = compiler_and_flags(entry)[1]
    result = subprocess.run(["clang-tidy", "--quiet", entry["file"], "--", *flags, "-w"],
                            cwd=BUILD, capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT], help="files or folders; default: all")
    wanted = [path.resolve() for path in parser.parse_args().paths]
    chosen = [entry for entry in json.loads((BUILD / "compile_commands.json").read_text())
              if any(source.is_relative_to(path) for source in sources_of(entry) for path in wanted)]
    PASSED.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output(["clang-tidy", "--version"])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return 0 if all(list(pool.map(partial(check, version=version), chosen))) else 1


if __name__ == "__main__":
    sys.exit(main())
