"""The showpiece's materials. The look finds them by these names."""

from typing import Any

import numpy as np

from glb import Glb
from shapes import Vec
from showpiece import textures
from showpiece.modelling import TILE

FLOOR_TILE = 9.0
ROSE_PETALS = 12
WHITE = (1, 1, 1)


class Materials:
    def __init__(self, glb: Glb, rng: np.random.Generator) -> None:
        self.glb = glb
        self.stone = self.mapped("Limestone", textures.ashlar(rng, TILE))
        self.floor = self.mapped("Wet floor", textures.wet_flagstones(rng, FLOOR_TILE))
        self.iron = glb.material((.05, .045, .04), .55, name="Iron")
        self.banner = glb.material(WHITE, .9, texture=self.image(textures.banner_cloth()), name="Banner",
                                   doubleSided=True)
        self.wax = self.glowing("Wax", (1, .5, .18), 7)
        self.flame = self.glowing("Flame", (1, .55, .18), 600)
        paper = {"index": self.image(textures.lantern_paper())}
        self.papers = [self.glowing(f"{name} paper", glow, 45, emissiveTexture=paper)
                       for name, glow in (("Amber", (1, .42, .1)), ("Ivory", (1, .62, .26)), ("Red", (1, .17, .05)))]
        self.rose = self.stained("Rose window", textures.rose_glass(rng, ROSE_PETALS))
        schemes = {"Blue": (textures.BLUE, textures.RED), "Azure": (textures.AZURE, textures.VIOLET),
                   "Red": (textures.RED, textures.GREEN)}
        self.lancets = [self.stained(f"{name} window", textures.lancet_glass(rng, *glasses))
                        for name, glasses in schemes.items()]

    def image(self, texels: np.ndarray) -> int:
        return self.glb.texture(np.clip(texels, 0, 1) * 255 + .5)

    def mapped(self, name: str, maps: textures.Maps) -> int:
        index = self.glb.material(WHITE, texture=self.image(maps.color), name=name,
                                  normalTexture={"index": self.image(maps.normal)})
        pbr = self.glb.doc["materials"][index]["pbrMetallicRoughness"]
        pbr["metallicRoughnessTexture"] = {"index": self.image(maps.roughness)}
        return index

    def glowing(self, name: str, glow: Vec, nits: float, **more: Any) -> int:
        """It reflects nothing, so the lamps around it cost no shadow rays."""
        return self.glb.material((0, 0, 0), name=name, emissiveFactor=list(glow), **more,
                                 extensions={"KHR_materials_emissive_strength": {"emissiveStrength": nits},
                                             "KHR_materials_specular": {"specularFactor": 0}})

    def stained(self, name: str, texels: np.ndarray) -> int:
        return self.glb.material(WHITE, 0, texture=self.image(texels), name=name, doubleSided=True,
                                 extensions={"KHR_materials_transmission": {"transmissionFactor": 1},
                                             "KHR_materials_specular": {"specularFactor": 0}})
