"""No invented figures: each number on a slide is quoted, worked out by code, or declared for what it is."""

from workers.guard.figures.check import check_figures
from workers.guard.figures.earlier import Earlier
from workers.guard.figures.provenance import Provenance
from workers.guard.figures.statements import Statement, statements_of
from workers.guard.figures.support import ShortSupport, Support, Working
from workers.guard.figures.verdict import GAP, Gap, Verdict

__all__ = [
    "GAP",
    "Earlier",
    "Gap",
    "Provenance",
    "ShortSupport",
    "Statement",
    "Support",
    "Verdict",
    "Working",
    "check_figures",
    "statements_of",
]
