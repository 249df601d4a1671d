"""The quick reader: plain English edits, with no model. It abstains unless it accounts for the whole message."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError

from core.style import Attribute, Setting, TextRole, color_code
from slides.deck import Deck
from workers.revision.contract import Change, Dictation, Replacement, StyleChange, Unclear
from workers.revision.targets import BY_TITLE, EVERYWHERE, NAMED, NUMBERS, ORDINAL, SLIDES, ordinal, resolve

_LONGEST_MESSAGE = 600
_POLITENESS = re.compile(
    r"^(?:(?:please|pls|(?:can|could|would) you)[, ]+)+|[, ]+(?:please|pls|thanks)[.!?]*$", re.IGNORECASE
)
# Slack's bold and code marks set words apart as quotes do.
_QUOTED = r"(?:[\"“'‘][^\"“”]+[\"”'’]|\*[^*]+\*|`[^`]+`)"
_ON = r"(?:of|on|in|for|to|from)"
_WHERE = rf"(?P<where>{SLIDES})"
_SET = r"(?:change|set|update|rename|replace|make)"
_HEADING = r"(?:the )?(?P<part>title|heading|headline|subtitle)"
_BULLET = r"(?:bullet(?: point)?|point)"
_NTH = rf"(?:the )?(?:(?P<nth>{ORDINAL}) {_BULLET}|{_BULLET} (?P<index>\d{{1,2}}))"
_NOTE = r"(?:an? |the )?(?:(?:speaker|presenter) notes?|notes)"
_TEXT = r"(?: ?(?P<colon>:) ?| (?:to say|to read|to|with|as|saying|should say|should read) )(?P<text>.+)"

# Each form with the Dictation fields that it implies. "slide 3: ..." is first rewritten to "... on slide 3".
_DICTATIONS: list[tuple[str, dict[str, str]]] = [
    (rf"(?:{_SET} )?{_HEADING} {_ON} {_WHERE}{_TEXT}", {"action": "set"}),
    (rf"(?:{_SET} )?{_WHERE}(?:['’]s)? {_HEADING}{_TEXT}", {"action": "set"}),
    (rf"(?:rename|retitle) {_WHERE}{_TEXT}", {"action": "set", "part": "title"}),
    (rf"add (?:an? |another )?(?:new )?{_BULLET} {_ON} {_WHERE}{_TEXT}", {"action": "add", "part": "body"}),
    (
        rf"add (?:an? {_BULLET} )?(?P<text>{_QUOTED})(?: as an? {_BULLET})? {_ON} {_WHERE}",
        {"action": "add", "part": "body"},
    ),
    (rf"{_SET} {_NTH} {_ON} {_WHERE}{_TEXT}", {"action": "set", "part": "body"}),
    (rf"(?:delete|remove|drop) {_NTH} {_ON} {_WHERE}\.?", {"action": "remove", "part": "body"}),
    (rf"(?:add )?{_NOTE} {_ON} {_WHERE}{_TEXT}", {"action": "add", "part": "notes"}),
    (rf"{_SET} {_NOTE} {_ON} {_WHERE}{_TEXT}", {"action": "set", "part": "notes"}),
]
_REPLACEMENT = (
    rf"(?:replace|change) (?P<old>{_QUOTED}|\S+(?: \S+){{0,3}}?) (?:with|to|by) (?P<new>{_QUOTED}|\S+(?: \S+){{0,3}}?)"
    rf"(?: (?:{_ON} )?{_WHERE})?\.?"
)
# Unquoted words with any of these may be a description or a second request, and not the text itself.
_NOT_DICTATION = re.compile(
    r"\b(slides?|pages?|titles?|subtitles?|bullets?|fonts?|colou?rs?|bold|italics?|size|\d+ ?pt|caps|case|something|"
    r"shorter|longer|instead|same|also|then|it|"
    r"(?:and|but) (?:make|change|add|remove|delete|move|set|put|keep|leave|use))\b|"
    r"^(english|french|german|spanish|italian|portuguese|dutch|chinese|japanese|korean|russian|arabic|hindi)\b",
    re.IGNORECASE,
)
_FONTS = "arial|calibri|aptos|cambria|georgia|garamond|helvetica|roboto|tahoma|verdana|times new roman|courier new"
_ROLES: dict[str, tuple[TextRole, ...]] = {
    r"subtitles?": ("subtitle",),
    r"titles?|headings?|headlines?": ("title",),
    r"body(?: text)?|bullets|bullet (?:points|text)": ("body",),
    r"text": ("title", "subtitle", "body"),
}
_LOOKS: list[tuple[str, Attribute, Callable[[str], str]]] = [
    (r"\d{1,3}(?:\.\d)? ?(?:pt|points?)", "size", str),
    (r"bigger|larger", "size", lambda _: "bigger"),
    (r"smaller", "size", str),
    (r"(?:not |un-?)?bold", "bold", lambda word: str(word == "bold")),
    (r"(?:not )?italics?", "italic", lambda word: str(word.startswith("italic"))),
    (r"(?:not )?underlined?", "underline", lambda word: str(word.startswith("underline"))),
    (r"(?:left|right)[- ]align(?:ed)?", "align", lambda word: re.split("[- ]", word)[0]),
    (r"cent(?:er|re|ered|red)", "align", lambda _: "center"),
    (_FONTS, "font", str.title),
]
_FILLER = "make set change turn use the a to in on of for and be should font size color colour bit little 's".split()


def might_read(text: str) -> bool:
    """A cheap first test, which spares opening the deck for most chat."""
    cues = r"title|head|bullet|point|note|text|body|replace|change|rename|add"
    return len(text) <= _LONGEST_MESSAGE and "\n" not in text and bool(re.search(cues, text, re.IGNORECASE))


def read(text: str, deck: Deck) -> list[Change] | Unclear | None:
    """The changes; or a question, if the message is plain but names a slide that isn't there; or None."""
    if not might_read(text):
        return None
    text = _POLITENESS.sub("", " ".join(text.split()))
    if re.search(rf"\b{SLIDES}.*\?$", text, re.IGNORECASE) and not re.match(rf"{_SET}|add|re|del", text, re.IGNORECASE):
        return None
    try:
        for reader in (_style, _dictation, _replacement):
            for wording in _wordings(text):
                if change := reader(wording, deck):
                    return [change]
    except Unclear as question:
        return question
    return None


