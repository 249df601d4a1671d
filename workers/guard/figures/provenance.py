"""Where each figure on a slide is from. It is stored beside the deck, never in it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from core.text import shorten
from workers.guard.figures.statements import Part, Statement
from workers.sources.evidence import QueryResult
from workers.sources.evidence.items import DECK
from workers.sources.material import MESSAGE
from workers.sources.tables import DataTable
from workers.sources.units import Unit

Declared = Literal["from_picture", "general_knowledge", "proposed", "no_claim"]
Kind = Literal["quoted", "queried", "worked", "on_slide", "spelt_out"] | Declared
_IN_WORDS: dict[Kind, str] = {
    "from_picture": "read from a picture",
    "general_knowledge": "general knowledge",
    "proposed": "a proposal",
    "no_claim": "no claim of fact",
    "on_slide": "already on the slide",
}


class Basis(BaseModel):
    """A number, and what it rests on."""

    kind: Kind
    value: Decimal  # as it stands there
    unit: Unit = Unit()  # as far as the cell itself shows one
    origin: str = ""  # such as "sales.xlsx, sheet “May”, cell B9"
    piece: str = ""  # the id of its passage, table or query
    row: int | None = None  # a sheet's row number, or a result's index
    column: str = ""
    labels: list[str] = []  # of its row
    formula: str = ""  # as it was written
    expression: str = ""  # the same, with x0, x1... for the operands
    operands: list["Operand"] = []

    def leaves(self) -> Iterator["Basis"]:
        """What it comes down to, through any workings."""
        if self.kind != "worked":
            yield self
        for operand in self.operands:
            for basis in operand.bases:
                yield from basis.leaves()


class Operand(BaseModel):
    text: str
    factor: Decimal = Decimal(1)  # the operand is its basis times this, plus the offset
    offset: int = 0
    bases: list[Basis]  # several, where the same number stands in several places that fit as well


class Trace(BaseModel):
    shown: str
    text: str  # of its statement
    labels: tuple[str, ...] = ()
    part: Part = "text"
    start: int = 0
    shift: int = 0  # the power of ten from its basis to what is shown
    bases: list[Basis]

    @property
    def kind(self) -> Kind:
        return self.bases[0].kind

    def is_of(self, statement: Statement) -> bool:
        return (self.text, self.labels) == statement.key


class TableShape(BaseModel):
    """What a later file's table must be like, for the same cells and queries to mean the same."""

    source: str
    sheet: str | None
    titles: list[str]
    columns: list[str]
    kinds: list[str]
    units: list[Unit]
    rank: tuple[int, int] = (1, 1)  # which of its file's tables with such columns it is, and of how many
    queried_as: list[str] = []  # the columns' names in the kept queries, if they have changed since
    labels: dict[int, list[str]] = {}  # by row number. None are kept of a large table

    @classmethod
    def of(cls, table: DataTable, every: Sequence[DataTable]) -> "TableShape":
        return cls(
            source=table.source,
            sheet=table.sheet,
            titles=table.titles,
            columns=[column.name for column in table.columns],
            kinds=[column.kind for column in table.columns],
            units=[table.unit_of(column) for column in table.columns],
            rank=cls.rank_of(table, every),
            labels={} if table.is_large else {number: table.label_of(cells) for number, cells in table.rows},
        )

    @staticmethod
    def rank_of(table: DataTable, every: Sequence[DataTable]) -> tuple[int, int]:
        def key(one: DataTable) -> list[str]:
            return [one.source, *(column.name for column in one.columns)]

        # A file that was attached twice has each place twice.
        places = list(dict.fromkeys(other.place for other in every if key(other) == key(table)))
        return places.index(table.place) + 1, len(places)

    @property
    def names_in_queries(self) -> list[str]:
        return self.queried_as or self.columns


class Citation(BaseModel):
    source: str
    place: str = ""
    url: str = ""


class Provenance(BaseModel):
    """Of one slide."""

    traces: list[Trace] = []
    queries: dict[str, QueryResult] = {}
    tables: dict[str, TableShape] = {}
    citations: list[Citation] = []

    def explain(self, statements: list[Statement] | None = None) -> str:
        """A line for each figure, or for each that these statements still show. It gives workings and cells."""
        traces = [t for t in self.traces if statements is None or any(map(t.is_of, statements))]
        lines = [f"{trace.shown} ({_context(trace)}): {_explained(trace.bases[0])}" for trace in traces]
        used = dict.fromkeys(leaf.piece for trace in traces for leaf in trace.bases[0].leaves())
        for result in (self.queries[name] for name in used if name in self.queries):
            lines.append(f"Query {result.id}, over {'; '.join(read.origin for read in result.reads)}: {result.sql}")
        return "\n".join(dict.fromkeys(lines))

    def source_note(self) -> str:
        """As in "sales.xlsx; report.pdf, page 3". It quotes no heading, sheet name, message or working."""
        pages: dict[str, list[str]] = {}
        for citation in (citation for citation in self.citations if citation.source not in (MESSAGE, DECK)):
            own = pages.setdefault(" ".join(filter(None, [citation.source, citation.url])), [])
            if re.fullmatch(r"(pages?|slide) [\d–-]+", citation.place) and citation.place not in own:
                own.append(citation.place)
        return "; ".join(", ".join([source, *own]) for source, own in pages.items())


def _context(trace: Trace) -> str:
    return ", ".join(filter(None, trace.labels)) or f"“{shorten(trace.text, 60)}”"


def _explained(basis: Basis) -> str:
    if basis.kind == "worked":
        cells = dict.fromkeys(f"{o.text} is {_explained(o.bases[0])}" for o in basis.operands[:12])
        return f"{basis.formula}, where {'; '.join(cells)}" if cells else basis.formula
    labels = ", ".join(filter(None, [*basis.labels, basis.column]))
    if basis.kind == "queried":
        return f"from query {basis.piece} ({labels})" if basis.piece else f"from a query over {basis.origin} ({labels})"
    return _IN_WORDS.get(basis.kind) or f"from {basis.origin}" + (f" ({labels})" if labels else "")
