"""Have the model read a request into steps. One call; a second only if code doubts the first."""

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import clip_tokens, shorten
from memory.lessons import Notebook
from slides.snapshot import Slide
from workers.revision import lessons
from workers.revision.binding import bind
from workers.revision.contract import Change, Fault, Refusal, Unclear
from workers.revision.evidence import Evidence
from workers.revision.grounding import grounded, left_out
from workers.revision.hints import hints
from workers.revision.scene import Scene
from workers.revision.vocabulary import Ask, Decline, Edit, Plan, Translate, Translation
from workers.sources.material import best_matches, within_budget

_TITLES_TOKENS, _DETAIL_TOKENS, _DETAILED_SLIDES = 1100, 900, 14
_DECLINES = {
    "nothing": "I saw no change asked for.",
    "unsupported": "That is beyond what I can edit. SmartArt, embedded objects and animations stay as they are.",
}


def plan(model: Model, scene: Scene, conversation: str, notebook: Notebook) -> list[Change]:
    """`conversation` is the quoted request, with the turns before it. Raises Unclear or Refusal."""
    evidence, rejected = Evidence(scene), []
    recalled = lessons.before_planning(notebook, evidence)

    def review(answer: Plan) -> str | None:
        if not _edits(answer) or any(isinstance(step, Ask) for step in answer.changes):
            return None
        complaint, fault = _criticism(answer, scene)
        notebook.judge(recalled, helped=complaint is None)
        if complaint:
            rejected.append((_edits(answer), fault))
        return complaint

    # What changes least comes first, since servers cache a prompt's start.
    question = f"{_overview(scene)}\n{conversation}{hints(scene)}{lessons.advice(recalled)}"
    answer = model.ask(Plan, instructions(__name__, "plan"), question, review)
    changes = _bound(answer, scene)
    for tried, fault in rejected:
        notebook.buffer.learnt += lessons.from_replanning(evidence, fault, tried, _edits(answer))
    return changes


def _criticism(answer: Plan, scene: Scene) -> tuple[str | None, Fault]:
    try:
        _bound(answer, scene)
    except Unclear as doubt:
        if doubt.fault is Fault.AMBIGUOUS:
            return None, doubt.fault
        return f"I would have to ask the user: {doubt} Correct the changes if the request says so already.", doubt.fault
    except Refusal as refusal:
        return None, refusal.fault
    return left_out(_edits(answer), scene), Fault.PARTIAL


def _edits(answer: Plan) -> list[Edit]:
    return [
        Translation(do="rewrite", slides=step.slides, part="all", language=shorten(step.language, 30))
        if isinstance(step, Translate)
        else step
        for step in answer.changes
        if not isinstance(step, Ask | Decline)
    ]


def _bound(answer: Plan, scene: Scene) -> list[Change]:
    """All of the plan or none of it."""
    for step in answer.changes:
        if isinstance(step, Ask):
            raise Unclear(shorten(step.question, 300) or "Which slide did you mean?")
        if isinstance(step, Decline) and (step.do == "unsupported" or not _edits(answer)):
            raise Refusal(_DECLINES[step.do])
    return bind(grounded(_edits(answer), scene), scene)


def _overview(scene: Scene) -> str:
    """Titles, and the text of the slides most likely meant, so that the prompt barely grows with the deck."""
    slides = scene.numbered
    numbers = detailed = list(slides)
    if len(slides) > _DETAILED_SLIDES:
        likely = [numbers[place] for place in best_matches(scene.request, [slide.text for slide in slides.values()])]
        evidence = Evidence(scene)
        shown = [number for having in evidence.showing.values() for number in having]
        detailed = list(dict.fromkeys([*sorted(evidence.named & set(slides)), *likely, *shown]))[
            : _DETAILED_SLIDES // 2
        ]
    lines = dict(zip(detailed, within_budget([summary(n, slides[n]) for n in detailed], _DETAIL_TOKENS), strict=True))
    others = [number for number in numbers if number not in lines]
    # Of a very long deck, an even sample of titles is more use than a stump of each.
    others = others[:: len(others) // 70 + 1]
    headings = within_budget([_heading(number, slides[number]) for number in others], _TITLES_TOKENS)
    lines |= dict(zip(others, headings, strict=True))
    ending = f"\n(The deck has {scene.length} slides.)" if len(lines) < len(slides) else ""
    return quoted("deck", "\n".join(lines[number] for number in sorted(lines)) + ending)


def _heading(number: int, slide: Slide) -> str:
    return f'{number} "{shorten(slide.title, 90)}"'


def summary(number: int, slide: Slide) -> str:
    texts = [shape.text.replace("\n", " | ") for shape in slide.with_role("subtitle", "body") if shape.text]
    held = [clip_tokens(" | ".join(texts), 200)] if texts else []
    held += ["table: " + " / ".join(", ".join(row) for row in table.rows[:12]) for table in slide.with_role("table")]
    for chart in slide.charts:
        header, *rows = chart.rows
        held.append(f"{chart.kind} chart of {', '.join(header[1:])}: " + ", ".join(" ".join(row) for row in rows[:16]))
    held += [kind for kind in dict.fromkeys(slide.objects) if kind != "chart"]
    return _heading(number, slide) + (f" ({'; '.join(held)})" if held else "")
