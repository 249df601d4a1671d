"""What people call the things on a slide, in the language being spoken."""

from core.style import color_name
from core.translation import N_, N_count, tr, tr_count
from slides.colors import hls

_NOUNS = (
    N_("title"), N_("subtitle"), N_("text"), N_("notes"), N_("footer"), N_("header"), N_("date"), N_("slide number"),
    N_("background"), N_("logo"), N_("shape"), N_("connector"), N_("group"), N_("picture"), N_("table"), N_("chart"),
    N_("equation"), N_("object"), N_("embedded object"), N_("card"), N_("key figure"), N_("row"), N_("diagram"),
    N_("timeline"), N_("Gantt chart"), N_("matrix"), N_("pyramid"), N_("sketch"),
)  # fmt: skip
_COLORS = (
    N_("black"), N_("white"), N_("grey"), N_("red"), N_("orange"), N_("yellow"), N_("green"), N_("teal"), N_("blue"),
    N_("navy"), N_("purple"), N_("pink"), N_("brown"),
)  # fmt: skip
# Each with the hue at which it ends, in degrees.
_HUES = (
    (14, "red"), (42, "orange"), (66, "yellow"), (160, "green"), (192, "teal"), (255, "blue"), (300, "purple"),
    (342, "pink"), (360, "red"),
)  # fmt: skip
_WHEN_DARK = {"orange": "brown", "yellow": "brown", "blue": "navy", "pink": "purple"}
COUNTED = {
    "footer": N_count("a footer", "{count} footers"),
    "header": N_count("a header", "{count} headers"),
    "date": N_count("a date", "{count} dates"),
    "slide number": N_count("a slide number", "{count} slide numbers"),
    "empty placeholder": N_count("an empty placeholder", "{count} empty placeholders"),
    "shape": N_count("a shape", "{count} shapes"),
    "connector": N_count("a connector", "{count} connectors"),
    "group": N_count("a group", "{count} groups"),
    "picture": N_count("a picture", "{count} pictures"),
    "table": N_count("a table", "{count} tables"),
    "chart": N_count("a chart", "{count} charts"),
    "equation": N_count("an equation", "{count} equations"),
    "SmartArt": N_count("a SmartArt graphic", "{count} SmartArt graphics"),
    "object": N_count("an object", "{count} objects"),
    "card": N_count("a card", "{count} cards"),
    "key figure": N_count("a key figure", "{count} key figures"),
    "row": N_count("a row", "{count} rows"),
    "diagram": N_count("a diagram", "{count} diagrams"),
    "timeline": N_count("a timeline", "{count} timelines"),
    "Gantt chart": N_count("a Gantt chart", "{count} Gantt charts"),
    "matrix": N_count("a matrix", "{count} matrices"),
    "pyramid": N_count("a pyramid", "{count} pyramids"),
    "sketch": N_count("a sketch", "{count} sketches"),
}


def noun(kind: str) -> str:
    """With no article. A name such as "SmartArt" stays as it is."""
    return tr(kind) if kind in _NOUNS else kind


def color_noun(code: str) -> str:
    """For RRGGBB. A rare colour keeps its name in CSS, or has its hex code beside the nearest everyday name."""
    name = color_name(code)
    if name.startswith("#"):
        return f"{tr(_family_of(code))} ({name})"
    return tr(name) if name in _COLORS else name


def _family_of(code: str) -> str:
    hue, lightness, saturation = hls(code)
    if saturation < 0.15 or not 0.06 < lightness < 0.97:
        return "black" if lightness < 0.15 else "white" if lightness > 0.93 else "grey"
    family = next(name for end, name in _HUES if hue * 360 <= end)
    return _WHEN_DARK.get(family, family) if lightness < 0.3 else family


def how_many(kind: str, count: int) -> str:
    """As in "a table" or "3 cards"."""
    return tr_count(*COUNTED.get(kind, COUNTED["object"]), count)
