"""Hold the model's plan against the request and the deck: mend what code can tell, and doubt the rest.

A doubt earns the model one more try. If it remains, it becomes the question that the person is asked.
"""

import re
from collections.abc import Sequence

from core.text import shorten, slides_named
from workers.revision.binding.finding import folded, holds, is_deck_wide
from workers.revision.contract import Fault, Refusal, Unclear
from workers.revision.evidence import Evidence, quotations
from workers.revision.mending import (
    DICTATED_PARTS,
    OF_CHARTS,
    OF_DATA,
    REWORDING,
    itemised,
    mend,
    numbers_of,
)
from workers.revision.scene import Scene
from workers.revision.vocabulary import (
    AddSlide,
    Adjust,
    Edit,
    Place,
    Replace,
    Reword,
    SetValue,
    Style,
    Text,
    Theme,
    Translation,
    Whole,
)

_EVERYWHERE = r"all|every\w*|each|throughout|whole|entire|deck|except|but|others?|rest|apart|onwards?|on$"
_OF_WHOLE_SLIDES = ("delete_slide", "move_slide", "swap_slides", "copy_slide")
_COVER = "封面|首[页頁]|表紙|표지|titel(folie|seite)|deckblatt|erste\\w*|portada|primer\\w*|couverture|première|capa"
_OF_THE_DECK = ("retarget", "cut_to")
# What a request is about, and the steps that can't then be the whole of its plan.
_SUBJECTS = {
    "(speaker|presenter) notes?|备注": ("set_title", "set_subtitle", "add_bullet", "delete_bullet", *_OF_WHOLE_SLIDES),
    "rows?|columns?": ("set_title", "set_subtitle", *_OF_WHOLE_SLIDES),
    "bullets?": ("set_title", "set_subtitle", *_OF_WHOLE_SLIDES),
    "italic[a-z]*|underlin[a-z]*|fonts?|(text|type) size|字号|字体": ("rewrite", "set_title", "add_bullet"),
}


def grounded(steps: Sequence[Edit], scene: Scene) -> list[Edit]:
    """Raises Unclear for a doubt, and Refusal if nothing was asked."""
    evidence = Evidence(scene, tuple(words for step in steps for words in _dictated(step)))
    if not any(isinstance(step, AddSlide | Place) for step in steps):
        try:
            scene.ids(sorted(evidence.named) if not scene.answered else [])
        except Unclear as missing:
            raise Unclear(str(missing), Fault.AMBIGUOUS) from None
    if evidence.only_approves and all(isinstance(step, Style) for step in steps):
        raise Refusal("I saw no change asked for.")
    steps = _without_extras([piece for step in steps for piece in itemised(step, scene)], evidence)
    mended = [mend(step, scene, evidence, alone=len(steps) == 1) for step in steps]
    if not scene.answered:
        # One step can do for "remove this and put that there", or for "add a slide and make its title…".
        if sum(1 if isinstance(step, Style | Text | Whole | Adjust) else 2 for step in mended) < evidence.requests:
            raise Unclear("I followed only part of that. Could you send the changes one at a time?", Fault.PARTIAL)
        _check_subject(mended, scene, evidence)
        _check_quotations(mended, scene, evidence)
        _check_named_slides(mended, scene, evidence)
        for step in mended:
            _check_support(step, scene, evidence)
    return mended


def left_out(steps: Sequence[Edit], scene: Scene) -> str | None:
    """A sign that the plan stops early. A request may name a slide only in passing, so the model has the last word."""
    evidence = Evidence(scene, tuple(words for step in steps for words in _dictated(step)))
    covered = {number for step in steps for number in numbers_of(step, scene)}
    if evidence.says(_EVERYWHERE) or evidence.is_indirect or any(isinstance(s, AddSlide | Place) for s in steps):
        return None
    if missed := evidence.named - covered:
        return f"The request also names {slides_named(missed).lower()}. If it asks for a change there, add that."
    return None


def _without_extras(steps: Sequence[Edit], evidence: Evidence) -> list[Edit]:
    """Small models repeat themselves, or announce an exact change with a rewrite of the same slide."""
    distinct = list({repr(step): step for step in steps}.values())
    if any(step.do == "retarget" for step in distinct) and not evidence.says(REWORDING):
        # It rewords what the new client's material calls for.
        extras = ("rewrite",) if evidence.says("notes?") else ("rewrite", "add_notes", "set_notes")
        return [step for step in distinct if step.do not in extras or isinstance(step, Translation)]
    exact = {step.slides for step in distinct if isinstance(step, Replace | SetValue | Text)}
    several = sum(len(clause.split()) > 2 for clause in evidence.clauses) > 1 or evidence.says("and|also|then|plus")
    if several or not evidence.is_english or evidence.says(REWORDING):
        return distinct
    return [step for step in distinct if not (isinstance(step, Reword) and step.slides in exact)]


def _dictated(step: Edit) -> list[str]:
    match step:
        case Text() if step.do in DICTATED_PARTS:
            return [step.text]
        case Replace():
            return [step.new]
        case AddSlide():
            return [step.title, *step.bullets]
    return []


