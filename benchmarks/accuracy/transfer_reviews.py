"""How well a detector that has not seen Filatova's reviews ranks them, and finds their irony."""

from copy import copy

import numpy as np
import pandas as pd
from genres import load_genre
from scores import auc_with_interval, rate
from sklearn.metrics import roc_auc_score
from tables import markdown_table

from irofeat import IronyClassifier, passages
from irofeat.classifier import are_marked

N_BANDS = 4


def review_figures(detector: IronyClassifier) -> dict[str, str]:
    reviews = load_genre("amazon", "report").reset_index(drop=True)
    sentences = passages(reviews["text"]).join(reviews["marked"], on="row")
    sentences["score"] = detector.decision_function(sentences["text"])
    sentences["is_marked"] = are_marked(sentences)
    per_review = sentences.groupby("row")
    reading_whole = copy(detector)
    reading_whole.reading_ = None
    n_words = reviews["text"].str.split().str.len()
    scores = {
        "By passages, as the detector does": detector.decision_function(reviews["text"]),
        "As a whole": reading_whole.decision_function(reviews["text"]),
        "By its top passage": per_review["score"].max().to_numpy(),
        "By its length alone": n_words.to_numpy(),
    }
    rows = [[name, *_ranking(reviews["label"], own, n_words)] for name, own in scores.items()]
    header = ["A review is scored", "AUC", "Within bands", "Correlation with length"]
    has_marks = per_review["is_marked"].any()
    top_passages = per_review["score"].idxmax()[has_marks]
    return {
        "reviews": markdown_table(header, rows),
        "n_reviews": f"{len(reviews):,}",
        "n_marked": f"{has_marks.sum():,}",
        "top_is_marked": rate(sentences.loc[top_passages, "is_marked"]),
        "any_is_marked": f"{per_review['is_marked'].mean()[has_marks].mean():.1%}",
    }


def _ranking(labels: pd.Series, scores: np.ndarray, n_words: pd.Series) -> list[str]:
    reviews = pd.DataFrame({"label": labels, "score": scores, "n_words": n_words})
    bands = reviews.groupby(pd.qcut(n_words, N_BANDS))
    within = np.mean([roc_auc_score(band["label"], band["score"]) for _, band in bands])
    sincere = reviews.query("label == 0")
    correlation = sincere["score"].corr(sincere["n_words"], method="spearman")
    return [auc_with_interval(labels, scores), f"{within:.3f}", f"{correlation:+.2f}"]
