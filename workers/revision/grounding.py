"""Hold the model's plan against the request and the deck: mend what code can tell, and doubt the rest.

A doubt earns the model one more try. If it remains, it becomes the question that the person is asked.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from core.style import color_code
from core.text import shorten, slides_named
from slides.operations import occurrences
from workers.figures import KnownFigures
from workers.revision.binding.finding import folded, holds, slides_of
from workers.revision.binding.text import looks
from workers.revision.contract import Unclear
from workers.revision.evidence import Evidence, quotations, stems
from workers.revision.scene import Scene
from workers.revision.vocabulary import (
    AddSlide,
    Edit,
    Place,
    Replace,
    Reword,
    SetValue,
    Style,
    Text,
    Theme,
)

_DICTATED_PARTS = {
    "set_title": "title",
    "set_subtitle": "subtitle",
    "add_bullet": "body",
    "add_notes": "notes",
    "set_notes": "notes",
}
_ROLE_WORDS = {
    "title": "titles?|head(ing|line|er)s?|标题",
    "subtitle": "subtitles?|副标题",
    "body": "bullets?|body|正文",
}
_EVERYWHERE = "all|every|each|everywhere|throughout|whole|entire|deck|except|but|others?|rest|apart|onwards?|on$"
_OF_CHARTS = ("chart_type", "chart_title")
_OF_DATA = (*_OF_CHARTS, "set_value", "sort", "add_row", "delete_row", "add_column", "delete_column")
# What a request is about, and the steps that can't then be the whole of its plan.
_SUBJECTS = {
    "(speaker|presenter) notes?|备注": ("set_title", "set_subtitle", "add_bullet", "delete_bullet", "delete_slide"),
    "rows?|columns?": (
        "set_title",
        "set_subtitle",
        "add_bullet",
        "delete_slide",
        "add_slide",
        "move_slide",
        "swap_slides",
    ),
    "bullets?": ("set_title", "set_subtitle", "delete_slide", "move_slide", "swap_slides", "copy_slide"),
    "keep": ("delete_slide",),
}


def grounded(steps: Sequence[Edit], scene: Scene) -> list[Edit]:
    """Raises Unclear for a doubt."""
    evidence = Evidence(scene, tuple(words for step in steps for words in _dictated(step)))
    if not any(isinstance(step, AddSlide | Place) for step in steps):
        scene.ids(sorted(evidence.named) if not scene.answered else [])
    steps = list({repr(step): step for step in steps}.values())
    mended = [_mended(_relocated(step, scene, evidence), scene, evidence, alone=len(steps) == 1) for step in steps]
    if not scene.answered:
        _check_subject(mended, evidence)
        _check_named_slides(mended, scene, evidence)
        for step in mended:
            _check_single_slide(step, scene, evidence)
    return mended


def left_out(steps: Sequence[Edit], scene: Scene) -> str | None:
    """A sign that the plan stops early. A request may name a slide only in passing, so the model has the last word."""
    evidence = Evidence(scene, tuple(words for step in steps for words in _dictated(step)))
    covered = {number for step in steps for number in _numbers(step, scene)}
    if evidence.says(f"{_EVERYWHERE}|leave|keep|not|like|same|between") or any(
        isinstance(s, AddSlide | Place) for s in steps
    ):
        return None
    if missed := evidence.named - covered:
        return f"The request also names {slides_named(missed).lower()}. If it asks for a change there, add that."
    return None


def _dictated(step: Edit) -> list[str]:
    match step:
        case Text() if step.do in _DICTATED_PARTS:
            return [step.text]
        case Replace():
            return [step.new]
        case AddSlide():
            return [step.title, *step.bullets]
    return []


def _numbers(step: Edit, scene: Scene) -> set[int]:
    return set() if isinstance(step, AddSlide | Theme) else set(map(scene.number, slides_of(step.slides, scene)))


def _relocated(step: Edit, scene: Scene, evidence: Evidence) -> Edit:
    """Where the person named no slide, and just one has the thing, code is surer of its number than the model."""
    match step:
        case (
            Replace(old=words)
            | SetValue(row=words)
            | Text(do="delete_bullet" | "delete_row" | "delete_column", text=words)
        ):
            having = {n for n, slide in scene.numbered.items() if holds(slide.text, words)}
        case Text() if step.do in _OF_CHARTS:
            having = {n for n, slide in scene.numbered.items() if slide.charts}
        case _:
            return step
    if isinstance(step, Replace) and evidence.says("everywhere|throughout|全文") and not evidence.says("except|but"):
        return step.model_copy(update={"slides": "all"})
    if step.do in _OF_DATA:
        having = {n for n in having if scene.numbered[n].charts or scene.numbered[n].with_role("table")}
    if evidence.named or len(having) != 1 or having & _numbers(step, scene):
        return step
    return step.model_copy(update={"slides": str(*having)})


def _mended(step: Edit, scene: Scene, evidence: Evidence, alone: bool) -> Edit:
    request = scene.request
    match step:
        case Style():
            _check_look(step.value, scene)
            said = [role for role, words in _ROLE_WORDS.items() if evidence.says(words)]
            if alone and len(said) == 1 and not evidence.says("text|title (slide|page)|副标题|not|leave|except"):
                return step.model_copy(update={"part": said[0]})
        case Theme():
            _check_look(step.value, scene)
        case Text() if step.do in _DICTATED_PARTS and step.text:
            return _as_dictated(step, scene)
        case Text(do="add_row" | "add_column" | "chart_title" | "add_shape"):
            _check_figures(step.text, request)
        case SetValue():
            _check_figures(step.value, request)
            _check_words(step.value, request, evidence)
        case Replace():
            return _as_replacement(step, scene, evidence)
        case AddSlide():
            return _placed(_as_new_slide(step, scene), scene, evidence) if alone else _as_new_slide(step, scene)
        case Place() if alone:
            return _placed(step, scene, evidence)
    return step


def _check_look(value: str, scene: Scene) -> None:
    words = re.findall(r"#?[a-z0-9]+", scene.request.lower())
    colors = [word for word in words if color_code(word) and (word.isalpha() or word.startswith("#"))]
    for attribute, look in looks(value):
        unsaid = attribute == "font" or (attribute == "size" and look[0].isdigit())
        if unsaid and re.sub(r" ?p\w+$" * (attribute == "size"), "", look).lower() not in scene.request.lower():
            raise Unclear("How should it look? Name a colour, a size or a font, or say bigger or smaller.")
        if attribute == "color" and colors and not any(word in look.replace(" ", "") for word in colors):
            raise Unclear(f"Which text should be {colors[0]}?")


def _check_figures(text: str, source: str) -> None:
    given = set(re.findall(r"\d+", source))
    # The unit may come from the cell or line that is being corrected, so only digits are compared.
    if any(figure for figure in KnownFigures([source]).unsourced(text) if not set(re.findall(r"\d+", figure)) <= given):
        raise Unclear("I only use figures that you give me. What should the figure be?")


def _check_words(text: str, source: str, evidence: Evidence) -> None:
    """A request in another language may rightly be answered in the deck's."""
    if evidence.is_english and not evidence.says("typos?|spell\\w*") and stems(text) - stems(source):
        raise Unclear("What exactly should it say? Put the words in quotes.")


