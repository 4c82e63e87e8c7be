"""Score systems on the official test sets, and write docs/results.md.

Each score is saved in results.json as it comes, so any part can be run again by itself.
"""

import argparse
import json
import os
import platform
import time
from pathlib import Path

from corpora import BENCHMARKS
from page import render
from remembering import add_vectors_option, remembering
from scores import SCORERS, with_interval
from systems import SYSTEMS, Setting

import irofeat

SCORES = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[2] / "docs" / "results.md"


def evaluate(system: str, corpus: str, device: str, vectors: Path) -> dict:
    benchmark = BENCHMARKS[corpus]
    (train, labels), (test, truth) = benchmark.split("train"), benchmark.split("test")
    with remembering(vectors):
        model = SYSTEMS[system].build(Setting(benchmark, device))
    irofeat.clear_caches()
    with remembering(vectors) as savings:
        start = time.process_time()
        predicted = model.fit(train, labels).predict(test)
        seconds = time.process_time() - start + savings.cpu_seconds
    score, *interval = with_interval(SCORERS[benchmark.metric], truth, predicted)
    result = {
        "score": round(score, 4),
        "interval": [round(end, 4) for end in interval],
        "hardware": f"{os.cpu_count()} {platform.machine()} cores" if device == "cpu" else device,
        "cpu_seconds": round(seconds, 1),
    }
    if system == "rule":
        result["rule"] = model.rule_
    if system in ("default", "classifier") and labels.max() == 1:
        means = model.predict_proba(test)[:, 1].mean(), labels.mean(), truth.mean()
        result["rates"] = [round(float(mean), 3) for mean in means]
    return result


def read_scores() -> dict:
    return json.loads(SCORES.read_text()) if SCORES.exists() else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", nargs="*", choices=list(SYSTEMS))
    parser.add_argument("--corpora", nargs="*", choices=list(BENCHMARKS), default=list(BENCHMARKS))
    parser.add_argument("--device", default="cpu", help="for the neural systems, such as cuda")
    add_vectors_option(parser)
    options = parser.parse_args()
    for system in SYSTEMS if options.systems is None else options.systems:
        for corpus in (name for name in options.corpora if name in SYSTEMS[system].corpora):
            result = evaluate(system, corpus, options.device, options.vectors)
            print(system, corpus, result, flush=True)
            scores = read_scores() | {f"{corpus}/{system}": result}
            lines = (f' "{key}": {json.dumps(scores[key])}' for key in sorted(scores))
            SCORES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    PAGE.write_text(render(read_scores()), encoding="utf-8")


if __name__ == "__main__":
    main()