def _check_quotations(steps: Sequence[Edit], scene: Scene, evidence: Evidence) -> None:
    """Words in quotation marks point at the deck, report someone's remark, or belong in the plan."""
    if evidence.says("said|told|thinks?|found|complain\\w*|feedback") or any(isinstance(s, Reword) for s in steps):
        return
    places = [str(value) for step in steps for value in step.model_dump().values()]
    places += [slide.text for slide in scene.deck.slides]
    for words in quotations(scene.request):
        is_a_name = holds(words, "slide") or evidence.says(f"{re.escape(words.casefold())}. slide")
        if len(words.split()) > 1 and not is_a_name and not holds("\n".join(places), words):
            raise Unclear(f"Where should “{shorten(words, 60)}” go?", Fault.UNSAID)


def _check_subject(steps: Sequence[Edit], scene: Scene, evidence: Evidence) -> None:
    deleted = {number for step in steps if step.do == "delete_slide" for number in numbers_of(step, scene)}
    if deleted & evidence.spared or any(
        evidence.asks(words) and all(step.do in unfitting for step in steps) for words, unfitting in _SUBJECTS.items()
    ):
        raise Unclear("I'm not sure which part of the slide you mean. Could you say it another way?")
    if deleted == {1} and 1 not in evidence.pointed_at and not evidence.shared_words[1] and not evidence.says(_COVER):
        raise Unclear("Slide 1 is the cover. Which slide should go?", Fault.WRONG_SLIDE)
    wholesale = [step for step in steps if step.do in _OF_WHOLE_SLIDES and is_deck_wide(getattr(step, "slides", ""))]
    if wholesale and evidence.is_english and not evidence.says(f"{_EVERYWHERE}|only|just"):
        raise Unclear("Which slides do you mean?", Fault.WRONG_SLIDE)
    if len(deleted) == 1 and deleted <= evidence.places:
        raise Unclear(f"Should all of {slides_named(deleted).lower()} go, or only a line or picture on it?")


def _check_named_slides(steps: Sequence[Edit], scene: Scene, evidence: Evidence) -> None:
    """A request that gives slide numbers is about those slides, unless it gives them as landmarks or exceptions."""
    if not evidence.named or any(
        isinstance(step, AddSlide | Place | Theme) or step.do in _OF_THE_DECK for step in steps
    ):
        return
    covered = {number for step in steps for number in numbers_of(step, scene)}
    if evidence.says("leave|keep|like|same|match") or covered & evidence.beside:
        return
    may_except = evidence.says(f"{_EVERYWHERE}|not") or not evidence.is_english
    missed = not covered & evidence.singled_out and not (may_except and len(covered) > 1)
    swollen = all(folded(getattr(step, "slides", "")) == "all" for step in steps) and not evidence.says(_EVERYWHERE)
    span = set(range(min(evidence.named), max(evidence.named) + 1))
    overshoots = len(steps) == 1 and len(span) > 1 and span < covered and not covered <= span | evidence.pointed_at
    if (
        missed
        or (overshoots and not evidence.says(_EVERYWHERE))
        or (swollen and not {1, scene.length} <= evidence.named)
    ):
        named = slides_named(evidence.named).lower()
        raise Unclear(f"You named {named}. What should change there?", Fault.WRONG_SLIDE)


def _check_support(step: Edit, scene: Scene, evidence: Evidence) -> None:
    """Something in the request must point to the slide, or to both ends of the range, and to no other as well."""
    numbers = sorted(numbers_of(step, scene))
    if not numbers or scene.length == 1 or step.do in (*OF_CHARTS, *_OF_THE_DECK, "sort"):
        return
    if len(numbers) > 1 and (
        isinstance(step, Replace | Translation) or evidence.says(f"{_EVERYWHERE}|titles|headings|slides")
    ):
        return
    if (
        isinstance(step, Replace)
        and holds(scene.request, step.old)
        and sum(holds(s.text, step.old) for s in scene.deck.slides) == 1
    ):
        return
    if len(numbers) == 1 and len(rivals := evidence.rivals(numbers[0])) > 1 and step.do not in OF_DATA:
        either = slides_named(rivals).lower().replace(" and ", " or ")
        raise Unclear(f"That could be {either}. Which do you mean?", Fault.AMBIGUOUS)
    if is_deck_wide(getattr(step, "slides", "")) and isinstance(step, Reword | Style) and not evidence.says("it|that"):
        return
    # A step that quotes the deck has found its slide by meaning, unless there was only a "that" to go on.
    quotes_the_deck = isinstance(step, Replace | SetValue) or (
        step.do.startswith("delete_") and step.do != "delete_slide"
    )
    if quotes_the_deck and not evidence.says("it|that|this|th[eo]se|the (number|figure|value|word)"):
        return
    is_beside = evidence.beside & set(numbers) and evidence.beside | evidence.singled_out >= set(numbers)
    if evidence.describes_a_slide or is_beside:
        return
    supported = all(n in evidence.pointed_at or evidence.shared_words[n] for n in (numbers[0], numbers[-1]))
    if not supported and evidence.is_english and not scene.has_history:
        title = f", “{shorten(scene.numbered[numbers[0]].title, 50)}”" if len(numbers) == 1 else ""
        raise Unclear(f"Do you mean {slides_named(numbers).lower()}{title}? If not, tell me which.", Fault.WRONG_SLIDE)
