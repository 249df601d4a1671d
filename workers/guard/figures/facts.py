"""A number in the evidence, with its unit and with what tells it from the numbers beside it."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from workers.guard.figures.provenance import Basis, Trace
from workers.guard.figures.wording import Terms, names, words_of
from workers.sources.evidence.items import DECK
from workers.sources.periods import is_period
from workers.sources.units import NO_UNIT, Unit


class Axis:
    """Labels that exclude each other: a table's rows, its columns, or the titles of like tables."""

    def __init__(
        self, labels: Iterable[str], of_rows: bool, totals: Iterable[str] = (), informal: bool = False
    ) -> None:
        """`informal` labels are a query's own names for its columns, which a slide may well word otherwise."""
        self.labels = [label for label in dict.fromkeys(labels) if label]
        self.of_rows, self.totals, self.informal = of_rows, set(totals), informal

    @cached_property
    def names(self) -> dict[str, Terms]:
        """What tells each label from the others."""
        every = {label: frozenset(words_of(label)) for label in self.labels}
        common = frozenset.intersection(*every.values()) if len(every) > 1 else frozenset()
        return {label: words - common for label, words in every.items()}

    def is_period(self, label: str) -> bool:
        return any(map(is_period, [label, *self.names[label]]))

    def named_in(self, words: Terms) -> list[str]:
        """Where both "America" and "South America" would do, only the longer is named."""
        named = {label: name for label, name in self.names.items() if names(words, name)}
        return [label for label, name in named.items() if not any(name < other for other in named.values())]


@dataclass(frozen=True)
class Subject:
    """What a sentence gives a figure to."""

    text: str
    name: Terms  # the words that must be repeated to name it
    heads: Terms  # those of which any one shows that it is meant


@dataclass(frozen=True, eq=False)
class Fact:
    value: Decimal  # with its sign, as it is written
    basis: Basis
    unit: Unit = NO_UNIT  # with what its headings add
    scales: frozenset[int] = frozenset()  # that it may have, if its unit doesn't settle that
    percents: frozenset[int] = frozenset()  # powers of ten that may turn it into a percentage
    is_signed: bool = False  # its sign is a direction, and not only a way to set out costs
    places: tuple[tuple[Axis, str], ...] = ()
    subject: Subject | None = None
    context: Terms = frozenset()  # the words that its source uses beside it
    needs_context: bool = False  # it is read from words such as "a fifth", which mean much else
    numbered: str = ""  # the name that it follows, as in "Table 2"
    is_in_a_heading: bool = False  # of a table or passage, where numbers often only name a section
    traced: Trace | None = None  # for a figure that was on the slide before

    @property
    def is_computed(self) -> bool:
        return self.basis.kind in ("worked", "queried")

    @property
    def is_from_the_deck(self) -> bool:
        return self.basis.kind == "on_slide" or self.basis.origin.startswith(DECK)

    @property
    def label(self) -> str:
        return ", ".join(label for _, label in self.places if label) or (self.subject.text if self.subject else "")
