"""What code can look up for the model: where the request's words are in the deck."""

from collections.abc import Iterator

from core.text import shorten, slides_named
from workers.revision.binding.finding import holds, lines_of
from workers.revision.evidence import Evidence, stems
from workers.revision.scene import Scene

_MOST_OF_A_KIND = 3


def hints(scene: Scene) -> str:
    evidence, slides = Evidence(scene), scene.numbered
    named = evidence.named & set(slides)
    # A slide number in another language is the one most easily misread.
    found = [f"It names {slides_named(named).lower()}."] if named and not evidence.is_english else []
    found += [f'"{shorten(slides[n].title, 40)}" is slide {n}.' for n in sorted(evidence.titled)][:_MOST_OF_A_KIND]
    placed = [f"The {kind} is on slide {on[0]}." for kind, on in evidence.showing.items() if len(on) == 1 and not named]
    found += list(_labels(evidence))[:_MOST_OF_A_KIND] or placed or list(_lines(scene, evidence))[:1]
    found += [f'"{look}" is a value for "do":"style".' for look in evidence.looks][:_MOST_OF_A_KIND]
    found += [f"It may need {' and '.join(evidence.cued)}."] if evidence.cued else []
    found += [
        f'"{shorten(doubt.line, 60)}" on slide {scene.number(doubt.slide)} is now false: {doubt.why}.'
        for doubt in evidence.doubts[:_MOST_OF_A_KIND]
    ]
    found += [f"Attached picture: {shorten(name, 40)}." for name in scene.pictures.values()]
    return "\n" + " ".join(found) if found else ""


def _labels(evidence: Evidence) -> Iterator[str]:
    for label in evidence.labels:
        yield f'"{shorten(label.name, 40)}" is a {label.way} of the {label.kind} on slide {label.slide}.'


def _lines(scene: Scene, evidence: Evidence) -> Iterator[str]:
    """The line that shares most words with the request, if one does."""
    said = stems(scene.request) - stems(" ".join(scene.numbered[number].title for number in evidence.titled))
    lines = [(n, shape.paragraphs[i].text) for n, slide in scene.numbered.items() for shape, i in lines_of(slide)]
    # With two slides named, one title may stand for its line on the other, as on an agenda.
    yield from (
        f'Slide {n} has the line "{shorten(text, 80)}".'
        for n, text in lines
        if n in evidence.titled and holds(scene.request, text)
    )
    scores = [len(said & stems(text)) for _, text in lines]
    best = max(scores, default=0)
    if best and scores.count(best) == 1:
        number, text = lines[scores.index(best)]
        yield f'Slide {number} has the line "{shorten(text, 80)}".'
