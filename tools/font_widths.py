"""Regenerate slides/font_widths.json: `python tools/font_widths.py > slides/font_widths.json`.

Reads the advance widths of free fonts that share their metrics with Office's. On Debian they are in
fonts-liberation, fonts-crosextra-carlito, fonts-crosextra-caladea and fonts-dejavu-core.
"""

import json
from pathlib import Path

from PIL import ImageFont

FACES = {
    "arial": ("LiberationSans-Regular", "LiberationSans-Bold"),
    "calibri": ("Carlito-Regular", "Carlito-Bold"),
    "cambria": ("Caladea-Regular", "Caladea-Bold"),
    "courier new": ("LiberationMono-Regular", "LiberationMono-Bold"),
    "times new roman": ("LiberationSerif-Regular", "LiberationSerif-Bold"),
    "verdana": ("DejaVuSans", "DejaVuSans-Bold"),
}
# Accented letters are measured as their base letter.
RANGES = (
    (0x20, 0x7E),
    (0xA0, 0xFF),
    (0x391, 0x3A1),
    (0x3A3, 0x3C9),
    (0x410, 0x44F),
    (0x2010, 0x2026),
    (0x20AC, 0x20AC),
)
CHARACTERS = "".join(chr(code) for first, last in RANGES for code in range(first, last + 1))


def widths(file_stem: str) -> list[int]:
    """In thousandths of an em."""
    font = ImageFont.truetype(next(Path("/usr/share/fonts").rglob(f"{file_stem}.ttf")), 1000)
    return [round(font.getlength(character)) for character in CHARACTERS]


if __name__ == "__main__":
    table = {name: [widths(stem) for stem in stems] for name, stems in FACES.items()}
    print(json.dumps({"characters": CHARACTERS, "faces": table}, separators=(",", ":")))
