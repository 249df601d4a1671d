"""RENDER: build the file and check it. A deck that a model wrote goes on to be reviewed."""

from collections.abc import Iterator

from core.errors import InputError
from core.tables import Stage
from core.translation import tr
from slides.check import package_faults
from slides.deck import Deck
from workers.creation.brief import Brief
from workers.creation.building import arranged, composed
from workers.creation.handover import Built, hand_over
from workers.creation.styling import dress
from workers.creation.template import TemplateChoice, chosen_template
from workers.creation.written import Manuscript
from workers.jobs.context import JobContext
from workers.jobs.steps import Advance, Step
from workers.learning.briefing import Choice


def run(context: JobContext) -> Step:
    brief, manuscript = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.SCHEMA, Manuscript)
    choice = context.result(Stage.TEMPLATE, TemplateChoice)
    build = (composed if manuscript.written else arranged)(context, manuscript, brief, chosen_template(context))
    dressed = dress(build.data, brief, choice)
    if faults := package_faults(Deck(dressed.data).package):
        raise InputError(tr("The file I built is not sound, so I didn't send it: {fault}.", fault=min(faults)))
    unapplied = [*dressed.unmet, *_beyond_reach(context, brief, choice)]
    built = Built(
        shortcomings=build.shortcomings,
        unmet=[
            tr("I didn't apply “{wish}”. {why}", wish=one.setting, why=why)
            for one, why in unapplied
            if one.why in ("asked", "thread")
        ],
        missed_cards={one.card: why for one, why in unapplied if one.card},
        rules=dressed.rules,
        origins=build.origins,
        as_written=build.as_written,
    )
    if manuscript.written:
        built.digest = context.store(dressed.data)
        return Advance(Stage.REVIEW, result=built)
    if not context.model:
        built.closing_remark = _without_a_model(context, brief)
    return hand_over(context, dressed.data, built)


def _without_a_model(context: JobContext, brief: Brief) -> str:
    lack = tr("The workspace's model budget is spent") if context.endpoint else tr("No model is set up")
    if brief.language_asked:
        return tr(
            "{reason}, so these are your own words, arranged and not translated into {language}.",
            reason=lack,
            language=brief.language_asked,
        )
    return tr("{reason}, so these are your own words, arranged.", reason=lack)


def _beyond_reach(context: JobContext, brief: Brief, template: TemplateChoice) -> Iterator[tuple[Choice, str]]:
    wanted, language = brief.choice("template"), brief.choice("language")
    if wanted and wanted.why == "card" and template.why != "remembered":
        offered = template.why in ("asked", "enforced")
        yield (
            wanted,
            tr("The {template} template comes first.", template=template.name)
            if offered
            else tr("No template here has that name."),
        )
    if language and language.why == "card" and not context.model:
        yield language, tr("Translating needs a model.")
