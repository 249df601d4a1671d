"""The quick reader: plain English edits, with no model. It abstains unless it accounts for the whole message."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError

from core.style import Attribute, Setting, TextRole, color_code
from slides.deck import Deck
from workers.revision.binding import bind
from workers.revision.contract import Change, Dictation, Replacement, StyleChange, Unclear
from workers.revision.quick_steps import new_client, step_in
from workers.revision.scene import Scene
from workers.revision.targets import BY_TITLE, EVERYWHERE, NAMED, NUMBERS, ORDINAL, QUOTED, SLIDES, ordinal, resolve
from workers.revision.vocabulary import Edit

_LONGEST_MESSAGE = 600
_POLITENESS = re.compile(
    r"^(?:(?:please|pls|(?:can|could|would) you)[, ]+)+|[, ]+(?:please|pls|thanks)[.!?]*$", re.IGNORECASE
)
_ON = r"(?:of|on|in|for|to|from)"
_WHERE = rf"(?P<where>{SLIDES}|(?<=\bon )\d{{1,3}}|(?<=\bof )\d{{1,3}})"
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
        rf"add (?:an? {_BULLET} )?(?P<text>{QUOTED})(?: as an? {_BULLET})? {_ON} {_WHERE}",
        {"action": "add", "part": "body"},
    ),
    (rf"{_SET} {_NTH} {_ON} {_WHERE}{_TEXT}", {"action": "set", "part": "body"}),
    (rf"(?:delete|remove|drop) {_NTH} {_ON} {_WHERE}\.?", {"action": "remove", "part": "body"}),
    (rf"(?:add )?{_NOTE} {_ON} {_WHERE}{_TEXT}", {"action": "add", "part": "notes"}),
    (rf"{_SET} {_NOTE} {_ON} {_WHERE}{_TEXT}", {"action": "set", "part": "notes"}),
]
_REPLACEMENT = (
    rf"(?:replace|change) (?P<old>{QUOTED}|\S+(?: \S+){{0,3}}?) (?:with|to|by) (?P<new>{QUOTED}|\S+(?: \S+){{0,3}}?)"
    rf"(?: (?:{_ON} )?{_WHERE})?\.?"
)
_SAME = rf"(?:(?:and|now|do) )*(?:the )?same (?:on|for|to) ({SLIDES}|{NUMBERS})(?: too)?"
_FIX = r"(?:yes,? )?(?:fix|correct|reword|update) (?:the|those|these)(?: false| wrong)? (?:headline|title|claim)s?"
_RESIZE = r"(?:make (?:it|them) )?(?:a (?:little|bit|touch) |even |slightly )*(bigger|larger|smaller)(?: still)?"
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
    cues = r"title|head|bullet|point|note|text|body|replace|change|rename|add|slide|page|cover|chart|graph|row|column"
    cues += r"|redo|retarget|adapt|claim|translate|min(ute)?s|same|bigger|larger|smaller"
    return len(text) <= _LONGEST_MESSAGE and "\n" not in text and bool(re.search(cues, text, re.IGNORECASE))


def read(text: str, deck: Deck) -> list[Change] | Unclear | None:
    """The changes; or a question, if the message is plain but the deck alone doesn't settle it; or None."""
    if not might_read(text):
        return None
    polite = _POLITENESS.sub("", text).rstrip(".!?")
    if new_client(polite) or re.fullmatch(f"{_SAME}|{_RESIZE}|{_FIX}", polite.lower()):
        return Unclear("Which text or name do you mean?")
    return read_in(Scene(deck, deck, text), text)


def read_in(scene: Scene, text: str) -> list[Change] | Unclear | None:
    """As `read`, but it also knows the version that the author saw, and their last edit."""
    if len(text) > _LONGEST_MESSAGE or "\n" in text:
        return None
    text = " ".join(text.split())
    polite = _POLITENESS.sub("", text)
    if text.endswith("?") and polite == text and not re.match(rf"{_SET}|add|re|del", text, re.IGNORECASE):
        return None
    try:
        if follow_up := _follow_up(polite, scene):
            return follow_up
        whole = _clause(polite, scene)
        readings = [whole] if whole else _clauses(polite, scene)
        steps = [reading for reading in readings if isinstance(reading, Edit)]
        return [reading for reading in readings if isinstance(reading, Change)] + bind(steps, scene) or None
    except Unclear as question:
        return question


