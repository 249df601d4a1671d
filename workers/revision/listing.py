"""A deck as the call that plans an edit sees it: what is on show, and none of its notes or comments."""

from core.text import clip_tokens, estimate_tokens
from slides.deck import Deck
from slides.snapshot import Slide
from workers.sources.material import fair_share

_TITLE_TOKENS, _LEAST_TEXT_TOKENS = 24, 8
_FOOTER_TOKENS = 60


def listing(deck: Deck, tokens: int) -> str:
    """A line for each slide, with as much of its text as the budget allows."""
    heads = [_head(slide) for slide in deck.slides]
    texts = [_text(slide) for slide in deck.slides]
    share = fair_share(texts, max(tokens - sum(map(estimate_tokens, heads)), 0))
    if share is not None:
        texts = [clip_tokens(text, share) if share >= _LEAST_TEXT_TOKENS else "" for text in texts]
    lines = [f"{head}: {text}" if text else head for head, text in zip(heads, texts, strict=True)]
    return "\n".join([*lines, *_footers(deck)])


def _footers(deck: Deck) -> list[str]:
    texts = (shape.text for slide in deck.slides for shape in slide.with_role("footer"))
    worded = " / ".join(dict.fromkeys(text for text in texts if any(map(str.isalpha, text))))
    return [f"In the slides' footers: {clip_tokens(worded, _FOOTER_TOKENS)}"] if worded else []


def _head(slide: Slide) -> str:
    marks = [*dict.fromkeys(slide.objects), *["table"] * bool(slide.with_role("table"))]
    marks += ["comments"] * bool(slide.comments) + ["hidden"] * slide.hidden
    title = clip_tokens(slide.title, _TITLE_TOKENS) or "(no title)"
    return f"{slide.number}. {title}" + (f" [{', '.join(marks)}]" if marks else "")


def _text(slide: Slide) -> str:
    texts = [shape.text for shape in slide.with_role("subtitle", "body", "table")]
    texts += [", ".join(chart.categories[:8]) for chart in slide.charts]
    return " / ".join(line for text in texts for line in text.split("\n") if line)
