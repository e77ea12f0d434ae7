"""Asks the built programs for their interface: flags, settings, JSON fields, marks and the properties of a look."""

import json
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parents[2]
ROBOT = ROOT / "examples/robot.gltf"
COMMANDS = ("render", "bench", "view", "info", "compile-effect")
# What each line starts with.
SUBJECTS = ("sconce ", "sconce-demo:", "--set ", "json ", "mark ", "look ", "extras:")
# The quickest frame that a software driver can draw.
TINY = "--size 8x8 --set shadows=off --set aa=none --set ao=off --set gi=off".split()
# The keys of these objects are data: names of passes, and of settings.
OPEN_OBJECTS = ("passes", "settings")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "array", dict: "object"}


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def options(subject: str, help_text: str) -> Iterator[str]:
    flags = [flag for names in re.findall(r"^  (-\S+)", help_text, re.MULTILINE) for flag in names.split(",")]
    yield f"{subject}: {' '.join(flags)}"
    for key, words in re.findall(r"^  (\w+)=(\S+)$", help_text, re.MULTILINE):
        yield f"--set {key}: {words.replace('|', ' ')}"


def fields(subject: str, value: Any, path: str = "") -> Iterator[str]:
    """The path and the type of every member, such as `clips[].name: string`."""
    if isinstance(value, list):
        for item in value:
            yield from fields(subject, item, f"{path}[]")
    elif isinstance(value, dict):
        for key, member in value.items():
            place = f"{path}.{key}".removeprefix(".")
            yield f"json {subject} {place}: {JSON_TYPES[type(member)]}"
            if key not in OPEN_OBJECTS:
                yield from fields(subject, member, place)


def write_level(folder: Path, nodes: list[dict[str, Any]]) -> Path:
    level = folder / "level.gltf"
    level.write_text(json.dumps({"asset": {"version": "2.0"}, "nodes": nodes}))
    return level


def reports(sconce: Path, demo: Path, folder: Path) -> Iterator[str]:
    level = write_level(folder, [{"extras": marks} for marks in (
        {"sconce_room": "hall"}, {"sconce_room": "crypt"}, {"sconce_door": "hall", "sconce_to": "crypt"},
        {"sconce_light": "point"})])
    yield from fields("sconce info", json.loads(output(sconce, "info", ROBOT, level, "--json")))
    yield from fields("sconce bench", json.loads(output(sconce, "bench", ROBOT, "--json", "--frames", "1", *TINY)))
    yield from fields("sconce-demo", json.loads(output(demo, "--no-window", "--ticks", "1", "--json", *TINY)))


def marks_and_looks(sconce: Path, folder: Path) -> Iterator[str]:
    """The refusal of an unknown name lists the known ones, and that of an unknown word lists the choices."""
    def listed(after: str, extras: dict[str, Any], **look: Any) -> list[str]:
        (folder / "level.sconce.json").write_text(json.dumps({"format": 1} | look))
        level = write_level(folder, [{"extras": extras}])
        message = subprocess.run([sconce, "info", level], capture_output=True, text=True).stderr
        return re.findall(r"\w+", message.partition(after)[2])

    marks = listed("properties:", {"sconce_unknown": 1})
    for mark in marks:
        yield " ".join([f"mark {mark}:", *listed("is none of", {mark: "?"})])
    for part in ("objects", "materials"):
        for name in listed("properties:", {}, **{part: {"x": {"unknown": 1}}}):
            yield " ".join([f"look {part} {name}:", *listed("is none of", {}, **{part: {"x": {name: "?"}}})])

    # No message lists the extras that are not marks.
    loader = "".join(path.read_text() for path in (ROOT / "src/assets").rglob("*.cpp"))
    others = set(re.findall(r'extras(?:"])?\["(\w+)"]', loader)) - set(marks)
    yield f"extras: {' '.join(sorted(others))}"


def interface(sconce: Path) -> Iterator[str]:
    demo = sconce.with_name("sconce-demo")
    for command in COMMANDS:
        yield from options(f"sconce {command}", output(sconce, command, "--help"))
    yield from options("sconce-demo", output(demo, "--help"))
    with tempfile.TemporaryDirectory() as folder:
        yield from reports(sconce, demo, Path(folder))
        yield from marks_and_looks(sconce, Path(folder))
