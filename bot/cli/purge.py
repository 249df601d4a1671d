"""`deckmate memory purge`."""

import json
import sys
from dataclasses import asdict
from datetime import UTC, datetime

import typer

from bot.cli.workspace import DEFAULT_USER, open_workspace
from core.errors import InputError
from core.text import storable
from workers.admin.audit import COMMAND_LINE
from workers.purge import erasure
from workers.purge.scope import Counts, Scope


def purge(
    workspace: str | None,
    user: str | None,
    everyone: bool,
    channel: str | None,
    before: str | None,
    with_decks: bool,
    confirmed: bool,
    as_json: bool,
) -> None:
    if everyone and user is not None:
        raise InputError("Give --user or --all, not both.")
    for flag, name in (("--user", user), ("--channel", channel)):
        if name is not None and (not name.strip() or storable(name) != name):
            raise InputError(f"{flag} must be a name, with no control characters.")
    cutoff = None if before is None else _moment(before)
    _, database, workspace = open_workspace(workspace)
    # A channel or a date is a subject of its own. With none at all it is the usual user, and never everyone.
    person = user or (None if everyone or channel or cutoff else DEFAULT_USER)
    scope = Scope(workspace=workspace, person=person, channel=channel, before=cutoff, with_decks=with_decks)
    if not confirmed:
        print(_summary("This would erase", scope, erasure.preview(database, scope)), file=sys.stderr)
        if not sys.stdin.isatty():
            raise InputError("Nothing was erased. To go ahead, add --yes.")
        typer.confirm("It can't be undone. Erase it?", abort=True, err=True)
    done = erasure.purge(database, scope, COMMAND_LINE)
    if as_json:
        print(json.dumps({"erased": asdict(done.counts), "remains": done.remains}))
    else:
        print(
            _summary("Erased", scope, done.counts), "What remains:", *(f"  {line}" for line in done.remains), sep="\n"
        )


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise InputError("--before must be a date such as 2026-06-30, or an ISO time. It is read as UTC.") from None


def _summary(opening: str, scope: Scope, counts: Counts) -> str:
    whose = f"“{scope.person}”" if scope.person else "everyone"
    where = f" in {scope.channel}" if scope.channel else ""
    when = f" from before {scope.before:%Y-%m-%d %H:%M} UTC" if scope.before else ""
    heading = f"{opening} the data of {whose}{where}{when}, in workspace {scope.workspace}:"
    return "\n".join([heading, *(f"  {line}" for line in counts.lines())])
