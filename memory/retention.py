"""How belief in something inferred follows the evidence."""

from collections.abc import Iterable

LAMBDA = 3
AT_FIRST = LAMBDA / (1 + LAMBDA)


def believed(later_evidence: Iterable[bool]) -> float:
    """Each step minimises |G - evidence|² + λ|G - old|². A silent session is no step, so nothing fades unprompted."""
    belief = AT_FIRST
    for supports in later_evidence:
        belief = (supports + LAMBDA * belief) / (1 + LAMBDA)
    return belief
