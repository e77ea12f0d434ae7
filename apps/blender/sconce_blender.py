"""Exports a level for Sconce with all that Blender's glTF exporter drops, and sets its marks. See docs/blender.md."""

import json
import math
import os
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import bpy

bl_info = {"name": "Sconce", "description": "Exports a level to Sconce, and shows it in the viewer",
           "blender": (3, 4, 0), "version": (0, 2, 0), "location": "3D View > Sidebar > Sconce",
           "category": "Import-Export"}

Json = dict[str, Any]
LIGHTS = "KHR_lights_punctual"
# Each version of the exporter takes those that it knows. The two for animation put all actions into one clip.
EXPORT_OPTIONS = {"export_format": "GLB", "export_lights": True, "export_cameras": True, "export_extras": True,
                  "export_apply": True, "export_yup": True, "use_renderable": True, "use_active_scene": True,
                  "export_animations": True, "export_nla_strips": False, "export_animation_mode": "ACTIVE_ACTIONS"}
# A mark's name, its label, and its value when it is not set. Tuples are choices.
MARKS: dict[str, tuple[str, Any]] = {
    "room": ("Room", ""), "enemies": ("Enemies", 0), "start": ("The start", False),
    "door": ("Door of", ""), "to": ("Leads to", ""),
    "solid": ("Solid", False), "collision_only": ("Collision only", False), "hidden": ("Hidden", False),
    "no_shadow": ("Casts no shadow", False), "shadow_only": ("Shadow only", False), "decal": ("Decal", False),
    "flicker": ("Flicker", 0.0), "pattern": ("Pattern", ""),
    "fog": ("Fog", ("none", "box", "sphere")), "fog_density": ("Density", 0.1),
    "particles": ("Particles", ("none", "fire", "smoke", "sparks", "dust"))}
NEEDS = {"enemies": "room", "start": "room", "to": "door", "fog_density": "fog"}

viewers: dict[Path, subprocess.Popen[bytes]] = {}


class Glb:
    def __init__(self, data: bytes) -> None:
        length = struct.unpack_from("<I", data, 12)[0]
        self.json: Json = json.loads(data[20:20 + length])
        self.binary = bytearray(data[28 + length:])

    def add(self, key: str, item: Any) -> int:
        self.json.setdefault(key, []).append(item)
        return len(self.json[key]) - 1

    def use(self, extension: str) -> None:
        if extension not in self.json.get("extensionsUsed", []):
            self.add("extensionsUsed", extension)

    def accessor(self, rows: list[list[float]]) -> int:
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)})
        self.binary += data
        self.json["buffers"] = [{"byteLength": len(self.binary)}]
        columns = list(zip(*rows))
        return self.add("accessors", {"bufferView": view, "componentType": 5126, "count": len(rows),
                                      "type": "SCALAR" if len(columns) == 1 else "VEC3",
                                      "min": list(map(min, columns)), "max": list(map(max, columns))})

    def packed(self) -> bytes:
        text = json.dumps(self.json).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self.binary))]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks if data)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def intensity(lamp: Any) -> float:
    """Candela or lux, in units in which an emission strength of 1 is one nit: the ratio that Cycles shows."""
    watts = {"SUN": 1, "AREA": math.pi if bpy.app.version >= (4, 0) else 4}.get(lamp.type, 4 * math.pi)
    return max(float(lamp.energy * 2 ** getattr(lamp, "exposure", 0) / watts), 0.0)


def describe_lamp(thing: Any, marks: Json) -> Json:
    """Returns the glTF light, and adds the rest to the marks. Those that were set by hand stay."""
    lamp = thing.data
    light: Json = {"name": lamp.name, "type": {"SUN": "directional", "SPOT": "spot"}.get(lamp.type, "point"),
                   "color": list(lamp.color), "intensity": intensity(lamp)}
    if lamp.type == "SPOT":
        outer = lamp.spot_size / 2
        light["spot"] = {"innerConeAngle": outer * (1 - max(lamp.spot_blend, 1e-3)), "outerConeAngle": outer}
    if lamp.type != "SUN" and lamp.use_custom_distance:
        light["range"] = max(lamp.cutoff_distance, 1e-3)
    if lamp.type == "AREA":
        scale = thing.matrix_world.to_scale()
        height = lamp.size_y if lamp.shape in ("RECTANGLE", "ELLIPSE") else lamp.size
        size = [max(abs(lamp.size * scale.x), 1e-3), max(abs(height * scale.y), 1e-3)]
        is_round = lamp.shape in ("DISK", "ELLIPSE")
        marks.setdefault("sconce_shape", "disc" if is_round else "rectangle")
        marks.setdefault("sconce_size", math.sqrt(size[0] * size[1]) if is_round else size)
    else:
        marks.setdefault("sconce_radius", lamp.angle / 2 if lamp.type == "SUN" else lamp.shadow_soft_size)
    if not (lamp.use_shadow and getattr(getattr(lamp, "cycles", None), "cast_shadow", True)):
        marks.setdefault("sconce_no_shadow", True)
    return light


