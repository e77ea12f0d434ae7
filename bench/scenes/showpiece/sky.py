"""The evening sky behind the windows, as a Radiance .hdr file."""

from pathlib import Path

import numpy as np


def write_sky(path: Path, towards_sun: np.ndarray) -> None:
    """Blue overhead, pale at the horizon and warm about the sun, which it leaves out. Its mean is about 1."""
    rows, columns = 64, 128
    around, down = np.meshgrid((np.arange(columns) + .5) / columns * 2 * np.pi, (np.arange(rows) + .5) / rows * np.pi)
    # The middle of a panorama lies along +X.
    direction = np.stack([-np.sin(down) * np.cos(around), np.cos(down), -np.sin(down) * np.sin(around)], -1)
    haze = np.exp(-2.5 * np.abs(direction[..., 1:2]))
    glow = np.exp(3 * (direction @ towards_sun - 1))[..., None]
    radiance = (1 - haze) * [.4, .65, 1.2] + haze * [1, 1.05, 1.15] + glow * [1.2, .9, .5]

    exponent = np.frexp(radiance.max(-1, keepdims=True))[1]
    texels = np.concatenate([np.ldexp(radiance, 8 - exponent), exponent + 128], -1).astype(np.uint8)
    path.write_bytes(f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {rows} +X {columns}\n".encode() + texels.tobytes())
