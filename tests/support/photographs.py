"""Made-up photos of a sheet on a table, taken through a real lens's geometry."""

import io

import numpy
from PIL import Image, ImageDraw, ImageFilter

TABLES = ("dark", "wood", "pale", "white", "gingham", "tiles", "speckled")


def table(kind, size, chance):
    def noise(across, down):
        field = Image.fromarray(chance.random((down, across), "float32"))
        return numpy.array(field.resize(size, Image.BICUBIC))[..., None]

    y, x = numpy.mgrid[: size[1], : size[0]] * 1000 / max(size)
    turn = chance.uniform(-0.5, 0.5)
    u, v = x * numpy.cos(turn) + y * numpy.sin(turn), y * numpy.cos(turn) - x * numpy.sin(turn)
    if kind == "wood":
        planks = chance.uniform(0.75, 1.1, 40)[(v // 170).astype(int)][..., None]
        return (0.4 + 0.3 * noise(10, 260)) * planks * [1, 0.75, 0.5]
    if kind == "gingham":
        return 0.9 - (u // 45 % 2 + v // 45 % 2)[..., None] * [0.08, 0.35, 0.35]
    if kind == "tiles":
        is_grout = ((u % 260 < 7) | (v % 260 < 7))[..., None]
        return (0.68 + 0.06 * noise(30, 30) - 0.35 * is_grout) * [1, 0.98, 0.94]
    if kind == "speckled":
        return (0.25 + 0.5 * noise(130, 170)) * [1, 0.97, 0.95]
    plain = {"dark": [0.13, 0.12, 0.14], "pale": [0.87, 0.83, 0.76], "white": [0.94] * 3}[kind]
    return (0.98 + 0.04 * noise(40, 40)) * plain


def corners_seen(proportions, size, chance, fill=0.72, shift=(0, 0)):
    """Of a sheet that is tipped and turned a little, clockwise from its top left."""
    flat = numpy.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * [proportions, 1]
    flat *= fill / 2 * min(size[0] / proportions, size[1])
    x, y = flat.T
    z = numpy.zeros(4)
    pitch, roll, turn = chance.uniform(-1, 1, 3) * [0.35, 0.2, 0.17]
    x, y = x * numpy.cos(turn) - y * numpy.sin(turn), x * numpy.sin(turn) + y * numpy.cos(turn)
    y, z = y * numpy.cos(pitch), y * numpy.sin(pitch)
    x, z = x * numpy.cos(roll) - z * numpy.sin(roll), x * numpy.sin(roll) + z * numpy.cos(roll)
    focal = chance.uniform(0.58, 0.7) * numpy.hypot(*size)
    moved = numpy.stack([x, y], 1) + numpy.multiply(shift, size)
    return moved * (focal / (focal + z))[:, None] + numpy.divide(size, 2)


def photograph(sheet, kind="wood", *, seed=0, size=(1200, 1600), shadow=False, **placing):
    """The photo, and the sheet's corners in it as shares of its size."""
    chance = numpy.random.default_rng(seed)
    corners = corners_seen(sheet.width / sheet.height, size, chance, **placing)
    own = [(0, 0), (sheet.width, 0), sheet.size, (0, sheet.height)]
    rows = []
    for (x, y), (u, v) in zip(corners, own, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    lens = numpy.linalg.solve(rows, numpy.ravel(own))
    seen = sheet.convert("RGBA").transform(size, Image.PERSPECTIVE, lens, Image.BICUBIC)
    lifted = seen.getchannel("A").filter(ImageFilter.GaussianBlur(max(size) / 600))
    ground = table(kind, size, chance) * (1 - 0.45 * numpy.array(lifted)[..., None] / 255)
    paper = numpy.array(seen, "float32") / 255
    scene = paper[..., :3] * 0.94 * paper[..., 3:] + ground * (1 - paper[..., 3:])
    scene *= numpy.linspace(0.72, 0.95, size[0])[None, :, None] * [1, 0.97, 0.92]
    if shadow:
        scene *= 1 - _hand(size)[..., None] * [0.45, 0.44, 0.4]
    scene = (255 * scene + chance.normal(0, 2, (size[1], size[0], 1))).clip(0, 255)
    photo = Image.fromarray(scene.astype("uint8")).filter(ImageFilter.GaussianBlur(0.6))
    photo.save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue(), corners / size


def _hand(size):
    """The shadow of an arm that holds a phone."""
    shadow, (width, height) = Image.new("L", size), size
    draw = ImageDraw.Draw(shadow)
    draw.line([(width, height), (0.55 * width, 0.65 * height)], 255, width // 5)
    draw.rectangle([0.35 * width, 0.5 * height, 0.62 * width, 0.7 * height], 255)
    return numpy.array(shadow.filter(ImageFilter.GaussianBlur(width / 120))) / 255
