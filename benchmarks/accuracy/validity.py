"""Measure how each readable column responds to irony, and write docs/validity.md and .csv."""

from pathlib import Path

import marks
import numpy as np
import pandas as pd
import validity_clash as clash
import validity_columns as columns
from genres import GENRES
from scores import auc_with_interval
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import StandardScaler
from tables import markdown_table

from irofeat import (
    IronyFeatures,
    IronyMarkers,
    SentimentClash,
    datasets,
    make_tfidf_baseline,
)

PAGE = Path(__file__).parents[2] / "docs" / "validity.md"
ENGLISH = {
    "SemEval": datasets.fetch_semeval2018,
    "iSarcasm": datasets.fetch_isarcasmeval,
    "FigLang Twitter": lambda **options: datasets.fetch_figlang2020(source="twitter", **options),
    "FigLang Reddit": lambda **options: datasets.fetch_figlang2020(source="reddit", **options),
}
N_LABELS, N_DRAWS = 200, 20

TEXT = """\
# Validity

Look here before you cite a feature. This page shows how the clash and the markers behave in real
texts. [validity.csv](validity.csv) has every readable column in each of {n_genres} genres.

The word lists were written with half of each corpus in view: its training set, or else its even
rows. Rates are those of the other half. Brackets hold 95% intervals. Whether a mark is *right* is
model-labelled, and so is no substitute for reading some yourself with `evidence`.

## The clash

How often `clash_opposed` is 1. The pairs in the last three rows are model-written.

{rates}
The clash is a feature of complaints about daily life. It is rare in debate and in reviews, whose
irony seldom praises a named mishap.

A model read {n_labelled:,} evaluations from the first halves, and named the unwelcome thing that
each praises, if any. Two thirds fitted the weights of the cues, and these tables are from the other
third. A clash is right if its target overlaps that thing. Most of the sample was drawn near a
listed trouble, so fewer than this are found in a whole corpus. The Dutch and Italian texts hold few
clashes, and most of the Italian ones are political, which the lists seldom find.

{precision}
{calibration}
The two methods on SemEval-2018 task 3B, whose *polarity clashes* also include irony with no praise
or no named target. The TF-IDF baseline is trained on the labels; the clash sees none. The *AUC* is
the chance that an ironic text has a higher value than another text, and 0.5 is chance.

{methods}
## The markers

The rates are the percentages of English texts in which a column is not 0: ironic / other. A mark is
right if its words do there what the column's description says. A model read up to 15 random marks a
column, from unread texts of the first halves. A column that was then repaired was drawn again.
It found right: {overall}.

{markers}
## The other columns

In the CSV file, `significant` marks an AUC that differs from chance (Mann-Whitney test at the
{level:.0%} level, with Bonferroni's correction for the number of columns). A rare marker has an AUC
near 0.5 even if it is a sure sign, so read its rates too. A difference can also come from how a
corpus was collected, as those of `platform` do. The Dutch headlines are satire, which hides its
markers.

The columns of `contrast` other than the clash follow their papers, and ask whether any two parts of
a text differ in polarity or affect. Honest mixed opinions do so as often as irony does.

## Markers and clash together

A logistic regression on the {n_columns} standardised columns of `IronyMarkers` and `SentimentClash`
is trained on three corpora, and applied to the fourth. The table gives its AUC.

{transfer}
## With few labels

The AUC on each test set after training on {n_labels} texts, without their context: the mean of
{n_draws} random draws, with the lowest and the highest in brackets.

{few}
## Repeating this

`python benchmarks/accuracy/validity.py` writes this page and the CSV file. It downloads the
corpora, and needs `pros_cons`, `product_reviews_1`, `sentence_polarity`, `twitter_samples` and
`europarl_raw` from `nltk.download`. `benchmarks/accuracy/genres.py` credits them. The labels are in
`benchmarks/accuracy/labels`, as rows and offsets.
"""


def markers_and_clash():
    union = make_union(IronyMarkers(), SentimentClash())
    return make_pipeline(
        union, StandardScaler(), LogisticRegression(class_weight="balanced", solver="lbfgs")
    )


def transfer_table() -> str:
    training = {name: load(subset="train") for name, load in ENGLISH.items()}
    rows, aucs = [], []
    for name, load in ENGLISH.items():
        others = pd.concat(frame for other, frame in training.items() if other != name)
        ours, baseline = (
            model.fit(others["text"], others["label"])
            for model in (markers_and_clash(), make_tfidf_baseline())
        )
        test = load(subset="test")
        cases = [(ours, training[name]), (ours, test), (baseline, test)]
        scored = [
            (texts["label"], model.decision_function(texts["text"])) for model, texts in cases
        ]
        rows.append([name, *(auc_with_interval(*pair) for pair in scored)])
        aucs.append([roc_auc_score(*pair) for pair in scored])
    rows.append(["Mean", *(f"{mean:.3f}" for mean in np.mean(aucs, axis=0))])
    return markdown_table(
        ["Left out", "Its training set", "Its test set", "TF-IDF, test set"], rows
    )


def few_labels_table() -> str:
    corpora = {name: ("en", load) for name, load in ENGLISH.items()}
    rows, means = [], []
    for name, (lang, load) in (corpora | {"IronITA": ("it", datasets.fetch_ironita)}).items():
        train, test = load(subset="train"), load(subset="test")
        default = make_pipeline(
            IronyFeatures(lang=lang), LogisticRegression(class_weight="balanced", solver="lbfgs")
        )
        aucs = np.empty((2, N_DRAWS))
        for seed in range(N_DRAWS):
            few = train.sample(N_LABELS, random_state=seed)
            for place, model in enumerate([default, make_tfidf_baseline()]):
                scores = model.fit(few["text"], few["label"]).decision_function(test["text"])
                aucs[place, seed] = roc_auc_score(test["label"], scores)
        rows.append([name, *(f"{a.mean():.3f} ({a.min():.3f} to {a.max():.3f})" for a in aucs)])
        means.append(aucs.mean(axis=1))
    rows.append(["Mean", *(f"{mean:.3f}" for mean in np.mean(means, axis=0))])
    return markdown_table(["Corpus", "Default model", "TF-IDF"], rows)


def main() -> None:
    pairs = clash.likeliest_pairs()
    precision = marks.precision_by_column()
    overall = marks.overall_precision(precision).itertuples()
    table = columns.full_table(precision)
    table.to_csv(PAGE.with_suffix(".csv"), index=False)
    page = TEXT.format(
        n_genres=len(GENRES),
        rates=clash.rates_table(),
        n_labelled=len(pd.read_csv(clash.LABELS, sep="\t")),
        precision=clash.precision_table(pairs),
        calibration=clash.calibration_table(pairs),
        methods=clash.methods_table(),
        overall=", ".join(f"{o.pooled:.0%} of {o.n} in {clash.LANGUAGES[o.lang]}" for o in overall),
        markers=columns.markers_table(table),
        level=columns.LEVEL,
        n_columns=len(IronyMarkers.columns) + len(SentimentClash.columns),
        transfer=transfer_table(),
        n_labels=N_LABELS,
        n_draws=N_DRAWS,
        few=few_labels_table(),
    )
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
