"""The quick reader's words for slides: "slides 2-4", "the last slide", "the Risks slide", "all but the cover"."""

import re

from core.text import NUMBER_WORDS
from workers.revision.scene import Scene

ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|last|\d{{1,3}}(?:st|nd|rd|th))"
_NUMBER = rf"(?:\d{{1,4}}|{'|'.join(NUMBER_WORDS)})\b(?! ?(?:pt|point|\.\d|,\d{3}\b))"
_RANGE = rf"{_NUMBER}(?: ?(?:-|–|to|through) ?{_NUMBER})?"
NUMBERS = rf"{_RANGE}(?:(?:, and |, ?| and | & )(?:slide )?{_RANGE})*"
EVERYWHERE = (
    r"everywhere|throughout(?: the deck)?|(?:all|every|each)(?: of)?(?: the)? slides?|"
    r"(?:the|this) (?:whole |entire )?deck"
)
NAMED = rf"(?:slides?|pages?) #?{NUMBERS}|(?:the )?{ORDINAL}(?: and {ORDINAL})? slides?|(?:the )?cover(?: slide| page)?"
BY_TITLE = r"the (?:(?!the )[^¶:\"“”]){1,60}? slide"
# Slack's bold and code marks set words apart as quotes do.
QUOTED = r"(?:[\"“'‘][^\"“”]+[\"”'’]|\*[^*]+\*|`[^`]+`)"
SLIDES = rf"(?:{EVERYWHERE}|{NAMED}|{BY_TITLE})"


def ordinal(word: str) -> int:
    """Counted from 1, or -1 for "last"."""
    return -1 if word == "last" else ORDINALS.index(word) + 1 if word in ORDINALS else int(re.sub(r"\D", "", word))


def resolve(phrase: str, scene: Scene) -> list[int] | None:
    """The ids of the slides meant, or None if that isn't certain."""
    phrase = phrase.lower()
    if re.fullmatch(EVERYWHERE, phrase):
        return scene.deck.slide_ids
    if not re.fullmatch(f"{NAMED}|{NUMBERS}", phrase):
        name = phrase.removeprefix("the ").removesuffix(" slide")
        titled = [slide.id for slide in scene.deck.slides if slide.title.lower() == name]
        return titled if len(titled) == 1 else None
    if "cover" in phrase:
        return scene.ids([1])
    if words := re.findall(ORDINAL, phrase):
        return scene.ids([scene.length if word == "last" else ordinal(word) for word in words])
    numbers: list[int] = []
    for span in re.findall(_RANGE, phrase):
        ends = [int(word) if word.isdigit() else NUMBER_WORDS.index(word) for word in re.findall(_NUMBER, span)]
        if ends[0] > ends[-1]:
            return None
        numbers += range(ends[0], ends[-1] + 1)
    return scene.ids(numbers)
