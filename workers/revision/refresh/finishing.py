"""Have the model finish a refresh that code has begun, with the tools and the guard of any revision."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import clip_tokens
from slides.deck import Deck
from slides.diff import Comparison
from slides.matching import occurrences
from slides.snapshot import Slide
from workers.guard.contract import Contract
from workers.guard.figures import Provenance, statements_of
from workers.jobs.context import JobContext
from workers.jobs.reading import Plan
from workers.revision.act import Start, work_on
from workers.revision.ending import Done
from workers.revision.outcome import Work, beyond_the_request, flaws_remaining, marked, shortfalls_of
from workers.revision.plan import Commission
from workers.revision.refresh.differences import changes_between
from workers.revision.refresh.findings import Findings, Unmatched
from workers.revision.refresh.refreshing import Refreshed, concerns_about, notices_about
from workers.revision.refresh.report import every_update, left_to_do, most_updates, reply
from workers.revision.report import MOST_LINES, abridged, changed_slides
from workers.sources.evidence.items import pieces_of_slide
from workers.sources.material import Material
from workers.sources.numbers import figures_in
from workers.tools.sourcing import figures_to_check

_NOTES_SHARE = 0.05


def finished(
    context: JobContext,
    model: Model,
    original: Deck,
    begun: Refreshed,
    material: Material,
    kept: Mapping[int, Provenance],
) -> Refreshed:
    """`kept` is where the original's figures are from, by slide id. Raises ModelError."""
    assert context.version is not None
    contract, plan = Contract(slides="all"), Plan(change="all")
    commission = Commission(
        plan=plan,
        contract=contract,
        see=[],
        locks={},
        is_question=False,
        is_refresh=True,
        deck=context.version.digest,
        messages=len(context.messages),
    )
    prefix = f"v{context.version.number}"
    old_slides = [piece for slide in begun.provenance for piece in pieces_of_slide(original.slide(slide), prefix)]
    start = Start(begun.data, material, {**kept, **begun.provenance}, {}, old_slides, list(begun.provenance))
    room = model.share(_NOTES_SHARE)
    notes = [
        instructions(__name__, "finishing"),
        f"What it changed is in the material as it was before, with ids that start {prefix}." if old_slides else "",
        quoted("changed_by_code", clip_tokens(every_update(begun.findings), room)),
        quoted("left_by_code", clip_tokens(left_to_do(begun.findings), room)),
    ]
    return _with_the_work(original, begun, work_on(context, model, commission, start, *notes))


def _with_the_work(original: Deck, begun: Refreshed, work: Work) -> Refreshed:
    shortfalls, done, bench = list(shortfalls_of(work)), work.ending.done, work.bench
    draft, final, verdicts = bench.before, bench.draft.deck, bench.verdicts()
    unmet = [*work.unmet, *shortfalls]
    said = [done.message if done and not shortfalls else "", *marked(unmet)]
    said += [*figures_to_check(final, verdicts), *flaws_remaining(bench), *beyond_the_request(bench, final)]
    slides = [slide for slide in final.slides if slide.id not in bench.standing.locked]
    findings = _still_standing(begun, draft, final, slides, done) if done else begun.findings
    provenance = {**begun.provenance, **{slide: verdict.provenance for slide, verdict in verdicts.items()}}
    # The model may have corrected code, so the lists are made afresh from the two files.
    updates, others = changes_between(original, final, provenance)
    findings = replace(findings, updates=updates)
    text = reply(findings, begun.names, notices_about(slides, begun, _reworded(draft, final)), said, abridged(others))
    is_abridged = len(others) > MOST_LINES or len(set(updates)) > most_updates(said)
    whole_list = "".join(f"{line}\n" for line in [every_update(findings), *map(str, others)] if line)
    return replace(
        begun,
        text=text,
        data=bench.draft.data,
        changed_slides=[slide.number for slide in changed_slides(original, final)],
        appendix=whole_list if is_abridged else "",
        provenance=provenance,
        unmet=tuple(unmet),
        next_steps=tuple(done.next_steps if done else ()),
        stem=done.stem_after("") if done else "",
    )


def _still_standing(begun: Refreshed, draft: Deck, final: Deck, slides: Sequence[Slide], done: Done) -> Findings:
    """Code's findings, less the doubts that the model has read and the gaps that it has filled or accounted for."""
    findings = begun.findings
    vouched_for = {(one.slide_number, one.shown) for one in done.still_right}
    warnings = [one for one in findings.warnings if one.about and one.about in final.slides[one.slide - 1].text]
    warnings = [one for one in warnings if (one.slide, one.about) not in vouched_for]
    claims = concerns_about(slides, replace(begun, findings=replace(findings, warnings=[])), _reworded(draft, final))
    open_gaps = [one for one in findings.unmatched if (one.slide, one.what) not in vouched_for]
    open_gaps = [one for one in open_gaps if not _is_named(one, done.unmet)]
    return replace(
        findings,
        warnings=[*warnings, *(claim for claim in claims if claim.is_disproved)],
        unmatched=[one for one in open_gaps if _is_as_it_was(one, draft, final)],
    )


def _is_named(unmatched: Unmatched, unmet: Sequence[str]) -> bool:
    return any(occurrences(line, unmatched.what) and occurrences(line, str(unmatched.slide)) for line in unmet)


def _is_as_it_was(unmatched: Unmatched, draft: Deck, final: Deck) -> bool:
    before, after = (deck.slides[unmatched.slide - 1] for deck in (draft, final))
    if unmatched.shape is None:
        was_said, is_said = ({one.text for one in statements_of(s) if one.part != "chart"} for s in (before, after))
        untouched = was_said & is_said
        return any(figure.text == unmatched.what for line in untouched for figure in figures_in(line))
    was, now = ([one.key for one in statements_of(s) if one.shape == unmatched.shape] for s in (before, after))
    return was == now


def _reworded(draft: Deck, final: Deck) -> set[str]:
    """The lines that the model wrote."""
    edited = Comparison(draft, final).edited
    was, now = ({one.text for slide in edited for one in statements_of(deck.slide(slide))} for deck in (draft, final))
    return now - was
