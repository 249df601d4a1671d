"""Find what one figure rests on, or say exactly why nothing will do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

from workers.guard.figures.amounts import Amount, Fit, Hints, fit, fit_of_number
from workers.guard.figures.cited import Cited
from workers.guard.figures.declared import DECLARED, Spellings, declared_facts
from workers.guard.figures.earlier import Earlier
from workers.guard.figures.facts import Fact
from workers.guard.figures.labels import affinity, rival_label
from workers.guard.figures.mentions import Mention, mark_on
from workers.guard.figures.operands import Candidate, candidates_for, is_free_constant
from workers.guard.figures.prose_facts import name_before
from workers.guard.figures.provenance import Basis, Trace
from workers.guard.figures.statements import Statement
from workers.guard.figures.support import Support
from workers.guard.figures.wording import words_of
from workers.guard.figures.worked import Worked
from workers.guard.figures.workings import Workings
from workers.sources.evidence.sql import Sql
from workers.sources.numbers import DecimalMark, figures_in
from workers.sources.periods import days_in
from workers.sources.units import currencies_in

_MOST_ALTERNATIVES = 4
_UNKNOWN_DAY = (
    "is a day that is not in the material. Declare it as spelt_out if the source words it otherwise, "
    "as no_claim if it is counted from today, or as proposed."
)


@dataclass(frozen=True)
class Ruling:
    trace: Trace
    needs_checking: bool = False
    is_relabelled: bool = False  # its label is all that is in doubt


@dataclass(frozen=True)
class Refusal:
    reason: str = ""  # follows the figure's name
    error: str = ""  # or stands alone


class Judge:
    def __init__(
        self,
        statements: Sequence[Statement],
        support: Support,
        cited: Cited,
        earlier: Earlier,
        cite_all: bool,
    ) -> None:
        self._cited, self._earlier, self._cite_all = cited, earlier, cite_all
        self._slide_words = frozenset(word for statement in statements for word in words_of(statement.text))
        mark = mark_on(statements)
        self.spellings = Spellings(support.spelt_out, cited.evidence, mark)
        self._declared = [*self.spellings.facts, *declared_facts(support, mark)]
        self._shown = {value for one in statements for figure in figures_in(one.text) for value in figure.readings}
        self._vouched_for = {figure.readings for text in support.labels_checked for figure in figures_in(text)}
        self._hints = cited.hints
        facts = [*_in_the_slides_units(cited, earlier), *earlier.facts()]
        self._assumed = self._assumptions(facts)
        self._workings = self._worked_from(facts, support, mark)
        if self._assumed and self._workings.sound:
            # A query may state a number that one of the slide's own workings gives.
            self._assumed = self._assumptions(facts, [worked.fact() for worked in self._workings.sound])
            self._workings = self._worked_from(facts, support, mark)
        self._facts = self._sound(facts)

    def _sound(self, facts: Sequence[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.basis.piece not in self._assumed]

    def _worked_from(self, facts: Sequence[Fact], support: Support, mark: DecimalMark | None) -> Workings:
        operands = [*self._sound(facts), *self._declared]
        workings = Workings(self._cited, [*operands, *self._uncited] if self._cite_all else operands, mark)
        workings.run(support.workings, self._whereabouts)
        return workings

    def rule(self, mention: Mention) -> Ruling | Refusal:
        declared = self._as_declared(mention)
        if declared is None:
            sourced = self._as_sourced(mention)
            return sourced if isinstance(sourced, Ruling) else self._as_a_constant(mention) or sourced
        # Digits that claim nothing in one place, as in a time of day, may be a sourced figure in another.
        is_in_doubt = declared.needs_checking and declared.trace.kind in ("no_claim", "spelt_out")
        better = self._as_sourced(mention) if is_in_doubt else None
        return better if isinstance(better, Ruling) else declared

    def _as_a_constant(self, mention: Mention) -> Ruling | None:
        """A slide that shows its working shows its constants too, such as the 12 months of a year."""
        constants = {constant for worked in self._workings.sound for constant in worked.constants}
        value = next(iter(constants.intersection(mention.figure.readings)), None)
        if value is None or mention.figure.unit or _is_weighty(mention):
            return None
        fact = Fact(value, Basis(kind="no_claim", value=value))
        return Ruling(_trace(mention, [Fit(fact, shift=0, is_exact=True)]))

    def _as_sourced(self, mention: Mention) -> Ruling | Refusal:
        worked = {self._result_of(one, mention): one for one in self._workings.sound if self._is_for(one, mention)}
        # A working that was given for this very figure comes before one that happens to round to it.
        own = [fact for fact, one in worked.items() if set(one.figure.readings) & set(mention.figure.readings)]
        pools: list[Sequence[Fact]] = [own, list(worked), self._quotable(mention)]
        mislabelled: tuple[Fact, str] | None = None
        for facts in chain(pools, self._beyond_the_citations(mention)):
            fits = self._fits(mention.amount, facts)
            rivals = [self._rival(one.fact, mention) for one in fits]
            if sound := [one for one, rival in zip(fits, rivals, strict=True) if rival is None]:
                return self._ruling(mention, sound, worked)
            if fits and self._is_vouched_for(mention) and not all(one.fact.needs_context for one in fits):
                # Labels are compared by their words alone, so the model may know better. The person is told.
                return replace(self._ruling(mention, fits, worked), needs_checking=True, is_relabelled=True)
            mislabelled = mislabelled or next(((one.fact, r or "") for one, r in zip(fits, rivals, strict=True)), None)
        return self._refusal(mention, mislabelled)

    def _is_vouched_for(self, mention: Mention) -> bool:
        return any(set(readings) & set(mention.figure.readings) for readings in self._vouched_for)

    def _beyond_the_citations(self, mention: Mention) -> Iterator[list[Fact]]:
        """Read only if nothing else will do. "Table 2" needs no citation if the material has such a heading."""
        if self._cite_all and mention.statement.part == "chart":
            # A bare small number can be found in almost any material, so its labels must bear it out.
            fitting = (one.fact for one in self._fits(mention.amount, self._uncited))
            yield [fact for fact in fitting if affinity(fact, mention.wording, self._slide_words)[0]]
        elif self._cite_all:
            yield self._uncited
        elif name := name_before(mention.figure, mention.statement.text):
            alike = (fact for fact in self._uncited if fact.value in mention.amount.readings)
            yield [fact for fact in alike if fact.numbered == name or fact.is_in_a_heading]

    def _as_declared(self, mention: Mention) -> Ruling | None:
        figure = mention.figure
        for fact in self._declared:
            shifts = [0, 2] if mention.statement.part == "chart" or figure.unit.percent else [0]
            found = fit(mention.amount, fact, Hints()) or fit_of_number(mention.amount, fact, shifts)
            if found and found.is_exact:
                return Ruling(_trace(mention, [found]), fact.basis.kind != "no_claim" or _is_weighty(mention))
        return None

    def _quotable(self, mention: Mention) -> list[Fact]:
        """A day that the material doesn't have is not borne out by the same digits somewhere in its prose."""
        if _is_a_day(mention) and any(any(days_in(text)) for text in self._cited.prose):
            return [fact for fact in self._facts if fact.places]
        return self._facts

    def _fits(self, amount: Amount, facts: Sequence[Fact]) -> list[Fit]:
        currency = amount.figure.unit.currency
        fits = [found for fact in facts if (found := fit(amount, fact, self._hints))]
        return [found for found in fits if not currency or found.fact.unit.currency or currency in self._currencies]

    def _is_for(self, worked: Worked, mention: Mention) -> bool:
        fact = self._worked_facts[id(worked)]
        return bool(fit(mention.amount, fact, self._hints))

    @cached_property
    def _worked_facts(self) -> dict[int, Fact]:
        return {id(worked): self._hinted(worked.fact()) for worked in self._workings.sound}

    def _result_of(self, worked: Worked, mention: Mention) -> Fact:
        return self._hinted(worked.fact(partial(self._best_candidates, mention)))

    def _hinted(self, fact: Fact) -> Fact:
        """What is worked out from bare numbers may have a scale that the cited text names."""
        return replace(fact, scales=fact.scales | self._hints.scales) if fact.scales == {0} else fact

    def _best_candidates(self, mention: Mention, candidates: list[Candidate]) -> list[Candidate]:
        merits = [self._merit(candidate.fact, mention) for candidate in candidates]
        return [candidate for candidate, merit in zip(candidates, merits, strict=True) if merit == max(merits)]

    def _merit(self, fact: Fact, mention: Mention) -> tuple[int, bool, bool, int]:
        """Of two places with the same number, the likelier shares more words, and is a cell rather than a slide."""
        near, anywhere = affinity(fact, mention.wording, self._slide_words)
        is_sourced = fact.traced is not None or not fact.is_from_the_deck
        return near + (fact.traced is not None), is_sourced, fact.basis.row is not None, anywhere

    def _rival(self, fact: Fact, mention: Mention) -> str | None:
        if not fact.places and not fact.subject and not fact.needs_context:
            return None
        others = [figure for figure in mention.clause.figures if figure is not mention.figure and not figure.is_year]
        known = [*self._facts, *self._worked_facts.values()]
        beside = [one.fact for figure in others for one in self._fits(Amount(figure, hints=self._hints), known)]
        return rival_label(fact, mention.wording, beside, self._facts)

    def _ruling(self, mention: Mention, fits: list[Fit], worked: dict[Fact, Worked]) -> Ruling:
        merits = [(self._merit(one.fact, mention)[0], one.is_exact, self._merit(one.fact, mention)) for one in fits]
        best = [one for one, merit in zip(fits, merits, strict=True) if merit == max(merits)]
        trace = _trace(mention, best)
        if best[0].fact not in worked:
            return Ruling(trace)
        leaves = list(trace.bases[0].leaves())
        kinds = {leaf.kind for leaf in leaves}
        is_an_example = kinds == {"no_claim"} and not _is_weighty(mention)
        assumes = not kinds.isdisjoint(DECLARED) and not is_an_example
        # A number that was read from words is listed where it shows, which is warning enough.
        assumes |= any(leaf.kind == "spelt_out" and leaf.value not in self._shown for leaf in leaves)
        return Ruling(trace, assumes or worked[best[0].fact].gives_a_unit)

    def _refusal(self, mention: Mention, mislabelled: tuple[Fact, str] | None) -> Refusal:
        for working, error in self._workings.faults:
            shown = [figure.readings for figure in figures_in(working.shown)]
            if any(set(readings) & set(mention.amount.readings) for readings in shown):
                return Refusal(error=error)
        if _is_a_day(mention) and not mislabelled and not self._whereabouts(mention.amount):
            return Refusal(_UNKNOWN_DAY)
        if mislabelled and not mislabelled[0].needs_context:
            fact, rival = mislabelled
            advice = "Correct it, or if you are sure, list it in labels_checked."
            return Refusal(f'is the figure of "{fact.label}" ({_citation(fact)}), not of "{rival}". {advice}')
        for result, constant in self._assumed.items():
            if self._fits(mention.amount, [fact for fact in self._cited.facts if fact.basis.piece == result]):
                places = (self._whereabouts(Amount(figure)) for figure in figures_in(constant))
                advice = next(filter(None, places), "Cite its source, or give its working.")
                return Refusal(f"comes from {result}, whose {constant} is not in the cited evidence. {advice}")
        if where := self._whereabouts(mention.amount):
            return Refusal(f"is not in the cited evidence. {where}")
        if mislabelled:
            advice = "If you mean that, label it in that line's words. If not, give its working or leave it out."
            return Refusal(f"is not in the material, though {_citation(mislabelled[0])} has it in words. {advice}")
        same_digits = (fact for fact in self._facts if fact.value and abs(fact.value) in mention.amount.readings)
        for fact in (fact for fact in same_digits if fact.subject or fact.places):
            return Refusal(
                f'has another unit or sign than {fact.value:f} ("{fact.label}", {_citation(fact)}). Use the source\'s, '
                "or give a working that converts it."
            )
        return Refusal("is not in the material. Give its working or query, declare what it is, or leave it out.")

    def _whereabouts(self, amount: Amount) -> str:
        fits = self._fits(amount, self._uncited)
        fits.sort(key=lambda one: (not one.is_exact, -len(one.fact.context & self._slide_words)))
        places = dict.fromkeys(_citation(one.fact) + (f' ("{one.fact.label}")' * bool(one.fact.label)) for one in fits)
        if not places:
            return ""
        return f"It stands in {' and '.join(list(places)[:2])}: cite that if it is what you mean, or give a working."

    @cached_property
    def _uncited(self) -> list[Fact]:
        cited = {(fact.basis.piece, fact.basis.row, fact.basis.column) for fact in self._cited.facts}
        facts = (fact for fact in self._cited.uncited() if fact.basis.piece not in self._unsound_results)
        return [fact for fact in facts if (fact.basis.piece, fact.basis.row, fact.basis.column) not in cited]

    @cached_property
    def _unsound_results(self) -> set[str]:
        results = self._cited.known_results.values()
        return {result.id for result in results if any(map(_is_a_figure, Sql(result.sql).constants()))}

    def _assumptions(self, facts: Sequence[Fact], worked: Sequence[Fact] = ()) -> dict[str, str]:
        """The cited queries that bring in a number from nowhere, each with that number."""
        stated = [fact for fact in facts if fact.basis.kind != "queried"]
        assumed = {}
        for result in self._cited.results:
            others = [*stated, *(f for f in facts if f.basis.kind == "queried" and f.basis.piece != result.id)]
            for constant in filter(_is_a_figure, Sql(result.sql).constants()):
                if not candidates_for(constant, [*others, *worked, *self._declared]):
                    assumed[result.id] = constant
        return assumed

    @cached_property
    def _currencies(self) -> set[str]:
        before = "\n".join(statement.text for statement in self._earlier.statements)
        return self._cited.evidence.currencies | currencies_in(before)


