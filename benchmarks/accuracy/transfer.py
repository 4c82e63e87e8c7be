"""Measure how well fetch_detector carries over to other texts, and write docs/transfer.md.

Each part's figures are kept in transfer.json, so a part can be measured again by itself.
"""

import argparse
import json
import logging
import shutil
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from corpora import BENCHMARKS, Benchmark
from dutch_transfer import N_HEADLINES, dutch_table
from few_labels import N_DRAWS, curve_table, learning_curves, plot_curves
from genres import GENRES, load_genre
from remembering import Savings, add_vectors_option, remembering
from scores import auc_with_interval, rate
from sklearn.metrics import roc_auc_score
from tables import markdown_table
from transfer_reviews import N_BANDS, review_figures

from irofeat import IronyClassifier, clear_caches, datasets, fetch_detector, make_tfidf_baseline
from irofeat.resources import get_data_home

DOCS = Path(__file__).parents[2] / "docs"
FIGURES = Path(__file__).with_suffix(".json")
LEFT_OUT = [
    BENCHMARKS[name] for name in ("semeval", "isarcasmeval", "figlang-twitter", "figlang-reddit")
]
SINCERE = ("pros", "praise", "films", "smiles")
# How many texts of each sincere genre are scored, without an encoder and with one.
N_SINCERE = {False: 2000, True: 150}
COMMERCIAL = ["isarcasmeval", "ghosh2016"]
PARTS = ("tf-idf", "no-encoder", "encoder", "few-labels", "dutch")
TITLES = {"tf-idf": "TF-IDF", "no-encoder": "No encoder", "encoder": "`encoder=True`"}

