"""Notice a true figure under a label that its source has for another.

A label that the source never uses is no fault, so rewording and translation pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from workers.guard.figures.facts import Axis, Fact
from workers.guard.figures.statements import Statement
from workers.guard.figures.wording import (
    Clause,
    Terms,
    is_abbreviated_in,
    label_terms,
    label_words,
    mentions,
    names,
    words_of,
)
from workers.sources.numbers import Figure
from workers.sources.units import without_units


@dataclass(frozen=True)
class Wording:
    """The words that a slide puts with one figure."""

    near: Terms  # its clause's, and its labels'
    before: Terms  # those of them that come before it
    loose: Terms  # those of the line's clauses that have no figure of their own
    phrases: tuple[tuple[str, ...], ...]  # what is attached to it: the words just before or after, and each label
    elsewhere: Terms = frozenset()  # for a value in a table or chart: the labels of the other values

    @classmethod
    def of(cls, figure: Figure, clause: Clause, line: Sequence[Clause], statement: Statement, grid: Terms) -> "Wording":
        labels = [words_of(without_units(label)) for label in statement.labels]
        labelled = frozenset(word for label in labels for word in label)
        attached = label_words(clause.before(figure)) or label_words(clause.after(figure))
        series = statement.heading if statement.is_of_an_error_bar else ""
        return cls(
            near=label_terms(clause.text) | labelled,
            before=label_terms(clause.text[: figure.start - clause.start]) | labelled,
            loose=label_terms(" ".join([series, *(other.text for other in line if not other.has_amounts)])),
            phrases=(attached, *labels),
            elsewhere=grid - labelled,
        )

    @property
    def all(self) -> Terms:
        return self.near | self.loose


def affinity(fact: Fact, wording: Wording, slide_words: Terms) -> tuple[int, int]:
    """How many of the fact's own words the slide uses: beside the figure, and anywhere."""
    own = fact.context.union(*(axis.names[label] for axis, label in fact.places))
    return sum(mentions(wording.all, word) for word in own), len(own & slide_words)


def rival_label(fact: Fact, wording: Wording, beside: Sequence[Fact], others: Sequence[Fact]) -> str | None:
    """The label that the slide wrongly gives the fact, if it does.

    `beside` holds what the clause's other figures may be, as they account for their own labels.
    `others` holds the rest of the evidence.
    """
    for axis, label in fact.places:
        if rival := _rival_on(axis, label, fact, wording, beside):
            return rival
    if fact.needs_context and not any(mentions(wording.all, word) for word in fact.context):
        return " ".join(wording.phrases[0])
    return _rival_subject(fact, wording, beside, others) if fact.subject else None


def _rival_on(axis: Axis, label: str, fact: Fact, wording: Wording, beside: Sequence[Fact]) -> str | None:
    named = axis.named_in(wording.near)
    if label in named or not axis.names[label]:
        return None
    accounted = {place.names[text] for other in beside for place, text in other.places}
    # A label is no rival if the source uses it beside this figure too, unless only as part of a longer one.
    elsewhere = fact.context - frozenset(words_of(label))
    rivals = [other for other in named if axis.names[other] not in accounted]
    rivals = [other for other in rivals if not names(elsewhere, axis.names[other])]
    rivals = [other for other in rivals if _claims(axis, other, label, fact, wording)]
    if not rivals:
        return None
    distinct = axis.names[label].difference(*(axis.names[other] for other in rivals))
    is_meant = any(mentions(wording.all, word) for word in distinct) or is_abbreviated_in(wording.all, label)
    return None if is_meant else rivals[0]


def _claims(axis: Axis, rival: str, label: str, fact: Fact, wording: Wording) -> bool:
    """Whether a label that stands near a figure is given as the figure's own, and is not just mentioned."""
    if axis.is_period(rival) and axis.is_period(label):
        return True
    is_its_label = any(frozenset(phrase) == frozenset(words_of(without_units(rival))) for phrase in wording.phrases)
    if axis.informal:
        return is_its_label and names(wording.elsewhere, axis.names[label])
    if is_its_label:
        return True
    known = frozenset(word for place, _ in fact.places for text in place.labels for word in words_of(text))
    if sum(not mentions(known, word) for word in wording.near) <= 1:
        return True
    is_total = bool(axis.totals & {label, rival})
    return axis.of_rows and not is_total and names(wording.before, axis.names[rival])


def _rival_subject(fact: Fact, wording: Wording, beside: Sequence[Fact], others: Sequence[Fact]) -> str | None:
    """In prose: whether a phrase is little more than the subject of another figure, and this one's is missing."""
    assert fact.subject is not None
    if any(mentions(wording.all, word) for word in fact.subject.heads):
        return None
    own_is_elsewhere = not wording.elsewhere.isdisjoint(fact.subject.heads)
    attached, *labels = wording.phrases
    if attached and not labels and not fact.context.isdisjoint(wording.all - set(attached)):
        return None
    # A column's or a series' name is true of many figures, so it counts only when labels have changed places.
    phrases = [attached, *(labels if own_is_elsewhere else labels[:1])]
    # A new figure takes the place of an old one, and its label.
    rivals = [other for other in others if fact.is_from_the_deck or not other.is_from_the_deck]
    for other in (other for other in rivals if other not in beside):
        for text, name in _subjects_like(other, fact):
            if not names(fact.context, name) and any(_is_little_more_than(phrase, name) for phrase in phrases):
                return text
    return None


def _subjects_like(other: Fact, fact: Fact) -> list[tuple[str, Terms]]:
    """The other figure's subjects, if it is of the same kind or its table has a row for this figure's subject too."""
    assert fact.subject is not None
    alike = (other.unit.percent, bool(other.unit.currency)) == (fact.unit.percent, bool(fact.unit.currency))
    subjects = [(other.subject.text, other.subject.name)] if other.subject and alike else []
    for axis, label in other.places:
        if axis.of_rows and label not in axis.totals and fact.subject.name in axis.names.values():
            subjects.append((label, axis.names[label]))
    return subjects


def _is_little_more_than(phrase: tuple[str, ...], name: Terms) -> bool:
    starts_with_it = bool(phrase) and mentions(name, phrase[0])
    return starts_with_it and names(frozenset(phrase), name) and len(phrase) <= len(name) + 1
