"""Correlate the built-in norms with published ones. Nothing here feeds back into the build."""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from build import TABLES, read_ratings
from vocabulary import read_rows

Norms = dict[str, list[float]]


def read_columns(path: Path, term: str, *columns: str) -> Norms:
    """Read numeric columns of a CSV file with a header."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[term]: [float(row[c]) for c in columns] for row in csv.DictReader(file)}


def read_elita(path: Path) -> Norms:
    """Read ELIta's words and emoji, which come as one line per term and dimension."""
    scores: dict[str, dict[str, str]] = defaultdict(dict)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for term, dimension, value in csv.reader(file):
            scores[term.replace("\ufe0f", "")][dimension] = value
    dimensions = ("valenza", "attivazione", "dominanza")
    return {term: [float(found[d]) for d in dimensions] for term, found in scores.items()}


def report(table: str, source: str, published: Norms) -> None:
    """Print Pearson's r over the terms in common: all, the rated ones and the predicted ones."""
    rows = read_rows(TABLES[table])[1:]
    ours = {term: [float(value) for value in values] for term, *values in rows}
    common, rated = ours.keys() & published.keys(), read_ratings(table).keys()
    for part, terms in {
        "all": common,
        "rated": common & rated,
        "predicted": common - rated,
    }.items():
        if len(terms) < 10:
            continue
        x, y = (np.array([norms[t] for t in sorted(terms)]).T for norms in (ours, published))
        r = " ".join(f"{np.corrcoef(a, b)[0, 1]:.3f}" for a, b in zip(x, y, strict=False))
        print(f"{table:6}{source:16}{part:10}{len(terms):6}  {r}")


def main() -> None:
    """Measure against each file that is given."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("warriner", "moors", "elita", "ranking"):
        parser.add_argument(f"--{name}", type=Path)
    args = parser.parse_args()
    if not any(vars(args).values()):
        parser.error("give at least one file of published norms")
    print(f"{'table':6}{'against':16}{'terms':10}{'n':>6}  V     A     D")
    if args.warriner:
        columns = (f"{d}.Mean.Sum" for d in "VAD")
        report("en", "Warriner", read_columns(args.warriner, "Word", *columns))
    if args.moors:
        columns = (f"All_mean_{d}" for d in ("valence", "arousal", "power"))
        report("nl", "Moors", read_columns(args.moors, "Words", *columns))
    if args.elita:
        for table in ("it", "emoji"):
            report(table, "ELIta", read_elita(args.elita))
    if args.ranking:
        counts = read_columns(args.ranking, "Emoji", "Occurrences", "Positive", "Negative")
        for least in (500, 100, 50):
            scores = {e: [(pos - neg) / n] for e, (n, pos, neg) in counts.items() if n >= least}
            report("emoji", f"Ranking, {least}+", scores)


if __name__ == "__main__":
    main()
