"""Your own pictures, as arrays small enough to cut, and strokes painted on them."""

from __future__ import annotations

import io
import sys
import warnings
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from PIL import Image, ImageFile, TiffImagePlugin

MAX_PIXELS = 80_000_000
BRUSH = 3  # a stroke's radius, in pixels


def read_picture(file: str | Path | bytes, size: int = 256, colour: bool = False) -> np.ndarray:
    """A picture file as floats from 0 (black) to 1 (white), turned upright and made small.

    Parameters
    ----------
    file : path or bytes
        A PNG, JPEG, HEIC, TIFF, GIF, BMP or WebP file, or its contents.
    size : int
        A picture with a longer side than this is shrunk.
    colour : bool
        Whether to keep the colours.

    Returns
    -------
    array of shape (H, W), or (H, W, 3) with `colour`
        Transparent parts are white. A picture of more than 8 bits seldom fills its range, so it is
        scaled until its largest value does.
    """
    from PIL import Image

    data = Path(file).read_bytes() if isinstance(file, str | Path) else file
    if data[4:8] == b"ftyp":  # the mark of HEIC, whose large decoder no other file needs
        from pillow_heif import register_heif_opener

        register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):  # about a great size, or a faulty tag
            image = _decode(data, size)
    except Image.DecompressionBombError as error:
        raise ValueError(f"the picture has more than {MAX_PIXELS // 10**6} megapixels") from error
    except NotImplementedError as error:
        raise ValueError(f"this kind of file cannot be read ({error}): save it as PNG") from error
    except Exception as error:  # each of Pillow's decoders has errors of its own
        raise ValueError("the file is damaged or not a picture: save it as PNG or JPEG") from error
    image = image.convert("RGBA")
    image.thumbnail((size, size))
    image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return np.asarray(image.convert("RGB" if colour else "L")) / 255


def _decode(data: bytes, size: int) -> Image.Image:
    """The picture upright, with 8 bits for each channel."""
    from PIL import Image, ImageOps
    from PIL import TiffImagePlugin as tiff

    # Pillow's list of TIFF layouts lacks this one: big-endian, 0 is white, 16 bits.
    tiff.OPEN_INFO.setdefault((tiff.MM, 0, (1,), 1, (16,), ()), ("I;16B", "I;16B"))
    opened = Image.open(io.BytesIO(data))
    if opened.width * opened.height > MAX_PIXELS:
        raise Image.DecompressionBombError
    zero_is_white = False
    if isinstance(opened, tiff.TiffImageFile):
        _refuse_misread_tiff(opened)
        zero_is_white = opened.tag_v2.get(tiff.PHOTOMETRIC_INTERPRETATION) == 0
    opened.draft(None, (2 * size, 2 * size))  # a JPEG decodes at a fraction of its size
    sixteen_bit_colour = opened.mode in ("RGB", "RGBA") and _switch_bytes(opened) != opened.tile
    image = ImageOps.exif_transpose(opened)

    if image.mode.startswith(("I", "F")):  # grey of 16 or 32 bits, which Pillow would clip
        grey = _to_eight_bits(np.asarray(image))
        return Image.fromarray(255 - grey if zero_is_white else grey)
    if sixteen_bit_colour:  # Pillow keeps only the high bytes, so decode again for the low bytes
        again = Image.open(io.BytesIO(data))
        again.tile = _switch_bytes(again)
        pixels, low = np.array(image), np.asarray(ImageOps.exif_transpose(again))
        pixels[..., :3] = _to_eight_bits(pixels[..., :3] * np.float32(256) + low[..., :3])
        return Image.fromarray(pixels)
    return image


def _refuse_misread_tiff(image: TiffImagePlugin.TiffImageFile) -> None:
    """Pillow decodes two rare kinds of TIFF wrongly, and gives no error."""
    from PIL import TiffImagePlugin as tiff

    tags = image.tag_v2
    if tags.get(tiff.PLANAR_CONFIGURATION) == 2 and tags[tiff.BITSPERSAMPLE][:2] == (16, 16):
        raise NotImplementedError("a 16-bit TIFF with a plane for each colour")
    if tags.prefix == tiff.MM and tags.get(tiff.COMPRESSION, 1) != 1 and image.mode in ("I", "F"):
        raise NotImplementedError("a compressed big-endian TIFF of floats or signed integers")


def _switch_bytes(image: ImageFile.ImageFile) -> list:
    """Pillow's plan for decoding the image, with the byte order of any 16-bit colour reversed."""
    reverse = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}

    def switched(argument: Any) -> Any:
        if isinstance(argument, tuple):
            return tuple(map(switched, argument))
        if isinstance(argument, str) and argument[:-1] in ("RGB;16", "RGBA;16", "RGBX;16"):
            return argument[:-1] + reverse[argument[-1]]
        return argument

    return [tile._replace(args=switched(tile.args)) for tile in image.tile]


def _to_eight_bits(values: np.ndarray) -> np.ndarray:
    """The values scaled so that the largest is 255, and 0 or the most negative is 0."""
    scaled = np.nan_to_num(values.astype(np.float32), posinf=0, neginf=0)
    scaled -= scaled.min(initial=0)
    return np.rint(scaled / (scaled.max() or 1) * 255).astype(np.uint8)


def threshold(grey: ArrayLike) -> np.ndarray:
    """A binary picture with 1 where `grey` is dark, by Otsu's threshold. A flat picture is all 0.

    Examples
    --------
    >>> gc.threshold([[0.1, 0.2, 0.9]])
    array([[1, 1, 0]])
    """
    from skimage.filters import threshold_otsu

    lightness = np.asarray(grey, dtype=float)
    return (-lightness > threshold_otsu(-lightness)).astype(int)


def paint(picture: np.ndarray, path: ArrayLike, value: int) -> None:
    """Draw a stroke of this value, in place, through two or more points (row, column)."""
    for start, end in pairwise(np.array(path, dtype=float)):
        # Only the pixels in a box round this piece of the stroke can be within reach.
        top, left = np.maximum(np.minimum(start, end) - BRUSH, 0).astype(int)
        bottom, right = np.maximum(np.maximum(start, end) + BRUSH + 1, 0).astype(int)
        box = picture[top:bottom, left:right]
        pixels = np.moveaxis(np.indices(box.shape), 0, -1) + (top, left)
        step = end - start
        along = np.clip((pixels - start) @ step / (step @ step or 1), 0, 1)
        box[np.linalg.norm(pixels - start - along[..., None] * step, axis=-1) <= BRUSH] = value
