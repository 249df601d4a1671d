"""Share a prompt's room among the layers of memory, by how relevant each is."""

import math
from collections.abc import Mapping, Sequence

from core.text import clip_tokens, estimate_tokens

TEMPERATURE = 0.2
_FEWEST_TOKENS = 12


def share(layers: Mapping[str, Sequence[tuple[float, str]]], tokens: int) -> dict[str, list[str]]:
    """Each layer is (relevance, text) pairs. It gets its softmax share, and passes on what it doesn't use."""
    odds = {name: math.exp(max(items)[0] / TEMPERATURE) for name, items in layers.items() if items}
    needs = {name: sum(estimate_tokens(text) for _, text in layers[name]) for name in odds}
    chosen: dict[str, list[str]] = {}
    for name in sorted(odds, key=lambda name: needs[name] / odds[name]):
        room = int(tokens * odds[name] / sum(odds[other] for other in odds if other not in chosen))
        chosen[name] = []
        for _, text in sorted(layers[name], key=lambda item: -item[0]):
            if room >= min(_FEWEST_TOKENS, estimate_tokens(text)):
                chosen[name].append(clipped := clip_tokens(text, room))
                room, tokens = room - estimate_tokens(clipped), tokens - estimate_tokens(clipped)
    return {name: chosen[name] for name in layers if chosen.get(name)}
