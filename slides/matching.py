"""Find words in text, and names in a list, as a person means them."""

import re
from collections.abc import Sequence

_LETTER = "[0-9A-Za-zÀ-ɏͰ-ӿ]"


def occurrences(text: str, old: str, new: str = "") -> list[tuple[int, int]]:
    """Where `old` stands as whole words or a whole number, except where it is already part of `new`.

    Lower-case `old` matches any case.
    """
    if not old.strip():
        return []
    before = rf"(?<!{_LETTER})" if re.match(_LETTER, old) else ""
    after = rf"(?!{_LETTER})" if re.match(_LETTER, old[-1]) else ""
    if old[0].isdigit():
        before += r"(?<!\d[.,])"
    if old[-1].isdigit():
        after = r"(?![.,]?\d)"
    pattern = before + r"\s+".join(map(re.escape, old.split())) + after
    found = [match.span() for match in re.finditer(pattern, text, re.IGNORECASE if old.islower() else 0)]
    done = exact_occurrences(text, new)
    return [(start, end) for start, end in found if not any(first <= start and end <= last for first, last in done)]


def exact_occurrences(text: str, old: str) -> list[tuple[int, int]]:
    return [match.span() for match in re.finditer(re.escape(old), text)] if old else []


def replaced(text: str, old: str, new: str) -> str:
    for start, end in reversed(occurrences(text, old, new)):
        text = text[:start] + new + text[end:]
    return text


def in_case_of(found: str, new: str) -> str:
    """Lower-case words that replace Capitalised or UPPER-CASE ones take their case."""
    if not new.islower():
        return new
    if found.isupper() and len(found) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if found[0].isupper() else new


def without_footnote_mark(label: str) -> str:
    return label.strip().rstrip("*†‡¹²³ ")


def same_names(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new name, the place of the same one among the old. A repeated name is matched in turn."""
    places: dict[str, list[int]] = {}
    for place, name in enumerate(old):
        places.setdefault(name, []).append(place)
    return [places[name].pop(0) if places.get(name) else None for name in new]


def heirs_of(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """For each new name, the place of the old one that it continues: the same, or else one that went from its place."""
    same = same_names(old, new)
    kept = set(same)
    is_free = [own is None and place < len(old) and place not in kept for place, own in enumerate(same)]
    return [place if is_free[place] else own for place, own in enumerate(same)]
