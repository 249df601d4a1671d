"""The vocabulary of style, shared by requests for a new deck and edits to an old one."""

import re
from typing import Any, Literal

from PIL import ImageColor
from pydantic import BaseModel, ConfigDict, model_validator

TextRole = Literal["title", "subtitle", "body"]
Attribute = Literal["color", "size", "bold", "italic", "underline", "font", "align"]

SIZE_STEPS = {"bigger": 1.15, "smaller": 1 / 1.15}
MIN_POINTS, MAX_POINTS = 6, 200
ALIGNMENTS = ("left", "center", "right", "justify")

# Darker than the web's colours of these names, which are too bright to read as text on white.
_TEXT_COLORS = {
    "red": "C62828",
    "orange": "C85A00",
    "green": "2E7D32",
    "blue": "1F5FBF",
    "purple": "7030A0",
    "pink": "C2187A",
    "grey": "6B7280",
    "gray": "6B7280",
}


def color_code(name: str) -> str | None:
    """RRGGBB for a CSS colour name or a hex code, else None."""
    key = name.lower().replace(" ", "")
    if key in _TEXT_COLORS:
        return _TEXT_COLORS[key]
    if re.fullmatch("#?[0-9a-f]{6}|#[0-9a-f]{3}", key):
        key = "#" + key.lstrip("#")
    elif key not in ImageColor.colormap:
        return None
    return bytes(ImageColor.getrgb(key)[:3]).hex().upper()


def color_name(code: str) -> str:
    """The everyday name of an RRGGBB colour, or its hex code when it has none."""
    names = (name for name in (*_TEXT_COLORS, *ImageColor.colormap) if color_code(name) == code)
    return next(names, f"#{code}")


class Setting(BaseModel):
    """One stylistic choice for one role of text, such as the colour of titles.

    The value is RRGGBB for a colour; points, "bigger" or "smaller" for a size; a flag for bold, italic and
    underline; a typeface; or one of ALIGNMENTS. Everyday spellings ("navy", "24pt", "off") are converted.
    """

    model_config = ConfigDict(frozen=True)

    role: TextRole
    attribute: Attribute
    value: bool | float | str

    @model_validator(mode="before")
    @classmethod
    def _convert(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"value": _canonical(fields["attribute"], str(fields["value"]).strip())}


def _canonical(attribute: str, value: str) -> bool | float | str:
    word = value.lower()
    match attribute:
        case "color":
            if code := color_code(word):
                return code
            raise ValueError(f"“{value}” is not a colour name or a hex code such as #1F5FBF")
        case "size":
            if word in SIZE_STEPS:
                return word
            points = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:pts?|points?)?", word)
            if points and MIN_POINTS <= float(points[1]) <= MAX_POINTS:
                return float(points[1])
            raise ValueError(f"a size is {MIN_POINTS} to {MAX_POINTS} points, bigger or smaller")
        case "align":
            if (side := word.replace("centre", "center")) in ALIGNMENTS:
                return side
            raise ValueError(f"an alignment is one of {', '.join(ALIGNMENTS)}")
        case "font":
            if re.fullmatch(r"\w[\w .&-]{0,40}", value):
                return value
            raise ValueError(f"“{value}” is not the name of a font")
        case _:
            if word in ("on", "true", attribute, "off", "false"):
                return word not in ("off", "false")
            raise ValueError(f"{attribute} is on or off")
