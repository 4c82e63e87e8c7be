"""Train the nine-member union in each language and load saved models, all without the network."""

import sys
from pathlib import Path

SAVED = Path(__file__).parents[1] / "tests" / "saved" / "format4"


def refuse_network(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError(f"irofeat used the network: {arguments}")


def main():
    from numpy.testing import assert_allclose
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.preprocessing import MaxAbsScaler
    from sklearn.svm import LinearSVC

    import irofeat

    names = """NgramFeatures FloodingCounter PosCounts LexiconSentiment Word2VecClusters
        LanguageModelFeature SentimentClash LiX VadCongruity""".split()
    for lang in ("en", "nl", "it"):
        sample = irofeat.datasets.load_sample(lang)
        union = make_union(*(getattr(irofeat, name)(lang=lang) for name in names))
        model = make_pipeline(union, MaxAbsScaler(), LinearSVC(class_weight="balanced"))
        assert model.fit(sample, sample["label"]).score(sample, sample["label"]) > 0.9

    for name in ("IronyClassifier-features", "make_ducret2020"):
        model, X, _, expected = irofeat.load_model(SAVED / f"{name}.irofeat")
        assert_allclose(model.predict_proba(X), expected, atol=1e-4)


sys.addaudithook(refuse_network)
main()
