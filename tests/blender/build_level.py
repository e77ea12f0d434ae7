"""Builds a level in Blender as a designer would, and saves it, on which the add-on exports it.

blender -b --factory-startup -P build_level.py -- FOLDER [WIDTH SAMPLES]; with those two it also writes cycles.exr.
"""

import math
import sys
from pathlib import Path
from typing import Any

import addon_utils
import bpy

Triple = tuple[float, float, float]

folder, *cycles = sys.argv[sys.argv.index("--") + 1:]
sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "apps" / "blender"))
addon_utils.enable("sconce_blender", default_set=True, handle_error=sys.exit)
scene = bpy.context.scene
for name in ("Cube", "Light"):
    bpy.data.objects.remove(bpy.data.objects[name])


def material(name: str, color: Triple, glow: Triple = (0, 0, 0), strength: float = 0) -> Any:
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value, inputs["Roughness"].default_value = (*color, 1), 1
    (inputs.get("Emission Color") or inputs["Emission"]).default_value = (*glow, 1)
    inputs["Emission Strength"].default_value = strength
    return made


def box(name: str, place: Triple, half: Triple, paint: Any) -> Any:
    bpy.ops.mesh.primitive_cube_add(location=place, scale=half)
    bpy.context.object.name = name
    bpy.context.object.data.materials.append(paint)
    return bpy.context.object


def lamp(name: str, kind: str, place: Triple, watts: float, color: Triple) -> Any:
    bpy.ops.object.light_add(type=kind, location=place)
    thing = bpy.context.object
    thing.name, thing.data.energy, thing.data.color = name, watts, color
    return thing.data


def room(name: str, y: float) -> Any:
    bpy.ops.object.empty_add(type="CUBE", location=(0, y, 1.5))
    bpy.context.object.scale, bpy.context.object.mark_room = (4, 3.8, 1.5), name
    return bpy.context.object


plaster = material("Plaster", (0.5, 0.5, 0.5))
box("Floor", (0, -4, -0.1), (4, 4, 0.1), plaster).mark_solid = True
for side in (-1, 1):
    box("Wall", (side * 2.3, 0.1, 1.5), (1.7, 0.1, 1.5), plaster)
box("Lintel", (0, 0.1, 2.6), (0.6, 0.1, 0.4), plaster)
box("Sign", (2, -0.05, 2.3), (0.6, 0.05, 0.2), material("Neon", (0, 0, 0), (1, 0.1, 0.5), 3))
box("Crate", (-1.4, -1.2, 0.3), (0.3, 0.3, 0.3), material("Wood", (0.4, 0.2, 0.1)))
box("Blocker", (0, -3, 1), (2, 0.1, 1), plaster).mark_collision_only = True
bpy.context.object.visible_shadow = bpy.context.object.visible_diffuse = False
bpy.context.object.visible_camera = bpy.context.object.visible_glossy = False
door = box("Gate", (0, 0.1, 1.1), (0.6, 0.05, 1.1), material("Paint", (0.2, 0.25, 0.3)))
door.mark_door, door.mark_to = "hall", "crypt"
room("hall", -4).mark_start = True
room("crypt", 4).mark_enemies = 2

panel = lamp("Panel", "AREA", (-2.2, -1, 2.6), 60, (1, 0.8, 0.5))
panel.shape, panel.size, panel.size_y = "RECTANGLE", 1.2, 0.4
beacon = lamp("Beacon", "POINT", (2.2, -1, 1), 0, (0.1, 0.3, 1))
beacon.shadow_soft_size = 0.05
for frame, watts, color in ((1, 0, (1, 1, 1)), (24, 80, (0.1, 0.3, 1))):
    beacon.energy, beacon.color = watts, color
    beacon.keyframe_insert("energy", frame=frame)
    beacon.keyframe_insert("color", frame=frame)
fill = lamp("Fill", "SPOT", (0, -6, 9), 1, (1, 1, 1))
fill.use_shadow = False
bpy.context.object.mark_flicker = 0.5
bpy.context.object.mark_flicker = 0

scene.frame_end = 48
scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.02, 0.03, 0.05, 1)
scene.camera.location, scene.camera.rotation_euler = (0, -7, 1.5), (math.pi / 2, 0, 0)
scene.render.resolution_x, scene.render.resolution_y, scene.camera.data.lens = 1280, 720, 31.5
scene.sconce_export_on_save = True
bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/level.blend")

# The button opens one viewer, however often it is pressed.
if Path(folder, "viewer").exists():
    bpy.context.preferences.addons["sconce_blender"].preferences.program = f"{folder}/viewer"
    assert bpy.ops.sconce.export() == bpy.ops.sconce.export() == {"FINISHED"}
assert len(bpy.data.scenes) == 1 and scene.frame_current == 1

if cycles:
    scene.frame_set(24)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", int(cycles[1]), False
    scene.render.resolution_x, scene.render.resolution_y = int(cycles[0]), int(cycles[0]) * 9 // 16
    scene.render.image_settings.file_format, scene.render.filepath = "OPEN_EXR", f"{folder}/cycles.exr"
    bpy.ops.render.render(write_still=True)
addon_utils.disable("sconce_blender", handle_error=sys.exit)
