"""Score systems on the official test sets, and write docs/results.md.

Each score is saved in results.json as it comes, so any part can be run again by itself.
"""

import argparse
import json
import time
from pathlib import Path

import pooch
from corpora import BENCHMARKS
from encoders import hardware
from page import render
from scores import interval, score
from systems import SYSTEMS, Setting

import irofeat

SCORES = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[2] / "docs" / "results.md"


def evaluate(system: str, corpus: str, device: str, cache: str) -> dict:
    benchmark = BENCHMARKS[corpus]
    (train, labels), (test, truth) = benchmark.split("train"), benchmark.split("test")
    model = SYSTEMS[system].build(Setting(benchmark, train, device, cache))
    irofeat.clear_caches()
    start = time.process_time()
    predicted = model.fit(train, labels).predict(test)
    seconds = time.process_time() - start
    result = {
        "score": round(float(score(benchmark.metric, truth, predicted)), 4),
        "interval": [round(end, 4) for end in interval(benchmark.metric, truth, predicted)],
        "hardware": hardware(device if system == "ortega" else "cpu"),
    }
    if system == "rule":
        result["rule"] = model.rule_
    if "encoder" in getattr(model, "members_", {}):
        folds = model.members_["encoder"]
        records = [record for fold in folds for record in fold.records_.values()]
        seconds -= sum(fold.cpu_seconds_ for fold in folds)
        result["encoder_seconds"] = round(sum(record["seconds"] for record in records))
        result["encoder_hardware"] = records[0]["hardware"]
        result["weights"] = {name: round(f1, 4) for name, f1 in model.weights_.items()}
    return result | {"cpu_seconds": round(seconds, 1)}


def read_scores() -> dict:
    return json.loads(SCORES.read_text()) if SCORES.exists() else {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--systems", nargs="*", choices=list(SYSTEMS))
    parser.add_argument("--corpora", nargs="*", choices=list(BENCHMARKS), default=list(BENCHMARKS))
    parser.add_argument("--device", default="cpu", help="for the neural systems, such as cuda")
    parser.add_argument(
        "--cache",
        default=pooch.os_cache("irofeat") / "encoder-predictions",
        help="the folder of the encoder's predictions (default: %(default)s)",
    )
    options = parser.parse_args()
    affordable = [name for name in SYSTEMS if options.device != "cpu" or "tuned" not in name]
    for system in affordable if options.systems is None else options.systems:
        for corpus in (name for name in options.corpora if name in SYSTEMS[system].corpora):
            result = evaluate(system, corpus, options.device, str(options.cache))
            print(system, corpus, result, flush=True)
            scores = read_scores() | {f"{corpus}/{system}": result}
            lines = (f' "{key}": {json.dumps(scores[key])}' for key in sorted(scores))
            SCORES.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    PAGE.write_text(render(read_scores()), encoding="utf-8")


if __name__ == "__main__":
    main()
