"""ACT: carry out a contract. The guard, not the model, decides whether that made a new version."""

from core.model.prompts import quoted
from core.tables import Outcome, Stage
from slides.deck import Deck
from slides.operations import Operation, PutPicture
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.revision import rules
from workers.revision.contract import Contract, Direct, Unclear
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
    to_word = [slide for slide in contract.hashes if contract.rewrites_of(slide)]
    if not contract.holds_for(deck) or (to_word and context.model is None):
        return Advance(Stage.PLAN, announce=False)
    try:
        worded, known = _word(context, data, deck, contract, to_word) if to_word else ({}, None)
        revision = carry_out(data, contract, worded, known, _pictures(context, contract))
    except (Refusal, Unclear) as refusal:
        return Finish(Outcome.UNCHANGED, f"I changed nothing. {refusal}")
    settled = tuple(rules.set_by(contract.changes))
    if not revision.is_changed:
        verdict = "I found nothing to change for that" if to_word else "It is already that way"
        text = "\n".join(contract.remarks) or f"{verdict}, so there is no new version."
        return Finish(Outcome.UNCHANGED, text, rules=settled)
    text = "\n".join([describe(deck, Deck(revision.data)), *revision.remarks, *contract.remarks])
    revised = NewVersion(revision.data, version.stem, version.number, revision.changed_slides)
    return Finish(Outcome.REVISED, text, revised, rules=settled)


def _pictures(context: JobContext, contract: Contract) -> dict[str, bytes]:
    operations = (op for change in contract.changes if isinstance(change, Direct) for op in change.operations)
    return {digest: context.load(digest) for digest in {op.picture for op in operations if isinstance(op, PutPicture)}}


def _word(
    context: JobContext, data: bytes, deck: Deck, contract: Contract, slides: list[int]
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

        def review(operations: list[Operation]) -> str | None:
            try:
                carry_out(data, Contract.binding(deck, alone), {slide: operations}, known)
            except Refusal as refusal:
                return str(refusal)
            return None

        return word_changes(model, deck.slide(slide), Scene(deck, seen).number(slide), rewrites, background, review)

    return dict(zip(slides, context.concurrently(word, slides), strict=True)), known
