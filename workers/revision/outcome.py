"""Turn the model's finished draft into a version and a reply. What it says has changed comes from the files."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.tables import Outcome
from core.text import shorten
from core.translation import N_, tr
from core.translation.wording import about_slides, joined
from slides.deck import Deck
from slides.diff import Comparison
from slides.operations.restore_slide import RestoreSlide
from workers.guard.faults import Severity
from workers.guard.figures import statements_of
from workers.jobs.context import JobContext
from workers.jobs.steps import Finish, Step, Wait
from workers.jobs.versions import NewVersion
from workers.revision import rules
from workers.revision.batches import Batches
from workers.revision.brand import is_branding
from workers.revision.clashes import question_about
from workers.revision.ending import Done, Ending
from workers.revision.leftovers import in_the_files_name
from workers.revision.plan import Commission, lock_remarks
from workers.revision.report import MOST_LINES, Entry, abridged, change_list, changed_slides, merged
from workers.revision.report.workbooks import cut_workbook_links
from workers.tools.records import Records
from workers.tools.sourcing import figures_to_check, with_source_notes
from workers.tools.workbench import Workbench

_RAN_OUT = N_("I reached my limit of steps for one request before I had finished.")
_WORDS_FOLLOWED = N_("I changed the words there too, to match.")
_MOST_FLAWS = 3
_SHORT_LIST = 3


@dataclass(frozen=True)
class Work:
    commission: Commission
    bench: Workbench
    ending: Ending
    batches: Batches
    remarks: list[str]  # on attachments that could not be read, or not whole

    @property
    def unmet(self) -> list[str]:
        """As the model and its helpers say."""
        own = self.ending.done.unmet if self.ending.done else []
        return [*own, *(line for lines in self.batches.unmet.values() for line in lines)]


def outcome_of(context: JobContext, work: Work, records: Records) -> Step:
    bench = work.bench
    if work.ending.question:
        return Wait(work.ending.question)
    done, shortfalls = work.ending.done or Done(), list(shortfalls_of(work))
    unmet = [*work.unmet, *shortfalls]
    # Its message may speak of changes that have since been dropped.
    message = "" if shortfalls else done.message
    if unmet and bench.is_changed and context.messages[0].all_or_nothing:
        opening = tr("I changed nothing, since I couldn't do all of it. With --partial I would do the rest.")
        return Finish(Outcome.UNCHANGED, "\n".join([opening, *marked(unmet)]), unmet=tuple(unmet))
    if clashes := bench.draft.faults_of(Severity.ASK):
        return Wait(question_about(clashes[0]))
    wanted = [chosen.setting for chosen in done.from_now_on if chosen.setting]
    lasting = [setting for setting in wanted if not (bench.standing.brand and is_branding(setting))]
    settled = tuple(rules.set_by(lasting, work.commission.locks))
    said = [message, *marked(unmet), *work.remarks, *lock_remarks(work.commission.locks, bench.draft.deck)]
    if bench.is_changed:
        revised = _revised(context, work, done, said, records)
        return replace(revised, rules=settled, unmet=tuple(unmet), next_steps=tuple(done.next_steps))
    said += [tr("Slides added from now on will have: {settings}.", settings=joined(lasting))] if lasting else []
    text = "\n".join(filter(None, said)) or tr("It is already that way, so there is no new version.")
    return Finish(Outcome.UNCHANGED, text, rules=settled, unmet=tuple(unmet))


def shortfalls_of(work: Work) -> Iterator[str]:
    """What code found undone, whatever the model says. Changes with flaws that nobody wanted are dropped here."""
    bench, done = work.bench, work.ending.done
    if bench.last_was_refused and not (done and done.unmet):
        yield bench.refusals[0].summary if bench.refusals else tr("I couldn't make one of the changes.")
    flaws = bench.draft.faults_of(Severity.LOOK)
    if flaws and not (done and done.flaws_are_wanted):
        bench.drop_flawed_changes()
        yield tr("I dropped a change that would have spoilt the look. {flaw}", flaw=flaws[0].summary)
    elif done is None:
        yield tr(_RAN_OUT)
    elif bench.is_changed and (missed := work.ending.unaccounted(done)):
        yield about_slides(map(bench.before.number_of, missed), tr("I made no change there."))
    elif not bench.is_changed and not (done.message or done.unmet or done.untouched or done.from_now_on):
        yield tr("I couldn't work out how to make that change.")


def _revised(context: JobContext, work: Work, done: Done, said: list[str], records: Records) -> Finish:
    bench, version = work.bench, context.version
    assert version is not None
    verdicts = bench.verdicts()
    new_slides = [slide for slide in bench.draft.trees if slide not in bench.before.slide_parts]
    data = with_source_notes(bench.draft.data, {slide: verdicts[slide] for slide in new_slides if slide in verdicts})
    after = Deck(data)
    operations = (operation for change in bench.draft.changes for operation in change.operations)
    changes = change_list(bench.before, after, [one.slide for one in operations if isinstance(one, RestoreSlide)])
    # A long list would bury what the model has to say.
    lines = [abridged(changes), *said] if len(changes) <= _SHORT_LIST else [*said, abridged(changes)]
    lines += [*figures_to_check(after, verdicts), *flaws_remaining(bench)]
    lines += [*beyond_the_request(bench, after), *work.ending.leftovers(done.new_client)]
    stem = done.stem_after(version.stem)
    lines += in_the_files_name(stem, done.new_client.old) if done.new_client else []
    changed = [slide.number for slide in changed_slides(bench.before, after)]
    return Finish(
        Outcome.REVISED,
        "\n".join(filter(None, lines)),
        NewVersion(data, stem, version.number, changed),
        appendix="".join(f"{change}\n" for change in changes) if len(changes) > MOST_LINES else "",
        writes=(records.recording(after, bench.draft.trees, verdicts),),
    )


def flaws_remaining(bench: Workbench) -> list[str]:
    faults = [fault for fault in bench.draft.faults_of(Severity.LOOK) if not fault.is_estimate]
    flaws = merged(Entry(fault.remark, [fault.number]) for fault in faults if fault.number)
    return list(map(str, flaws[:_MOST_FLAWS]))


def beyond_the_request(bench: Workbench, after: Deck) -> Iterator[str]:
    """Side effects, and what text in a file could have talked the model into, are always reported."""
    comparison, contract = Comparison(bench.before, after), bench.contract
    widened = [slide for slide in comparison.edited if slide in contract.text_slides and not contract.opens(slide)]
    remarks = (Entry(_what_followed(bench.before, after, slide), [after.number_of(slide)]) for slide in widened)
    yield from map(str, merged(remarks))
    yield from cut_workbook_links(bench.before, after)
    if comparison.new_addresses:
        yield tr(
            "New links go to {addresses}.",
            addresses=joined(shorten(address, 120) for address in comparison.new_addresses),
        )


def _what_followed(before: Deck, after: Deck, slide: int) -> str:
    if slide not in before.slide_parts:
        return tr(_WORDS_FOLLOWED)
    was, now = (set(statements_of(deck.slide(slide))) for deck in (before, after))
    parts = {statement.part for statement in was ^ now}
    if parts == {"notes"}:
        return tr("I changed the notes too, to match.")
    return tr("I changed the footer too, to match.") if parts == {"footer"} else tr(_WORDS_FOLLOWED)


def marked(unmet: list[str]) -> list[str]:
    return [f"⚠️ {line}" for line in unmet]
