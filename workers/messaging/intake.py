"""Store a message and its job. A front door calls this before it acknowledges the message."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Text, bindparam, select
from sqlalchemy.orm import Session

from core.database import Database, insert_if_new, run_prepared
from core.tables import (
    Attachment,
    Intent,
    Job,
    Lane,
    Lease,
    Message,
    Outcome,
    ReplyKind,
    Role,
    Stage,
    Status,
    Thread,
    now,
)
from core.text import storable
from core.translation import tr
from workers.admin.departures import EVERYONE, note_return
from workers.jobs import leases
from workers.jobs.chat import Link, Said
from workers.jobs.language import speaking_to
from workers.jobs.quotations import is_transcript, quote, write_transcript
from workers.jobs.versions import last_posted
from workers.messaging.gate import is_unheard, settle_at_the_door
from workers.messaging.outbox import add_reply, close_progress
from workers.offline.commands import Command, read_command
from workers.offline.messages import names_a_slide
from workers.purge.markers import was_erased

_RECENT = timedelta(hours=1)
_UNFINISHED = (Status.READY, Status.WAITING)
_PLACE = {"workspace": bindparam("workspace", type_=Text), "channel": bindparam("channel", type_=Text)}
_THREAD = select(Thread).filter_by(**_PLACE, name=bindparam("name"))
# The lock gives the thread's messages one order, and makes a duplicate wait for its twin, or for a purge.
_LOCKED_THREAD = _THREAD.with_for_update(key_share=True)
_TWIN = select(Job).where(Job.message_id.in_(select(Message.id).filter_by(**_PLACE, ts=bindparam("ts"))))
_ATTACHED = select(Attachment.locator).filter_by(message_id=bindparam("message"))


@dataclass(frozen=True)
class IncomingFile:
    name: str
    locator: dict[str, Any]
    role: Role | None = None
    quotes: Sequence[Said] = ()  # the forwarded messages that it comes from


@dataclass(frozen=True)
class Incoming:
    origin: str
    workspace: str
    channel: str
    thread: str
    ts: str
    person: str
    text: str
    addressed: bool
    opens_thread: bool  # if False, the message is dropped unless the thread is already ours
    private: bool | None = None  # None when the front door can't tell
    loose: bool = False  # typed in a DM's main box, where people also answer and give commands
    files: Sequence[IncomingFile] = ()
    links: Sequence[Link] = ()
    edition: dict[str, Any] | None = None  # if a schedule sends it
    template: str | None = None
    intent: Intent | None = None  # when the front door already knows it
    sent_at: datetime = field(default_factory=now)
    all_or_nothing: bool = False  # a revision that can be made only in part is not made
    may_repeat: bool = False  # the front door can deliver it again, even after it has been purged


def accept(database: Database, incoming: Incoming) -> Job | None:
    """The message's job, which is the same one if it arrives again. None if the message is not for us."""
    if incoming.loose:
        incoming = replace(incoming, thread=_thread_meant(database, incoming))
    if not incoming.opens_thread:
        with database.read() as session:
            if run_prepared(session, _THREAD, **_thread_key(incoming)).first() is None:
                return None
    with database.write() as session:
        return accept_in(session, incoming)


def accept_in(session: Session, incoming: Incoming) -> Job | None:
    """As `accept`, in the caller's transaction."""
    thread = session.scalar(_LOCKED_THREAD, _thread_key(incoming))
    if _is_dropped(session, thread, incoming):
        return None
    if thread is None:
        thread = _open_thread(session, incoming, _thread_key(incoming))
    if incoming.private is not None:
        thread.private = incoming.private
    job = session.scalar(_TWIN, {"workspace": incoming.workspace, "channel": incoming.channel, "ts": incoming.ts})
    if job is None:
        note_return(session, thread.workspace, [incoming.person, EVERYONE], incoming.sent_at)
        job = _add_job(session, thread, incoming)
        _attach(session, job, incoming.files)
    elif incoming.files and (missing := _not_yet_attached(session, job, incoming.files)):
        # A message comes twice, and the second copy may be the one that lists its files.
        _attach(session, job, missing)
        _start_over(session, job)
    return job


def _thread_key(incoming: Incoming) -> dict[str, str]:
    return {"workspace": incoming.workspace, "channel": incoming.channel, "name": incoming.thread}


def _not_yet_attached(session: Session, job: Job, files: Sequence[IncomingFile]) -> list[IncomingFile]:
    """A copy lists all of the message's own files or none, and likewise what it forwards."""
    locators = run_prepared(session, _ATTACHED, message=job.message_id).scalars()
    present = {"is_forwarded" in locator for locator in locators if "was_read" not in locator}
    return [file for file in files if ("is_forwarded" in file.locator) not in present]


def _is_dropped(session: Session, thread: Thread | None, incoming: Incoming) -> bool:
    message = incoming.person, incoming.channel, incoming.ts, incoming.sent_at
    if incoming.may_repeat and was_erased(session, incoming.workspace, *message):
        return True
    if incoming.opens_thread:
        return False
    return thread is None or (not incoming.addressed and is_unheard(session, thread, incoming.person, incoming.text))


