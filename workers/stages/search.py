"""SEARCH: gather the facts and tables that the deck may use, each with its origin."""

from core.tables import Stage
from workers.context import JobContext
from workers.sources.gather import gather
from workers.sources.material import chunked
from workers.steps import Advance, Step


def run(context: JobContext) -> Step:
    material = gather(context, context.attachments)
    if context.model:
        material.sections = list(chunked(material.sections))
    if not material.sections:
        material.remarks.append("With no notes to go on, I wrote it from general knowledge, so check the claims.")
    return Advance(Stage.TEMPLATE, result=material)
