"""ACT: carry out a contract. The guard, not the model, decides whether that made a new version."""

from collections.abc import Callable
from dataclasses import replace

from core.model.prompts import quoted
from core.tables import Outcome, Stage, Version
from memory.lessons import Notebook
from slides.deck import Deck
from slides.operations import Operation, PutPicture
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.revision import lessons, rules
from workers.revision.contract import Contract, Direct, Fault, Unclear
from workers.revision.guard import Refusal, carry_out
from workers.revision.report import describe
from workers.revision.scene import Scene
from workers.revision.wording import word_changes
from workers.sources.gather import thread_material
from workers.sources.material import best_matches, within_budget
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
    try:
        worded, known = _word(context, data, deck, contract, notebook) if contract.to_word else ({}, None)
        revision = carry_out(data, contract, worded, known, _pictures(context, contract))
    except (Refusal, Unclear) as refusal:
        return Finish(Outcome.UNCHANGED, f"I changed nothing. {refusal}")
    settled = tuple(rules.set_by(contract.changes))
    if not revision.is_changed:
        verdict = "I found nothing to change for that" if contract.to_word else "It is already that way"
        text = "\n".join(contract.remarks) or f"{verdict}, so there is no new version."
        return Finish(Outcome.UNCHANGED, text, rules=settled)
    text = "\n".join([describe(deck, Deck(revision.data)), *revision.remarks, *contract.remarks])
    revised = NewVersion(revision.data, version.stem, version.number, revision.changed_slides)
    return Finish(Outcome.REVISED, text, revised, rules=settled)


def _pictures(context: JobContext, contract: Contract) -> dict[str, bytes]:
    operations = (op for change in contract.changes if isinstance(change, Direct) for op in change.operations)
    return {digest: context.load(digest) for digest in {op.picture for op in operations if isinstance(op, PutPicture)}}


def _word(
    context: JobContext, data: bytes, deck: Deck, contract: Contract, notebook: Notebook
) -> tuple[dict[int, list[Operation]], KnownFigures]:
    model, sections = context.model, thread_material(context)
    assert model is not None
    known = KnownFigures([context.request, *(slide.text for slide in deck.slides)], sections)
    texts = [section.text for section in sections]
    facts = within_budget([texts[index] for index in best_matches(context.request, texts)[:2]], _MATERIAL_TOKENS)
    material = quoted("material", "\n".join(facts)) + "\n" if facts else ""
    background = material + context.quoted_history(1) + context.quoted_request
    seen = Deck(context.load(context.seen_version.digest)) if context.seen_version else deck

    def word(slide: int) -> list[Operation]:
        rewrites = contract.rewrites_of(slide)
        alone = [rewrite.model_copy(update={"slides": [slide]}) for rewrite in rewrites]
        parts = [part for rewrite in rewrites for part in rewrite.parts]
        recalled, faults = lessons.before_wording(notebook, parts), list[Fault]()

        def review(operations: Callable[[], list[Operation]]) -> str | None:
            try:
                revision = carry_out(data, Contract.binding(deck, alone), {slide: operations()}, known)
            except Refusal as refusal:
                faults.append(refusal.fault)
                return str(refusal)
            if revision.was_shrunk:
                faults.append(Fault.OVERFLOW)
            return None

        number, told = Scene(deck, seen).number(slide), background + lessons.advice(recalled)
        operations = word_changes(model, deck.slide(slide), number, parts, told, review)
        notebook.judge(recalled, helped=not faults)
        notebook.buffer.learnt.extend(lessons.from_rewording(parts, faults) if operations else [])
        return operations

    return dict(zip(contract.to_word, context.concurrently(word, contract.to_word), strict=True)), known
