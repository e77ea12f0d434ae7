"""Lists the public interface, a declaration to a line, and compares it with released.txt.

Run it to record what has been added:  python3 tests/package/interface.py build/bin/sconce
"""

import re
import sys
from pathlib import Path
from typing import Iterator

import programs

HEADERS = Path(__file__).resolve().parents[2] / "include/sconce"
RELEASED = Path(__file__).with_name("released.txt")
NOISE = r'/\*.*?\*/|//[^\n]*|^#(?:\\\n|[^\n])*|SCONCE_(?:API|BEGIN_C|END_C)|\[\[nodiscard]]'
OPENS_SCOPE = re.compile(r"(?:typedef )?(namespace|struct|class|enum class|enum) ?([\w:]*)(?: : [\w :]+)?$")


def without_braces(text: str) -> str:
    while (shorter := re.sub(r"\{[^{}]*}", "", text)) != text:
        text = shorter
    return text


def statements(code: str) -> Iterator[tuple[str, str | None]]:
    """Each declaration of a scope, with its body if it opens a scope itself."""
    depth = start = 0
    for at, letter in enumerate(code):
        depth = max(0, depth + (letter in "{(") - (letter in "})"))
        if depth > 0 or letter not in ";}":
            continue
        text = code[start:at + 1].strip()
        head, _, body = text.partition("{")
        if letter == ";":
            yield text[:-1], None
        elif OPENS_SCOPE.match(head.strip()):
            yield head.strip(), body[:-1]
        elif "(" in head:
            yield head.strip(), None
        else:
            continue  # The braces of an initial value.
        start = at + 1


def declarations(code: str, scope: str = "") -> Iterator[str]:
    """A struct's fields share a line, as do an enum's values: their order is part of the interface."""
    fields = []
    for text, body in statements(code):
        opened = OPENS_SCOPE.match(text)
        if not text or re.fullmatch(r"(class|struct) \w+", text) and body is None:
            continue
        if body is None or opened is None:
            if scope and "(" not in text.partition("=")[0] and not re.search(r"\b(operator|using)\b", text):
                fields.append(re.sub(r" =[^,]*", "", without_braces(text)))
            else:
                yield f"{scope}: {text}".removeprefix(": ")
        elif opened[1] == "namespace":
            yield from declarations(body) if opened[2] == "sconce" else ()
        elif opened[1].startswith("enum"):
            yield f"{scope}: {text}: {body.strip(' ,')},".removeprefix(": ")
        else:
            public = body.partition("private:")[0].replace("public:", "")
            yield from declarations(public, f"{scope} {text.removeprefix('typedef ')}".strip())
    if fields:
        yield f"{scope}: {'; '.join(fields)};"


def declared_in(pattern: str) -> Iterator[str]:
    """By the headers whose names match."""
    for header in sorted(HEADERS.rglob(pattern)):
        code = " ".join(re.sub(NOISE, " ", header.read_text(), flags=re.DOTALL | re.MULTILINE).split())
        yield from (line for line in declarations(code) if " " in line)


def members() -> dict[str, list[str]]:
    """The fields of each C++ struct, and the values of each enum."""
    found: dict[str, list[str]] = {}
    for line in declared_in("*.hpp"):
        if enum := re.search(r"enum class (\w+)[\w :]*: (.*)", line):
            found[enum[1]] = re.findall(r"\bk[A-Z]\w*", enum[2])
        elif callback := re.match(r"struct (\w+): std::function<.*> (\w+) ?=?$", line):
            found.setdefault(callback[1], []).append(callback[2])
        elif struct := re.match(r"struct (\w+): (.*;)$", line):
            found.setdefault(struct[1], []).extend(re.findall(r"(\w+) ?[,;]", re.sub(r"<[^;]*>", "", struct[2])))
    return found


def interface(program: Path) -> list[str]:
    return list(dict.fromkeys([*declared_in("*.h*"), *programs.interface(program.resolve())]))


def still_offers(now: str, released: str) -> bool:
    """The words of a line from programs.py may come in any order. A declaration may only grow at its end."""
    if released.startswith(programs.SUBJECTS):
        return now.partition(":")[0] == released.partition(":")[0] and set(released.split()) <= set(now.split())
    return now.startswith(released)


def lost(lines: list[str]) -> list[str]:
    return [old for old in RELEASED.read_text().splitlines() if not any(still_offers(now, old) for now in lines)]


if __name__ == "__main__":
    present = interface(Path(sys.argv[1]))
    if gone := lost(present):
        sys.exit("\n".join(["These are released, and must stay:", *gone]))
    RELEASED.write_text("\n".join(present) + "\n")
