"""Pictures, in a form that PowerPoint shows."""

import io
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageOps

from core.errors import InputError

_LONGEST_SIDE = 3000


@dataclass(frozen=True)
class Bitmap:
    data: bytes
    format: str  # "png", "jpeg" or "gif"
    width: int
    height: int


def read_picture(data: bytes) -> Bitmap:
    """PowerPoint lacks some formats, and ignores a camera's note of which way is up. Those are saved anew."""
    try:
        with Image.open(io.BytesIO(data)) as image:
            image.load()
            upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
            if upright and image.format in ("PNG", "JPEG", "GIF") and max(image.size) <= _LONGEST_SIDE:
                return Bitmap(data, image.format.lower(), *image.size)
            is_photo = image.format in ("JPEG", "MPO")
            copy = ImageOps.exif_transpose(image).convert("RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError:
        raise InputError("One of the pictures has too many pixels. Send a smaller copy.") from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("One of the pictures is damaged, or in a format I can't read. Send it as a PNG.") from None
    copy.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    copy.save(buffer := io.BytesIO(), kind := "jpeg" if is_photo else "png", quality=90)
    return Bitmap(buffer.getvalue(), kind, *copy.size)
