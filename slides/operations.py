"""The edits that can be made to a deck. `slide` is a slide id; `shape` and `line` are places in its snapshot."""

import re
from dataclasses import dataclass

from core.style import Setting
from slides.snapshot import Series


@dataclass(frozen=True)
class SetLine:
    slide: int
    shape: int
    line: int
    text: str


@dataclass(frozen=True)
class InsertLine:
    slide: int
    shape: int
    line: int
    text: str
    before: bool = False
    like: int | None = None  # the line whose formatting it takes, if not its neighbour's


@dataclass(frozen=True)
class RemoveLine:
    slide: int
    shape: int
    line: int


@dataclass(frozen=True)
class ReplaceText:
    """In one shape, or in the notes when `shape` is None."""

    slide: int
    shape: int | None
    old: str
    new: str


@dataclass(frozen=True)
class SetNotes:
    slide: int
    text: str
    append: bool = False


@dataclass(frozen=True)
class Restyle:
    """A whole shape, or one of its lines."""

    slide: int
    shape: int
    setting: Setting
    line: int | None = None


@dataclass(frozen=True)
class ScaleText:
    slide: int
    shape: int
    factor: float


@dataclass(frozen=True)
class SetCell:
    slide: int
    shape: int
    row: int
    column: int
    text: str


@dataclass(frozen=True)
class InsertRow:
    slide: int
    shape: int
    after: int  # -1 puts it first
    texts: tuple[str, ...]


@dataclass(frozen=True)
class RemoveRow:
    slide: int
    shape: int
    row: int


@dataclass(frozen=True)
class InsertColumn:
    slide: int
    shape: int
    after: int  # -1 puts it first
    texts: tuple[str, ...]


@dataclass(frozen=True)
class RemoveColumn:
    slide: int
    shape: int
    column: int


@dataclass(frozen=True)
class SetChartData:
    """All of a chart's data. Series and points keep their formatting by name, or else by place."""

    slide: int
    chart: int
    categories: tuple[str, ...]
    series: tuple[Series, ...]


TextOperation = SetLine | InsertLine | RemoveLine | ReplaceText | SetNotes | Restyle | ScaleText
TableOperation = SetCell | InsertRow | RemoveRow | InsertColumn | RemoveColumn
Operation = TextOperation | TableOperation | SetChartData


def replaced(text: str, old: str, new: str) -> str:
    for start, end in reversed(occurrences(text, old, new)):
        text = text[:start] + new + text[end:]
    return text


def occurrences(text: str, old: str, new: str = "") -> list[tuple[int, int]]:
    """Where `old` stands as whole words or a whole number, except where it is already part of `new`.

    Lower-case `old` matches any case.
    """
    letter = "[0-9A-Za-zÀ-ɏͰ-ӿ]"
    before = rf"(?<!{letter})" if re.match(letter, old) else ""
    after = rf"(?!{letter})" if re.match(letter, old[-1:]) else ""
    if old[:1].isdigit():
        before += r"(?<!\d[.,])"
    if old[-1:].isdigit():
        after = r"(?![.,]?\d)"
    pattern = before + r"\s+".join(map(re.escape, old.split())) + after
    done = [match.span() for match in re.finditer(re.escape(new), text)] if new else []
    found = re.finditer(pattern, text, re.IGNORECASE if old.islower() else 0) if old.strip() else ()
    return [m.span() for m in found if not any(start <= m.start() and m.end() <= end for start, end in done)]
