"""Collect the material in a job's messages and attachments."""

import re
from collections.abc import Sequence

from sqlalchemy import select

from core.errors import InputError
from core.tables import Attachment, Job, Stage, StageResult
from workers.context import JobContext, unreadable
from workers.sources.files import SPREADSHEET_SUFFIXES
from workers.sources.fitting import bounded, with_tables_fitted
from workers.sources.markdown import read_markdown
from workers.sources.material import Material, Section, chunked
from workers.sources.plain_text import is_list_item

_LINK = re.compile(r"https?://[^\s<>()\"“”|]+", re.IGNORECASE)
_DOCUMENT_LINK = re.compile(
    r"//[^/]+/[^?#]*\.(pdf|docx?|xls[xm]?|pptx?|[ct]sv|md|txt|od[tsp])([?#]|$)"
    r"|//([\w-]+\.)*((docs|drive|sheets|slides)\.google\.com|(sharepoint|dropbox|box|onedrive\.live|airtable|quip)\.com"
    r"|1drv\.ms|notion\.(so|site|com)|coda\.io|atlassian\.net/wiki|arxiv\.org|slack\.com/(files|docs))/",
    re.IGNORECASE,
)
_ABOUT_THE_DECK = re.compile(
    r"\b(decks?|slides?|presentation|powerpoint|pptx?|notes|outline|template|theme)\b|PPT|幻灯片|演示", re.IGNORECASE
)
_DIRECTION = re.compile(
    r"(please|keep|make|use|show|include|focus|write|avoid|don['’]t|do not)\b|(audience|tone|length|language|style):",
    re.IGNORECASE,
)


def is_deck(attachment: Attachment) -> bool:
    return attachment.name.lower().endswith(".pptx")


def is_spreadsheet(attachment: Attachment) -> bool:
    return attachment.name.lower().endswith(SPREADSHEET_SUFFIXES)


def split_message(text: str) -> tuple[str, str]:
    """A message's instruction, and any notes typed or pasted under it."""
    lines = text.split("\n")
    count = next((index for index, line in enumerate(lines) if not _instructs(line)), len(lines))
    notes = "\n".join(lines[count:])
    if len([line for line in lines[count:] if line.strip()]) < (2 if count else 3) and len(notes) < 200:
        return text, ""
    if count == 0 and len(lines) == 1:
        return text, ""
    return "\n".join(lines[:count]).strip(), notes


def _instructs(line: str) -> bool:
    if line.startswith("#") or "\t" in line:
        return False
    return not line.strip() or bool(_ABOUT_THE_DECK.search(line) or (_DIRECTION.match(line) and not is_list_item(line)))


def links_to_documents(text: str) -> list[str]:
    """Links that someone probably expects us to read. None is ever fetched."""
    links = (link.rstrip(".,;:!?") for link in _LINK.findall(text))
    return list(dict.fromkeys(link for link in links if _DOCUMENT_LINK.search(link)))


def gather(context: JobContext, attachments: Sequence[Attachment]) -> Material:
    """A file that can't be read is reported. It stops the job only if there is no other material."""
    messages = [split_message(message.text) for message in context.messages]
    parts = [with_tables_fitted(read_markdown(notes, "your message")) for _, notes in messages]
    refusals = []
    for attachment in attachments:
        try:
            parts.append(read_attachment(context, attachment))
        except InputError as error:
            refusals.append(str(error))
    sections = [section for part in parts for section in part.sections]
    if refusals and not sections:
        raise InputError(" ".join(refusals))
    remarks = [remark for part in parts for remark in part.remarks] + refusals
    if sections and links_to_documents(context.request):
        remarks.append("I don't open links. If you want a linked document used, please attach the file.")
    return bounded(Material(sections=sections, remarks=list(dict.fromkeys(remarks))))


def read_attachment(context: JobContext, attachment: Attachment) -> Material:
    data = context.fetch(attachment)
    try:
        return context.caps.material(data, attachment.name, context.store)
    except InputError as error:
        raise unreadable(attachment, error) from None


def attached_material(context: JobContext) -> list[Section]:
    """What a request to change a deck brings with it."""
    return list(chunked(gather(context, [file for file in context.attachments if not is_deck(file)]).sections))


def thread_material(context: JobContext) -> list[Section]:
    """What the thread's decks were made from."""
    searches = select(StageResult.result).join(Job).where(Job.thread_id == context.job.thread_id)
    with context.database.read() as session:
        stored = session.scalars(searches.where(StageResult.stage == Stage.SEARCH).order_by(Job.id.desc())).all()
    return [section for result in stored for section in Material.model_validate(result).sections]
