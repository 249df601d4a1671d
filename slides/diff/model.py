"""What a difference between two decks is."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from slides.snapshot import Box, Chart, Comment


class Aspect(StrEnum):
    """Each comment gives the details that the aspect has, and then what its old and new values are."""

    # Of a shape.
    SHAPE = auto()  # its kind, or None where it isn't there
    WORDS = auto()  # a paragraph or a cell, or None; with the detail "order", all the paragraphs
    STYLE = auto()  # an attribute of Run or Paragraph, or "anchor": the values that the changed text has
    PLACE = auto()  # "box", "rotation" or "flips"
    FILL = auto()  # a Color, or None
    OUTLINE = auto()  # "color" or "width"
    FORM = auto()  # "geometry", "name", "group" or "ends"
    PICTURE = auto()  # "image" or "crop"
    CHART = auto()  # the Chart
    TABLE = auto()  # "row" or "column" with its label or None; "row order", "column order", "merges" or "widths"
    LINK = auto()  # an address or "slide:257", or None
    ALT_TEXT = auto()
    # Of a slide or a shape.
    HIDDEN = auto()
    OTHER = auto()  # whatever no other aspect describes
    # Of a slide.
    SLIDE = auto()  # its number, or None where it isn't there: it came, went or moved
    NOTES = auto()  # as for WORDS
    BACKGROUND = auto()  # a Color, or None for the layout's
    LAYOUT = auto()  # its name
    READING_ORDER = auto()  # the shapes' ids, from back to front
    TRANSITION = auto()  # "effect" or "seconds"
    ANIMATION = auto()
    COMMENT = auto()  # the Comment, or None
    # Of the deck.
    SECTIONS = auto()  # their names
    THEME = auto()  # a slot such as "accent1" or "heading font", or none for the rest of the theme
    MASTERS = auto()  # how many masters and layouts there are
    PAGE_SIZE = auto()  # a Box
    PROPERTIES = auto()  # the file's title, author and so on
    FILE = auto()  # any other part, whose name is the detail


class Color(NamedTuple):
    rgb: str
    name: str = ""  # the theme colour that it follows, such as "accent1", or "accent1~" for a shade of it


Value = str | float | bool | Color | Box | Chart | Comment | tuple["Value", ...] | None


@dataclass(frozen=True)
class Difference:
    aspect: Aspect
    old: Value = None
    new: Value = None
    detail: str = ""
    slide: int | None = None  # the id of a slide, layout or master; None for the deck as a whole
    shape: int | None = None
    partly: bool = False  # only some of the shape's text, or of the table's cells, has the new value
    cell: tuple[str, ...] = field(default=(), compare=False)  # for words in a table: its row's and column's labels
    in_template: bool = False  # `slide` is a layout or a master
