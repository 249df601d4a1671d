"""The figures in running text, each with the subject that its sentence gives it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from core.text import NUMBER_WORDS
from workers.guard.figures.facts import Fact, Subject
from workers.guard.figures.provenance import Basis
from workers.guard.figures.wording import Clause, Terms, clauses_of, label_terms, label_words
from workers.sources.numbers import DecimalMark, Figure, figures_in, mark_of_text
from workers.sources.units import Unit

_LONGEST_NAME = 4  # words: anything longer is a sentence, which nobody repeats to name a figure
_SPELT_OUT = re.compile(rf"\b(?:{'|'.join(NUMBER_WORDS)})\b", re.IGNORECASE)
_FRACTIONS = {"half|halved": "50%", "a third": "33%", "two.thirds": "67%", "a quarter of|by a quarter": "25%"}
_FRACTIONS |= {"three.quarters": "75%", "a fifth": "20%", "a tenth": "10%", "doubled?|twice": "2", "tripled?": "3"}
_FRACTION = re.compile("|".join(rf"\b({words})\b" for words in _FRACTIONS), re.IGNORECASE)
_LONGEST_CONTINUATION = 2  # words
_NAME_AND_NUMBERS = re.compile(r"(?<![^\W\d])([^\W\da-z][^\W\d]*)\.? #?(?:\d[\d.]*(?:, |,? \w{1,3} | & |[–-])){0,20}$")
_RANGE_JOINT = re.compile(r" ?[-–—~] ?| \w{1,3} |到|至")


def facts_of_text(text: str, like: Basis, heading: str = "") -> Iterator[Fact]:
    """`like` says where the text is from."""
    mark, about = mark_of_text(text), label_terms(heading)
    for line in text.split("\n"):
        if any(character.isdigit() for character in line):
            yield from _facts_of_line(line, like, about, mark)
        yield from _spelt_out(line, like)


def _facts_of_line(line: str, like: Basis, about: Terms, mark: DecimalMark | None) -> Iterator[Fact]:
    subject: Subject | None = None
    pending: Terms = frozenset()  # the words of earlier clauses that held no figure
    shared_units = _shared_units(line, mark)
    for clause in clauses_of(line, mark):
        words = label_terms(clause.text)
        lead, colon, _ = clause.text.replace("：", ":").rpartition(":")
        for figure in clause.figures:
            subject = subject if figure.is_year else _subject(clause, figure, subject)
            context = words | pending | about | (subject.name if subject else frozenset())
            for form in _forms(figure, shared_units.get(figure.start)):
                for fact in _facts_of_figure(form, like, None if figure.is_year else subject, context):
                    yield replace(fact, numbered=name_before(figure, line))
        if colon and (len(clause.figures) > 1 or not clause.has_amounts):
            # What introduces a list is true of each item.
            about |= label_terms(lead)
        pending = frozenset() if clause.has_amounts else pending | words


def _facts_of_figure(figure: Figure, like: Basis, subject: Subject | None, context: Terms) -> Iterator[Fact]:
    # A date or version such as 3.10.2026 must match digit for digit.
    for reading in figure.readings or [digits_of(figure)]:
        value = -reading if figure.sign < 0 else reading
        basis = like.model_copy(update={"value": value, "unit": figure.unit})
        yield Fact(value, basis, figure.unit, is_signed=figure.sign > 0, subject=subject, context=context)


def name_before(figure: Figure, line: str) -> str:
    """The "Table" of "Table 2" or "Tables 1 and 2": a capitalised word that bare numbers follow."""
    word = _NAME_AND_NUMBERS.search(line[max(figure.start - 40, 0) : figure.start])
    return word[1] if word and word[1][0].isupper() and not figure.unit else ""


def digits_of(figure: Figure) -> Decimal:
    return Decimal(re.sub(r"\D", "", figure.digits))


def _shared_units(line: str, mark: DecimalMark | None) -> dict[int, Unit]:
    """By a figure's start. In "10–15%" and in "1, 2 and 5%" the unit belongs to each."""
    units: dict[int, Unit] = {}
    for following, figure in pairwise(reversed(figures_in(line, mark))):
        unit, joint = units.get(following.start, following.unit), line[figure.end : following.start]
        is_listed = joint == ", " and following.start in units
        if unit and not figure.is_year and (is_listed or _RANGE_JOINT.fullmatch(joint)):
            units[figure.start] = figure.unit.completed_by(unit)
    return units


def _forms(figure: Figure, shared_unit: Unit | None) -> Iterator[Figure]:
    """The ways that a figure may be meant."""
    yield figure
    if shared_unit:
        yield replace(figure, unit=shared_unit)
    if " " in figure.digits or figure.digits.count(",") > 1:
        # "120 135" and "410,455,390" may be lists.
        parts = figures_in(re.sub("[ ,]", "; ", figure.digits))
        yield from (part for part in parts if not part.digits.startswith("0"))


def _subject(clause: Clause, figure: Figure, earlier: Subject | None) -> Subject | None:
    before = clause.before(figure)
    lead = before.replace("：", ":").rpartition(":")[0]
    is_first = not any(other.end <= figure.start and not other.is_year for other in clause.figures)
    text = lead if is_first and _is_only_a_lead(lead, before) else before.rpartition(": ")[2]
    text = (text if label_words(text) else before).strip(" :-–(")
    # In "Revenue was $95M, up 18%" the second figure has the subject of the first.
    carries_on = earlier is not None and text[:1].islower() and (earlier.text[:1].isupper() or not is_first)
    if text[:1].islower() and len(label_words(text)) > (_LONGEST_CONTINUATION if carries_on else _LONGEST_NAME):
        return None
    if carries_on or (not label_words(text) and not is_first):
        return earlier
    text = text if label_words(text) else clause.after(figure).strip(" :-–)")
    words = label_words(text)
    if not words:
        return earlier
    proper = label_terms(" ".join(word for word in text.split() if not word.islower()))
    name = proper if proper and len(words) <= 2 else frozenset(words if len(words) <= _LONGEST_NAME else ())
    heads = {words[0], *name, *label_words(clause.text)[:1]} if proper else {*words, *label_words(clause.text)[:1]}
    return Subject(text, name, frozenset(heads))


def _is_only_a_lead(lead: str, before: str) -> bool:
    """ "Europe: up 31%" is about Europe, and "Sales: Europe 31" is too."""
    rest = before[len(lead) + 1 :].strip()
    return bool(label_words(lead)) and (rest[:1].islower() or not label_words(rest))


def _spelt_out(line: str, like: Basis) -> Iterator[Fact]:
    for word in _SPELT_OUT.findall(line):
        value = Decimal(NUMBER_WORDS.index(word.casefold()))
        yield Fact(value, like.model_copy(update={"value": value}), Unit(), context=label_terms(line))
    for match in _FRACTION.finditer(line):
        (figure,) = figures_in(list(_FRACTIONS.values())[(match.lastindex or 1) - 1])
        context = label_terms(line[max(match.start() - 200, 0) : match.end() + 200])
        basis = like.model_copy(update={"value": figure.readings[0]})
        yield Fact(figure.readings[0], basis, figure.unit, context=context, needs_context=True)
