"""A Gothic nave with two aisles. It runs from z = 0 towards -Z, and each piece is one mesh that every bay shares."""

import numpy as np

from glb import Glb
from shapes import facing
from showpiece.materials import FLOOR_TILE, ROSE_PETALS, Materials
from showpiece.modelling import (Shape, add_mesh, block, circle, in_wall, join, loft, moved, pierced_wall,
                                 pointed_arch, rod, tube, turned)

BAYS, BAY = 10, 5.0
LENGTH = BAYS * BAY
NAVE, AISLE = 5.5, 10.5  # From the middle to the piers, and to the outer walls.
CAPITAL, GALLERY, CLERESTORY, SPRING, CROWN = 5.6, 9.6, 12.6, 14.6, 21.0  # Heights.
ROSE_HEIGHT, ROSE_RADIUS = 14.6, 4.0


def shaft(radius: float, bottom: float, top: float) -> Shape:
    """With its base and its capital."""
    r = radius
    return turned([(1.5 * r, bottom), (1.5 * r, bottom + r), (1.15 * r, bottom + 1.5 * r), (1.3 * r, bottom + 2 * r),
                   (r, bottom + 2.6 * r), (r, top - 3.4 * r), (1.25 * r, top - 3.1 * r), (r, top - 2.8 * r),
                   (1.7 * r, top - .8 * r), (1.8 * r, top), (0, top)], 12)


def pier() -> Shape:
    """A cluster of shafts. The one on the nave's side, +Z, goes on up to the vault."""
    core = turned([(1, 0), (1, .35), (.88, .5), (.5, .5), (.5, CAPITAL), (.9, CAPITAL), (.95, CAPITAL + .2),
                   (0, CAPITAL + .2)], 16)
    around = [moved(moved(shaft(.11 if i % 2 else .17, .5, CAPITAL), (0, 0, .56)), yaw=i * np.pi / 4)
              for i in range(1, 8)]
    rising = [moved(shaft(r, bottom, SPRING), (x, 0, z))
              for x, z, r, bottom in ((0, .6, .17, .5), (-.28, .48, .1, CAPITAL), (.28, .48, .1, CAPITAL))]
    return join(core, *around, *rising)


def tracery(half_span: float, sill: float, spring: float) -> Shape:
    """Two lights under a roundel."""
    half = half_span / 2
    heads = [tube(in_wall(pointed_arch(half, spring - .3, 6) + [x, 0]), .07) for x in (-half, half)]
    frame = np.r_[[[-half_span, sill]], pointed_arch(half_span, spring), [[half_span, sill]]]
    return join(*heads, rod((0, sill, 0), (0, spring, 0), .08), tube(in_wall(frame, .25), .1),
                tube(in_wall(circle(0, spring + .82 * half_span, .42 * half_span)), .07))


def window_wall(half_width: float, bottom: float, top: float, half_span: float, sill: float, spring: float) -> Shape:
    return join(pierced_wall(half_width, bottom, top, .5, sill, pointed_arch(half_span, spring)),
                tracery(half_span, sill, spring))


def pane(half_width: float, bottom: float, top: float) -> Shape:
    """One sheet of glass. Its corners are hidden in the wall."""
    x, y = np.meshgrid([-half_width, half_width], [bottom, top])
    return loft(np.stack([x, y, 0 * x], -1), np.stack(np.meshgrid([0, 1], [1, 0]), -1))


def arcade() -> Shape:
    """The nave's wall up to the clerestory: a great arch, and a gallery of four small ones."""
    half = BAY / 2
    parts = [pierced_wall(half, CAPITAL, GALLERY, .8, CAPITAL, pointed_arch(half - .4, CAPITAL))]
    parts += [tube(in_wall(pointed_arch(half - inset, CAPITAL), z * side), radius)
              for inset, z, radius in ((.5, .12, .15), (.38, .38, .11), (.12, .42, .06)) for side in (-1, 1)]
    parts += [block((-half, y - .1, -1.6), (half, y + .08, .58)) for y in (GALLERY, CLERESTORY)]
    parts.append(block((-half, GALLERY, -1.7), (half, CLERESTORY, -1.4)))
    for x in np.arange(-1.5, 2) * half / 2:
        head = pointed_arch(half / 4 - .1, GALLERY + 1.7, 6)
        parts.append(moved(pierced_wall(half / 4, GALLERY + 1.7, CLERESTORY, .3, GALLERY + 1.7, head), (x, 0, .25)))
        parts.append(moved(tube(in_wall(head, .4), .05), (x, 0, 0)))
        parts.append(moved(shaft(.07, GALLERY, GALLERY + 1.7), (x + half / 4, 0, .25)))
    return join(*parts)


def vault(half_width: float, spring: float, crown: float) -> Shape:
    """One bay of a four-part rib vault, with a roof over it."""
    across, rise = pointed_arch(1, 0, 12).T
    y = spring + rise / rise.max() * (crown - spring)
    half_bay, out = BAY / 2, np.linspace(np.abs(across), 1, 4)
    parts = [block((-half_width - .3, crown + .1, -half_bay), (half_width + .3, crown + .4, half_bay))]
    for yaw in (0, np.pi):
        for x, z, order in ((across * half_width, out * half_bay, 1), (out * half_width, across * half_bay, -1)):
            web = np.stack(np.broadcast_arrays(x, y, z), -1)[:, ::order]
            parts += [moved(loft(half), yaw=yaw) for half in (web[:, :13], web[:, 12:])]
    parts += [tube(np.c_[across * (half_width - .4), y - .08, z * half_bay], radius)
              for z, radius in ((across, .12), (-across, .12), (np.ones_like(y), .17))]
    parts.append(rod((0, crown - .05, -half_bay), (0, crown - .05, half_bay), .1))
    return join(*parts, turned([(0, crown - .45), (.25, crown - .38), (.38, crown - .15), (.3, crown)], 12))


