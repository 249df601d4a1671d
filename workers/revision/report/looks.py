"""Colours and text styles in a person's words."""

from core.translation import tr
from slides.diff import Color
from slides.nouns import color_noun
from workers.revision.report import phrases

_THEME_NAMES = {"dk1": "tx1", "lt1": "bg1", "dk2": "tx2", "lt2": "bg2"}


def look(attribute: str, value: object) -> str:
    """How text looks when an attribute of its style has this value, as in "navy", "20 pt" or "not bold"."""
    if attribute == "color":
        return color_words(value)
    if (attribute, value) in phrases.NAMED_LOOKS:
        return tr(phrases.NAMED_LOOKS[attribute, value])
    match attribute, value:
        case "bullet", str(scheme) if len(scheme) > 2:
            return tr(phrases.NUMBERED)
        case "level", int(level):
            value = level + 1
        case "highlight", _:
            value = color_words(value)
    return tr(phrases.LOOKS[attribute], value=value)


def color_words(color: object) -> str:
    """For a Color, RRGGBB or None. One that follows the theme is called by its name there, unless white or black."""
    if not isinstance(color, Color):
        return color_noun(str(color)) if color else tr(phrases.USUAL_COLOR)
    if not color.name or color.rgb in ("FFFFFF", "000000"):
        return color_noun(color.rgb)
    phrase = phrases.THEME_SHADE if color.name.endswith("~") else phrases.THEME_SLOT
    return tr(phrase, slot=slot_words(color.name.removesuffix("~")))


def slot_words(slot: str) -> str:
    if slot.startswith("accent"):
        return tr(phrases.ACCENT, number=slot.removeprefix("accent"))
    name = _THEME_NAMES.get(slot, slot)
    return tr(phrases.SLOTS[name]) if name in phrases.SLOTS else slot
