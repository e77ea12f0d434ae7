#!/usr/bin/python3
"""Finds shader variables that a loop sets afresh in each iteration, and that are read after it or returned.

lavapipe of Mesa 22.3 runs eight invocations as lanes of a vector, and masks only the values that one iteration hands to
the next. It goes on computing the others for a lane that has left the loop, from later counters and with buffers that
read 0. To mend a finding, return a constant from the loop, or give the variable a value before it and set that just
before a `break`, or compute it again afterwards.

Reads the unoptimised SPIR-V in a build folder. Usage: scripts/check_loops.py [BUILD]
"""

import re
import struct
import sys
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Iterator


class Op(IntEnum):
    NAME, TYPE_STRUCT, TYPE_POINTER, CONSTANT = 5, 30, 32, 43
    TRUE, FALSE, COMPOSITE_CONSTANT = 41, 42, 44
    FUNCTION, PARAMETER, FUNCTION_END, CALL, VARIABLE, LOAD, STORE, ACCESS_CHAIN = 54, 55, 56, 57, 59, 61, 62, 65
    LOOP_MERGE, LABEL, BRANCH, BRANCH_CONDITIONAL, SWITCH, RETURN_VALUE = 246, 248, 249, 250, 251, 254


HEADER_WORDS, PRIVATE_STORAGE, UNROLL = 5, 6, 1

Place = tuple[int, ...]  # A variable, and the members that lead to a part of it that is no struct.
RESULT: Place = (0,)  # What a function returns. No variable has this number.


@dataclass
class Block:
    successors: list[int] = field(default_factory=list)
    read: set[Place] = field(default_factory=set)  # Before it is overwritten.
    overwritten: set[Place] = field(default_factory=set)
    loop_merge: int | None = None
    live: set[Place] = field(default_factory=set)  # On entry.


@dataclass(frozen=True)
class Pointer:
    place: Place
    type: int
    whole: bool = True  # Otherwise it points to an element of an array or vector.


def instructions(words: list[int]) -> Iterator[tuple[int, list[int]]]:
    start = HEADER_WORDS
    while start < len(words):
        end = start + (words[start] >> 16)
        yield words[start] & 0xFFFF, words[start + 1:end]
        start = end


def text(words: list[int]) -> str:
    return struct.pack(f"<{len(words)}I", *words).rstrip(b"\0").decode()


def find_live_places(blocks: dict[int, Block], outliving: set[Place]) -> None:
    changed = True
    while changed:
        changed = False
        for block in reversed(blocks.values()):
            after = set().union(*(blocks[label].live for label in block.successors)) if block.successors else outliving
            live = block.read | (after - block.overwritten)
            changed |= live != block.live
            block.live = live


def uncarried_places(blocks: dict[int, Block], header: int, merge: int) -> set[Place]:
    body, frontier = {merge}, {header}
    while frontier:
        body |= frontier
        frontier = {label for inside in frontier for label in blocks[inside].successors} - body
    overwritten = set().union(*(blocks[label].overwritten for label in body - {merge}))
    return (overwritten & (blocks[merge].live | {RESULT})) - blocks[header].live


class Module:
    def __init__(self) -> None:
        self.names: dict[int, str] = {RESULT[0]: "return"}
        self.members: dict[int, list[int]] = {}
        self.pointees: dict[int, int] = {}
        self.constants: dict[int, int] = {}
        self.pointers: dict[int, Pointer] = {}
        self.globals: set[Place] = set()

    def places(self, pointer: int) -> set[Place]:
        def leaves(place: Place, kind: int) -> set[Place]:
            parts = (leaves((*place, number), member) for number, member in enumerate(self.members.get(kind, [])))
            return set().union(*parts) or {place}

        return leaves(self.pointers[pointer].place, self.pointers[pointer].type) if pointer in self.pointers else set()

    def declare(self, kind: int, variable: int) -> set[Place]:
        if kind in self.pointees:
            self.pointers[variable] = Pointer((variable,), self.pointees[kind])
        return self.places(variable)

    def follow(self, pointer: Pointer, indices: list[int]) -> Pointer:
        for index in indices:
            if pointer.type not in self.members:
                return Pointer(pointer.place, pointer.type, False)
            member = self.constants[index]
            pointer = Pointer((*pointer.place, member), self.members[pointer.type][member])
        return pointer

    def check_function(self, code: Iterator[tuple[int, list[int]]]) -> Iterator[str]:
        blocks: dict[int, Block] = {}
        block, outliving = Block(), set(self.globals)
        for op, words in code:
            match op:
                case Op.FUNCTION_END:
                    break
                case Op.PARAMETER:
                    outliving |= self.declare(words[0], words[1])
                case Op.VARIABLE:
                    self.declare(words[0], words[1])
                case Op.ACCESS_CHAIN if words[2] in self.pointers:
                    self.pointers[words[1]] = self.follow(self.pointers[words[2]], words[3:])
                case Op.LOAD | Op.CALL:
                    pointers = words[2:3] if op == Op.LOAD else words[3:]
                    block.read |= set().union(*map(self.places, pointers)) - block.overwritten
                case Op.STORE if words[0] in self.pointers and self.pointers[words[0]].whole:
                    block.overwritten |= self.places(words[0])
                case Op.RETURN_VALUE if words[0] not in self.constants:
                    block.overwritten.add(RESULT)
                case Op.LABEL:
                    block = blocks[words[0]] = Block()
                case Op.LOOP_MERGE if not words[2] & UNROLL:
                    block.loop_merge = words[0]
                case Op.BRANCH:
                    block.successors = words
                case Op.BRANCH_CONDITIONAL:
                    block.successors = words[1:3]
                case Op.SWITCH:
                    block.successors = words[1::2]
        find_live_places(blocks, outliving)
        for label, block in blocks.items():
            if block.loop_merge is not None:
                yield from (self.names[place[0]] for place in uncarried_places(blocks, label, block.loop_merge))

    def check(self, code: Iterator[tuple[int, list[int]]]) -> Iterator[str]:
        for op, words in code:
            match op:
                case Op.NAME:
                    self.names[words[0]] = text(words[1:])
                case Op.TYPE_STRUCT:
                    self.members[words[0]] = words[1:]
                case Op.TYPE_POINTER:
                    self.pointees[words[0]] = words[2]
                case Op.CONSTANT | Op.TRUE | Op.FALSE | Op.COMPOSITE_CONSTANT:
                    self.constants[words[1]] = words[-1]
                case Op.VARIABLE if words[2] == PRIVATE_STORAGE:
                    self.globals |= self.declare(words[0], words[1])
                case Op.FUNCTION:
                    function = self.names[words[1]].split("(")[0]
                    yield from (f"`{name}` in {function}()" for name in self.check_function(code))


def main() -> int:
    build = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "build"
    table = build / "src" / "shaders" / "table.cpp"
    # Not all in the folder: the code of a deleted shader stays there.
    names = re.findall(r'#include "(.+\.inc)"', table.read_text()) if table.exists() else []
    if not names:
        sys.exit(f"{build} has no compiled shaders")
    findings: dict[str, str] = {}
    for shader in map(table.with_name, names):
        words = [int(word, 16) for word in shader.read_text().strip("{}\n").split(",")]
        findings = dict.fromkeys(Module().check(instructions(words)), shader.stem) | findings
    for finding, shader_name in sorted(findings.items()):
        print(f"{shader_name}: {finding} outlives a loop that does not carry it", file=sys.stderr)
    return int(bool(findings))


if __name__ == "__main__":
    sys.exit(main())
