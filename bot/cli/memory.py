"""`deckmate memory`. Each command imports what it needs when it runs, so that `--help` is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.errors import errors_explained

if TYPE_CHECKING:
    from bot.cli.remembered import Remembered

app = typer.Typer(help="See, change and erase what Deckmate remembers.", no_args_is_help=True)

User = Annotated[str | None, typer.Option(help="Whose memory: a Slack user id, or a name given to --user before.")]
Everyone = Annotated[bool, typer.Option("--all", help="Everyone in the workspace.")]
Workspace = Annotated[str | None, typer.Option(help="Needed where the database holds several.")]
Json = Annotated[bool, typer.Option("--json", help='Print {"cards": [...]}.')]


@contextmanager
def _memory(workspace: str | None, user: str | None, everyone: bool, as_json: bool) -> Iterator["Remembered"]:
    from bot.cli.remembered import Remembered

    with errors_explained():
        yield Remembered(workspace, user, everyone, as_json)


@app.command("list")
def list_cards(
    user: User = None, everyone: Everyone = False, workspace: Workspace = None, as_json: Json = False
) -> None:
    """List the preferences in force."""
    with _memory(workspace, user, everyone, as_json) as memory:
        memory.show()


@app.command()
def add(
    text: Annotated[str, typer.Argument(help='Such as "titles in navy" or "for board decks, no jargon".')],
    user: User = None,
    workspace: Workspace = None,
    as_json: Json = False,
) -> None:
    """Remember a preference."""
    with _memory(workspace, user, False, as_json) as memory:
        memory.add(text)


@app.command()
def forget(
    cards: Annotated[list[str], typer.Argument(help="Ids from `list`, or words that point at one preference.")],
    user: User = None,
    everyone: Everyone = False,
    workspace: Workspace = None,
    as_json: Json = False,
) -> None:
    """Forget a preference, with its evidence and history."""
    with _memory(workspace, user, everyone, as_json) as memory:
        memory.forget(cards)


@app.command()
def recall(
    query: Annotated[str, typer.Argument(help="A request, or any words.")],
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many to show.")] = 10,
    user: User = None,
    everyone: Everyone = False,
    workspace: Workspace = None,
    as_json: Json = False,
) -> None:
    """Rank preferences by how well they fit, best first."""
    with _memory(workspace, user, everyone, as_json) as memory:
        memory.recall(query, limit)


@app.command()
def export(
    out: Annotated[Path | None, typer.Option(help="A new folder for Markdown files, or with --json a file.")] = None,
    user: User = None,
    everyone: Everyone = False,
    workspace: Workspace = None,
    as_json: Json = False,
) -> None:
    """Print the profile, the journal and the house style, as Markdown or JSON."""
    with _memory(workspace, user, everyone, as_json) as memory:
        memory.export(out)


@app.command("import")
def import_cards(
    file: Annotated[Path, typer.Argument(help='An export, or any {"cards": [{"action": ...}]}; - for standard input.')],
    user: Annotated[str | None, typer.Option(help="Give all of them to this person, whoever the file names.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Give each to the person it names. The default.")] = False,
    workspace: Workspace = None,
    as_json: Json = False,
) -> None:
    """Add the cards in a JSON file: all of them, or none if any is at fault."""
    with _memory(workspace, user, everyone, as_json) as memory:
        memory.import_cards(file, user)


@app.command()
def purge(
    yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False,
    user: User = None,
    everyone: Everyone = False,
    channel: Annotated[str | None, typer.Option(help="Only this channel's: everyone's, unless --user.")] = None,
    before: Annotated[str | None, typer.Option(help="Only what is older: everyone's, unless --user.")] = None,
    with_decks: Annotated[bool, typer.Option("--with-decks", help="Erase decks too.")] = False,
    workspace: Workspace = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the counts as JSON.")] = False,
) -> None:
    """Erase memory, messages and attachments for good. Without --yes, it shows counts first."""
    from bot.cli.purge import purge

    with errors_explained():
        purge(workspace, user, everyone, channel, before, with_decks, yes, as_json)
