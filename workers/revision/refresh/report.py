"""Say what a refresh did, in a reply that fits a phone. What needs attention comes before what went well."""

from collections.abc import Sequence
from itertools import groupby

from core.text import shorten
from core.translation import tr, tr_count
from core.translation.wording import about_slides, joined, slide_numbers
from workers.revision.refresh.findings import Concern, Findings, Unmatched, Update

_MOST_UPDATES, _MOST_WARNINGS, _MOST_UNMATCHED_SLIDES, _MOST_EACH = 15, 6, 6, 4
_MOST_UPDATES_AFTER_A_SUMMARY = 8


def reply(findings: Findings, names: str, notices: Sequence[str], said: Sequence[str] = (), others: str = "") -> str:
    """`said` is what a model had to say, and `others` lists its changes that are not among the updates."""
    figures = [update for update in findings.updates if update.address]
    opening = tr_count(
        "I updated {count} figure from {files}.", "I updated {count} figures from {files}.", len(figures), files=names
    )
    if others and not figures:
        opening = tr("I brought the deck up to date from {files}.", files=names)
    elif not findings.updates and not findings.confirmed:
        opening = tr("I changed nothing.")
    elif not findings.updates:
        opening = tr("I changed no figure: those that I found in {files} are already in the deck.", files=names)
    concerns = list(dict.fromkeys(findings.warnings))
    warnings = list(map(_sentence, concerns))
    if len(warnings) > _MOST_WARNINGS:
        rest = [concern.slide for concern in concerns[_MOST_WARNINGS:]]
        warnings[_MOST_WARNINGS:] = [about_slides(rest, tr("more of the same."))]
    parts = [
        "\n".join(filter(None, [opening, *said])),
        _block(tr("Check:"), [*warnings, *notices]),
        _block(tr("Not matched, so left as it was:"), _unmatched(findings.unmatched)),
        _block(tr("Changed:"), _updates(findings.updates, most_updates(said))),
        _block(tr("Other changes:") if findings.updates else tr("Changed:"), others.splitlines()),
    ]
    return "\n\n".join(filter(None, parts))


def most_updates(said: Sequence[str]) -> int:
    """How many the reply lists. The rest go in a file."""
    return _MOST_UPDATES_AFTER_A_SUMMARY if any(said) else _MOST_UPDATES


def no_match(findings: Findings, names: str, remarks: Sequence[str]) -> str:
    advice = tr("I match by row and column labels, so they must be worded as they are in the deck.")
    return "\n".join(
        [
            tr("I changed nothing: no figure in the deck matches {files}. {advice}", files=names, advice=advice),
            *map(_sentence, findings.explained[:3]),
            *remarks,
        ]
    )


def full_list(findings: Findings) -> str:
    """Every change, if there are too many for the reply."""
    return f"{every_update(findings)}\n" if len(set(findings.updates)) > _MOST_UPDATES else ""


def every_update(findings: Findings) -> str:
    return "\n".join(map(_line, sorted(dict.fromkeys(findings.updates), key=lambda update: update.slide)))


def left_to_do(findings: Findings) -> str:
    """Every doubt and every unmatched figure, for a model."""
    unmatched = [about_slides([one.slide], f"not matched: {one.what}") for one in dict.fromkeys(findings.unmatched)]
    return "\n".join([*map(_sentence, dict.fromkeys(findings.warnings)), *unmatched])


def _sentence(concern: Concern) -> str:
    return about_slides([concern.slide], f"{concern.text}.")


def _block(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([heading, *(f"• {line}" for line in lines)]) if lines else ""


def _unmatched(unmatched: Sequence[Unmatched]) -> list[str]:
    lines, numbers = [], sorted({one.slide for one in unmatched})
    for number in numbers[:_MOST_UNMATCHED_SLIDES]:
        things = list(dict.fromkeys(one.what for one in unmatched if one.slide == number))
        if len(things) > _MOST_EACH:
            things[_MOST_EACH - 1 :] = [tr("{number} more", number=len(things) - _MOST_EACH + 1)]
        lines.append(about_slides([number], joined(things)))
    rest = numbers[_MOST_UNMATCHED_SLIDES:]
    return lines + ([about_slides(rest, tr("more figures"))] if rest else [])


def _updates(updates: Sequence[Update], most: int) -> list[str]:
    """Every changed slide gets its share of the lines."""
    ordered = sorted(dict.fromkeys(updates), key=lambda update: (update.slide, not update.address))
    by_slide = [list(own) for _, own in groupby(ordered, lambda update: update.slide)]
    each = max((n for n in range(1, most + 1) if sum(len(own[:n]) for own in by_slide) <= most), default=1)
    lines: list[str] = []
    for own in by_slide[:most]:
        lines += map(_line, own[:each])
        if len(own) > each:
            lines[-1] = tr("{line}, and {number} more", line=lines[-1], number=len(own) - each)
    rest = [own[0].slide for own in by_slide[most:]]
    return lines + (
        [tr_count("Slide {numbers} too", "Slides {numbers} too", len(rest), numbers=slide_numbers(rest))]
        if rest
        else []
    )


def _line(update: Update) -> str:
    change = f"{update.old} → {update.new}" if update.old else tr("added {new}", new=update.new)
    change += f" ({update.address})" if update.address else ""
    if not update.label:
        return about_slides([update.slide], change)
    return tr("Slide {number}, {label}: {change}", number=update.slide, label=shorten(update.label, 40), change=change)
