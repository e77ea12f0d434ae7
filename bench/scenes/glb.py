"""A small binary glTF writer."""

import json
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from shapes import Triangles, Vec


def png(rgb: np.ndarray) -> bytes:
    """With a fourth channel, RGBA."""

    def chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    header = struct.pack(">IIBBBBB", rgb.shape[1], rgb.shape[0], 8, 6 if rgb.shape[2] == 4 else 2, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in rgb.astype(np.uint8))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class Glb:
    def __init__(self) -> None:
        self.doc: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": []}]}
        self.lights: list[dict[str, Any]] = []
        self.blob = bytearray()

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def use(self, extension: str) -> None:
        if extension not in self.doc.setdefault("extensionsUsed", []):
            self.doc["extensionsUsed"].append(extension)

    def view(self, data: bytes) -> int:
        offset = len(self.blob)
        self.blob += data + b"\0" * (-len(data) % 4)
        return self.add("bufferViews", {"buffer": 0, "byteOffset": offset, "byteLength": len(data)})

    def accessor(self, values: Any, dtype: str = "<f4") -> int:
        array = np.asarray(values).astype(dtype).reshape(len(values), -1)
        width = array.shape[1]
        return self.add("accessors", {
            "bufferView": self.view(array.tobytes()), "count": len(array),
            "componentType": {"<f4": 5126, "<u4": 5125}[dtype], "type": "SCALAR" if width == 1 else f"VEC{width}",
            "min": array.min(0).tolist(), "max": array.max(0).tolist()})

    def texture(self, rgb: np.ndarray) -> int:
        image = self.add("images", {"bufferView": self.view(png(rgb)), "mimeType": "image/png"})
        return self.add("textures", {"source": image})

    def material(self, color: Vec, roughness: float = 1.0, metallic: float = 0.0, texture: int | None = None,
                 **more: Any) -> int:
        pbr: dict[str, Any] = {"baseColorFactor": [*color, 1], "roughnessFactor": roughness, "metallicFactor": metallic}
        if texture is not None:
            pbr["baseColorTexture"] = {"index": texture}
        for extension in more.get("extensions", ()):
            self.use(extension)
        return self.add("materials", {"pbrMetallicRoughness": pbr, **more})

    def mesh(self, name: str, triangles: Triangles, material: int) -> int:
        vertices, indices = np.unique(triangles.reshape(-1, 6).round(6) + 0.0, axis=0, return_inverse=True)
        position, normal = vertices[:, :3], vertices[:, 3:]
        axes = np.array([[2, 1], [0, 2], [0, 1]])[np.abs(normal).argmax(1)]
        uv = np.take_along_axis(position, axes, 1) / 4
        attributes = {"POSITION": self.accessor(position), "NORMAL": self.accessor(normal),
                      "TEXCOORD_0": self.accessor(uv)}
        primitive = {"attributes": attributes, "indices": self.accessor(indices.ravel(), "<u4"), "material": material}
        return self.add("meshes", {"name": name, "primitives": [primitive]})

    def node(self, at: Vec, **fields: Any) -> int:
        index = self.add("nodes", {"translation": [round(float(x), 4) for x in at], **fields})
        self.doc["scenes"][0]["nodes"].append(index)
        return index

    def light(self, at: Vec, light: dict[str, Any], **fields: Any) -> int:
        self.use("KHR_lights_punctual")
        self.lights.append(light)
        return self.node(at, extensions={"KHR_lights_punctual": {"light": len(self.lights) - 1}}, **fields)

    def camera(self, at: Vec, rotation: Vec, yfov: float = 1.0) -> int:
        lens = self.add("cameras", {"type": "perspective", "perspective": {"yfov": yfov, "znear": 0.1, "zfar": 1000}})
        return self.node(at, name="camera", camera=lens, rotation=list(rotation))

    def animate(self, node: int, path: str, times: Any, values: Any) -> None:
        clip = self.doc.setdefault("animations", [{"name": "main", "channels": [], "samplers": []}])[0]
        clip["samplers"].append({"input": self.accessor(times), "output": self.accessor(values)})
        clip["channels"].append({"sampler": len(clip["samplers"]) - 1, "target": {"node": node, "path": path}})

    def summary(self) -> str:
        doc = self.doc
        sizes = [doc["accessors"][mesh["primitives"][0]["indices"]]["count"] // 3 for mesh in doc["meshes"]]
        placed = [sizes[node["mesh"]] for node in doc["nodes"] if "mesh" in node]
        return (f"{len(placed):,} instances, {sum(placed):,} triangles, {len(self.lights):,} lights, "
                f"{len(doc['materials']):,} materials, {len(doc.get('textures', [])):,} textures")

    def write(self, path: str | Path) -> None:
        self.doc["buffers"] = [{"byteLength": len(self.blob)}]
        if self.lights:
            self.doc["extensions"] = {"KHR_lights_punctual": {"lights": self.lights}}
        text = json.dumps(self.doc, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.blob), b"BIN\0") + self.blob
        Path(path).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
