import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image

import graphcuts as gc
from graphcuts.pictures import paint

pytestmark = pytest.mark.filterwarnings("error")  # nbgrader fails a cell that warns

COLOURS = np.array([[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[0] * 3, [51] * 3, [255] * 3]], "u1")
NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (60, 90, 3), dtype=np.uint8))


def saved(image, kind="png", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def raw_png(width, height, depth, colour_type, rows=b""):
    """For the files that Pillow cannot write."""
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


@pytest.mark.parametrize("mode, kind", [("RGB", "png"), ("P", "gif"), ("CMYK", "tiff")])
def test_colour_palette_and_cmyk(mode, kind):
    file = saved(Image.fromarray(COLOURS).convert(mode), kind)
    assert np.array_equal(gc.read_picture(file, colour=True), COLOURS / 255)
    assert np.allclose(gc.read_picture(file), [[0.299, 0.587, 0.114], [0, 0.2, 1]], atol=0.003)


def test_a_cmyk_jpeg_is_not_a_negative():
    file = saved(Image.new("RGB", (9, 8), (255, 51, 0)).convert("CMYK"), "jpeg")
    assert np.allclose(gc.read_picture(file, colour=True), [1, 0.2, 0], atol=0.02)


@pytest.mark.parametrize("mode", ["RGBA", "LA"])
def test_transparent_parts_are_white(mode):
    black = Image.fromarray(np.array([[[0, 0, 0, 0], [0, 0, 0, 51], [0, 0, 0, 255]]], "u1"))
    assert np.allclose(gc.read_picture(saved(black.convert(mode))), [[1, 0.8, 0]])


def test_a_palettes_transparent_entry_is_white():
    image = Image.fromarray(np.array([[0, 1]], "u1"))
    image.putpalette([0, 0, 0] * 2)
    assert gc.read_picture(saved(image, transparency=1)).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    "values, dtype, kind, expected",
    [
        ([0, 13107, 65535], "u2", "png", [0, 0.2, 1]),
        ([819, 4095], "u2", "tiff", [0.2, 1]),
        ([65535, 65535], "u2", "png", [1, 1]),
        ([0, 0], "u2", "png", [0, 0]),
        ([-1, np.nan, np.inf, 4], "f4", "tiff", [0, 0.2, 0.2, 1]),
    ],
)
def test_deep_grey_is_scaled_and_not_clipped(values, dtype, kind, expected):
    file = saved(Image.fromarray(np.array([values], dtype)), kind)
    assert np.allclose(gc.read_picture(file), [expected])


def test_sixteen_bit_colour():
    rows = b"".join(b"\0" + (257 * row.astype(int)).astype(">u2").tobytes() for row in COLOURS)
    assert np.array_equal(gc.read_picture(raw_png(3, 2, 16, 2, rows), colour=True), COLOURS / 255)


def tiff(pixels, **options):
    buffer = io.BytesIO()
    tifffile.imwrite(buffer, pixels, **options)
    return buffer.getvalue()


def png_of_sixteen_bits(pixels):
    height, width, channels = pixels.shape
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in pixels)
    return raw_png(width, height, 16, {3: 2, 4: 6}[channels], rows)


DEEP_COLOUR = {
    "png": png_of_sixteen_bits,
    "png with alpha": lambda pixels: png_of_sixteen_bits(np.insert(pixels, 3, 65535, axis=2)),
    "tiff": lambda pixels: tiff(pixels, photometric="rgb"),
    "big-endian tiff": lambda pixels: tiff(pixels, photometric="rgb", byteorder=">"),
    "compressed tiff": lambda pixels: tiff(pixels, photometric="rgb", compression="zlib"),
    "tiff on its side": lambda pixels: tiff(
        np.rot90(pixels), photometric="rgb", extratags=[(0x0112, "H", 1, 6)]
    ),
}


@pytest.mark.parametrize("kind", DEEP_COLOUR)
@pytest.mark.parametrize("bits", [10, 12, 16])
def test_colour_that_uses_only_some_of_its_sixteen_bits(kind, bits):
    colours = np.asarray(NOISE) / 255
    file = DEEP_COLOUR[kind](np.rint(colours * (2**bits - 1)).astype("u2"))
    assert np.array_equal(gc.read_picture(file, colour=True), colours)


