"""The yardstick of accuracy."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.utils import Tags
lazy from sklearn.linear_model import LogisticRegression

from irofeat.corpus import Language, TextRules, as_language
from irofeat.inputs import read_joined, with_text_input
from irofeat.utils import DEFAULT_LANG, Stored


class WithoutIronyTags(Stored, TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):
    """Passes the texts on as they were written, less their irony tags."""

    def __init__(self, *, lang: str | Language = DEFAULT_LANG) -> None:
        self.lang = lang

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> list[str]:
        rules = TextRules(as_language(self.lang))
        return list(map(rules.without_tags, read_joined(X)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(["text"], object)

    def __sklearn_tags__(self) -> Tags:
        tags = with_text_input(super().__sklearn_tags__())
        tags.requires_fit = False
        return tags


def make_tfidf_baseline(*, lang: str | Language = DEFAULT_LANG) -> Pipeline:
    """Build the classifier that features must beat: logistic regression on TF-IDF.

    It reads word 1-2-grams and character 2-5-grams that occur in two texts, with
    ``1 + ln(tf)`` for their counts, and balances the classes. Irony tags such as ``#sarcasm`` are
    removed first, since they give the label away. Nothing else is normalised, so its vocabulary
    holds names and addresses.

    Parameters
    ----------
    lang : str or Language, default="en"
        Whose irony tags are removed. The default ones cover English, Dutch and Italian.

    Returns
    -------
    Pipeline

    Examples
    --------
    >>> from irofeat import make_tfidf_baseline
    >>> texts = ["oh great, rain", "oh great, work", "the train is late", "the shop is shut"]
    >>> make_tfidf_baseline().fit(texts, [1, 1, 0, 0]).predict(["oh great"]).tolist()
    [1]
    """
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    characters = clone(words).set_params(analyzer="char_wb", ngram_range=(2, 5))
    classifier = LogisticRegression(class_weight="balanced", solver="lbfgs", max_iter=1000)
    return make_pipeline(WithoutIronyTags(lang=lang), make_union(words, characters), classifier)
