"""Every fixed word of the change list, as whole messages for `tr`. Those in lower case follow "Slide 3: "."""

from core.translation import N_, N_count
from slides.diff import Aspect

ON_MASTER = N_("Slide master: {change}")
MORE_CHANGES = N_count("{count} more change", "{count} more changes")

# The deck.
REMOVED_SLIDES = N_count("Removed what was slide {numbers}", "Removed what was slides {numbers}")
REMOVED_TITLED_SLIDES = N_count(
    "Removed what was slide {numbers} ({titles})", "Removed what was slides {numbers} ({titles})"
)
THEME_COLOR = N_("Theme: the {slot} colour is now {color}")
THEME_COLORS = N_("Theme: new colours, among them {colors}")
THEME_FONT = N_("Theme: the {slot} is now {font}")
THEME_CHANGED = N_("The theme changed")
MASTER_CHANGED = N_("The slide master changed")
PAGE_SIZE = N_("The slides are now {width:.3g} × {height:.3g} inches")
SECTIONS = N_("The sections are now {names}")
OF_THE_DECK = {
    Aspect.SECTIONS: N_("The deck has no sections now"),
    Aspect.MASTERS: N_("The deck's masters and layouts changed"),
    Aspect.PROPERTIES: N_("The file's properties, such as its title, changed"),
    Aspect.FILE: N_("Other settings in the file changed"),
}

# A slide.
NEW_SLIDE = N_("new slide")
NEW_TITLED_SLIDE = N_("new slide ({title})")
MOVED_SLIDE = N_("moved from place {number}")
MOVED_TITLED_SLIDE = N_("moved from place {number} ({title})")
SWAPPED = N_("changed places")
RECOMPOSED = N_("now has {new} instead of {old}")
REWORKED = N_("reworked {things}")
REFITTED = N_("fitted to the new design")
BACKGROUND = N_("background is now {color}")
BACKGROUND_CHANGED = N_("the background changed")
LAYOUT = N_("layout is now {name}")
HIDDEN = {True: N_("hidden from the show"), False: N_("back in the show")}
TRANSITION = N_("transition is now {effect}")
NO_TRANSITION = N_("no transition")
ADVANCES = N_("moves on after {seconds:g} s")
WAITS = N_("moves on only on a click")
READING_ORDER = N_("reading order changed")
ANIMATION = N_("animations changed")
OTHER = N_("formatting changed")
CUT_TO_NOTES = N_("what was cut is now in the notes")
COMMENT_ADDED = N_("added the comment {text}")
COMMENT_REMOVED = N_("removed the comment {text}")
COMMENT_RESOLVED = N_("resolved the comment {text}")
COMMENT_ANSWERED = N_("answered the comment {text}")
COMMENT_REOPENED = N_("reopened the comment {text}")

# Words. A title, subtitle or footer is named, and so are the notes; other text isn't.
PARTS = ("title", "subtitle", "footer", "notes")
REWORDED = N_("{old} → {new}")
ADDED = N_("added {new}")
REMOVED = N_("removed {old}")
IN_CELL = N_("{change} ({labels})")
LINE_MOVED = N_("moved the line {line}")
LINES_MOVED = N_("lines moved")
NOTES_REMOVED = N_("speaker notes removed")
REORDERED = N_("lines reordered, starting with {new}")
PART_REWORDED = N_("{part} {old} → {new}")
PART_ADDED = N_("added {new} to the {part}")
PART_REMOVED = N_("removed {old} from the {part}")
PART_REORDERED = N_("{part} reordered, starting with {new}")

