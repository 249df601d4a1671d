"""House style. Everyone can read what applies to them; admins edit it, and see what is proposed."""

from bot.slack.actions import Do, Tab
from bot.slack.blocks import Block, Page, button, field, header, menu, modal, note, row, section
from bot.slack.visit import Answer, FieldError, Visit
from core.errors import InputError
from core.text import capitalised
from memory import house
from memory.preference import LONGEST_WORDING
from workers.admin import house_style

_ON_A_PAGE = 25


def tab(visit: Visit, wanted: int, as_admin: bool) -> list[Block]:
    with visit.database.read() as session:
        entries = (house.entries if as_admin else house.approved)(session, visit.workspace)
    entries.sort(key=lambda entry: bool(entry.approved))
    page = Page(Tab.HOUSE_STYLE, wanted, len(entries), _ON_A_PAGE)
    blocks = [header("House style"), note("It applies to everyone's decks, unless a person's own preference differs.")]
    if as_admin:
        blocks.append(row(button("Add an entry", Do.HOUSE_FORM)))
    for entry in entries[page.span]:
        if entry.approved:
            choices = menu(entry.id, {Do.HOUSE_FORM: "Edit", Do.HOUSE_REMOVE: "Remove"}) if as_admin else None
            blocks.append(section(capitalised(entry.text), choices))
        else:
            verdicts = button("Approve", Do.HOUSE_APPROVE, entry.id), button("Decline", Do.HOUSE_REMOVE, entry.id)
            blocks += [section(f"Proposed, since several people asked for it in public: {entry.text}"), row(*verdicts)]
    return blocks + (page.controls() if entries else [section("There is none yet.")])


def form(visit: Visit) -> None:
    with visit.database.read() as session:
        entry = next((entry for entry in house.entries(session, visit.workspace) if entry.id in visit.ids), None)
    text = field(
        "text",
        "What should every deck do?",
        "plain_text_input",
        hint="Such as “titles in navy”, or “say members, not customers”.",
        initial_value=entry and entry.text,
        max_length=LONGEST_WORDING,
    )
    visit.open(modal("House style", [text], ("Save", Do.HOUSE_SAVE), entry=entry and entry.id))


def save(visit: Visit) -> Answer:
    text = visit.entered("text") or ""
    try:
        with visit.database.write() as session:
            house_style.save(session, visit.workspace, visit.person, text, replacing=visit.state.get("entry"))
    except InputError as error:
        raise FieldError("text", str(error)) from None
    return None


def approve(visit: Visit) -> None:
    _decide(visit, approved=True)


def remove(visit: Visit) -> None:
    _decide(visit, approved=False)


def _decide(visit: Visit, approved: bool) -> None:
    with visit.database.write() as session:
        for entry_id in visit.ids:
            house_style.decide(session, visit.workspace, visit.person, entry_id, approved)