def _thread_meant(database: Database, incoming: Incoming) -> str:
    """The DM's latest thread, if the message makes sense only there. Otherwise its own."""
    mine = select(Job).filter_by(workspace=incoming.workspace, channel=incoming.channel)
    with database.read() as session:
        last = session.scalar(mine.where(Job.created_at > now() - _RECENT).order_by(Job.id.desc()).limit(1))
        if last is None:
            return incoming.thread
        asked = session.scalar(mine.filter_by(thread_id=last.thread_id, status=Status.WAITING).limit(1))
        is_command = read_command(incoming.text) not in (None, Command.HELP)
        follows_on = is_command or (names_a_slide(incoming.text) and not incoming.files)
        return session.get_one(Thread, last.thread_id).name if asked or follows_on else incoming.thread


def _open_thread(session: Session, incoming: Incoming, key: dict[str, str]) -> Thread:
    private = incoming.private is not False
    insert_if_new(session, Thread, **key, origin=incoming.origin, owner=incoming.person, private=private)
    thread = session.scalars(_LOCKED_THREAD, key).one()
    for lane in Lane:
        # A purged thread's id may be used again, and a worker still busy with it must not find its own token.
        token = secrets.randbelow(2**30)
        insert_if_new(session, Lease, workspace=thread.workspace, thread_id=thread.id, lane=lane, token=token)
    return thread


def _add_job(session: Session, thread: Thread, incoming: Incoming) -> Job:
    place = {"workspace": thread.workspace, "channel": thread.channel, "thread_id": thread.id}
    message = Message(
        ts=incoming.ts,
        person=incoming.person,
        text=storable(incoming.text).strip(),
        addressed=incoming.addressed,
        template=incoming.template,
        links=[link.model_dump() for link in incoming.links],
        edition=incoming.edition,
        all_or_nothing=incoming.all_or_nothing,
        sent_at=incoming.sent_at,
        seen_version=last_posted(session, thread.id),
        **place,
    )
    session.add(message)
    session.flush()
    job = Job(
        message_id=message.id, intent=incoming.intent, person=message.person, source_messages=[message.id], **place
    )
    session.add(job)
    session.flush()
    if settle_at_the_door(session, thread, job, message):
        return job
    if read_command(message.text) is Command.CANCEL:
        with speaking_to(session, job):
            _cancel(session, job, incoming.addressed, may_stop_others=incoming.addressed or job.person == thread.owner)
    elif incoming.addressed and not incoming.edition:
        add_reply(session, job, ReplyKind.REACTION)
    return job


def _attach(session: Session, job: Job, files: Sequence[IncomingFile]) -> None:
    for file in files:
        details = {"name": storable(file.name), "locator": file.locator, "role": file.role}
        attachment = Attachment(message_id=job.message_id, **details, **job.lineage())
        session.add(attachment)
        if file.quotes:
            session.flush()
            for said in file.quotes:
                quote(session, attachment, said)
        if is_transcript(attachment):
            write_transcript(session, attachment)


def _start_over(session: Session, job: Job) -> None:
    if job.status in _UNFINISHED:
        leases.revoke(session, job.thread_id, Lane.WORK)
        job.stage, job.status, job.attempts = Stage.INIT, Status.READY, 0


def _cancel(session: Session, request: Job, addressed: bool, may_stop_others: bool) -> None:
    """Done here and not by a worker, since it would queue behind the very job that it is meant to stop."""
    # First of all, so that no step can commit between our reading the jobs and stopping them.
    session.execute(select(Lease).filter_by(thread_id=request.thread_id, lane=Lane.WORK).with_for_update())
    unfinished = Job.thread_id == request.thread_id, Job.status.in_(_UNFINISHED), Job.id != request.id
    jobs = session.scalars(select(Job).where(*unfinished).order_by(Job.id)).all()
    # Someone else's unread message may be mere chat, and a colleague's "never mind" may not be for us.
    stopped = [j for j in jobs if j.person == request.person or (may_stop_others and j.stage is not Stage.INIT)]
    if next((job for job in jobs if job.status is Status.READY), None) in stopped:
        leases.revoke(session, request.thread_id, Lane.WORK)
    for job in stopped:
        job.status, job.outcome = Status.CANCELLED, Outcome.UNCHANGED
        close_progress(session, job, tr("⏹ Cancelled"))
    request.intent, request.status = Intent.OTHER, Status.SUCCESS
    request.outcome = Outcome.UNCHANGED if stopped or addressed else Outcome.IGNORED
    if stopped:
        add_reply(session, request, ReplyKind.TEXT, tr("Cancelled. Reply “continue” if you change your mind."))
    elif addressed:
        add_reply(
            session, request, ReplyKind.TEXT, tr("Nothing is running. To take back the last change, reply “undo”.")
        )