def add_lamp_keys(glb: Glb, lamps: list[Any], scene: Any) -> None:
    """Strength and colour in every frame, so that curves, modifiers and drivers all count."""
    keyed = {index: lamp for index, lamp in enumerate(lamps) if lamp.animation_data}
    frames, present = range(scene.frame_start, scene.frame_end + 1), scene.frame_current
    curves: dict[str, list[list[float]]] = {}
    for frame in frames if keyed else ():
        scene.frame_set(frame)
        for index, lamp in keyed.items():
            now = lamp.evaluated_get(bpy.context.evaluated_depsgraph_get())
            curves.setdefault(f"{index}/intensity", []).append([intensity(now)])
            curves.setdefault(f"{index}/color", []).append(list(now.color))
    scene.frame_set(present)
    curves = {path: keys for path, keys in curves.items() if any(key != keys[0] for key in keys)}
    if not curves:
        return
    glb.use("KHR_animation_pointer")
    clip = glb.json.setdefault("animations", [{"name": "Animation", "channels": [], "samplers": []}])[0]
    times = glb.accessor([[frame * scene.render.fps_base / scene.render.fps] for frame in frames])
    for path, keys in curves.items():
        pointer = {"KHR_animation_pointer": {"pointer": f"/extensions/{LIGHTS}/lights/{path}"}}
        clip["channels"].append({"sampler": len(clip["samplers"]),
                                 "target": {"path": "pointer", "extensions": pointer}})
        clip["samplers"].append({"input": times, "output": glb.accessor(keys)})


def add_objects(glb: Glb, scene: Any) -> None:
    lights: list[Json] = []
    lamps = []
    things = {thing.name: thing for thing in bpy.data.objects}
    for node in glb.json.get("nodes", []):
        thing = things.get(node.get("name"))
        marks = node.pop("extras", {})
        node.get("extensions", {}).pop(LIGHTS, None)
        if thing and thing.type == "LIGHT":
            node.setdefault("extensions", {})[LIGHTS] = {"light": len(lights)}
            lights.append(describe_lamp(thing, marks))
            lamps.append(thing.data)
        elif thing and "mesh" in node and not (thing.visible_camera and thing.visible_shadow):
            marks.setdefault("sconce_shadow_only", not thing.visible_camera)
            marks.setdefault("sconce_no_shadow", not thing.visible_shadow)
        if marks:
            node["extras"] = marks
    if lights:
        glb.use(LIGHTS)
        glb.json.setdefault("extensions", {})[LIGHTS] = {"lights": lights}
    add_lamp_keys(glb, lamps, scene)


def bake_world(world: Any, path: Path) -> None:
    """A panorama by Cycles, so that any nodes will do: a colour, an image or a sky."""
    scene = bpy.data.scenes.new("Sconce world")
    lens = bpy.data.cameras.new("Sconce world")
    camera = bpy.data.objects.new("Sconce world", lens)
    try:
        scene.collection.objects.link(camera)
        scene.world, scene.camera, scene.render.engine = world, camera, "CYCLES"
        lens.type, camera.rotation_euler = "PANO", (math.pi / 2, 0, -math.pi / 2)
        (lens if hasattr(lens, "panorama_type") else lens.cycles).panorama_type = "EQUIRECTANGULAR"
        plain = not world.node_tree or all(node.type in ("BACKGROUND", "OUTPUT_WORLD")
                                           for node in world.node_tree.nodes)
        scene.render.resolution_x, scene.render.resolution_y = (16, 8) if plain else (2048, 1024)
        scene.cycles.samples, scene.cycles.use_denoising = 1, False
        scene.render.image_settings.file_format, scene.render.filepath = "HDR", str(path)
        bpy.ops.render.render(write_still=True, scene=scene.name)
    finally:
        bpy.data.objects.remove(camera)
        bpy.data.cameras.remove(lens)
        bpy.data.scenes.remove(scene)


