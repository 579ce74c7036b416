"""The promises over 1,000 simulated days, and what learning does: python -m tests.benchmarks.simulation"""

import argparse
import tempfile
from pathlib import Path

from tests.simulation.learning import effect
from tests.simulation.life import Life
from tests.simulation.referee import Referee

USERS = [({"overdue"}, 22), ({"conflict"}, 22), ({"overdue", "conflict"}, 22), ({"overdue"}, 6)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2027)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        referee = Referee()
        life = Life(Path(folder), arguments.seed, "2027-03-01 09:00").live(arguments.days, referee)
    print(f"{arguments.days} days with no promise broken")
    for name, number in (life.happened + referee.checked).items():
        print(f"  {number:>7,} {name}")
    for dislikes, edits in USERS:
        with tempfile.TemporaryDirectory() as folder:
            it = effect(Path(folder), arguments.seed, 60, dislikes, edits)
        print(
            f"dismisses {' and '.join(sorted(dislikes))}, {edits} edits a day, 60 days: "
            f"dismissed {it.dismissed_off} -> {it.dismissed_on} ({it.dismissed_on / it.dismissed_off:.0%}), "
            f"wanted kept {it.wanted_kept}/{it.wanted}, high kept {it.high_kept}/{it.high}"
        )


if __name__ == "__main__":
    main()
