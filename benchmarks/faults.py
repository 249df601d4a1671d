"""The load of `benchmarks.load`, while processes and servers are killed, and Slack and the model misbehave.

python -m benchmarks.faults [--seed N]
"""

import argparse
import sys
import time
from pathlib import Path

from benchmarks.load import PROCFILE, THREADS, crowd
from benchmarks.verdicts import Verdicts
from tests.support.company import company
from tests.support.mayhem import Mayhem

# Shorter than the defaults, so that a run takes minutes.
SETTINGS = {"DECKMATE_LEASE_SECONDS": "8", "DECKMATE_SWEEP_SECONDS": "3", "DECKMATE_MODEL_TIMEOUT": "10"}
# Past the Slack SDK's time-out.
HANG_SECONDS = 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=THREADS)
    parser.add_argument("--rate", type=float, default=0.03, help="the share of calls to Slack and the model that fail")
    parser.add_argument("--log", type=Path, help="where to keep the processes' log")
    options, verdicts = parser.parse_args(), Verdicts()
    with company(2, **SETTINGS) as site:
        site.start(*PROCFILE, "worker")
        mayhem, started = Mayhem(site, options.seed, options.rate, HANG_SECONDS), time.monotonic()
        try:
            mayhem.run(lambda: crowd(site, options.threads, 60), [*mayhem.blows] * 2, pause=5)
        finally:
            if options.log:
                options.log.write_text(site.deployment.log)
        failures, wrongs = site.audit()
        requests = sum(len(conversation.expected) for conversation in site.conversations)
    print(*(f"{count:5} {fault}" for fault, count in sorted(mayhem.dealt.items())), *wrongs[:10], sep="\n")
    print(f"{requests} requests in {time.monotonic() - started:.0f} s; {failures} ended in a clear failure message")
    verdicts.at_most("threads with anything lost, doubled, reordered or unexplained", len(wrongs), 0)
    verdicts.at_most("workers that did not drain cleanly", mayhem.unclean_exits, 0)
    sys.exit(verdicts.missed > 0)


if __name__ == "__main__":
    main()
