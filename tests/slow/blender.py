"""Puts an export's last action on the original character in Blender, and prints where each bone goes.

Usage: blender --background --python blender.py -- ORIGINAL EXPORT ACTION
"""

import json
import sys

import bpy
import numpy

# Debian 12's importer still uses a name that its NumPy has removed.
numpy.bool = bool

FPS = 25
original, export, name = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = FPS


def armature_of(file):
    bpy.ops.import_scene.gltf(filepath=file)
    return next(one for one in bpy.context.selected_objects if one.type == "ARMATURE")


armature = armature_of(original)
armature_of(export)
action = next(one for one in bpy.data.actions if one.name.startswith(f"{name}_"))
armature.animation_data_clear()
armature.animation_data_create().action = action
frames = []
for frame in range(int(action.frame_range[1])):
    scene.frame_set(frame)
    heads = {bone.name: armature.matrix_world @ bone.head for bone in armature.pose.bones}
    frames.append({bone: [head.x, head.z, -head.y] for bone, head in heads.items()})
print("frames", json.dumps(frames))
