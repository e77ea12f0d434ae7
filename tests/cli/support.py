"""Runs the built programs in a folder of their own. ctest names their folder in SCONCE_BIN."""

import base64
import json
import os
import shlex
import struct
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SCONCE_BIN", ROOT / "build" / "bin"))


def slider() -> dict[str, Any]:
    """A square of side 1 that emits 2 nits, before two cameras that see from -4 to 4 and from -2 to 2.

    Over one second, the clip "right" moves it from x = 0 to 2, and "rig:up" from y = 0 to 2.
    """
    numbers = [-.5, -.5, 0, .5, -.5, 0, -.5, .5, 0, .5, .5, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 2, 0]
    data = struct.pack(f"<{len(numbers)}f", *numbers)
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind}
                      for first, count, kind in ((0, 4, "VEC3"), (12, 2, "SCALAR"), (14, 2, "VEC3"), (20, 2, "VEC3"))],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 1, 1],
                       "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "cameras": [{"type": "orthographic", "orthographic": {"xmag": half, "ymag": half, "znear": 1, "zfar": 9}}
                    for half in (4, 2)],
        "nodes": [{"mesh": 0}, {"name": "wide", "camera": 0, "translation": [0, 0, 5]},
                  {"name": "close", "camera": 1, "translation": [0, 0, 5]}],
        "animations": [{"name": name, "samplers": [{"input": 1, "output": keys}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}
                       for name, keys in (("right", 2), ("rig:up", 3))],
    }


def two_rooms(candela: float) -> dict[str, Any]:
    """The slider, and lamps that reach it: 2 in the room of its cameras, and 20 in the room around it."""
    document = slider()
    document["nodes"] += [
        {"translation": [0, 0, 6], "scale": [3, 3, 3], "extras": {"sconce_room": "front"}},
        {"scale": [3, 3, 3], "extras": {"sconce_room": "back"}},
        {"translation": [99, 0, 3], "scale": [1, 1, .1], "extras": {"sconce_door": "front", "sconce_to": "back"}},
        *({"translation": [0, 0, z], "extensions": {"KHR_lights_punctual": {"light": 0}}} for z in [4] * 2 + [1] * 20)]
    return document | {"extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": candela}]}}}


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="sconce-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.write("a.gltf", slider())

    def write(self, name: str, document: dict[str, Any]) -> None:
        (self.folder / name).write_text(json.dumps(document))

    def run_program(self, *words: object, status: int = 0, **environment: str) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([str(word) for word in words], cwd=self.folder, env=os.environ | environment,
                                capture_output=True, encoding="utf-8", timeout=900)
        self.assertEqual(result.returncode, status, f"{words}\n{result.stderr}")
        return result

    def sconce(self, line: str, status: int = 0, **environment: str) -> subprocess.CompletedProcess[str]:
        return self.run_program(BIN / "sconce", *shlex.split(line), status=status, **environment)

    def script(self, name: str, line: str, status: int = 0) -> str:
        return self.run_program(sys.executable, "-B", ROOT / name, *shlex.split(line), status=status).stdout

    def build_blender_level(self) -> None:
        """The add-on exports it as level.glb."""
        self.run_program("/usr/bin/blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P",
                         ROOT / "tests/blender/build_level.py", "--", self.folder, HOME=str(self.folder),
                         PATH="/usr/bin:/bin")
