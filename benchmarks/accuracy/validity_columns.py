"""How each readable column responds in each genre, and how precise the markers are."""

import numpy as np
import pandas as pd
from genres import GENRES, load_genre
from scipy import stats
from tables import markdown_table

from irofeat import IronyMarkers, extract_features

LEVEL = 0.05
MAX_TEXTS = 6000
TWEETS = ("semeval", "isarcasm")
PRAISE = ("pros", "praise", "films")


def in_genre(genre: str) -> pd.DataFrame:
    """Describe each column on the half of a genre that guided no list."""
    texts = load_genre(genre, "report").head(MAX_TEXTS)
    lang = GENRES[genre].lang
    features = extract_features(texts.filter(["text", "context"]), lang).astype(float)
    ironic, other = (features[texts["label"] == label] for label in (1, 0))
    table = pd.DataFrame({"column": features.columns, "lang": lang, "genre": genre})
    table["texts"] = GENRES[genre].description
    table["n_ironic"] = len(ironic)
    table["n_other"] = len(other)
    table["rate_ironic"] = (ironic != 0).mean().to_numpy()
    table["rate_other"] = (other != 0).mean().to_numpy()
    if len(ironic):
        u, p_values = stats.mannwhitneyu(ironic, other)
        table["auc"] = u / len(ironic) / len(other)
        table["significant"] = p_values * len(table) < LEVEL
    return table


def full_table(precision: pd.DataFrame) -> pd.DataFrame:
    table = pd.concat(map(in_genre, GENRES))
    precision = precision.assign(column="markers__" + precision["column"])
    precision = precision.rename(
        columns={"n": "n_marks_read", "precision": "precision_model_labelled"}
    )
    table = table.merge(precision, how="left").astype({"n_marks_read": "Int64"})
    return table.sort_values("column", kind="stable").round(4)


def markers_table(table: pd.DataFrame) -> str:
    rows = []
    for name in IronyMarkers.columns:
        own = table[table["column"] == f"markers__{name}"].set_index("genre")
        rates = [_rates(own.loc[list(genres)]) for genres in (TWEETS, ["reddit"], PRAISE)]
        by_language = own.drop_duplicates("lang").itertuples()
        rows.append([f"`{name}`", *rates, *map(_marks_right, by_language)])
    header = ["Column", "Tweets", "Reddit", "Sincere praise", "Right, en", "nl", "it"]
    return markdown_table(header, rows)


def _rates(genres: pd.DataFrame) -> str:
    sides = [side for side in ("ironic", "other") if genres[f"n_{side}"].sum()]
    shares = (np.average(genres[f"rate_{side}"], weights=genres[f"n_{side}"]) for side in sides)
    return " / ".join(f"{100 * share:.1f}" for share in shares)


def _marks_right(line) -> str:
    if pd.isna(line.n_marks_read):
        return ""
    return f"{line.precision_model_labelled * line.n_marks_read:.0f} of {line.n_marks_read}"
