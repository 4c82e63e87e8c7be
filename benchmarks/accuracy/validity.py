"""Measure how each readable column responds to irony, and write docs/validity.md."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats
from scores import auc_with_interval, rate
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
    extract_features,
    make_tfidf_baseline,
)

PAGE = Path(__file__).parents[2] / "docs" / "validity.md"
ENGLISH = {
    "SemEval": datasets.fetch_semeval2018,
    "iSarcasm": datasets.fetch_isarcasmeval,
    "FigLang Twitter": lambda **options: datasets.fetch_figlang2020(source="twitter", **options),
    "FigLang Reddit": lambda **options: datasets.fetch_figlang2020(source="reddit", **options),
}
OTHERS = {
    "IronITA (it)": ("it", datasets.fetch_ironita),
    "MultiPICo (nl)": ("nl", lambda: datasets.fetch_multipico(lang="nl")),
    "Headlines (nl)": ("nl", datasets.fetch_dutch_headlines),
}
GROUPS = ("markers", "contrast", "sentiment", "style", "syntax", "context", "platform")
LEVEL = 0.05
N_LABELS, N_DRAWS = 200, 20

TEXT = """\
# Validity

Look here before you cite a feature. This page shows how each readable column responds to irony in
real texts. `python benchmarks/accuracy/validity.py` writes it.

The *AUC* is the chance that an ironic text has a higher value than another text, with ties counted
as half. 0.5 is chance, and below 0.5 the column is higher in texts that are not ironic. A rare
marker has an AUC near 0.5 even if it is a sure sign, so read how often it fires too.

## The clash

Polarity clashes against tweets that are not ironic, in SemEval-2018 task 3B. The word lists were
written with the training set in view, so the test set is the fair measure. Brackets hold 95%
intervals. The TF-IDF baseline is trained on the training set's labels; the clash sees none.

{clash}
## Markers and clash together

A logistic regression on the {n_columns} standardised columns of `IronyMarkers` and `SentimentClash`
is trained on three corpora, and applied to the fourth. The table gives its AUC.

{transfer}
## With few labels

The AUC on each test set after training on {n_labels} texts, without their context: the mean of
{n_draws} random draws, with the lowest and the highest in brackets.

{few}
## Every column

A cell such as `26 / 4, .61` says that the column is not 0 in 26% of the ironic texts and in 4% of
the others, and that its AUC is 0.61. **Bold** marks an AUC that differs from chance (Mann-Whitney
test at the {level:.0%} level, with Bonferroni's correction for the number of columns).

The corpora are training sets, which guided the English and Italian lists. The Dutch lists are
unproven: MultiPICo's Dutch pairs are few, and the headlines are satire, which hides its markers.
A difference can also come from how a corpus was collected, as those of `platform` do.

{sizes}
{groups}"""

NOTES = {
    "contrast": """\
Only the two `clash` columns respond clearly to irony in any corpus. The others follow their papers,
and ask whether any two parts of a text differ in polarity or affect. Honest mixed opinions do so as
often as irony does, and the unwelcome half of an irony is rarely a sentiment word.

`clash_distance` is a little above 0 for any praise. It is below chance on FigLang Twitter, whose
other texts were collected by hashtags such as `#happy`, and so are full of sincere praise. The
clash is a feature of complaints about daily life, and is rare in debate.
""",
}


def markers_and_clash():
    union = make_union(IronyMarkers(), SentimentClash())
    return make_pipeline(
        union, StandardScaler(), LogisticRegression(class_weight="balanced", solver="lbfgs")
    )


def clash_table() -> str:
    train, test = (
        datasets.fetch_semeval2018(task="B", subset=subset).query("label < 2")
        for subset in ("train", "test")
    )
    rows = []
    for method in ("directed", "background"):
        clash = SentimentClash(method=method).fit(train["text"])
        for name, texts in {"training": train, "test": test}.items():
            distance, opposed = clash.transform(texts["text"]).T
            rates = [rate(opposed[texts["label"] == label]) for label in (1, 0)]
            rows.append([f"`{method}`", name, *rates, auc_with_interval(texts["label"], distance)])
    baseline = make_tfidf_baseline().fit(train["text"], train["label"])
    scores = baseline.decision_function(test["text"])
    rates = [rate(scores[test["label"] == label] > 0) for label in (1, 0)]
    rows.append(["TF-IDF", "test", *rates, auc_with_interval(test["label"], scores)])
    return markdown_table(["Method", "Set", "Fires on clashes", "On the others", "AUC"], rows)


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


def cells(texts: pd.DataFrame, lang: str) -> pd.Series:
    """Describe each column on one corpus."""
    texts = texts[texts["text"].str.strip() != ""]
    features = extract_features(texts.drop(columns="label"), lang).astype(float)
    ironic, other = (features[texts["label"] == label] for label in (1, 0))
    u, p_values = stats.mannwhitneyu(ironic, other)
    described = {}
    for name, auc, p_value in zip(features, u / len(ironic) / len(other), p_values, strict=True):
        shares = " / ".join(_percent((side[name] != 0).mean()) for side in (ironic, other))
        shown = f"{auc:.2f}".removeprefix("0")
        is_clear = p_value * features.shape[1] < LEVEL
        described[name] = f"{shares}, " + (f"**{shown}**" if is_clear else shown)
    return pd.Series(described)


def _percent(share: float) -> str:
    if 0 < share < 0.0005:
        return "<0.1"
    return f"{100 * share:.{1 if 0 < share < 0.0095 else 0}f}"


def main() -> None:
    corpora = {name: ("en", load()) for name, load in ENGLISH.items()}
    corpora |= {name: (lang, load()) for name, (lang, load) in OTHERS.items()}
    columns = {name: cells(texts, lang) for name, (lang, texts) in corpora.items()}
    table = pd.concat(columns, axis=1).fillna("")
    sections = []
    for group in GROUPS:
        own = table[table.index.str.startswith(f"{group}__")]
        rows = [[f"`{name.partition('__')[2]}`", *row] for name, row in own.iterrows()]
        parts = [f"### {group}\n", NOTES.get(group), markdown_table(["Column", *table], rows)]
        sections.append("\n".join(filter(None, parts)))
    sizes = [
        [kind, *(f"{(texts['label'] == label).sum():,}" for _, texts in corpora.values())]
        for kind, label in {"Ironic": 1, "Other": 0}.items()
    ]
    page = TEXT.format(
        clash=clash_table(),
        n_columns=len(IronyMarkers.columns) + len(SentimentClash.columns),
        transfer=transfer_table(),
        n_labels=N_LABELS,
        n_draws=N_DRAWS,
        few=few_labels_table(),
        level=LEVEL,
        sizes=markdown_table(["Texts", *table], sizes),
        groups="\n".join(sections),
    )
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