TEXT = """\
# The detector on other texts

How well [`fetch_detector`](classifier.md#no-labels) does on texts unlike those it was trained on.
`python benchmarks/accuracy/transfer.py` writes this page; with `no-encoder`, it measures only that
part again. The *AUC* is the chance that an ironic text ranks above another one, so 0.5 is chance.
Brackets hold 95% intervals.

## Corpora that it has not seen

The AUC on each English test set, with that corpus left out of training. The TF-IDF baseline is
trained on the other three training sets. MultiPICo's replies, which no detector is trained on, are
scored without the post that they answer; there the baseline has all four, or IronITA. The English
detector also has 3,500 tweets of Ghosh and Veale, and 2,000 sentences of Filatova's reviews. Its
word lists and weights were chosen with these training sets and MultiPICo's development set in view.

{unseen}
The Italian detector learns from IronITA alone, which is mostly political tweets. Without an
encoder it is near chance on MultiPICo's replies, so use it only on texts like those.

## Sincere praise

The share of sincere texts that the English detector calls ironic. It is trained on none of them.
Each genre gives up to {n_plain:,} texts, or {n_encoded:,} with the encoder. The last line is the
share of the ironic texts of a left-out corpus that it finds, as the mean of the four above.

{praise}
## Long texts

The detector without an encoder, and without Filatova's corpus, on {n_reviews} of her reviews. Its
settings were chosen on the other half. *Within bands* is the mean AUC in {n_bands} bands of length,
and the correlation is Spearman's, among the sincere reviews. Most ironic reviews are hostile and
most others are not, so a part of the AUC comes from their tone.

{reviews}
In the {n_marked} reviews in which readers marked passages as ironic, the top passage is a marked
one in {top_is_marked}. A passage drawn at random is in {any_is_marked}.

## For commercial use

The AUC without an encoder, with `corpora={commercial_names}`, against the detectors
of the first table.

{commercial}
## Training time

Times add up all cores, are for float32, and leave out downloads.

{training}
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


@cache
def detector_without(corpus: str | None, encoder: bool = False) -> IronyClassifier:
    others = [name for name in fetch_detector().corpora_ if name != corpus]
    return fetch_detector("en", encoder, corpora=others)


def baseline_of(benchmarks: list[Benchmark]):
    texts = pd.concat(benchmark.load(subset="train") for benchmark in benchmarks)
    return make_tfidf_baseline().fit(texts["text"], texts["label"])


def unseen_column(without: list, whole: dict) -> dict[str, str]:
    """``without`` has a model for each left-out corpus, and ``whole`` one for each language."""
    column = {}
    aucs = []
    for benchmark, model in zip(LEFT_OUT, without, strict=True):
        texts = benchmark.load(subset="test")
        scores = model.decision_function(texts["text"])
        column[benchmark.title] = auc_with_interval(texts["label"], scores)
        aucs.append(roc_auc_score(texts["label"], scores))
    column["Mean of these four"] = f"{np.mean(aucs):.3f}"
    for lang, model in whole.items():
        texts = datasets.fetch_multipico(lang=lang)
        scores = model.decision_function(texts["text"])
        column[f"MultiPICo ({lang})"] = auc_with_interval(texts["label"], scores)
    return column


def share_found(benchmark: Benchmark, encoder: bool) -> float:
    ironic = benchmark.load(subset="test").query("label == 1")["text"]
    return detector_without(benchmark.in_detector, encoder).predict(ironic).mean()


def praise_column(encoder: bool) -> dict[str, str]:
    detector = detector_without(None, encoder)
    column = {}
    for name in SINCERE:
        texts = load_genre(name, "report")["text"].sample(frac=1, random_state=0)
        column[GENRES[name].description] = rate(detector.predict(texts.head(N_SINCERE[encoder])))
    found = np.mean([share_found(benchmark, encoder) for benchmark in LEFT_OUT])
    return column | {"Irony that it finds": f"{found:.0%}"}


def seconds_to_train(lang: str, encoder: bool, savings: Savings) -> float:
    with TemporaryDirectory() as folder:
        only_corpora = shutil.ignore_patterns("detectors", "*.sqlite")
        shutil.copytree(get_data_home(), folder, ignore=only_corpora, dirs_exist_ok=True)
        clear_caches()
        start = time.process_time() + savings.cpu_seconds
        fetch_detector(lang, encoder, data_home=folder)
        return time.process_time() + savings.cpu_seconds - start


def commercial_table() -> str:
    def auc(detector: IronyClassifier, texts: pd.DataFrame) -> float:
        return roc_auc_score(texts["label"], detector.decision_function(texts["text"]))

    detector = fetch_detector(corpora=COMMERCIAL)
    unseen = [benchmark for benchmark in LEFT_OUT if benchmark.in_detector not in COMMERCIAL]
    tests = {b.title: (b.load(subset="test"), b.in_detector) for b in unseen}
    tests["MultiPICo (en)"] = datasets.fetch_multipico(), None
    aucs = {
        title: [auc(detector_without(corpus), texts), auc(detector, texts)]
        for title, (texts, corpus) in tests.items()
    }
    aucs["Mean"] = np.mean(list(aucs.values()), axis=0)
    rows = [[title, *(f"{value:.3f}" for value in values)] for title, values in aucs.items()]
    praise = load_genre("praise", "report")["text"]
    flagged = [rate(model.predict(praise)) for model in (detector_without(None), detector)]
    rows.append(["Flagged, of the sentences that praise a product", *flagged])
    return markdown_table(["Corpus", "All other corpora", "These two"], rows)


def detector_figures(encoder: bool, savings: Savings) -> dict:
    without = [detector_without(benchmark.in_detector, encoder) for benchmark in LEFT_OUT]
    whole = {"en": detector_without(None, encoder), "it": fetch_detector("it", encoder)}
    figures = {
        "unseen": unseen_column(without, whole),
        "praise": praise_column(encoder),
        "training": {
            name: f"{seconds_to_train(lang, encoder, savings):,.0f} CPU s"
            for lang, name in {"en": "English", "it": "Italian"}.items()
        },
    }
    if not encoder:
        reviews = review_figures(detector_without("filatova"))
        figures["fields"] = reviews | {"commercial": commercial_table()}
    return figures


def baseline_figures() -> dict:
    without = [baseline_of([b for b in LEFT_OUT if b is not left_out]) for left_out in LEFT_OUT]
    whole = {"en": baseline_of(LEFT_OUT), "it": baseline_of([BENCHMARKS["ironita"]])}
    return {"unseen": unseen_column(without, whole)}


def few_labels_figures() -> dict:
    curves = pd.concat(learning_curves(b, detector_without(b.in_detector)) for b in LEFT_OUT)
    plot_curves(curves, DOCS / "images" / "few_labels.png")
    return {"fields": {"curves": curve_table(curves)}}


def measurers(savings: Savings) -> dict[str, Callable[[], dict]]:
    """Each gives its columns of the shared tables, or ``fields`` of the page."""
    return {
        "tf-idf": baseline_figures,
        "no-encoder": partial(detector_figures, False, savings),
        "encoder": partial(detector_figures, True, savings),
        "few-labels": few_labels_figures,
        "dutch": lambda: {"fields": {"dutch": dutch_table()}},
    }


def table_of(figures: dict, name: str, corner: str) -> str:
    parts = [part for part in TITLES if name in figures[part]]
    table = pd.DataFrame({TITLES[part]: figures[part][name] for part in parts})
    return markdown_table([corner, *table], table.reset_index().to_numpy().tolist())


def write_page(figures: dict) -> None:
    fields = dict(field for part in figures.values() for field in part.get("fields", {}).items())
    page = TEXT.format(
        unseen=table_of(figures, "unseen", "Corpus"),
        praise=table_of(figures, "praise", "Texts"),
        training=table_of(figures, "training", "Language"),
        n_plain=N_SINCERE[False],
        n_encoded=N_SINCERE[True],
        n_bands=N_BANDS,
        commercial_names=json.dumps(COMMERCIAL),
        n_draws=N_DRAWS,
        n_headlines=N_HEADLINES,
        **fields,
    )
    (DOCS / "transfer.md").write_text(page, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="what to measure (default: all)")
    add_vectors_option(parser)
    options = parser.parse_args()
    logging.getLogger("irofeat").setLevel(logging.ERROR)
    figures = json.loads(FIGURES.read_text("utf-8")) if FIGURES.exists() else {}
    with remembering(options.vectors) as savings:
        for part in options.parts or PARTS:
            figures[part] = measurers(savings)[part]()
            FIGURES.write_text(json.dumps(figures, indent=1) + "\n", encoding="utf-8")
    if missing := [part for part in PARTS if part not in figures]:
        parser.exit(1, f"The page also needs these parts: {' '.join(missing)}\n")
    write_page(figures)


if __name__ == "__main__":
    main()
