"""What a detector is worth as a prior, by the number of labels."""

from pathlib import Path

import pandas as pd
from corpora import Benchmark
from matplotlib.figure import Figure
from sklearn.metrics import roc_auc_score
from tables import markdown_table

from irofeat import IronyClassifier, make_tfidf_baseline

SIZES, N_DRAWS = (50, 200, 1000), 10
STYLES = {
    "TF-IDF": "C7:",
    "From scratch": "C1o-",
    "Detector alone": "k--",
    "With the prior": "C0o-",
}


def learning_curves(benchmark: Benchmark, detector: IronyClassifier) -> pd.DataFrame:
    """Return each system's mean AUC, with a row for each number of labels."""
    train, test = benchmark.load(subset="train"), benchmark.load(subset="test")

    def auc(model) -> float:
        return roc_auc_score(test["label"], model.decision_function(test["text"]))

    alone, rows = auc(detector), []
    for size in SIZES:
        for seed in range(N_DRAWS):
            few = train.sample(size, random_state=seed)
            models = make_tfidf_baseline(), IronyClassifier(), IronyClassifier(prior=detector)
            tfidf, scratch, adapted = (auc(m.fit(few["text"], few["label"])) for m in models)
            rows.append([benchmark.title, size, tfidf, scratch, alone, adapted])
    table = pd.DataFrame(rows, columns=["Corpus", "Labels", *STYLES])
    return table.groupby(["Corpus", "Labels"]).mean()


def curve_table(curves: pd.DataFrame) -> str:
    rows = [
        [corpus, f"{size:,}", *(f"{auc:.3f}" for auc in aucs)]
        for (corpus, size), aucs in curves.iterrows()
    ]
    return markdown_table(["Corpus", "Labels", *curves], rows)


def plot_curves(curves: pd.DataFrame, path: Path) -> None:
    corpora = curves.index.unique("Corpus")
    figure = Figure(figsize=(10, 3.2), layout="constrained")
    panels = figure.subplots(1, len(corpora), sharey=True)
    for ax, corpus in zip(panels, corpora, strict=True):
        for system, style in STYLES.items():
            ax.plot(curves.loc[corpus, system], style, label=system)
        ax.set(title=corpus, xlabel="Labelled texts", xscale="log")
        ax.set_xticks(SIZES, [f"{size:,}" for size in SIZES])
        ax.minorticks_off()
    panels[0].set_ylabel("AUC on the test set")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    figure.savefig(path, dpi=110)
