"""What one would build without irofeat, as yardsticks."""

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union


def tfidf_classifier() -> Pipeline:
    """Logistic regression on the TF-IDF of word 1-2-grams and character 2-5-grams."""
    shared = {"min_df": 2, "sublinear_tf": True}
    words = TfidfVectorizer(ngram_range=(1, 2), **shared)
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), **shared)
    classifier = LogisticRegression(class_weight="balanced", solver="liblinear")
    return make_pipeline(make_union(words, characters), classifier)
