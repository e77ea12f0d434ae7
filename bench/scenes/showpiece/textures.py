"""The showpiece's images: arrays of 0 to 1, with colours as sRGB."""

from typing import NamedTuple

import numpy as np

from showpiece.modelling import unit


class Maps(NamedTuple):
    color: np.ndarray
    normal: np.ndarray
    roughness: np.ndarray  # In green, as glTF has it.


def smoothstep(low: float, high: float, x: np.ndarray) -> np.ndarray:
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def noise(rng: np.random.Generator, side: int, lowest: float, falloff: float = 1.4) -> np.ndarray:
    """Tiles, has a deviation of 1, and is strongest at about `lowest` waves to a side."""
    waves = np.hypot(*np.meshgrid(np.fft.rfftfreq(side, 1 / side), np.fft.fftfreq(side, 1 / side)))
    image = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(side, side))) * (waves > 0) / (waves + lowest) ** falloff)
    return image / image.std()


def courses(rng: np.random.Generator, side: int, rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Lays rows of uneven stones. Gives each texel's stone, and its distance to a joint as a share of the side."""
    x, y = np.meshgrid(*[(np.arange(side) + .5) / side] * 2)
    row = (y * rows).astype(int)
    shift = rng.random((2, rows))[:, row]
    along = x + shift[0]
    along = along * columns + .2 * np.sin(2 * np.pi * (2 * along + shift[1]))
    to_joint = np.minimum((.5 - np.abs(along % 1 - .5)) / columns, (.5 - np.abs(y * rows % 1 - .5)) / rows)
    return row * columns + along.astype(int) % columns, to_joint


def maps_of(color: np.ndarray, height: np.ndarray, roughness: np.ndarray, metres: float) -> Maps:
    dx, dy = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) * len(height) / (2 * metres) for axis in (1, 0))
    ones = np.ones_like(height)
    return Maps(color, unit(np.stack([-dx, dy, ones], -1)) / 2 + .5, np.stack([ones, roughness, ones], -1))


def ashlar(rng: np.random.Generator, metres: float, side: int = 512) -> Maps:
    """Limestone blocks."""
    stone, to_joint = courses(rng, side, 10, 5)
    grain = noise(rng, side, 12, 1.2)
    face = smoothstep(.002, .022, to_joint * metres + .003 * grain)
    shade = (1 + rng.normal(0, .06, 50)[stone] + .045 * noise(rng, side, 2) + .025 * grain) * (.62 + .38 * face)
    color = shade[..., None] * ([.74, .69, .61] + rng.normal(0, .012, 50)[stone, None] * [1, 0, -1])
    return maps_of(color, .009 * face + .0016 * grain, np.full_like(face, .85), metres)


def wet_flagstones(rng: np.random.Generator, metres: float, side: int = 1024) -> Maps:
    """Water stands wherever the worn floor is low: there it is level, dark and smooth."""
    stone, to_joint = courses(rng, side, 12, 9)
    grain = noise(rng, side, 20, 1.3)
    face = smoothstep(.002, .035, to_joint * metres + .004 * grain)
    height = .008 * (face - 1) + rng.normal(0, .0016, 108)[stone] + .005 * noise(rng, side, 2, 2.6) + .0006 * grain
    dry = smoothstep(-.0004, .0016, height)
    shade = (1 + rng.normal(0, .1, 108)[stone] + .05 * grain) * (.45 + .55 * face) * (.72 + .28 * dry)
    ripples = .00006 * noise(rng, side, 14, 4)
    return maps_of(shade[..., None] * [.5, .48, .46], np.maximum(height, 0) + ripples, .03 + .5 * dry, metres)


BLUE, AZURE, RED, GOLD, GREEN, VIOLET, PALE = range(7)
GLASSES = np.array([[.2, .42, 1], [.42, .78, 1], [1, .16, .2], [1, .8, .25], [.25, .85, .55], [.75, .35, .95],
                    [.9, .95, 1]])


def leaded(rng: np.random.Generator, glass: np.ndarray, pane: np.ndarray) -> np.ndarray:
    """From each texel's kind of glass and the number of its pane. Lead runs wherever either changes."""
    piece = (pane * len(GLASSES) + glass) % 997
    lead = (piece != np.roll(piece, 1, 0)) | (piece != np.roll(piece, 1, 1))
    return GLASSES[glass] * rng.uniform(.72, 1, 997)[piece, None] * np.where(lead, .1, 1)[..., None]


def lancet_glass(rng: np.random.Generator, ground: int, figure: int) -> np.ndarray:
    """Two lights side by side, each with four medallions on a ground of diamonds."""
    x, y = np.meshgrid((np.arange(256) + .5) / 128 % 1 - .5, (np.arange(512) + .5) / 128 % 1 - .5)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    petal = .2 + .1 * np.abs(np.cos(2 * angle))
    glass = np.select([np.abs(x) > .44, radius < .09, radius < petal, radius < .34, radius < .39],
                      [PALE, GOLD, figure, AZURE, GOLD], ground)
    diamonds = np.floor(5 * (x + y)) * 31 + np.floor(5 * (x - y))
    return leaded(rng, glass, np.where(radius < .39, np.floor(angle * 4 / np.pi + .5), diamonds).astype(int))


def rose_glass(rng: np.random.Generator, petals: int) -> np.ndarray:
    x, y = np.meshgrid(*[np.linspace(-1, 1, 512)] * 2)
    radius, turn = np.hypot(x, y), np.arctan2(y, x) * petals / (2 * np.pi)
    aside = (turn % 1 - .5) * 2 * np.pi / petals * radius
    roundel = np.hypot(radius - .82, aside)
    petal = np.hypot((radius - .48) / 3.5, aside)
    glass = np.select([radius < .1, radius < .2, roundel < .06, roundel < .15, petal < .045, radius > .68],
                      [GOLD, RED, GOLD, RED, VIOLET, AZURE], BLUE)
    return leaded(rng, glass, (np.floor(radius * 14) * 67 + np.floor(turn * 4)).astype(int))


def lantern_paper() -> np.ndarray:
    """Brightest beside the flame, which is low down, and darker along the ribs."""
    around, down = np.meshgrid(*[(np.arange(64) + .5) / 64] * 2)
    glow = np.exp(-((down - .72) / .42) ** 2) * (1 - .25 * np.cos(8 * np.pi * around) ** 16)
    return (.3 + .7 * glow[..., None]) ** np.array([.7, 1.1, 1.6])


def banner_cloth() -> np.ndarray:
    x, y = np.meshgrid(np.linspace(-.5, .5, 128), np.linspace(0, 4, 512))
    radius, angle = np.hypot(x, y - 2.6), np.arctan2(y - 2.6, x)
    sun = (radius < .12) | ((radius > .15) & (radius < .22 + .12 * np.cos(6 * angle) ** 4))
    return np.where((sun | (np.abs(np.abs(x) - .43) < .02))[..., None], [.9, .7, .3], [.62, .08, .1])
