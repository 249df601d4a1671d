"""Steps that change words, or how they look."""

import re

from pydantic import ValidationError

from core.style import ALIGNMENTS, Attribute, Setting, TextRole, color_code
from slides.operations import RemoveLine
from workers.revision.binding.finding import (
    counted_place,
    folded,
    is_deck_wide,
    line_named,
    not_found,
    slides_of,
    with_sub_points,
)
from workers.revision.contract import (
    EVERY_PART,
    Change,
    Dictation,
    Direct,
    Replacement,
    Rewrite,
    SeveralBlocks,
    StyleChange,
    Unclear,
)
from workers.revision.scene import Scene
from workers.revision.selection import bullets_of, only_shape
from workers.revision.vocabulary import Replace, Reword, Style, Text, Translation

_TEXT_ROLES: tuple[TextRole, ...] = ("title", "subtitle", "body")
_FILLER = ("a", "bit", "slightly", "much", "font", "size", "text", "color", "colour", "align", "aligned")
_SHORTER = re.compile(
    r"\b(short(en|er)|tight(en|er)|condens|concise|brief(er|ly)|trim|wordy|(less|much) text|fewer words|cut.* down)"
    r"|kürz|raccourci|acort|精简|简[短洁]|缩短|短く",
    re.IGNORECASE,
)
_SYNONYMS = {
    "small": "smaller",
    "big": "bigger",
    "large": "bigger",
    "larger": "bigger",
    "centre": "center",
    "centred": "center",
    "centered": "center",
    "justified": "justify",
}


def looks(value: str) -> list[tuple[Attribute, str]]:
    """What each of "bold, dark red, 20pt" sets. Anything unknown is taken for a font."""
    found: list[tuple[Attribute, str]] = []
    for phrase in filter(None, map(str.strip, re.split(r"[,+&|]| and ", value))):
        word = _SYNONYMS.get(phrase.lower(), phrase.lower())
        if flag := re.fullmatch(r"(not? |un-?)?(bold|italic|underline)[sd]?", word):
            names: dict[str, Attribute] = {"bold": "bold", "italic": "italic", "underline": "underline"}
            found.append((names[flag[2]], str(not flag[1])))
        elif re.fullmatch(r"bigger|smaller|\d{1,3}(\.\d+)? ?(pts?|points?)?", word):
            found.append(("size", word))
        elif word in ALIGNMENTS:
            found.append(("align", word))
        elif color_code(word):
            found.append(("color", word))
        else:
            words = [piece for piece in phrase.split() if piece.lower() not in _FILLER]
            pieces = [look for piece in words for look in looks(piece)] if " " in phrase else []
            found += pieces if pieces and "font" not in dict(pieces) else [("font", phrase)]
    return found


def settings(roles: tuple[TextRole, ...], value: str) -> list[Setting]:
    try:
        found = [Setting(role=role, attribute=name, value=look) for role in roles for name, look in looks(value)]
    except ValidationError as error:
        raise Unclear(f"I can't apply that: {error.errors()[0]['ctx']['error']}. What should it be?") from None
    if not found:
        raise Unclear("How should it look?")
    return found


def style(step: Style, scene: Scene) -> Change:
    slides = slides_of(step.slides, scene)
    roles = _TEXT_ROLES if step.part == "all" else (step.part,)
    named = _are_named(step.slides, slides, scene)
    lasting = is_deck_wide(step.slides) or 2 < len(slides) == len(scene.deck.slide_ids)
    return StyleChange(slides=slides, settings=settings(roles, step.value), every_slide=named, lasting=lasting)


def reword(step: Reword, scene: Scene) -> Change:
    slides, parts = slides_of(step.slides, scene), EVERY_PART if step.part == "all" else [step.part]
    rewrite = Rewrite(slides=slides, parts=parts, every_slide=_are_named(step.slides, slides, scene))
    rewrite.shortens = bool(_SHORTER.search(scene.request)) and not re.search(r"\bnotes?\b|备注", scene.request, re.I)
    if isinstance(step, Translation):
        rewrite.language, rewrite.parts = step.language, [*parts, "chart"] if step.part == "all" else parts
    return rewrite


def _are_named(phrase: str, slides: list[int], scene: Scene) -> bool:
    # A long list is another way of saying "all but a few".
    return not is_deck_wide(phrase) and (len(slides) <= 3 or len(slides) < len(scene.deck.slide_ids) / 2)


def replace(step: Replace, scene: Scene) -> Change:
    if not step.old.strip():
        raise Unclear(f"Which words should “{step.new}” replace?")
    if step.do == "retarget":
        return Replacement(slides=scene.deck.slide_ids, old=step.old, new=step.new, whole_file=True)
    slides = slides_of(step.slides, scene)
    return Replacement(slides=slides, old=step.old, new=step.new, every_slide=len(slides) == 1)


def dictate(step: Text, scene: Scene) -> list[Change]:
    slides = slides_of(step.slides, scene)
    if step.do == "delete_bullet":
        return [_delete_bullet(step.text, slides, scene)]
    action, part = step.do.replace("bullet", "body").split("_")
    if not step.text and step.do != "set_notes":
        raise Unclear("What should it say?")
    if len(slides) > 1 and part == "title":
        raise Unclear("That would give several slides the same title. Which slide do you mean?")
    try:
        for slide in slides if part == "body" else []:
            only_shape(scene.deck.slide(slide), "body")
    except SeveralBlocks:
        return [Rewrite(slides=slides, parts=["body"], every_slide=True)]
    fields = {"slides": slides, "part": part, "action": action, "text": step.text}
    return [Dictation.model_validate(fields | {"every_slide": not is_deck_wide(step.slides)})]


def _delete_bullet(name: str, slides: list[int], scene: Scene) -> Change:
    removals = []
    for slide in map(scene.deck.slide, slides):
        words = name
        if len(slides) == 1 and slide.id in scene.seen.slide_parts and counted_place(name, 999) is not None:
            seen = bullets_of(scene.seen.slide(slide.id))
            if (place := counted_place(name, len(seen))) is not None and folded(name) not in map(folded, seen):
                words = seen[place]
        if found := line_named(words, slide):
            removals += [RemoveLine(slide.id, found[0].index, line) for line in with_sub_points(*found)]
    if not removals:
        raise not_found(name, slides, scene)
    targets = list(dict.fromkeys(removal.slide for removal in removals))
    return Direct(slides=targets, parts=["subtitle", "body"], operations=list(removals), every_slide=len(slides) == 1)
