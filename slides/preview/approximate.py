"""Pictures of slides with no LibreOffice. Fonts, charts and tables may look different in PowerPoint."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageFont

_FACES = {
    False: ("Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"),
    True: ("Arial Bold.ttf", "arialbd.ttf", "LiberationSans-Bold.ttf", "DejaVuSans-Bold.ttf"),
}
# The renderer never falls back to another font, so a deck with CJK text gets one that has it throughout.
_CJK_FACES = ("NotoSansCJK-Regular.ttc", "PingFang.ttc", "Hiragino Sans GB.ttc", "msyh.ttc", "wqy-microhei.ttc")
# What a preview needs, the Debian package that has it, and the files that would do.
_WANTED = (
    ("Arial", "fonts-liberation", _FACES[False][:-1]),
    ("Calibri", "fonts-crosextra-carlito", ("Carlito-Regular.ttf", "Calibri.ttf", "calibri.ttf")),
    ("Cambria", "fonts-crosextra-caladea", ("Caladea-Regular.ttf", "Cambria.ttc", "cambria.ttc")),
    ("CJK text", "fonts-noto-cjk", _CJK_FACES),
)
_PIXELS_PER_EMU = 96 / 914400


def draw_slides(data: bytes, width: int, has_cjk: bool) -> list[Image.Image]:
    from betteroffice_pptx import Presentation

    deck = Presentation.open(data)
    for bold, faces in _FACES.items():
        deck.register_font("Arial", _font((*_CJK_FACES, *faces) if has_cjk else faces), bold=bold)
    scale = width / (deck.width_emu * _PIXELS_PER_EMU)
    return [Image.open(io.BytesIO(deck.render_png(index, scale=scale).bytes)) for index in range(deck.slide_count)]


def missing_fonts() -> dict[str, str]:
    """What this machine has no font for, with the Debian package that would supply it."""
    return {name: package for name, package, faces in _WANTED if _installed(faces) is None}


@cache
def _font(faces: tuple[str, ...]) -> bytes:
    path = _installed(faces)
    return path.read_bytes() if path else bytes(getattr(ImageFont.load_default(12), "font_bytes", b""))


def _installed(faces: tuple[str, ...]) -> Path | None:
    for face in faces:
        try:
            return Path(str(ImageFont.truetype(face).path))
        except OSError:
            continue
    return None