def _as_said(text: str, request: str) -> str | None:
    """The person's own words, if the model's are those or a slip away from them."""
    tail = re.split("[:：]", request, maxsplit=1)[1:]
    for words in (*quotations(request), *(words.strip() for words in tail if not quotations(words))):
        if SequenceMatcher(None, folded(words), folded(text)).ratio() > 0.85:
            return words
    return text if folded(text) in folded(request) else None


def _as_dictated(step: Text, scene: Scene) -> Edit:
    """Words that the person didn't give are written by the call that sees the slide, and is checked for figures."""
    part, said = _DICTATED_PARTS[step.do], _as_said(step.text, scene.request)
    if (
        part == "title"
        and not quotations(scene.request)
        and "font" not in dict(looks(step.text))
        and not step.text.isdigit()
    ):
        return Style(do="style", slides=step.slides, part="title", value=step.text)
    if said is None:
        return Reword.model_validate({"do": "rewrite", "slides": step.slides, "part": part})
    return step.model_copy(update={"text": said})


def _as_replacement(step: Replace, scene: Scene, evidence: Evidence) -> Replace:
    _check_figures(step.new, f"{scene.request}\n{step.old}")
    _check_words(step.new, f"{scene.request}\n{step.old}", evidence)
    text = "\n".join(scene.deck.slide(slide).text for slide in slides_of(step.slides, scene))
    if not occurrences(text, step.old) and (spans := occurrences(text, step.old.lower())):
        return step.model_copy(update={"old": text[slice(*spans[0])]})
    return step


