"""ACT: the model works on a draft with tools. The guard, not the model, decides what becomes a version."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core.errors import InputError
from core.model.client import Model
from core.model.ledger import CapReached
from core.model.tools import Tool
from core.tables import Stage, StageResult
from slides.deck import Deck
from slides.diff.comparison import addresses_in
from slides.layout.tree import SlideTree
from slides.operations.base import Group
from workers.admin.templates import on_offer
from workers.guard.contract import Standing
from workers.guard.figures import Provenance
from workers.jobs.context import JobContext
from workers.jobs.material import earlier_materials, is_powerpoint
from workers.jobs.steps import Advance, Step
from workers.learning.reconciling import briefing_for_edit
from workers.revision import lessons, rules
from workers.revision.batches import Batches
from workers.revision.brand import enforced_brand
from workers.revision.clashes import unseen_changes
from workers.revision.earlier_versions import EarlierVersions
from workers.revision.ending import Ending
from workers.revision.opening import Opening
from workers.revision.outcome import Work, outcome_of
from workers.revision.plan import Commission
from workers.sources.evidence import Evidence, Piece
from workers.sources.material import Material
from workers.tools.compose import compose_tool, draw_tool
from workers.tools.earlier_decks import EarlierDeck
from workers.tools.edit import edit_tool, take_back_tool
from workers.tools.illustrate import illustration_tools
from workers.tools.inspect import Inspector
from workers.tools.look import Eyes
from workers.tools.recall import Recaller
from workers.tools.records import Records
from workers.tools.shelf import Shelf
from workers.tools.sources import Sources
from workers.tools.workbench import Workbench

_TURNS, _FEWER_TURNS = 12, 4
_RESULT_SHARE, _MOST_RESULT_TOKENS = 0.2, 20_000


@dataclass(frozen=True)
class Start:
    """What the model's work begins from. Provenances and trees are by slide id."""

    data: bytes
    material: Material
    provenances: Mapping[int, Provenance]
    trees: Mapping[int, SlideTree]
    more_evidence: Sequence[Piece] = ()
    already_changed: Collection[int] = ()


def run(context: JobContext) -> Step:
    model, commission = context.model, _current_commission(context)
    if model is None or commission is None:
        return Advance(Stage.PLAN, announce=False)
    data, material = context.load(commission.deck), context.result(Stage.SEARCH, Material)
    records, notebook = Records(context, Deck(data)), lessons.notebook_for(context)
    recalled = lessons.recalled(notebook, commission)
    start = Start(data, material, records.provenances, records.trees)
    work = work_on(context, model, commission, start, "" if commission.is_question else lessons.advice(recalled))
    step = outcome_of(context, work, records)
    return replace(step, lessons=lessons.learnt(context, notebook, recalled, commission, work.bench.attempts, step))


def work_on(context: JobContext, model: Model, commission: Commission, start: Start, *advice: str) -> Work:
    """Let the model edit a draft until it finishes, asks, or may spend no more."""
    house, briefing = rules.in_force(context), briefing_for_edit(context)
    bench = _workbench(context, model, commission, start, house)
    bench.accounted.update(start.already_changed)
    inspector = Inspector(bench, start.trees, min(model.share(_RESULT_SHARE), _MOST_RESULT_TOKENS))
    ending = Ending(bench, briefing, context.request)
    batches = Batches(context, model, bench, briefing, house.applied_to)
    tools = _tools(context, model, commission, bench, inspector, batches, house)
    recaller = Recaller(context, model, bench.sources, partial(_lend, bench))
    tools += recaller.tools
    may_widen = not model.is_small and not commission.is_question
    tools += ending.tools(may_widen, may_ask=not commission.is_refresh, is_small=model.is_small)
    preferences = "" if commission.is_question else briefing.quoted_preferences(for_edit=True)
    opening = Opening(context, model, commission, bench, inspector)
    prompt = opening.prompt(house, preferences, *advice, recaller.opening())
    with suppress(CapReached):
        model.work(f"edit-{bench.key}", prompt, tools, _FEWER_TURNS if model.is_small else _TURNS)
    return Work(commission, bench, ending, batches, start.material.remarks)


