"""Measure how well fetch_detector carries over to other texts, and write docs/transfer.md."""

import argparse
import logging
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from corpora import BENCHMARKS, Benchmark, corpora_besides
from dutch_transfer import N_HEADLINES, dutch_table
from few_labels import N_DRAWS, curve_table, learning_curves, plot_curves
from remembering import add_vectors_option, remembering
from scores import auc_with_interval, rate
from sklearn.metrics import roc_auc_score
from tables import markdown_table

from irofeat import VaderScores, clear_caches, datasets, fetch_detector, make_tfidf_baseline
from irofeat.resources import get_data_home

DOCS = Path(__file__).parents[2] / "docs"
LEFT_OUT = [
    BENCHMARKS[name] for name in ("semeval", "isarcasmeval", "figlang-twitter", "figlang-reddit")
]
ENCODERS = {"No encoder": None, "`encoder=True`": True}
POSITIVE = 0.5

TEXT = """\
# The detector on other texts

How well [`fetch_detector`](classifier.md#no-labels) does on texts unlike those it was trained on.
`python benchmarks/accuracy/transfer.py val_text.txt` writes this page. The *AUC* is the chance that
an ironic text ranks above another one, so 0.5 is chance. Brackets hold 95% intervals.

## Corpora that it has not seen

The AUC on each English test set, with that corpus left out of training. The TF-IDF baseline is
trained on the other three training sets. MultiPICo's replies, which no detector is trained on, are
scored without the post that they answer; there the baseline has all four, or IronITA. The English
detector also has 3,500 tweets of Ghosh and Veale, and its word lists and weights were chosen with
these four training sets in view. So MultiPICo is the stricter test.

{unseen}
The Italian detector learns from IronITA alone, which is mostly political tweets. Without an
encoder it is at chance on MultiPICo's replies, so use it only on texts like those.

## Sincere praise

*Flagged* is the share of {n_praise:,} ordinary positive tweets that the English detector calls
ironic. They are those with a VADER score of {positive} or more in TweetEval's sentiment validation
set (Barbieri et al. 2020), and a few of them are ironic. *Found* is the share of the ironic
texts of a left-out corpus that it calls ironic, as the mean of the four above. Times add up all
cores, are for float32, and leave out downloads.

{praise}
## With a few labels of your own

`IronyClassifier(prior=detector)` against the detector alone and against training from scratch, all
without an encoder or context. The detector has not seen the corpus. A figure is the AUC on the test
set, as the mean of {n_draws} random draws of labelled texts from the training set.

![AUC by number of labels, from scratch and with the detector as prior](images/few_labels.png)

{curves}
## Dutch

There is no public Dutch training set of verbal irony. This is the AUC on Dutch texts of a logistic
regression on layer 18 of `FacebookAI/xlm-roberta-large`, trained in Italian or English. The
headlines are {n_headlines:,} of the [Dutch satire corpus](datasets.md). On verbal irony this is too
close to chance to be of use, so there is no Dutch detector.

{dutch}"""


def detector_without(benchmark: Benchmark, encoder: bool | None):
    return fetch_detector("en", encoder, corpora=corpora_besides(benchmark))


def baseline_of(benchmarks: list[Benchmark]):
    texts = pd.concat(benchmark.load(subset="train") for benchmark in benchmarks)
    return make_tfidf_baseline().fit(texts["text"], texts["label"])


def unseen_table() -> str:
    def row(title, texts, models):
        scores = [model.decision_function(texts["text"]) for model in models]
        aucs.append([roc_auc_score(texts["label"], own) for own in scores])
        return [title, *(auc_with_interval(texts["label"], own) for own in scores)]

    rows, aucs = [], []
    for benchmark in LEFT_OUT:
        baseline = baseline_of([other for other in LEFT_OUT if other is not benchmark])
        detectors = [detector_without(benchmark, encoder) for encoder in ENCODERS.values()]
        rows.append(row(benchmark.title, benchmark.load(subset="test"), [baseline, *detectors]))
    rows.append(["Mean of these four", *(f"{mean:.3f}" for mean in np.mean(aucs, axis=0))])
    for lang, training in {"en": LEFT_OUT, "it": [BENCHMARKS["ironita"]]}.items():
        models = [baseline_of(training), *(fetch_detector(lang, e) for e in ENCODERS.values())]
        rows.append(row(f"MultiPICo ({lang})", datasets.fetch_multipico(lang=lang), models))
    return markdown_table(["Corpus", "TF-IDF", *ENCODERS], rows)


def share_found(benchmark: Benchmark, encoder: bool | None) -> float:
    ironic = benchmark.load(subset="test").query("label == 1")["text"]
    return detector_without(benchmark, encoder).predict(ironic).mean()


def seconds_to_train(lang: str, encoder: bool | None, vectors: Path) -> float:
    with TemporaryDirectory() as folder:
        without_detectors = shutil.ignore_patterns("detectors", vectors.name)
        shutil.copytree(get_data_home(), folder, ignore=without_detectors, dirs_exist_ok=True)
        clear_caches()
        with remembering(vectors) as savings:
            start = time.process_time()
            fetch_detector(lang, encoder, data_home=folder)
            return time.process_time() - start + savings.cpu_seconds


def praise_table(praise: pd.Series, vectors: Path) -> str:
    rows = [
        [
            title,
            rate(fetch_detector("en", encoder).predict(praise)),
            f"{np.mean([share_found(benchmark, encoder) for benchmark in LEFT_OUT]):.0%}",
            *(f"{seconds_to_train(lang, encoder, vectors):,.0f} CPU s" for lang in ("en", "it")),
        ]
        for title, encoder in ENCODERS.items()
    ]
    return markdown_table(["Detector", "Flagged", "Found", "Training, English", "Italian"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tweets", type=Path, help="TweetEval's sentiment/val_text.txt")
    add_vectors_option(parser)
    options = parser.parse_args()
    logging.getLogger("irofeat").setLevel(logging.ERROR)
    tweets = pd.Series(options.tweets.read_text("utf-8").strip().split("\n"))
    praise = tweets[VaderScores().fit_transform(tweets)[:, -1] >= POSITIVE]
    with remembering(options.vectors):
        unseen, flagged = unseen_table(), praise_table(praise, options.vectors)
        dutch = dutch_table()
    curves = pd.concat(learning_curves(b, detector_without(b, None)) for b in LEFT_OUT)
    plot_curves(curves, DOCS / "images" / "few_labels.png")
    page = TEXT.format(
        unseen=unseen,
        n_praise=len(praise),
        positive=POSITIVE,
        praise=flagged,
        n_draws=N_DRAWS,
        curves=curve_table(curves),
        n_headlines=N_HEADLINES,
        dutch=dutch,
    )
    (DOCS / "transfer.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