def _as_new_slide(step: AddSlide, scene: Scene) -> AddSlide:
    known = KnownFigures([scene.request, *(slide.text for slide in scene.deck.slides)])
    if invented := known.unsourced("\n".join([step.title, *step.bullets])):
        raise Unclear(f"I have no source for {invented[0]}. What should the new slide say?")
    return step.model_copy(update={"title": _as_said(step.title, scene.request) or step.title})


def _placed(step: Place | AddSlide, scene: Scene, evidence: Evidence) -> Edit:
    """Small models often get "before" and "after" the wrong way round, or are one slide out."""
    others = sorted(
        (evidence.named | evidence.titled | ({1} if evidence.says("cover") else set())) - _numbers(step, scene)
    )
    sides = [side for side in ("before", "after") if evidence.says(side)]
    if len(sides) == 1 and len(others) == 1 and others[0] <= scene.length:
        leads = re.match(rf".*\b{sides[0]}\b(.*)", evidence.said, re.DOTALL)
        follows = Evidence(Scene(scene.deck, scene.seen, leads[1] if leads else ""))
        if others[0] in follows.pointed_at:
            return step.model_copy(update={"to": f"{sides[0]} {others[0]}"})
    if evidence.says("between") and len(others) == 2 and others[1] - others[0] == 1:
        return step.model_copy(update={"to": f"after {others[0]}"})
    if (
        step.do == "copy_slide"
        and not others
        and not sides
        and evidence.is_english
        and not evidence.says("end|start|last|first|front|back|to")
    ):
        return step.model_copy(update={"to": ""})
    return step


def _check_subject(steps: Sequence[Edit], evidence: Evidence) -> None:
    for words, unfitting in _SUBJECTS.items():
        if evidence.says(words) and all(step.do in unfitting for step in steps) and not evidence.says("only"):
            raise Unclear("I'm not sure which part of the slide you mean. Could you say it another way?")


def _check_named_slides(steps: Sequence[Edit], scene: Scene, evidence: Evidence) -> None:
    """A request that gives slide numbers is about those slides, unless it gives them as exceptions or models."""
    if not evidence.named or any(isinstance(step, AddSlide | Place | Theme) or step.do == "retarget" for step in steps):
        return
    if evidence.says("leave|keep|like|same|match"):
        return
    covered = {number for step in steps for number in _numbers(step, scene)}
    may_except = evidence.says(f"{_EVERYWHERE}|not") or not evidence.is_english
    missed = not covered & evidence.named and not (may_except and len(covered) > 1)
    swollen = all(folded(getattr(step, "slides", "")) == "all" for step in steps) and not evidence.says(_EVERYWHERE)
    if missed or (swollen and not {1, scene.length} <= evidence.named):
        raise Unclear(f"You named {slides_named(evidence.named).lower()}. What should change there?")


def _check_single_slide(step: Edit, scene: Scene, evidence: Evidence) -> None:
    """Something in the request must point to the slide, and to no other just as well."""
    numbers = _numbers(step, scene)
    if len(numbers) != 1 or scene.length == 1 or step.do in (*_OF_CHARTS, "sort"):
        return
    (number,) = numbers
    if len(rivals := evidence.rivals(number)) > 1 and step.do not in _OF_DATA:
        raise Unclear(f"That could be {slides_named(rivals).lower().replace(' and ', ' or ')}. Which do you mean?")
    supported = number in evidence.pointed_at or evidence.shared_words[number]
    if not supported and evidence.is_english and not scene.has_history:
        title = shorten(scene.numbered[number].title, 50)
        raise Unclear(f"Do you mean slide {number}, “{title}”? If not, tell me which.")
