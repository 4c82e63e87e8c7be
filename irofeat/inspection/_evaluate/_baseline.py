"""The yardstick of accuracy."""

from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union


def make_tfidf_baseline() -> Pipeline:
    """Build the classifier that features must beat: logistic regression on TF-IDF.

    It reads word 1-2-grams and character 2-5-grams that occur in two texts, with
    ``1 + ln(tf)`` for their counts, and balances the classes. It is made of scikit-learn's own
    parts, so it takes plain strings and removes neither irony tags nor private details.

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
    from sklearn.linear_model import LogisticRegression
    from sklearn.multiclass import OneVsRestClassifier

    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    characters = clone(words).set_params(analyzer="char_wb", ngram_range=(2, 5))
    # liblinear fits two classes at a time.
    classifier = LogisticRegression(class_weight="balanced", solver="liblinear", random_state=0)
    return make_pipeline(make_union(words, characters), OneVsRestClassifier(classifier))
