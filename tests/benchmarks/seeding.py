"""Groups and numberings, on the cases measured for Hans van Staveren's programs.

python -m tests.benchmarks.seeding [SEEDS]
"""

import sys

from schweizer.seeding.groups import groups_by_strength
from schweizer.seeding.numbering import best_numbering
from tests.benchmarks.common import heading, row, timed
from tests.seeding.cases import (
    NUMBERINGS,
    SEMI_FINAL_COUNTRIES,
    SEMI_FINAL_STRENGTHS,
    score,
    spread,
)

RUNS = 200


def semi_final():
    heading("Case", "Level, and at the lower bound", "Slowest run")
    case = [15] * 4, SEMI_FINAL_STRENGTHS, SEMI_FINAL_COUNTRIES
    runs = [timed(groups_by_strength, *case, seed) for seed in range(RUNS)]
    perfect = sum(
        spread(groups, SEMI_FINAL_COUNTRIES) == 5
        and all(sum(SEMI_FINAL_STRENGTHS[i] for i in group) == 49 for group in groups)
        for _, groups in runs
    )
    row(
        "Semi-final", f"{perfect} of {RUNS}", f"{1000 * max(seconds for seconds, _ in runs):.0f} ms"
    )


def numberings(seeds):
    heading("Movement", "numberlines", "Best seed", "Worst seed", "Slowest run")
    for name, (movement, countries, original) in NUMBERINGS.items():
        runs = [timed(best_numbering, movement, countries, seed) for seed in seeds]
        scores = [score(movement, [countries[i] for i in best.order]) for _, best in runs]
        shown = ("{}/{}".format(*pair) for pair in (original, min(scores), max(scores)))
        row(name, *shown, f"{max(seconds for seconds, _ in runs):.1f} s")


if __name__ == "__main__":
    semi_final()
    numberings(range(int(sys.argv[1]) if sys.argv[1:] else 3))