def read_retargeting(scene: Scene, request: str, answer: str) -> list[Change] | Unclear | None:
    """With no model to tell whom the deck is for now, "redo this for Globex" needs that name from the person."""
    if not (client := new_client(_POLITENESS.sub("", request))):
        return None
    if not scene.answered:
        return Unclear(f"Which name should “{client}” replace?")
    return [Replacement(slides=scene.deck.slide_ids, old=answer.strip(' ."“”'), new=client, whole_file=True)]


def _clause(text: str, scene: Scene) -> Change | Edit | None:
    for reader in (_style, step_in, _dictation, _replacement):
        for wording in _wordings(text):
            if reading := reader(wording, scene):
                return reading
    return None


def _clauses(text: str, scene: Scene) -> list[Change | Edit]:
    """Several requests. Each must say where it applies: "and make the bullets blue" may lean on the one before."""
    clauses = re.split(r"(?:[,;] (?:and |then )?| and (?:then )?)(?=[a-z])", text)
    place = re.compile(rf"\b(?:{SLIDES}|all|every|chart|(?:on|of) \d)", re.IGNORECASE)
    placed = (place.search(clause) or step_in(clause, scene) for clause in clauses)
    if len(clauses) < 2 or not all(placed) or any(clause.count('"') % 2 for clause in clauses):
        return []
    readings = [reading for clause in clauses if (reading := _clause(clause, scene))]
    return readings if len(readings) == len(clauses) else []


def _follow_up(text: str, scene: Scene) -> list[Change]:
    """After a refresh, "fix the headlines". After a change of style, "a bit bigger" or "the same on 5"."""
    styles = [change for change in scene.last if isinstance(change, StyleChange) and change.slides and not change.lines]
    if scene.doubts and re.fullmatch(_FIX, text.lower().rstrip(".!")):
        return [doubt.mending() for doubt in scene.doubts]
    if len(styles) != len(scene.last) or any(set(change.slides) - set(scene.deck.slide_ids) for change in styles):
        return []
    text = text.lower().rstrip(".!?")
    if same := re.fullmatch(_SAME, text):
        slides = resolve(same[1], scene) if len(styles) == 1 else None
        return [StyleChange(slides=slides, settings=styles[0].settings, every_slide=len(slides) == 1)] if slides else []
    if not (size := re.fullmatch(_RESIZE, text)):
        return []
    step = size[1].replace("larger", "bigger")
    return [
        change.model_copy(
            update={
                "settings": [
                    Setting(role=role, attribute="size", value=step)
                    for role in dict.fromkeys(s.role for s in change.settings)
                ]
            }
        )
        for change in styles
    ]


def _wordings(text: str) -> Iterator[str]:
    yield text
    if lead := re.fullmatch(rf"(?:on |in )?({NAMED})[:,]? (.+)", text, re.IGNORECASE):
        where, request = lead.groups()
        yield f"{request} on {where}"
        yield re.sub(r"(?=: | to | with )", f" on {where}", request, count=1)


def _dictation(text: str, scene: Scene) -> Change | None:
    for form, implied in _DICTATIONS:
        if not (match := re.fullmatch(form, text, re.IGNORECASE)):
            continue
        said: dict[str, Any] = match.groupdict()
        part = implied.get("part") or ("subtitle" if said["part"].lower() == "subtitle" else "title")
        words = (
            _literal(said["text"], after_colon=bool(said.get("colon")), prose=part == "notes") if "text" in said else ""
        )
        if words is None or not (slides := resolve(said["where"], scene)) or len(slides) > 1:
            continue
        nth = said.get("nth") or said.get("index")
        fields = {"part": part, "text": words, "bullet": ordinal(nth.lower()) if nth else None}
        return Dictation.model_validate(implied | fields | {"slides": slides, "every_slide": True})
    return None


