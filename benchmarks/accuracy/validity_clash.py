"""How often the clash fires in each kind of text, and how often it is right."""

import csv

import numpy as np
import pandas as pd
from clash_pairs import LABELS, cue_names, labelled_pairs
from genres import GENRES, load_genre
from scores import auc_with_interval, rate
from tables import markdown_table

from irofeat import SentimentClash, datasets, make_tfidf_baseline
from irofeat.features.sentiment.clash import MIN_CLASH, probability

LANGUAGES = {"en": "English", "nl": "Dutch", "it": "Italian"}
SHOWN = (
    *("isarcasm", "ghosh", "replies", "reddit", "amazon", "praise", "pros", "films"),
    *("nl-liked", "nl-replies", "ironita"),
)
BANDS = [0, 0.1, 0.3, 0.5, 0.7, 1]


def minimal_pairs(lang: str) -> pd.DataFrame:
    """Return the odd rows of the model-written pairs. The even ones were read to make the rules."""
    pairs = pd.read_csv(LABELS.with_name("minimal_pairs.tsv"), sep="\t", quoting=csv.QUOTE_NONE)
    pairs = pairs[pairs["lang"] == lang].iloc[1::2]
    texts = pairs.melt(value_vars=["ironic", "sincere"], value_name="text")
    return texts.assign(label=(texts["variable"] == "ironic").astype(int))


def rates_table() -> str:
    sets = [(GENRES[g].description, GENRES[g].lang, load_genre(g, "report")) for g in SHOWN]
    sets += [("Pairs that differ in sincerity", lang, minimal_pairs(lang)) for lang in LANGUAGES]
    rows = []
    for name, lang, texts in sets:
        opposed = SentimentClash(lang=lang).fit_transform(texts["text"])[:, 1]
        sides = (opposed[texts["label"] == label] for label in (1, 0))
        rows.append([name, lang, *(rate(side) if len(side) else "" for side in sides)])
    return markdown_table(["Texts", "Language", "Ironic", "Not ironic"], rows)


def likeliest_pairs() -> pd.DataFrame:
    """Return the likeliest pair of each held-out evaluation that has one."""
    pairs = labelled_pairs().query("held_out")
    pairs["distance"] = probability(pairs[cue_names(pairs)].astype(float))
    return pairs.sort_values("distance").groupby(["genre", "row", "start"]).tail(1)


def precision_table(pairs: pd.DataFrame) -> str:
    labels = pd.read_csv(LABELS, sep="\t").query("row % 3 == 0")
    languages = labels["genre"].map(lambda genre: GENRES[genre].lang)
    n_true = labels.groupby(languages)["target_start"].count()
    rows = []
    for lang, name in LANGUAGES.items():
        right = pairs.loc[(pairs["lang"] == lang) & (pairs["distance"] >= MIN_CLASH), "right"]
        found = np.arange(n_true[lang]) < right.sum()
        rows.append([name, len(right), rate(right), n_true[lang], rate(found)])
    return markdown_table(["Language", "Clashes marked", "Right", "True clashes", "Found"], rows)


def calibration_table(pairs: pd.DataFrame) -> str:
    bands = pairs.groupby(pd.cut(pairs["distance"], BANDS))["right"]
    names = [f"{band.left:g} to {band.right:g}" for band in bands.groups]
    rows = [["Pairs", *bands.size()], ["Right", *(f"{share:.0%}" for share in bands.mean())]]
    return markdown_table(["Distance", *names], rows)


def methods_table() -> str:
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
