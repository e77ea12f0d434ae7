#!/usr/bin/python3
"""Draws a model through the C API:  from_python.py build/lib/libsconce.so examples/robot.gltf robot.png"""

import ctypes
import os
import sys
from ctypes import byref, c_float, c_uint64, c_void_p


class Vec3(ctypes.Structure):
    _fields_ = [("x", c_float), ("y", c_float), ("z", c_float)]


def main(library_path: str, model_path: str, picture_path: str) -> None:
    library = ctypes.CDLL(library_path)
    library.sconce_last_error.restype = ctypes.c_char_p

    def call(name: str, *arguments: object) -> None:
        if getattr(library, f"sconce_{name}")(*arguments) != 0:
            sys.exit(library.sconce_last_error().decode())

    scene, renderer, view = c_void_p(), c_void_p(), c_void_p()
    model, placement, camera = c_uint64(), c_uint64(), c_uint64()
    eye = (c_float * 10)()  # A sconce_transform.
    call("scene_create", byref(scene))
    call("model_load", scene, os.fsencode(model_path), None, byref(model))
    call("model_place", scene, model, None, byref(placement))
    call("look_at", Vec3(1.5, 1.5, 2), Vec3(0, 0.9, 0), eye)
    call("camera_add", scene, eye, None, byref(camera))

    call("renderer_create", scene, None, byref(renderer))
    call("renderer_set", renderer, b"tonemap", b"neutral")
    call("view_create", renderer, 640, 360, byref(view))
    call("view_draw", view, camera)
    call("view_save", view, os.fsencode(picture_path))

    library.sconce_view_destroy(view)
    library.sconce_renderer_destroy(renderer)
    library.sconce_scene_destroy(scene)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