def _in_the_slides_units(cited: Cited, earlier: Earlier) -> Iterator[Fact]:
    """The cited facts. Someone who asks for "30" on a chart of millions may mean 30 million."""
    shown = (figure for statement in earlier.statements for figure in figures_in(statement.text))
    scales = frozenset({0, *(figure.unit.scale for figure in shown)})
    messages = {piece.id for piece in cited.evidence.material if piece.is_from_a_message}
    for fact in cited.facts:
        is_bare = fact.basis.piece in messages and not fact.unit and not fact.scales
        yield replace(fact, scales=scales) if is_bare and len(scales) > 1 else fact


def _is_a_day(mention: Mention) -> bool:
    figure = mention.figure
    return not figure.unit and any(start <= figure.start < end for (start, end), _ in days_in(mention.statement.text))


def _is_weighty(mention: Mention) -> bool:
    """Money, percentages and charted values read as claims, whatever they are declared to be."""
    units = (mention.figure.unit, mention.amount.heading)
    return mention.statement.part == "chart" or any(unit.percent or unit.currency for unit in units)


def _is_a_figure(constant: str) -> bool:
    return not is_free_constant(constant)


def _trace(mention: Mention, fits: Sequence[Fit]) -> Trace:
    first, statement = fits[0], mention.statement
    shift, bases = first.shift, [one.fact.basis for one in fits if one.shift == first.shift]
    if first.fact.traced:
        shift, bases = shift + first.fact.traced.shift, first.fact.traced.bases
    return Trace(
        shown=mention.figure.text,
        text=statement.text,
        labels=statement.labels,
        part=statement.part,
        start=mention.figure.start,
        shift=shift,
        bases=bases[:_MOST_ALTERNATIVES],
    )


def _citation(fact: Fact) -> str:
    basis = fact.basis
    if basis.kind == "worked":
        return basis.formula
    _, is_a_cell, address = basis.origin.rpartition(", cell ")
    return f"{basis.piece}!{address}" if is_a_cell else basis.piece or "on the slide before"