def _literal(words: str, after_colon: bool = False, prose: bool = False) -> str | None:
    """The words to put on the slide, if they are certainly that."""
    if re.fullmatch(rf"{QUOTED}\.?", words) and not re.search(r"['’] .* ['‘]", words):
        return words.removesuffix(".")[1:-1].strip() or None
    if prose and after_colon:
        return words
    words = words.removesuffix(".")
    styled = color_code(words) or re.fullmatch(_FONTS, words, re.IGNORECASE)
    if not words or styled or _NOT_DICTATION.search(words) or re.search(r"[\"“”;?]|\. ", words):
        return None
    return words if not words[0].islower() else None


def _replacement(text: str, scene: Scene) -> Change | None:
    match = re.fullmatch(_REPLACEMENT, text, re.IGNORECASE)
    old, new = (_literal(match["old"]), _literal(match["new"])) if match else (None, None)
    if not match or not old or not new:
        return None
    # Unquoted, "Acme Corp in the table" could be the new name or a place.
    if any(words[0].isalnum() and re.search(r" [a-z]", words) for words in (match["old"], match["new"])):
        return None
    slides = resolve(match["where"], scene) if match["where"] else scene.deck.slide_ids
    return Replacement(slides=slides, old=old, new=new, every_slide=len(slides) == 1) if slides else None


class _Words:
    """A message from which recognised phrases are taken, one by one."""

    def __init__(self, text: str) -> None:
        self.rest = text.lower().rstrip(".!?")

    def take(self, pattern: str) -> list[str]:
        bounded = rf"(?<![\w#])(?:{pattern})(?!\w)"
        found = [match[0] for match in re.finditer(bounded, self.rest)]
        self.rest = re.sub(bounded, "¶", self.rest)
        return found


def _titles_in(words: _Words, scene: Scene) -> list[str]:
    """As in "the agenda bullets"."""
    if not re.search(r"\w\w+ (title|heading|bullets)", re.sub(r"\b(the|all|make|change|set|turn)\b", "", words.rest)):
        return []
    titles = {slide.title.lower() for slide in scene.deck.slides if slide.title and not color_code(slide.title)}
    return [
        f"the {title} slide" for title in titles if words.take(rf"{re.escape(title)}(?= (?:title|heading|bullets)\b)")
    ]


def _style(text: str, scene: Scene) -> Change | None:
    words = _Words(text)
    future = words.take(r"(?:all |any )?(?:new|future) slides")
    excepted = words.take(rf"(?:except|but not|but|apart from|other than)(?: for| on)? (?:{NAMED}|{NUMBERS})")
    looks = [(attribute, value(word)) for pattern, attribute, value in _LOOKS for word in words.take(pattern)]
    everywhere, named = words.take(EVERYWHERE), words.take(rf"{NAMED}|(?<=\bon ){NUMBERS}|(?<=\bof ){NUMBERS}")
    named += words.take(BY_TITLE) or ([] if named else _titles_in(words, scene))
    everywhere += words.take(r"(?:all|every|each)(?: the)?(?: slide)?")
    roles = [(word, roles) for pattern, roles in _ROLES.items() for word in words.take(pattern)]
    left = [word for word in re.findall(r"['’]s\b|[^\s¶,:+&]+", words.rest.replace("’", "'")) if word not in _FILLER]
    if left and color_code("".join(left)):
        looks, left = [*looks, ("color", "".join(left))], []
    if left or len(roles) != 1 or len(named) > 1 or len(excepted) > 1 or not looks or len(dict(looks)) < len(looks):
        return None
    word, chosen = roles[0]
    # After an edit, "the body text" may be that slide's.
    is_plural = word.endswith("s") or (word == "body text" and not scene.has_history)
    if not (named or everywhere or excepted or is_plural) or (future and (named or excepted)):
        return None
    slides = resolve(named[0], scene) if named else scene.deck.slide_ids
    spared = (
        resolve(re.split(r"(?=the |slide|page|cover|first|last|\d)", excepted[0], maxsplit=1)[-1], scene)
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
    if future:
        return StyleChange(slides=[], settings=settings, lasting=True)
    return (
        StyleChange(slides=targets, settings=settings, every_slide=bool(named), lasting=not named) if targets else None
    )
