"""TIFF files in every compression, sample layout and depth, and the pictures that they hold."""

import subprocess
from itertools import product

import numpy
import tifffile

from tests.support.pictures import fading, flag

COLOURS = ("minisblack", "miniswhite", "rgb", "separated", "palette")
COMPRESSIONS = (
    "none",
    "lzw",
    "lzw:2",
    "zip",
    "zip:2",
    "packbits",
    "jpeg",
    "jpeg:r",
    "g3",
    "g3:2d:fill",
    "g4",
)
LAYOUTS = {
    "strips": ["-r", "16"],
    "tiles": ["-t", "-w", "32", "-l", "32"],
    "big-endian": ["-B", "-f", "lsb2msb"],
    "planes": ["-r", "16"],
}


def sample_kinds():
    for colour, bits, alpha in product(COLOURS, (1, 4, 8, 16), (None, "unassalpha", "assocalpha")):
        is_one_sample = colour.startswith("mini") and not alpha
        if (bits >= 8 or is_one_sample) if colour != "palette" else (bits, alpha) == (8, None):
            yield colour, bits, alpha


def write_samples(path, colour, bits, alpha, *, planes=False):
    """Uncompressed. Gives the picture as it looks on white, in RGB from 0 to 1."""
    source = numpy.asarray(fading(flag((70, 50)))) / 255
    rgb, opacity, most = source[..., :3], source[..., 3:] if alpha else 1, 2**bits - 1
    if colour.startswith("mini") or colour == "palette":
        rgb = (rgb.mean(axis=2, keepdims=True) * most).round() / most
    inks = {"miniswhite": 1 - rgb, "separated": numpy.dstack([1 - rgb, 0 * rgb[..., :1]])}
    samples = inks.get(colour, rgb) * (opacity if alpha == "assocalpha" else 1)
    samples = ((numpy.dstack([samples, opacity]) if alpha else samples) * most).round()
    samples = samples.astype({1: bool, 16: "u2"}.get(bits, "u1"))
    is_planar = planes and samples.shape[2] > 1
    tifffile.imwrite(
        path,
        numpy.moveaxis(samples, 2, 0) if is_planar else samples.squeeze(),
        photometric=colour,
        bitspersample=bits,
        extrasamples=[alpha] if alpha else None,
        planarconfig="separate" if is_planar else "contig" if samples.shape[2] > 1 else None,
        colormap=numpy.tile(numpy.arange(256, dtype="u2") * 257, (3, 1))
        if colour == "palette"
        else None,
    )
    return numpy.broadcast_to(rgb * opacity + 1 - opacity, (50, 70, 3))


def recoded_by_libtiff(source, path, compression, layout):
    """Whether libtiff can store these samples that way."""
    command = ["tiffcp", "-c", compression, *LAYOUTS[layout], source, path]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.returncode == 0 and not done.stderr