def export(path: Path) -> None:
    """The level is replaced last, and whole, so the viewer never sees half of an export."""
    scene, gltf = bpy.context.scene, bpy.ops.export_scene.gltf
    known = gltf.get_rna_type().properties.keys()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sconce-") as folder:
        draft, sky = Path(folder, path.name), Path(folder, path.stem + ".world.hdr")
        gltf(filepath=str(draft), **{key: value for key, value in EXPORT_OPTIONS.items() if key in known})
        glb = Glb(draft.read_bytes())
        add_objects(glb, scene)
        if scene.world:
            bake_world(scene.world, sky)
            os.replace(sky, path.with_name(sky.name))
        settings: Json = {"environment": sky.name} if scene.world else {"ambient": 0, "gi": "on"}
        glb.json.setdefault("extras", {})["sconce_settings"] = settings
        draft.write_bytes(glb.packed())
        os.replace(draft, path)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __name__
    __annotations__ = {"program": bpy.props.StringProperty(name="The sconce program", default="sconce",
                                                           subtype="FILE_PATH")}

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "program")


class Export(bpy.types.Operator):
    """Write the level beside the .blend file, and show it in the viewer"""
    bl_idname, bl_label = "sconce.export", "Export and View"
    __annotations__ = {"view": bpy.props.BoolProperty(name="Open the viewer", default=True, options={"SKIP_SAVE"})}

    def execute(self, context: Any) -> set[str]:
        if not bpy.data.filepath:
            self.report({"ERROR"}, "Save the .blend file first: the level is written beside it")
            return {"CANCELLED"}
        path = Path(bpy.data.filepath).with_suffix(".glb")
        program = bpy.path.abspath(context.preferences.addons[__name__].preferences.program)
        try:
            export(path)
            # One that is open reloads by itself.
            if self.view and (path not in viewers or viewers[path].poll() is not None):
                viewers[path] = subprocess.Popen([program, "view", str(path)])
        except (OSError, RuntimeError) as error:
            hint = "; set its path in the add-on's preferences" if getattr(error, "filename", "") == program else ""
            self.report({"ERROR"}, f"{error}{hint}")
            return {"CANCELLED"}
        self.report({"INFO"}, f"Wrote {path}")
        return {"FINISHED"}


class Panel(bpy.types.Panel):
    bl_idname, bl_label, bl_category = "SCONCE_PT_level", "Sconce", "Sconce"
    bl_space_type, bl_region_type = "VIEW_3D", "UI"

    def draw(self, context: Any) -> None:
        self.layout.operator(Export.bl_idname, icon="EXPORT")
        self.layout.prop(context.scene, "sconce_export_on_save")
        thing = context.object
        if thing is None:
            return
        box = self.layout.box()
        box.label(text=thing.name)
        shown = {"LIGHT": "flicker pattern hidden", "EMPTY": "room enemies start solid fog fog_density particles",
                 "MESH": "door to solid collision_only hidden no_shadow shadow_only decal particles"}
        for name in shown.get(thing.type, "hidden").split():
            if name not in NEEDS or "sconce_" + NEEDS[name] in thing:
                box.prop(thing, "mark_" + name)


def mark_property(name: str) -> Any:
    """A view of the custom property, which is there only while it is set."""
    label, unset = MARKS[name]
    key, choices = "sconce_" + name, unset if isinstance(unset, tuple) else ()

    def get(thing: Any) -> Any:
        if choices:
            return choices.index(thing[key]) if thing.get(key) in choices else 0
        return type(unset)(thing.get(key, unset))

    def put(thing: Any, value: Any) -> None:
        if value != (0 if choices else unset):
            thing[key] = choices[value] if choices else value
            return
        for other in [name, *(other for other, needed in NEEDS.items() if needed == name)]:
            thing.pop("sconce_" + other, None)

    if choices:
        return bpy.props.EnumProperty(name=label, items=[(word, word.title(), "") for word in choices],
                                      get=get, set=put)
    limits = {"flicker": {"min": 0, "max": 1}, "enemies": {"min": 0}, "fog_density": {"min": 0}}.get(name, {})
    kinds = {str: bpy.props.StringProperty, bool: bpy.props.BoolProperty, int: bpy.props.IntProperty,
             float: bpy.props.FloatProperty}
    return kinds[type(unset)](name=label, get=get, set=put, **limits)


def export_on_save(*_: Any) -> None:
    if bpy.context.scene.sconce_export_on_save:
        bpy.ops.sconce.export(view=False)


def register() -> None:
    for kind in (Preferences, Export, Panel):
        bpy.utils.register_class(kind)
    for name in MARKS:
        setattr(bpy.types.Object, "mark_" + name, mark_property(name))
    bpy.types.Scene.sconce_export_on_save = bpy.props.BoolProperty(name="Export on each save")
    bpy.app.handlers.save_post.append(bpy.app.handlers.persistent(export_on_save))


def unregister() -> None:
    bpy.app.handlers.save_post.remove(export_on_save)
    del bpy.types.Scene.sconce_export_on_save
    for name in MARKS:
        delattr(bpy.types.Object, "mark_" + name)
    for kind in (Panel, Export, Preferences):
        bpy.utils.unregister_class(kind)
