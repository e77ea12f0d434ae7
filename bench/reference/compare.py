#!/usr/bin/python3
"""Scores a scene-linear picture against a reference; both are PFM files. Needs numpy.

error: mean absolute difference over the mean, after both pictures are compressed by x / (x + k),
       k being the reference's mean, so that a few highlights do not decide the figure.
wrong: share of pixels whose brightness is off by more than a quarter (and by more than k / 20).
"""

import argparse
import json
from pathlib import Path

import numpy as np


def read_pfm(path: str | Path) -> np.ndarray:
    """Rows top to bottom, RGB."""
    with open(path, "rb") as file:
        if file.readline().strip() != b"PF":
            raise ValueError(f"{path} is not a colour PFM file")
        width, height = map(int, file.readline().split())
        order = "<" if float(file.readline()) < 0 else ">"
        return np.frombuffer(file.read(), order + "f4").reshape(height, width, 3)[::-1].astype(np.float64)


def averaged(image: np.ndarray, block: int) -> np.ndarray:
    """Over squares of that many pixels; what is left at the edges is dropped."""
    height, width = (side // block * block for side in image.shape[:2])
    return np.mean([image[y:height:block, x:width:block] for y in range(block) for x in range(block)], 0)


def score(image: np.ndarray, reference: np.ndarray, block: int = 1) -> dict[str, float]:
    if image.shape != reference.shape or not np.isfinite(image).all():
        raise ValueError("the picture has another size than the reference, or holds NaN or infinity")
    image, reference = averaged(image, block), averaged(reference, block)
    k = reference.mean()
    a, b = image / (image + k), reference / (reference + k)
    off = np.abs(image.mean(2) - reference.mean(2)) > np.maximum(reference.mean(2) / 4, k / 20)
    return {"error": round(float(np.abs(a - b).mean() / b.mean()), 4), "wrong": round(float(off.mean()), 4)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("image")
    parser.add_argument("reference")
    parser.add_argument("--block", type=int, default=1, help="first average both over squares of this many pixels")
    args = parser.parse_args()
    print(json.dumps(score(read_pfm(args.image), read_pfm(args.reference), args.block)))


if __name__ == "__main__":
    main()
