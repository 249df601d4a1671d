"""Calls, tokens and time for the main story, with the model that the environment names.

`python benchmarks/story.py FOLDER` leaves the decks and previews in FOLDER.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

NOTES = Path(__file__).parents[1].absolute() / "examples" / "q3-review.md"
STORY = [
    {"thread": "notes", "text": "Can you make a deck for the leadership team from my Q3 notes?", "files": [str(NOTES)]},
    {"thread": "notes", "text": "change the title of slide 3 to Europe leads"},
    {"thread": "topic", "text": "a deck on AI industry trends"},
]


def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    environment = os.environ | {"DECKMATE_HOME": str(folder / "home"), "DATABASE_URL": "", "REDIS_URL": ""}
    command = [str(Path(sys.executable).with_name("deckmate")), "batch"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder, env=environment, text=True) as batch:
        assert batch.stdin and batch.stdout
        for line in STORY:
            started = time.monotonic()
            print(json.dumps(line), file=batch.stdin, flush=True)
            result = json.loads(batch.stdout.readline())
            tokens = f"{result['prompt_tokens']} + {result['completion_tokens']} tokens"
            cost = f"{result['model_calls']} calls, {tokens}, {time.monotonic() - started:.1f} s"
            print(f"> {line['text']}", *result["replies"], f"{result['outcome']}: {cost}\n", sep="\n", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
