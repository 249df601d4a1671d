"""Read the spreadsheets, refresh the deck, and keep where its figures are from now."""

import logging
from collections.abc import Mapping, Sequence

from core.errors import InputError, ModelError
from core.model.client import Model
from core.tables import Outcome, Stage
from core.translation import tr
from slides.deck import Deck
from workers.guard.figures import Provenance, Verdict
from workers.jobs.context import JobContext, unreadable
from workers.jobs.material import is_spreadsheet
from workers.jobs.steps import Advance, Finish, Step
from workers.jobs.versions import NewVersion
from workers.revision.refresh.finishing import finished
from workers.revision.refresh.refreshing import Refreshed, refresh
from workers.revision.rules import in_force
from workers.sources.files import read_spreadsheet
from workers.sources.fitting import bounded, with_tables_fitted
from workers.sources.material import Material
from workers.sources.message import read_message
from workers.sources.sheets.reader import Spreadsheet
from workers.tools.records import Records

logger = logging.getLogger(__name__)


def run(context: JobContext) -> Step:
    version = context.version
    if version is None:
        return Finish(
            Outcome.UNCHANGED, tr("There is no deck in this thread to refresh. Attach it with the spreadsheet.")
        )
    spreadsheets = _spreadsheets(context)
    if not spreadsheets:
        return Finish(Outcome.UNCHANGED, tr("Attach the new numbers as an .xlsx or .csv file, and ask again."))
    data = context.load(version.digest)
    records = Records(context, Deck(data))
    provenance = records.provenances
    done = refresh(data, spreadsheets, in_force(context).locked, provenance)
    model = context.model
    material = _as_material(context, spreadsheets) if model else None
    # Where nothing matches, the figures may still be worked out, but a schedule has nobody at hand to check that.
    if model and material and done.data and not (done.matches_nothing and context.messages[0].edition):
        if not model.is_small:
            done = _finished_if_possible(context, model, Deck(data), done, material, provenance)
        elif done.matches_nothing:
            return Advance(Stage.PLAN)
    if not done.changed_slides:
        return Finish(Outcome.UNCHANGED, done.text, unmet=done.unmet)
    # A slide's tree holds the old numbers, so it is not kept.
    verdicts = {slide: Verdict(provenance=one) for slide, one in done.provenance.items()}
    return Finish(
        Outcome.REVISED,
        done.text,
        NewVersion(done.data, done.stem or version.stem, version.number, [*done.changed_slides]),
        appendix=done.appendix,
        result=material,
        unmet=done.unmet,
        next_steps=done.next_steps,
        writes=(records.recording(Deck(done.data), {}, verdicts),),
    )


def _spreadsheets(context: JobContext) -> list[Spreadsheet]:
    spreadsheets = []
    for attachment in filter(is_spreadsheet, context.attachments):
        data = context.fetch(attachment)
        try:
            spreadsheets.append(context.caps.read(read_spreadsheet, data, attachment.name))
        except InputError as error:
            raise unreadable(attachment, error) from None
    return spreadsheets


def _as_material(context: JobContext, spreadsheets: Sequence[Spreadsheet]) -> Material:
    """So that later edits in the thread work from the new numbers."""
    fitted = (with_tables_fitted(spreadsheet.material(), context.store) for spreadsheet in spreadsheets)
    return bounded(Material(sections=[section for one in fitted for section in one.sections if not section.derived]))


def _finished_if_possible(
    context: JobContext,
    model: Model,
    deck: Deck,
    begun: Refreshed,
    material: Material,
    provenance: Mapping[int, Provenance],
) -> Refreshed:
    # A message may give a figure that the spreadsheet lacks.
    said = [section for message in context.messages for section in read_message(message.text).sections]
    try:
        return finished(context, model, deck, begun, Material(sections=[*material.sections, *said]), provenance)
    except ModelError as error:
        if begun.matches_nothing:
            raise
        # The numbers that code put in are worth more than a failure.
        logger.warning("refresh not finished error=%s", type(error).__name__)
        return begun
