"""Every kind of slide, in English and Chinese, on every theme and on the templates given.

    python -m benchmarks.template_matrix [FILE]...

Lists layout faults, and validity findings that the file did not already have. Exits with 1 if there are any.
"""

import sys
from pathlib import Path

from slides.deck import Deck
from slides.layout_check import layout_faults
from slides.render import render
from slides.template import Template
from templates.catalogue import load_template, template_names
from templates.company import read_template
from tests.support.audit import findings
from tools.showcase import showcase, showcase_pictures


def faults(template: Template, known: set[str]) -> list[str]:
    found = []
    for language in ("en", "zh"):
        content = showcase(language)
        result = render(content, template, may_add_slides=False, pictures=showcase_pictures())
        deck = Deck(result.data)
        problems = [*layout_faults(deck), *sorted(findings(result.data) - known)]
        problems += [f"slide {number} goes on in its notes" for number in result.spilled]
        if len(deck.slide_ids) != len(content.slides):
            problems.append(f"{len(deck.slide_ids)} slides for {len(content.slides)}")
        found += [f"{language}, {problem}" for problem in problems]
    return found


def main(files: list[Path]) -> int:
    cases: list[tuple[Template, set[str]]] = [(load_template(name), set()) for name in template_names()]
    cases += [(read_template(file.read_bytes(), file.name), findings(file.read_bytes())) for file in files]
    failures = 0
    for template, known in cases:
        found = faults(template, known)
        print(f"{template.name}: {len(found)} faults", *found, sep="\n  ", flush=True)
        failures += bool(found)
    print(f"{len(cases) - failures} of {len(cases)} templates are free of faults")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
