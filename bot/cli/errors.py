"""An expected failure ends a command with its message and status 2, and no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from core.errors import DeckmateError


@contextmanager
def errors_explained() -> Iterator[None]:
    try:
        yield
    except DeckmateError as error:
        typer.echo(f"deckmate: {error}", err=True)
        raise typer.Exit(2) from None