def _current_commission(context: JobContext) -> Commission | None:
    """None if it is an earlier release's, or the deck or the request has moved on since."""
    with context.database.read() as session:
        row = session.get(StageResult, {"job_id": context.job.id, "stage": Stage.PLAN})
    if row is None or "contract" not in row.result or context.version is None:
        return None
    commission = Commission.model_validate(row.result)
    is_current = (commission.deck, commission.messages) == (context.version.digest, len(context.messages))
    return commission if is_current else None


def _workbench(
    context: JobContext, model: Model, commission: Commission, start: Start, house: rules.HouseRules
) -> Workbench:
    deck = Deck(start.data)
    evidence = Evidence([*earlier_materials(context), start.material], deck.slides, context.load, start.more_evidence)
    sources = Sources(context, model, evidence)
    locked = [slide for slide in house.locked if slide in deck.slide_parts and commission.locks.get(slide, True)]
    addresses = set(sources.addresses)
    for file in filter(is_powerpoint, context.attachments):
        with suppress(InputError):
            addresses |= addresses_in(Deck(context.fetch(file)))
    # New numbers replace everyone's old ones, so a refresh has no clash to ask about.
    unseen = () if commission.is_refresh else unseen_changes(context)
    standing = Standing(locked, enforced_brand(context), addresses, unseen)
    shelf = _shelf(context, evidence)
    language = commission.plan.translate_into or None
    return Workbench(
        start.data, commission.contract, standing, sources, shelf, start.provenances, translated_into=language
    )


def _shelf(context: JobContext, evidence: Evidence) -> Shelf:
    shelf = Shelf(context, evidence)
    for file in filter(is_powerpoint, context.attachments):
        shelf.add(file.name, partial(context.fetch, file))
    with context.database.read() as session:
        templates = on_offer(session, context.job.workspace)
    for template in templates.values():
        shelf.add_template(template)
    return shelf


def _lend(bench: Workbench, deck: EarlierDeck) -> str:
    bench.shelf.add(deck.key, lambda: deck.to_copy_from)
    bench.standing = replace(bench.standing, addresses={*bench.standing.addresses, *bench.sources.addresses})
    return f'To reuse its slides, with their charts and pictures, give import_slides the file "{deck.key}".'


def _tools(
    context: JobContext,
    model: Model,
    commission: Commission,
    bench: Workbench,
    inspector: Inspector,
    batches: Batches,
    house: rules.HouseRules,
) -> list[Tool[Any]]:
    """A large model always gets them all, so that the start of its prompt is always the same."""
    versions = EarlierVersions(context, bench, min(model.share(_RESULT_SHARE), _MOST_RESULT_TOKENS))
    versions.shelve()
    compose = compose_tool(bench, house.applied_to)
    if model.is_small and commission.is_question:
        return [inspector.tool]
    if model.is_small:
        composes = "compose" in commission.plan.tools
        tools: list[Tool[Any]] = (
            [compose] if composes else [edit_tool(bench, _needed_groups(commission), is_small=True)]
        )
        return [*tools, batches.tool] if commission.contract.slides == "all" else tools
    reading = [inspector.tool, *Eyes(context, model).tools(bench), *bench.sources.tools(), versions.tool]
    if commission.is_question:
        return reading
    editing = [edit_tool(bench), compose, draw_tool(bench), batches.tool, take_back_tool(bench)]
    return [*editing, *illustration_tools(context, bench.shelf), *reading]


def _needed_groups(commission: Commission) -> frozenset[Group]:
    """The kinds of edit that the plan names, and those without which its contract couldn't be met."""
    plan = commission.plan
    groups: set[Group] = {"text", *(group for group in plan.tools if group != "compose")}
    if plan.add or plan.remove or plan.move:
        groups.add("slides")
    if plan.design:
        groups.add("deck")
    return frozenset(groups)
