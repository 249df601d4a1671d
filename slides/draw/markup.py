"""Emphasis and links in a block's text: **bold**, *italic*, `code` and [words](address)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from slides.colors import Ink

# A lone asterisk between letters or digits is arithmetic, so it marks nothing.
_MARKS = re.compile(
    r"""\\(?P<escaped>[*`\[\]\\<])
    | (?P<line_break><br>)
    | `(?P<code>[^`\n]+)`
    | \*\*(?P<bold>(?!\s)(?:\\.|[^\\]){1,2000}?(?<!\s))\*\*(?!\*)
    | (?<![\w*])\*(?P<italic>(?!\s)(?:\\.|[^*\\\n]){1,2000}(?<!\s))\*(?![^\W¹²³⁰-₉]|\*)
    | \[(?P<words>(?:\\.|[^\[\]\\]){1,500})\]\((?P<address>(?:https?://|mailto:)(?:[^\s()]|\([^\s()]*\)){1,2000})\)""",
    re.VERBOSE,
)
_SPACE_IN_AN_AMOUNT = re.compile(r"(?<=\d) (?=\d{3}(?!\d)|[kM]?[€%‰])")


@dataclass(frozen=True)
class Span:
    """A stretch of a paragraph, with whatever sets it apart from the rest."""

    text: str
    bold: bool = False
    italic: bool = False
    code: bool = False
    link: str = ""
    ink: Ink | None = None
    size: float | None = None


@lru_cache(maxsize=4096)
def spans_of(markup: str) -> tuple[Span, ...]:
    """Marks that are not closed stay as they were typed."""
    spans: list[Span] = []
    for span in _spans(markup, Span("")):
        if spans and replace(spans[-1], text=span.text) == span:
            spans[-1] = replace(span, text=spans[-1].text + span.text)
        elif span.text:
            spans.append(span)
    return tuple(spans)


def plain(markup: str) -> str:
    """The words alone."""
    return "".join(span.text for span in spans_of(markup))


def with_amounts_whole(text: str) -> str:
    """With no place for a line to break within an amount such as 32 400 €."""
    return _SPACE_IN_AN_AMOUNT.sub("\u00a0", text)


def escaped(text: str) -> str:
    """Markup that shows exactly this text."""
    return re.sub(r"[*`\\]|\](?=\()|<(?=br>)", r"\\\g<0>", text)


def _spans(markup: str, style: Span) -> Iterator[Span]:
    position = 0
    for mark in _MARKS.finditer(markup):
        yield replace(style, text=markup[position : mark.start()])
        position = mark.end()
        if mark["escaped"]:
            yield replace(style, text=mark["escaped"])
        elif mark["line_break"]:
            yield replace(style, text="\n")
        elif mark["code"]:
            yield replace(style, text=mark["code"], code=True)
        elif mark["bold"]:
            yield from _spans(mark["bold"], replace(style, bold=True))
        elif mark["italic"]:
            yield from _spans(mark["italic"], replace(style, italic=True))
        else:
            yield from _spans(mark["words"], replace(style, link=mark["address"]))
    yield replace(style, text=markup[position:])
