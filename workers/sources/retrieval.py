"""Choose the facts that one slide is written from."""

from collections.abc import Sequence

from core.text import clip_tokens, counted, estimate_tokens
from workers.sources.material import Section, SourceTable, fair_share
from workers.sources.ranking import relevance

_MOST_UNCITED = 3
_WEAKEST_SHARE = 0.4  # of the best score


def facts_for(query: str, sections: Sequence[Section], cited: Sequence[int], tokens: int) -> list[Section]:
    """The cited sections, whole, then the best others for the query while the budget lasts.

    `cited` holds indexes. Use `prompt_texts` to fit the result into a prompt.
    """
    chosen = [index for index in dict.fromkeys(cited) if 0 <= index < len(sections)]
    texts = [section.text for section in sections]
    # The outline saw short material whole, so its citations are complete, and more would only make slides repeat.
    if chosen and _all_fit(texts, tokens):
        return [sections[index] for index in chosen]
    scores = relevance(query, texts)
    left = tokens - sum(estimate_tokens(texts[index]) for index in chosen)
    most, weakest = len(chosen) + _MOST_UNCITED, max(scores, default=0) * _WEAKEST_SHARE
    for index in sorted(range(len(sections)), key=lambda index: -scores[index]):
        if not scores[index] or scores[index] < weakest or len(chosen) == most:
            break
        cost = estimate_tokens(texts[index])
        if index not in chosen and sections[index].has_content and (cost <= left or not chosen):
            chosen.append(index)
            left -= cost
    return [sections[index] for index in chosen]


def prompt_texts(sections: Sequence[Section], tokens: int) -> list[str]:
    texts = [section.text for section in sections]
    share = fair_share(texts, tokens)
    return texts if share is None else [abridged(section, share) for section in sections]


def abridged(section: Section, tokens: int) -> str:
    """The section's text within a budget. A table loses whole rows, and says how many."""
    if section.table is None or estimate_tokens(section.text) <= tokens:
        return clip_tokens(section.text, tokens)
    prose = clip_tokens(section.model_copy(update={"table": None}).text, tokens // 3)
    return f"{prose}\n{_first_rows(section.table, tokens - estimate_tokens(prose))}".strip()


def _first_rows(table: SourceTable, tokens: int) -> str:
    lines = [clip_tokens(" | ".join(table.header), tokens // 2)]
    left = tokens - estimate_tokens(lines[0] + _more(len(table.rows)))
    for shown, row in enumerate(table.rows):
        left -= estimate_tokens(line := " | ".join(row)) + 1
        if left < 0:
            return "\n".join([*lines, _more(len(table.rows) - shown)])
        lines.append(line)
    return "\n".join(lines)


def _more(rows: int) -> str:
    return f"({counted(rows, 'more row')} not shown)"


def _all_fit(texts: Sequence[str], tokens: int) -> bool:
    for text in texts:
        tokens -= estimate_tokens(text)
        if tokens < 0:
            return False
    return True
