"""Judge each number on a slide: it is quoted, worked out, declared, or a gap."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime

from core.text import shorten
from workers.guard.caveats import lost_hedge, overstatements
from workers.guard.figures.cited import Cited
from workers.guard.figures.earlier import Earlier
from workers.guard.figures.judge import Judge, Refusal
from workers.guard.figures.mentions import Mention, mentions_on
from workers.guard.figures.provenance import Citation, Provenance, TableShape, Trace
from workers.guard.figures.statements import Statement
from workers.guard.figures.support import Support
from workers.guard.figures.unclaimed import Unclaimed
from workers.guard.figures.verdict import Gap, Unverified, Verdict
from workers.sources.evidence import Evidence, Passage, QueryResult, Table
from workers.sources.periods import days_in

_MOST_ERRORS = 20
_NEXT_WORD = re.compile(r"[ -]?[^\W\d]{3,12}|[^\W\d]{1,2}")


def check_figures(
    statements: Sequence[Statement],
    support: Support,
    evidence: Evidence,
    *,
    results: Iterable[QueryResult] = (),
    earlier: Earlier | None = None,
    cite_all: bool = False,
    translated_into: str | None = None,
) -> Verdict:
    """`results` are the job's queries.

    With `cite_all`, a figure may stand anywhere in the material. That is for a last try, before gaps are marked.
    """
    earlier, results = earlier or Earlier(), list(results)
    cited = Cited(evidence, [*earlier.provenance.queries.values(), *results], support.cites)
    judge = Judge(statements, support, cited, earlier, cite_all)
    dated = [*(statement.text for statement in earlier.statements), *(r.shown() for r in cited.results)]
    unclaimed = Unclaimed(statements, evidence, "\n".join(dated), datetime.now(UTC).date())
    said_before = {statement.key for statement in earlier.statements}
    verdict, traces = Verdict(), []
    for statement, mentions in mentions_on(statements):
        if statement.key in said_before:
            traces += earlier.traces_of(statement)
        elif statement.part != "footer":  # it repeats the deck's title, which was judged on the cover
            claims = [mention for mention in mentions if not unclaimed.covers(mention.figure, statement)]
            traces += _judged(claims, judge, verdict)
    faults_of_support = [*cited.errors, *judge.spellings.errors]
    verdict.errors = list(dict.fromkeys([*(faults_of_support if verdict.gaps else []), *verdict.errors]))
    if len(verdict.errors) > _MOST_ERRORS:
        verdict.errors[_MOST_ERRORS:] = [f"And {len(verdict.errors) - _MOST_ERRORS} more figures."]
    if not support.drops_caveats:
        new = [statement for statement in statements if statement.key not in said_before]
        verdict.overstated = list(dict(_lost_caveats(new, earlier, cited, translated_into)).items())
    for line, hedge in verdict.overstated:
        verdict.errors.append(f'The source says only "{hedge}", so "{line}" is too certain. Keep its caveat.')
    verdict.provenance = _provenance(traces, cited, earlier.provenance)
    return verdict


def _judged(mentions: Sequence[Mention], judge: Judge, verdict: Verdict) -> Iterator[Trace]:
    """The traces of one statement's figures. Its faults go into the verdict."""
    refused = []
    for mention in mentions:
        ruling = judge.rule(mention)
        if isinstance(ruling, Refusal):
            refused.append((mention.figure.start, mention.figure.end))
            verdict.errors.append(ruling.error or f"{_named(mention)} {ruling.reason}")
            continue
        yield ruling.trace
        if ruling.needs_checking:
            kind = "quoted" if ruling.is_relabelled else ruling.trace.kind
            verdict.to_check.append(Unverified(_recognisable(mention), kind, mention.statement))
    if refused:
        verdict.gaps.append(Gap(mentions[0].statement, tuple(refused)))


def _recognisable(mention: Mention) -> str:
    """The figure, with the rest of its date, or with the next word if it is only a small number."""
    figure, text = mention.figure, mention.statement.text
    days = sorted((span for span, _ in days_in(text) if span[1] > figure.start), key=lambda span: span[1])
    if not any(start <= figure.start for start, _ in days):
        word = _NEXT_WORD.match(text, figure.end) if len(figure.text) <= 2 and not figure.unit else None
        return figure.text + (word[0] if word else "")
    # The first day of "3–21 Feb" has no month of its own.
    start = min(start for start, _ in days if start <= figure.start)
    end = next((end for begins, end in days if not text[begins:end].isdigit()), figure.end)
    return text[start:end]


def _named(mention: Mention) -> str:
    statement, figure = mention.statement, mention.figure
    if statement.is_in_a_grid and statement.labels:
        where = "chart" if statement.part == "chart" else "table"
        place = f"(in the {where}: {', '.join(filter(None, statement.labels))})"
        if len(statement.text.strip()) <= len(figure.text) + 1:
            return f"{statement.text.strip()} {place}"
        return f'{figure.text} in "{shorten(statement.text, 40)}" {place}'
    if len(mention.clause.text.strip()) <= len(figure.text) + 1:
        return figure.text
    return f'{figure.text} in "{shorten(mention.clause.text, 70)}"'


def _lost_caveats(
    statements: Sequence[Statement], earlier: Earlier, cited: Cited, language: str | None
) -> Iterator[tuple[str, str]]:
    lines = [statement for statement in statements if statement.part in ("title", "text")]
    old = {(s.shape, s.line): s.text for s in earlier.statements if s.part in ("title", "text")}
    asked = "\n".join(piece.text for piece in cited.messages if isinstance(piece, Passage))
    for statement in (statement for statement in lines if statement.text not in asked):
        if hedge := lost_hedge(old.get((statement.shape, statement.line), ""), statement.text, language):
            yield statement.text, hedge
    yield from overstatements((statement.text for statement in lines), cited.prose)


def _provenance(traces: list[Trace], cited: Cited, before: Provenance) -> Provenance:
    used = dict.fromkeys(leaf.piece for trace in traces for basis in trace.bases for leaf in basis.leaves())
    queries = {name: cited.known_results[name] for name in used if name in cited.known_results}
    used |= dict.fromkeys(read.table for result in [*queries.values(), *cited.results] for read in result.reads)
    pieces = [piece for piece in cited.evidence.pieces if piece.id in used or piece in cited.pieces]
    every = {piece.id: piece.data for piece in cited.evidence.pieces if isinstance(piece, Table)}
    tables = {name: TableShape.of(data, list(every.values())) for name, data in every.items() if name in used}
    tables |= {name: shape for name, shape in before.tables.items() if name in used}
    citations = list(before.citations)
    for piece in pieces:
        url = piece.url if isinstance(piece, Passage) else ""
        citation = Citation(source=piece.source, place=piece.place, url=url)
        citations += [] if citation in citations else [citation]
    return Provenance(traces=traces, queries=queries, tables=tables, citations=citations)