@pytest.mark.parametrize(("dtype", "black"), [("u1", 255), ("u2", 4095), ("u2", 65535)])
@pytest.mark.parametrize("compression", [None, "zlib"])
@pytest.mark.parametrize("byteorder", "<>")
def test_a_tiff_in_which_0_is_white(dtype, black, compression, byteorder):
    pixels = np.array([[0, black // 5, black]], dtype)
    file = tiff(pixels, photometric="miniswhite", compression=compression, byteorder=byteorder)
    assert np.allclose(gc.read_picture(file), [[1, 0.8, 0]])


@pytest.mark.parametrize("dtype", ["i2", "i4", "f4"])
def test_floats_and_signed_integers_are_read_rightly_or_refused(dtype):
    pixels = np.array([[0, 1000, 5000]], dtype)
    for options in ({"byteorder": ">"}, {"compression": "zlib"}):
        assert np.allclose(gc.read_picture(tiff(pixels, **options)), [[0, 0.2, 1]])
    with pytest.raises(ValueError, match="compressed big-endian"):
        gc.read_picture(tiff(pixels, byteorder=">", compression="zlib"))


def test_colour_planes_are_read_at_eight_bits_and_refused_at_sixteen():
    planes, options = np.moveaxis(COLOURS, 2, 0), {"photometric": "rgb", "planarconfig": "separate"}
    assert np.array_equal(gc.read_picture(tiff(planes, **options), colour=True), COLOURS / 255)
    with pytest.raises(ValueError, match="a plane for each colour"):
        gc.read_picture(tiff(planes.astype("u2"), **options))


def test_a_phones_heic():
    pixels, buffer = np.kron(COLOURS, np.ones((32, 32, 1), "u1")), io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(pixels)).save(buffer, quality=95)
    picture = gc.read_picture(buffer.getvalue(), colour=True)
    assert np.allclose(picture[16::32, 16::32], COLOURS / 255, atol=0.03)
    with pytest.raises(ValueError, match="damaged or not a picture"):
        gc.read_picture(buffer.getvalue()[:200])


def test_a_photograph_stored_on_its_side_is_turned_and_shrunk(tmp_path):
    pixels, exif = np.zeros((1200, 1600), "u1"), Image.Exif()
    pixels[:, 800:], exif[0x0112] = 255, 6  # to be turned clockwise: the white goes to the bottom
    Image.fromarray(pixels).save(tmp_path / "phöne.jpg", exif=exif)
    picture = gc.read_picture(tmp_path / "phöne.jpg", size=100)
    assert picture.shape == (100, 75)
    assert picture[:45].max() < 0.05 and picture[55:].min() > 0.95


def test_a_thin_strip_keeps_a_pixel():
    assert gc.read_picture(saved(Image.new("1", (5000, 1))), colour=True).shape == (1, 256, 3)


@pytest.mark.parametrize("kind", ["png", "jpeg", "gif", "tiff", "bmp", "webp"])
@pytest.mark.parametrize("kept", [0, 0.002, 0.5])
def test_a_truncated_file_is_refused(kind, kept):
    file = saved(NOISE, kind)
    with pytest.raises(ValueError, match="damaged or not a picture"):
        gc.read_picture(file[: int(kept * len(file))])


@pytest.mark.parametrize("side", [9_000, 10_000, 100_000])  # Pillow is silent; warns; raises
def test_too_large_a_picture_is_refused_before_it_is_decoded(side):
    with pytest.raises(ValueError, match="more than 80 megapixels"):
        gc.read_picture(raw_png(side, side, 8, 0))


def test_threshold_marks_the_dark():
    assert gc.threshold([[0.1, 0.2, 0.9]]).tolist() == [[1, 1, 0]]
    assert not gc.threshold(np.ones((2, 3))).any()


def test_a_stroke_has_no_gaps_and_stops_at_the_border():
    picture = np.zeros((12, 40), dtype=int)
    paint(picture, [(1, -9), (1, 30), (1, 30)], 1)
    assert picture[:5, :31].all()
    assert not picture[5:].any() and not picture[:, 34:].any()


def test_a_dot_covers_the_pixels_within_the_brush_wherever_it_falls():
    for centre in np.random.default_rng(0).uniform(-6, 18, (200, 2)):
        picture = np.zeros((12, 10), dtype=int)
        paint(picture, [centre, centre], 1)
        assert np.array_equal(
            picture, np.hypot(*(np.indices((12, 10)) - centre[:, None, None])) <= 3
        )


@pytest.mark.parametrize("name", ["coffee", "chelsea", "astronaut"])
def test_the_photographs(name):
    photograph = gc.datasets.photograph(name, 64)
    assert photograph.shape[1:] == (64, 3) and 0 <= photograph.min() < photograph.max() <= 1


def test_an_unknown_photograph_is_refused():
    with pytest.raises(ValueError, match="not 'horse'"):
        gc.datasets.photograph("horse")


@pytest.mark.parametrize("seed", range(20))
def test_a_toy_pair_matches_at_its_true_disparities(seed):
    left, right, truth = gc.datasets.toy_pair(seed)
    y, x = np.nonzero(np.isfinite(truth))
    d = truth[y, x].astype(int)
    assert len(set(d)) == 3 and d.max() <= 7 and len(d) > 0.8 * truth.size
    assert (x >= d).all() and np.abs(left[y, x] - right[y, x - d]).max() < 0.08