def rose_wall() -> Shape:
    head = circle(0, ROSE_HEIGHT, ROSE_RADIUS, 48)[:25]
    curves = [(circle(0, 0, ROSE_RADIUS, 48), .25), (circle(0, 0, .2 * ROSE_RADIUS), .1)]
    petal = [pointed_arch(.145 * ROSE_RADIUS, .52 * ROSE_RADIUS, 5), circle(0, .82 * ROSE_RADIUS, .16 * ROSE_RADIUS),
             np.array([[.052, .19], [.145, .52]]) * ROSE_RADIUS]
    for angle in (np.arange(ROSE_PETALS) + .5) * 2 * np.pi / ROSE_PETALS:
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        curves += [(curve @ turn, .07) for curve in petal]
    return join(pierced_wall(NAVE, GALLERY, CROWN + .4, .5, 2 * ROSE_HEIGHT - head[:, 1], head),
                *(tube(in_wall(curve + [0, ROSE_HEIGHT], .1), radius) for curve, radius in curves))


def banner() -> Shape:
    """Hangs from the origin."""
    u, v = np.meshgrid(np.linspace(0, 1, 21), np.linspace(1, 0, 13))
    drop = v * (4.4 + 1.2 * np.abs(u - .5))
    return loft(np.stack([(u - .5) * 1.15, -drop, .05 * v * np.sin(15 * u + 2 * v)], -1), np.stack([u, v], -1))


def add_church(glb: Glb, materials: Materials) -> None:
    def stone(name: str, shape: Shape) -> int:
        return add_mesh(glb, name, (shape, materials.stone))

    def glazing(name: str, shape: Shape) -> list[int]:
        return [add_mesh(glb, name, (shape, glass)) for glass in materials.lancets]

    def place(mesh: int, x: float, z: float, yaw: float = 0.0, y: float = 0.0) -> None:
        glb.node((x, y, z), mesh=mesh, rotation=facing(yaw), name=glb.doc["meshes"][mesh]["name"])

    floor = block((-AISLE - .3, -.3, -LENGTH - .3), (AISLE + .3, 0, .3))
    floor[..., 6:] = floor[..., [0, 2]] / FLOOR_TILE
    place(add_mesh(glb, "Floor", (floor, materials.floor)), 0, 0)

    piers, arcades = stone("Pier", pier()), stone("Arcade", arcade())
    high_vault = stone("Nave vault", vault(NAVE, SPRING, CROWN))
    low_vault = stone("Aisle vault", vault((AISLE - NAVE) / 2, CAPITAL, GALLERY - .4))
    high_wall = stone("Clerestory", window_wall(BAY / 2, CLERESTORY, CROWN + .4, 1.2, 13.4, 17.6))
    low_wall = stone("Aisle wall", window_wall(BAY / 2, 0, GALLERY, 1.1, 2.2, 6.2))
    high_glass, low_glass = glazing("High window", pane(1.2, 13.4, 19.5)), glazing("Low window", pane(1.1, 2.2, 7.9))
    banners = add_mesh(glb, "Banner", (banner(), materials.banner),
                       (rod((-1.2, 0, 0), (1.2, 0, 0), .025), materials.iron))
    for bay in range(BAYS):
        z = -(bay + .5) * BAY
        place(high_vault, 0, z)
        for side in (-1, 1):
            inwards = -side * np.pi / 2
            place(piers, side * NAVE, z - BAY / 2, inwards)
            place(piers, side * (AISLE + .1), z - BAY / 2, inwards)
            place(low_vault, side * (NAVE + AISLE) / 2, z)
            for mesh in (arcades, high_wall, high_glass[bay % 2]):
                place(mesh, side * NAVE, z, inwards)
            for mesh in (low_wall, low_glass[bay % 3]):
                place(mesh, side * AISLE, z, inwards)
            if bay % 2:
                place(banners, side * (NAVE - 1.5), z - BAY / 2, y=12.2)

    place(stone("West wall", block((-AISLE - .3, 0, 0), (AISLE + .3, CROWN + .4, .5))), 0, 0)
    place(stone("Rose wall", rose_wall()), 0, -LENGTH)
    place(add_mesh(glb, "Rose window", (pane(ROSE_RADIUS, -ROSE_RADIUS, ROSE_RADIUS), materials.rose)), 0, -LENGTH,
          y=ROSE_HEIGHT)
    east_wall = stone("East wall", window_wall(NAVE / 3, 0, GALLERY, 1.1, 2.2, 6.2))
    for i in (-1, 0, 1):
        for mesh in (east_wall, low_glass[2 * (i == 0)]):
            place(mesh, i * 2 * NAVE / 3, -LENGTH)
    for side in (-1, 1):
        for mesh in (low_wall, low_glass[0]):
            place(mesh, side * (NAVE + AISLE) / 2, -LENGTH)
    place(stone("Steps", join(*(block((-NAVE, 0, 0), (NAVE, .2 * i, 9 - .9 * i)) for i in range(1, 8)))), 0, -LENGTH)
