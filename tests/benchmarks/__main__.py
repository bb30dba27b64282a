"""Print the docs' tables of measurements: `python -m tests.benchmarks [PART ...]`."""

import sys

from tests.benchmarks import coverage, labs, metrics, report_size

PARTS = {
    "labs": labs.kernel,
    "browser": labs.browser,
    "metrics": metrics.speed,
    "growth": metrics.growth,
    "report": report_size.table,
    "coverage": coverage.tables,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()!r}. The parts are {', '.join(PARTS)}.")
    for part in sys.argv[1:] or PARTS:
        print(PARTS[part](), end="\n\n", flush=True)