def _wordings(text: str) -> Iterator[str]:
    yield text
    if lead := re.fullmatch(rf"(?:on |in )?({NAMED})[:,]? (.+)", text, re.IGNORECASE):
        where, request = lead.groups()
        yield f"{request} on {where}"
        yield re.sub(r"(?=: | to | with )", f" on {where}", request, count=1)


def _dictation(text: str, deck: Deck) -> Change | None:
    for form, implied in _DICTATIONS:
        if not (match := re.fullmatch(form, text, re.IGNORECASE)):
            continue
        said: dict[str, Any] = match.groupdict()
        part = implied.get("part") or ("subtitle" if said["part"].lower() == "subtitle" else "title")
        words = (
            _literal(said["text"], after_colon=bool(said.get("colon")), prose=part == "notes") if "text" in said else ""
        )
        if words is None or not (slides := resolve(said["where"], deck)) or len(slides) > 1:
            continue
        nth = said.get("nth") or said.get("index")
        fields = {"part": part, "text": words, "bullet": ordinal(nth.lower()) if nth else None}
        return Dictation.model_validate(implied | fields | {"slides": slides, "every_slide": True})
    return None


def _literal(words: str, after_colon: bool = False, prose: bool = False) -> str | None:
    """The words to put on the slide, if they are certainly that."""
    if re.fullmatch(rf"{_QUOTED}\.?", words) and not re.search(r"['’] .* ['‘]", words):
        return words.removesuffix(".")[1:-1].strip() or None
    if prose and after_colon:
        return words
    words = words.removesuffix(".")
    styled = color_code(words) or re.fullmatch(_FONTS, words, re.IGNORECASE)
    if not words or styled or _NOT_DICTATION.search(words) or re.search(r"[\"“”;?]|\. ", words):
        return None
    return words if not words[0].islower() else None


def _replacement(text: str, deck: Deck) -> Change | None:
    match = re.fullmatch(_REPLACEMENT, text, re.IGNORECASE)
    old, new = (_literal(match["old"]), _literal(match["new"])) if match else (None, None)
    if not match or not old or not new:
        return None
    # Unquoted, "Acme Corp in the table" could be the new name or a place.
    if any(words[0].isalnum() and re.search(r" [a-z]", words) for words in (match["old"], match["new"])):
        return None
    slides = resolve(match["where"], deck) if match["where"] else deck.slide_ids
    return Replacement(slides=slides, old=old, new=new) if slides else None


class _Words:
    """A message from which recognised phrases are taken, one by one."""

    def __init__(self, text: str) -> None:
        self.rest = text.lower().rstrip(".!?")

    def take(self, pattern: str) -> list[str]:
        bounded = rf"(?<![\w#])(?:{pattern})(?!\w)"
        found = [match[0] for match in re.finditer(bounded, self.rest)]
        self.rest = re.sub(bounded, "¶", self.rest)
        return found


def _style(text: str, deck: Deck) -> Change | None:
    words = _Words(text)
    excepted = words.take(rf"(?:except|but not|but|apart from|other than)(?: for| on)? (?:{NAMED}|{NUMBERS})")
    looks = [(attribute, value(word)) for pattern, attribute, value in _LOOKS for word in words.take(pattern)]
    everywhere, named = words.take(EVERYWHERE), words.take(rf"{NAMED}|(?<=\bon ){NUMBERS}|(?<=\bof ){NUMBERS}")
    named += words.take(BY_TITLE)
    everywhere += words.take(r"(?:all|every|each)(?: the)?(?: slide)?")
    roles = [(word, roles) for pattern, roles in _ROLES.items() for word in words.take(pattern)]
    left = [word for word in re.findall(r"['’]s\b|[^\s¶,:+&]+", words.rest.replace("’", "'")) if word not in _FILLER]
    if left and color_code("".join(left)):
        looks, left = [*looks, ("color", "".join(left))], []
    if left or len(roles) != 1 or len(named) > 1 or len(excepted) > 1 or not looks or len(dict(looks)) < len(looks):
        return None
    word, chosen = roles[0]
    if not (named or everywhere or excepted or word.endswith("s")):
        return None
    slides = resolve(named[0], deck) if named else deck.slide_ids
    spared = (
        resolve(re.split(r"(?=the |slide|page|cover|first|last|\d)", excepted[0], maxsplit=1)[-1], deck)
        if excepted
        else []
    )
    if not slides or spared is None:
        return None
    # "The text on slide 3" is its body; "all text" is everything.
    chosen = ("body",) if word == "text" and not everywhere else chosen
    try:
        settings = [
            Setting(role=role, attribute=attribute, value=value) for role in chosen for attribute, value in looks
        ]
    except ValidationError:
        return None
    targets = [slide for slide in slides if slide not in spared]
    return StyleChange(slides=targets, settings=settings, every_slide=bool(named)) if targets else None
