"""Cut a deck to a length. The slides that stay are untouched, except that their notes take in what goes."""

import re
from collections.abc import Iterator, Sequence

from pydantic import Field, create_model

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import counted, terms
from slides.operations import DeleteSlide, Operation, RemoveLine, SetNotes
from slides.snapshot import Slide
from workers.revision.contract import Cutting, Direct, Refusal
from workers.revision.planner import summary
from workers.sources.material import within_budget

_DECK_TOKENS, _FEWEST_FOR_AGENDA = 2500, 7
_AGENDA = re.compile(r"agenda|(table of )?contents|outline|inhalt|sommaire|目[录次錄]|议程", re.IGNORECASE)


def cut(model: Model, slides: Sequence[Slide], wanted: Cutting, locked: Sequence[int], request: str) -> Direct:
    # A hidden slide takes no time, and its words were not meant to be said.
    slides = [slide for slide in slides if not slide.hidden]
    if wanted.length >= len(slides):
        pace = " At about a minute a slide, that fits." if wanted.is_timed else ""
        raise Refusal(f"The deck has {counted(len(slides), 'slide')}.{pace} Tell me how many to keep.")
    fixed = [slide for slide in slides if slide is slides[0] or slide.id in locked]
    # A short talk has no time for an agenda.
    others = [s for s in slides if s not in fixed and (wanted.length >= _FEWEST_FOR_AGENDA or not _is_agenda(s))]
    room = wanted.length - len(fixed)
    kept = fixed + (_choose(model, others, room, request) if 0 < room < len(others) else others[: max(room, 0)])
    gone = [slide for slide in slides if slide not in kept]
    if not gone:
        raise Refusal("All the slides that could go are locked.")
    hosts = [slide for slide in slides if slide in kept and slide.id not in locked]
    operations = [*_into_notes(gone, hosts), *(op for host in hosts[:3] for op in _off_the_agenda(host, gone, slides))]
    targets = list(dict.fromkeys(operation.slide for operation in operations))
    removals = [DeleteSlide(slide.id) for slide in gone]
    return Direct(slides=targets + [s.id for s in gone], parts=["body", "notes"], operations=[*operations, *removals])


def _choose(model: Model, slides: Sequence[Slide], count: int, request: str) -> list[Slide]:
    offered = {slide.number: slide for slide in slides}
    exactly = Field(json_schema_extra={"minItems": count, "maxItems": count})
    shape = create_model("Cut", keep=(list[int], exactly))

    def chosen(answer: object) -> list[int]:
        return [number for number in dict.fromkeys(vars(answer)["keep"]) if number in offered]

    task = f"Keep exactly {count} of these slides. The cover stays in any case."
    deck = quoted("deck", "\n".join(within_budget([summary(n, slide) for n, slide in offered.items()], _DECK_TOKENS)))
    prompt, question = instructions(__name__, "cut"), f"{deck}\n{request}\n{task}"
    numbers = chosen(model.ask(shape, prompt, question, lambda answer: None if len(chosen(answer)) == count else task))
    if not numbers:
        raise Refusal("I couldn't tell which slides matter most. Tell me which to delete.")
    return [offered[number] for number in numbers[:count]]


def _into_notes(gone: Sequence[Slide], hosts: Sequence[Slide]) -> Iterator[Operation]:
    """Those of the slide before, which is where the speaker would have come to it. An agenda needs no saying."""
    for slide in gone:
        host = next((host for host in reversed(hosts) if host.number < slide.number), hosts[0] if hosts else None)
        lines = [line for line in (slide.title, *_contents(slide), slide.notes) if line]
        is_divider = lines == [slide.title] and not slide.objects
        if host and lines and not is_divider and not _is_agenda(slide):
            yield SetNotes(host.id, "\n".join(lines), append=True)


def _contents(slide: Slide) -> list[str]:
    grids = [table.rows for table in slide.with_role("table")] + [chart.rows for chart in slide.charts]
    rows = [row for grid in grids for row in grid]
    diagram = slide.fixed_text.split("\n") if "SmartArt" in slide.objects else []
    return [
        *(shape.text for shape in slide.with_role("subtitle", "body")),
        *(" | ".join(row) for row in rows),
        *(words for words in diagram if not any(words in row for row in rows)),
    ]


def _off_the_agenda(agenda: Slide, gone: Sequence[Slide], slides: Sequence[Slide]) -> Iterator[Operation]:
    for (shape, line), about in _listed_on(agenda, slides).items():
        if all(slide in gone for slide in about):
            yield RemoveLine(agenda.id, shape, line)


def _is_agenda(slide: Slide) -> bool:
    return slide.number <= 3 and bool(_AGENDA.fullmatch(slide.title))


def _listed_on(agenda: Slide, slides: Sequence[Slide]) -> dict[tuple[int, int], list[Slide]]:
    """If it is an agenda, the later slides that each of its lines is about."""
    if not _is_agenda(agenda):
        return {}
    later = [slide for slide in slides if slide.number > agenda.number]
    lines = {(s.index, n): p.text for s in agenda.with_role("body") for n, p in enumerate(s.paragraphs) if p.text}
    named = {place: [s for s in later if set(terms(text)) & set(terms(s.title))] for place, text in lines.items()}
    # Deckmate's own have a line for each slide, in order, and then perhaps a closing slide.
    in_order = {place: [slide] for place, slide in zip(lines, later, strict=False)}
    agreeing = [slide in named[place] for place, (slide,) in in_order.items() if named[place]]
    if 0 <= len(later) - len(lines) <= 1 and sum(agreeing) >= len(agreeing) / 2:
        return in_order
    return {place: found or later for place, found in named.items()}
