"""A level with what a designer's has: a raised floor, furniture, narrow and turned doors, a passage, stairs and a dud.

    hall --- passage --- store --- (stairs) loft
      |
    chapel
"""

import base64
import itertools
import math
import struct
from typing import Any

Span = tuple[float, float]
FLOOR = 12.3


def box(name: str, x: Span, y: Span, z: Span, **marks: object) -> dict[str, Any]:
    """Heights count from the floor. A room is an empty, and all else a cube."""
    spans = (x, (FLOOR + y[0], FLOOR + y[1]), z)
    node: dict[str, Any] = {"name": name, "translation": [(low + high) / 2 for low, high in spans],
                            "scale": [(high - low) / 2 for low, high in spans],
                            "extras": {f"sconce_{mark}": value for mark, value in marks.items()}}
    return node if "room" in marks else node | {"mesh": 0}


def solid(x: Span, y: Span, z: Span) -> dict[str, Any]:
    return box("Solid", x, y, z, solid=True)


def wall_with_door(x: float, z: float, sill: float, start: str, end: str) -> list[dict[str, Any]]:
    """Across X, with a doorway 1 m wide that starts at z."""
    across = (x - 0.1, x + 0.1)
    return [solid(across, (0, 5), (-4, z)), solid(across, (0, 5), (z + 1, 4)),
            solid(across, (sill + 2.1, 5), (z, z + 1)),
            box(f"To {end}", (x - 0.04, x + 0.04), (sill, sill + 2.1), (z, z + 1), door=start, to=end)]


def keep() -> dict[str, Any]:
    height = (0, 5)
    nodes = [
        box("Chapel", (-4, 3.8), height, (4.3, 12), room="chapel", enemies=2),
        box("Hall", (-4, 3.8), height, (-4, 3.9), room="hall", start=True),
        box("Store", (6.2, 16.8), height, (-4, 4), room="store", enemies=3),
        box("Loft", (17.2, 25), (1.44, 5), (-4, 4), room="loft", enemies=4),
        solid((-4, 25), (-0.2, 0), (-4, 12)), solid((-4, 25), (5, 5.2), (-4, 12)),
        solid((-4.2, -4), height, (-4, 12)), solid((25, 25.2), height, (-4, 4)), solid((-4, 25), height, (-4.2, -4)),
        solid((-4, 4), height, (12, 12.2)), solid((3.9, 4.1), height, (4, 12)),
        solid((-4, -2), height, (4, 4.2)), solid((-0.8, 25), height, (4, 4.2)), solid((-2, -0.8), (2.2, 5), (4, 4.2)),
        box("To chapel", (-2, -0.8), (0, 2.2), (4.05, 4.15), door="chapel", to="hall"),
        box("Dud", (1, 2), (0, 2.1), (-4, -3.9), door="hall"),
        *wall_with_door(4, -3.3, 0, "hall", "store"),
        solid((5.9, 6.1), height, (-4, 2.5)),
        *wall_with_door(17, 1.7, 1.44, "store", "loft"),
        *(solid((13 + 0.28 * step, 25), (0, 0.18 * (step + 1)), (1.2, 4)) for step in range(8)),
        solid((16.9, 25), (0, 1.44), (-4, 4)),
        # A table in the middle of the hall, a bench before its door, and shelves that make a bay in the store.
        solid((-1.5, 1.5), (0, 0.75), (-0.6, 0.6)), solid((2.2, 2.6), (0, 0.5), (-4, -1.5)),
        solid((9, 9.5), (0, 2.4), (-2, 4)), solid((9, 12), (0, 2.4), (-2.4, -2)),
        solid((-1, 1), (0, 1), (7, 9)) | {"rotation": [0, math.sin(0.3), 0, math.cos(0.3)]},
        *({"translation": [x, FLOOR + 3.5, z], "extensions": {"KHR_lights_punctual": {"light": 0}}}
          for x, z in ((0, 0), (0, 8), (12, 0), (21, 0)))]
    corners = [value for corner in itertools.product((-1, 1), repeat=3) for value in corner]
    faces = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    data = struct.pack("<24f36B", *corners, *(face[i] for face in faces for i in (0, 1, 2, 0, 2, 3)))
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}, {"buffer": 0, "byteOffset": 96, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5121, "count": 36, "type": "SCALAR"}],
        "materials": [{"name": "Stone", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 8}]}},
        "nodes": nodes,
    }
