"""What the figure check comes to."""

from dataclasses import dataclass, field

from workers.guard.figures.provenance import Kind, Provenance
from workers.guard.figures.statements import Statement

GAP = "[figure needed]"


@dataclass(frozen=True)
class Gap:
    """A statement with figures that rest on nothing."""

    statement: Statement
    spans: tuple[tuple[int, int], ...]

    @property
    def figures(self) -> list[str]:
        return [self.statement.text[start:end] for start, end in self.spans]

    @property
    def marked(self) -> str:
        """Its text with GAP in place of each."""
        text = self.statement.text
        for start, end in reversed(self.spans):
            text = text[:start] + GAP + text[end:]
        return text


@dataclass(frozen=True)
class Unverified:
    """A figure for the reply's "check these"."""

    shown: str
    # "worked" if its working takes in a declared number or adds a unit, and "quoted" if only its label is in doubt.
    kind: Kind
    statement: Statement


@dataclass
class Verdict:
    errors: list[str] = field(default_factory=list)  # for the model
    gaps: list[Gap] = field(default_factory=list)
    overstated: list[tuple[str, str]] = field(default_factory=list)  # a line, and the caveat that it lost
    to_check: list[Unverified] = field(default_factory=list)
    provenance: Provenance = field(default_factory=Provenance)