# Style.
TABLE_TEXT = N_("table text")
STYLED = N_("{part} is now {look}")
PARTLY_STYLED = N_("{part} is now partly {look}")
USUAL_COLOR = N_("its usual colour")
THEME_SLOT = N_("the theme's {slot} colour")
THEME_SHADE = N_("a shade of the theme's {slot} colour")
ACCENT = N_("accent {number}")
SLOTS = {
    "tx1": N_("text"),
    "bg1": N_("background"),
    "tx2": N_("second text"),
    "bg2": N_("panel"),
    "hlink": N_("link"),
    "folHlink": N_("visited link"),
    "heading font": N_("heading font"),
    "body font": N_("body font"),
}
LOOKS = {
    "size": N_("{value:.3g} pt"),
    "font": N_("in {value}"),
    "align": N_("aligned otherwise"),
    "anchor": N_("placed otherwise in its box"),
    "level": N_("at level {value}"),
    "highlight": N_("highlighted in {value}"),
    "bullet": N_("a list"),
    "line_spacing": N_("spaced at {value:.3g} lines"),
    "space_before": N_("spaced {value:.3g} pt below the paragraph before"),
    "space_after": N_("spaced {value:.3g} pt above the next paragraph"),
}
NAMED_LOOKS: dict[tuple[str, object], str] = {
    ("bold", True): N_("bold"),
    ("bold", False): N_("not bold"),
    ("italic", True): N_("italic"),
    ("italic", False): N_("not italic"),
    ("underline", True): N_("underlined"),
    ("underline", False): N_("not underlined"),
    ("strike", True): N_("struck through"),
    ("strike", False): N_("not struck through"),
    ("baseline", 1): N_("superscript"),
    ("baseline", -1): N_("subscript"),
    ("baseline", 0): N_("on the line"),
    ("size", "bigger"): N_("bigger"),
    ("size", "smaller"): N_("smaller"),
    ("anchor", "top"): N_("at the top of its box"),
    ("anchor", "middle"): N_("at the middle of its box"),
    ("anchor", "bottom"): N_("at the bottom of its box"),
    ("align", "left"): N_("aligned left"),
    ("align", "right"): N_("aligned right"),
    ("align", "center"): N_("centred"),
    ("align", "justify"): N_("justified"),
    ("highlight", None): N_("not highlighted"),
    ("bullet", ""): N_("without bullets"),
}
NUMBERED = N_("a numbered list")

# Shapes. {thing} is one of the next two, or a number of shapes.
# Translators: {kind} is a bare noun. Where its article would vary, leave that out.
THE_THING = N_("the {kind}")
THE_BOX = N_("the box {text}")
FOOTERS = {"sldNum": "slide number", "ftr": "footer", "dt": "date", "hdr": "header"}
CHARTS_OF_KIND = N_count("a {kind} chart", "{count} {kind} charts")
AREA_CHARTS = N_count("an area chart", "{count} area charts")
A_BOX = N_("a box {text}")
THING_ADDED = N_("added {thing}")
THING_REMOVED = N_("removed {thing}")
GROUPED = N_("grouped {thing}")
UNGROUPED = N_("ungrouped {thing}")
MOVED = N_("moved {thing}")
RESIZED = N_("resized {thing}")
FILLED = N_("filled {thing} with {value}")
UNFILLED = N_("removed the fill of {thing}")
CELLS_FILLED = N_("filled cells of {thing} with {value}")
OUTLINED = N_("outlined {thing} in {value}")
NOT_OUTLINED = N_("removed the outline of {thing}")
THING_HIDDEN = {True: N_("hid {thing}"), False: N_("showed {thing} again")}
LINKED = N_("added a link to {value}")
RELINKED = N_("a link now leads to {value}")
UNLINKED = N_("removed a link to {value}")
SLIDE = N_("slide {number}")
GONE_SLIDE = N_("a deleted slide")
OF_THINGS = {
    (Aspect.PLACE, "rotation"): N_("turned {thing}"),
    (Aspect.PLACE, "flips"): N_("flipped {thing}"),
    (Aspect.OUTLINE, "width"): N_("changed the line width of {thing}"),
    (Aspect.FORM, "geometry"): N_("changed the form of {thing}"),
    (Aspect.FORM, "name"): N_("renamed {thing}"),
    (Aspect.FORM, "group"): N_("regrouped {thing}"),
    (Aspect.FORM, "ends"): N_("reconnected {thing}"),
    (Aspect.PICTURE, "image"): N_("replaced {thing}"),
    (Aspect.PICTURE, "crop"): N_("cropped {thing}"),
    (Aspect.ALT_TEXT, ""): N_("changed the alt text of {thing}"),
    (Aspect.TABLE, "merges"): N_("merged or split cells of {thing}"),
    (Aspect.TABLE, "widths"): N_("changed the column widths of {thing}"),
}

# Tables.
LINE_ADDED = {"row": N_("added the row {label}"), "column": N_("added the column {label}")}
LINE_REMOVED = {"row": N_("removed the row {label}"), "column": N_("removed the column {label}")}
LINE_ORDER = N_("the order is now {labels}")

# What several changes of one kind come to, when there is no room for each.
TITLES_CHANGED = N_("title reworded")
WORDS_CHANGED = N_("text changed")
GISTS = {
    Aspect.NOTES: N_("notes changed"),
    Aspect.STYLE: N_("text restyled"),
    Aspect.CHART: N_("chart changed"),
    Aspect.TABLE: N_("table changed"),
    Aspect.COMMENT: N_("comments changed"),
    Aspect.ALT_TEXT: N_("alt text changed"),
    Aspect.PLACE: N_("shapes moved or resized"),
    Aspect.SHAPE: N_("shapes added or removed"),
    Aspect.FILL: N_("fills changed"),
}
NEW_SLIDES = N_("new")
MOVED_SLIDES = N_("moved")
REWORKED_SLIDES = N_("reworked")
