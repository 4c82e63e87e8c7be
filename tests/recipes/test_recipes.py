import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from irofeat import Lexicon, LiX, PunctuationCounts
from irofeat.datasets import load_sample
from irofeat.recipes import make_ducret2020, make_maladry2023, make_ortega2018, make_ribeiro2022
from irofeat.recipes._steps import CappedPCA

LANGUAGES = ["en", "nl", "it"]


def conversations(lang="en"):
    sample = load_sample(lang)[:160]
    return sample[["text", "context"]], sample["label"].map({0: "plain", 1: "ironic"})


def authors(lang="en"):
    sample = load_sample(lang)
    timelines = sample.groupby(["label", sample.index % 15])["text"].agg(list)
    return timelines.tolist(), timelines.index.get_level_values("label").to_numpy()


def fit_and_check(recipe, X, y, above):
    """A clone learns its training data, and predicts the same once saved."""
    model = clone(recipe).fit(X, y)
    assert model.score(X, y) > above
    saved = pickle.dumps(model)
    assert b"irofeat.recipes" not in saved
    np.testing.assert_array_equal(pickle.loads(saved).predict(X), model.predict(X))
    return model


def test_importing_and_building_needs_no_extra():
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['skorch', 'transformers', 'shap']));"
        "from irofeat import models, recipes;"
        "[getattr(recipes, name)() for name in recipes.__all__]; models.TransformerClassifier();"
        "sys.exit('torch' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("lang", LANGUAGES)
def test_maladry_svm(lang):
    fit_and_check(make_maladry2023(lang=lang), *conversations(lang), above=0.8)


def test_maladry_tree_keeps_200_columns_and_the_clash():
    background = load_sample()[160:]
    recipe = make_maladry2023(
        classifier="tree", background=background["text"], background_labels=background["label"]
    )
    names = fit_and_check(recipe, *conversations(), above=0.6)[:-1].get_feature_names_out()
    assert names[200:].tolist() == ["clash__clash_distance", "clash__clash_opposed"]


def test_maladry_vote_takes_a_further_member():
    further = make_pipeline(LiX(), LogisticRegression())
    recipe = make_maladry2023(classifier="vote", transformer=further).set_params(cv=2)
    weights = fit_and_check(recipe, *conversations(), above=0.7).weights_
    assert " ".join(weights) == "lexical syntactic sentiment semantic clash transformer"
    with pytest.raises(ValueError, match="classifier='vote'"):
        make_maladry2023(transformer=further)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_ribeiro(lang):
    names = fit_and_check(make_ribeiro2022(lang=lang), *authors(lang), 0.9)[
        0
    ].get_feature_names_out()
    assert sum(name.startswith("words__") for name in names) == 20
    assert not any("NOUN" in name or "PUNCT" in name for name in names)


def test_ribeiro_takes_the_deviation_over_all_tweets():
    timelines = [["a b 🙄"] * 5 + ["I love it"], ["c d 🙄", "c d"]]
    features = make_ribeiro2022()[0].fit(timelines)
    column = features.get_feature_names_out().tolist().index("sentiment__compound_std")
    # VADER gives "I love it" 0.6369, and the other five tweets 0.
    assert features.transform(timelines)[0, column] == pytest.approx(0.6369 * 5**0.5 / 6, abs=1e-4)


def test_ribeiro_survives_texts_without_emoji_and_counts_profanity():
    timelines = [["damned rain", "damn it"], ["nice rain", "take it"], ["it is", "damn"]]
    with pytest.warns(UserWarning, match="no columns"):
        model = make_ribeiro2022(profanity=["damn"]).fit(timelines, [1, 0, 1])
    groups = [name.split("__")[0] for name in model[0].get_feature_names_out()]
    assert [groups.count(name) for name in ("words", "emoji", "profanity")] == [2, 0, 1]


@pytest.mark.parametrize(("shape", "size"), [((30, 9), 4), ((30, 3), 3), ((3, 9), 2)])
def test_capped_pca_is_pca(shape, size):
    X = np.random.default_rng(0).random(shape)
    reduced = CappedPCA(n_components=4).fit_transform(sparse.csr_matrix(X))
    np.testing.assert_allclose(reduced, PCA(size).fit_transform(X), atol=1e-8)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_ducret(lang):
    recipe = make_ducret2020(lang=lang).set_params(randomforestclassifier__n_estimators=20)
    names = fit_and_check(recipe, *conversations(lang), above=0.9)[0].get_feature_names_out()
    assert "linguistic__similarity__turn2_cosine" in names


def test_ducret_leaves_mentions_out_of_the_vectors():
    features = make_ducret2020(context=False)[0].fit([f"@ann nice cats {n}" for n in range(3)])
    names = " ".join(features.get_feature_names_out())
    assert "counts__lemma:cat" in names
    assert "@" not in names
    assert "turn" not in names


def test_ducret_takes_resources_and_selects_by_shap():
    pytest.importorskip("shap", reason="needs the 'shap' extra")
    liwc = Lexicon({"love*": {"affect": 1}})
    recipe = make_ducret2020(liwc=liwc, emotions=PunctuationCounts(), select=7)
    linguistic = recipe[0]["linguistic"].fit(*conversations())
    offered = " ".join(linguistic[0].get_feature_names_out())
    assert "affect" in offered
    assert "emotion_similarity__turn1_cosine" in offered
    assert len(linguistic.get_feature_names_out()) == 7


@pytest.mark.parametrize(
    ("lang", "options"), [("it", {}), ("en", {"head": "svm"}), ("nl", {"linguistic": False})]
)
def test_ortega(lang, options):
    pytest.importorskip("skorch", reason="needs the 'neural' extra")
    recipe = make_ortega2018(lang=lang, **options).set_params(
        epochs=8, batch_size=32, hidden_size=16, learning_rate=0.005
    )
    model = fit_and_check(recipe, *conversations(lang), above=0.6)
    assert (model.features_ is None) == ("linguistic" in options)
