"""Finds the parts of the C++ API that C cannot reach. counterparts.txt says which those may be, and why.

A function has a counterpart if the code of the C API calls that very overload. A field has one if its name, in snake
case, is in the C struct of its struct's name. The value kSomeValue of an enum Kind has one in SCONCE_KIND_SOME_VALUE.
"""

import ctypes
import itertools
import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import Iterator

import interface

STATED = Path(__file__).with_name("counterparts.txt")


def snake(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def symbols(*arguments: str | Path) -> set[str]:
    text = subprocess.check_output(["nm", "--demangle", "--format=just-symbols", *arguments], text=True)
    plain = re.sub(r"\[abi:\w+]| const$", "", text, flags=re.MULTILINE)
    return {symbol for symbol in plain.splitlines() if symbol.startswith("sconce::")}


def functions_without(build: Path) -> Iterator[str]:
    objects = [build / words[words.index("-o") + 1]
               for entry in json.loads((build / "compile_commands.json").read_text())
               if re.match(r"src/.*capi", (words := shlex.split(entry["command"]))[words.index("-o") + 1])]
    exported = symbols("--dynamic", "--defined-only", build / "lib/libsconce.so")
    for symbol in exported - symbols(*objects):
        # Copies, moves and destructors have no meaning in C, and what takes a State is private.
        if not re.search(r"~|::State\b|operator=\(|(\w+)::\1\(sconce::\1(&&| const&)\)", symbol):
            yield symbol.removeprefix("sconce::").partition("(")[0]
    for line in interface.declared_in("*.hpp"):
        function = re.match(r"(?:(?:class|struct) (\w+)[\w :]*: )?[^(=]*?(?<![\w~<])(\w+)\(", line)
        if function and function[1] != function[2] and "operator" not in function[0]:
            name = "::".join(filter(None, function.groups()))
            if not any(re.search(rf"sconce::{name}[(<]", symbol) for symbol in exported):
                yield name  # It is inline.


def c_words(build: Path) -> dict[str, set[str]]:
    """The identifiers in the declaration of each C struct and function; and under "", all that there are."""
    words: dict[str, set[str]] = {"": set()}
    for line in interface.declared_in("*.h"):
        found = set(re.findall(r"\w+", line))
        words[""] |= found
        if name := re.match(r"struct (\w+):", line) or re.search(r"(\w+)\(", line):
            words.setdefault(name[1], set()).update(found)
    name_of = ctypes.CDLL(str(build / "lib/libsconce.so")).sconce_statistic_name
    name_of.argtypes, name_of.restype = [ctypes.c_size_t], ctypes.c_char_p
    words["sconce_statistic_name"] = {name.decode()
                                      for name in itertools.takewhile(bool, map(name_of, itertools.count()))}
    return words


def members_without(words: dict[str, set[str]], renamed: dict[str, list[str]]) -> Iterator[str]:
    for owner, members in interface.members().items():
        for member in members:
            name = f"{owner}::{member}"
            if name in renamed:
                there = set(renamed[name]) <= words[""]
            elif re.match("k[A-Z]", member):
                prefixes = renamed.get(owner, [f"SCONCE_{snake(owner).upper()}_"])
                there = any(prefix + snake(member[1:]).upper() in words[""] for prefix in prefixes)
            else:
                homes = renamed.get(owner, [f"sconce_{snake(owner)}"])
                there = any(snake(member) in words.get(home, ()) for home in homes)
            if not there:
                yield name


def complaints(build: Path, stated: str) -> list[str]:
    renamed = {name: others.split() for name, others in re.findall(r"^([\w:]+) = (.+)", stated, re.MULTILINE)}
    excused = {name for names in re.findall(r"^(\w[\w:, ]*): \w", stated, re.MULTILINE) for name in names.split(", ")}
    lacking = {*functions_without(build), *members_without(c_words(build), renamed)}
    excuses = {name: excused & {name, name.partition("::")[0]} for name in lacking}
    return sorted([f"{name} has no C counterpart: give it one, or a line in {STATED.name}"
                   for name in lacking if not excuses[name]] +
                  [f"{name} needs no excuse" for name in excused.difference(*excuses.values())])
