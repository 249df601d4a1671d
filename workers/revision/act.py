"""ACT: carry out a contract. The guard, not the model, decides whether that made a new version."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from core.model.prompts import quoted
from core.tables import Outcome, Stage, Version
from core.text import shorten
from memory.lessons import Notebook
from slides.deck import Deck
from slides.operations import Operation, PutPicture
from slides.patch import apply
from slides.snapshot import Slide
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.revision import lessons, rules
from workers.revision.contract import Contract, Direct, Fault, Replacement, Unclear
from workers.revision.guard import Refusal, carry_out
from workers.revision.report import MOST_LINES, Entry, abridged, change_list, changed_slides
from workers.revision.scene import Scene
from workers.revision.selection import operations_for
from workers.revision.wording import Wording, with_one_footer
from workers.sources.gather import attached_material, thread_material
from workers.sources.material import Section, best_matches, within_budget
from workers.steps import Advance, Finish, Step
from workers.versions import NewVersion

_MATERIAL_TOKENS = 700


def run(context: JobContext) -> Step:
    version, contract = context.version, context.result(Stage.PLAN, Contract)
    assert version is not None, "a contract is made only for a deck"
    data = context.load(version.digest)
    deck = Deck(data)
    if not contract.holds_for(deck) or (contract.to_word and context.model is None):
        return Advance(Stage.PLAN, announce=False)
    notebook = lessons.notebook_for(context, contract.lessons)
    finish = _revise(context, version, data, deck, contract, notebook)
    return replace(finish, lessons=lessons.to_write(context, notebook, proven=finish.version is not None))


def _revise(
    context: JobContext, version: Version, data: bytes, deck: Deck, contract: Contract, notebook: Notebook
) -> Finish:
    remarks = list(contract.remarks)
    try:
        worded, known = _word(context, data, deck, contract, notebook, remarks) if contract.to_word else ({}, None)
        revision = carry_out(data, contract, worded, known, _pictures(context, contract))
    except (Refusal, Unclear) as refusal:
        return Finish(
            Outcome.UNCHANGED, "\n".join([f"I changed nothing. {refusal}", *remarks[len(contract.remarks) :]])
        )
    settled = tuple(rules.set_by(contract.changes))
    if not revision.is_changed:
        verdict = "I found nothing to change for that" if contract.to_word else "It is already that way"
        text = "\n".join(remarks) or f"{verdict}, so there is no new version."
        return Finish(Outcome.UNCHANGED, text, rules=settled)
    changes = _changes(data, deck, Deck(revision.data), contract)
    text = "\n".join([abridged(changes), *revision.remarks, *remarks])
    in_full = "".join(f"{change}\n" for change in changes) if len(changes) > MOST_LINES else ""
    revised = NewVersion(revision.data, version.stem, version.number, revision.changed_slides)
    return Finish(Outcome.REVISED, text, revised, rules=settled, appendix=in_full)


def _changes(data: bytes, before: Deck, after: Deck, contract: Contract) -> list[Entry]:
    """A new client's name gets one line, or it would crowd out the new price."""
    renaming = next((c for c in contract.changes if isinstance(c, Replacement) and c.whole_file), None)
    if renaming is None:
        return change_list(before, after)
    renamed = Deck(apply(data, operations_for(renaming, before)))
    where = [slide.number for slide in changed_slides(before, renamed)]
    return [
        Entry(f"“{shorten(renaming.old, 60)}” → “{shorten(renaming.new, 60)}”", where),
        *change_list(renamed, after),
    ]


def _pictures(context: JobContext, contract: Contract) -> dict[str, bytes]:
    operations = (op for change in contract.changes if isinstance(change, Direct) for op in change.operations)
    return {digest: context.load(digest) for digest in {op.picture for op in operations if isinstance(op, PutPicture)}}


def _word(
    context: JobContext, data: bytes, deck: Deck, contract: Contract, notebook: Notebook, remarks: list[str]
) -> tuple[dict[int, list[Operation]], KnownFigures]:
    model, attached, earlier = context.model, attached_material(context), thread_material(context)
    assert model is not None
    known = KnownFigures([context.request, *(slide.text for slide in deck.slides)], [*attached, *earlier])
    conversation = context.quoted_history(1) + context.quoted_request
    scene = Scene(deck, Deck(context.load(context.seen_version.digest)) if context.seen_version else deck)

    def word(slide: int) -> tuple[list[Operation], list[str]]:
        rewrites = contract.rewrites_of(slide)
        alone = Contract.binding(deck, [rewrite.model_copy(update={"slides": [slide]}) for rewrite in rewrites])
        wording = Wording(deck.slide(slide), scene.number(slide), rewrites, context.request)
        recalled, faults = lessons.before_wording(notebook, wording.parts), list[Fault]()

        def review(operations: Callable[[], list[Operation]]) -> str | None:
            try:
                revision = carry_out(data, alone, {slide: operations()}, known)
            except Refusal as refusal:
                faults.append(refusal.fault)
                return str(refusal)
            if revision.was_shrunk:
                faults.append(Fault.OVERFLOW)
            return None

        background = _material(context.request, deck.slide(slide), attached, earlier) + conversation
        background = context.quoted_request if wording.only_translates else background
        operations = wording.write(model, background + lessons.advice(recalled), review)
        notebook.judge(recalled, helped=not faults)
        notebook.buffer.learnt.extend(lessons.from_rewording(wording.parts, faults) if operations else [])
        return operations, wording.remarks

    written = dict(zip(contract.to_word, context.concurrently(word, contract.to_word), strict=True))
    remarks += [remark for _, theirs in written.values() for remark in theirs]
    footers: dict[str, str] = {}
    return {slide: with_one_footer(deck, operations, footers) for slide, (operations, _) in written.items()}, known


def _material(request: str, slide: Slide, attached: Sequence[Section], earlier: Sequence[Section]) -> str:
    """What comes with the request is meant to be used, even if the request shares no word with it."""
    texts = [section.text for section in attached or earlier]
    best = best_matches(f"{request}\n{slide.text}" if attached else request, texts)
    chosen = list(dict.fromkeys([*best, *range(len(attached))]))[: 3 if attached else 2]
    facts = within_budget([texts[index] for index in chosen], _MATERIAL_TOKENS)
    return quoted("material", "\n".join(facts)) + "\n" if facts else ""
