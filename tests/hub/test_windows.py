import numpy as np
import pytest
from hub_models import save_model, small_model_arguments
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import softmax

from irofeat import EmotionScores, TransformerEmbeddings, clear_caches
from irofeat.hub import cut_into_windows
from irofeat.models import TransformerClassifier

transformers = pytest.importorskip("transformers", reason="needs the 'neural' extra")

ENCODER = small_model_arguments("TransformerEmbeddings")
# It reads letter by letter, and adds two tokens.
TOKENIZER = transformers.AutoTokenizer.from_pretrained(ENCODER["model"])
PARTS = ["abcd efgh ij", "klm nopq rstuv"]
LONG = " ".join(PARTS)
SHARES = np.array([12, 14]) / 26


def test_a_text_is_cut_at_a_space_and_only_if_it_must_be():
    windows = cut_into_windows(TOKENIZER, ["a" * 14, LONG, "", "a" * 15], 16)
    assert windows.texts == ["a" * 14, *PARTS, "", "a" * 7, "a" * 8]
    assert windows.n_tokens.tolist() == [16, 12, 14, 2, 9, 10]
    assert windows.per_text.sizes.tolist() == [1, 2, 1, 2]


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.text("ab !é", max_size=300), max_size=3), st.integers(3, 20))
def test_windows_fit_and_hold_all_of_a_text(texts, limit):
    windows = cut_into_windows(TOKENIZER, texts, limit)
    assert all(len(TOKENIZER(text)["input_ids"]) <= limit for text in windows.texts)
    for row, text in enumerate(texts):
        own = np.array(windows.texts, object)[windows.per_text.owner == row].tolist()
        assert "".join(own).replace(" ", "") == text.replace(" ", "")
        assert own == cut_into_windows(TOKENIZER, [text], limit).texts


@pytest.mark.parametrize("pooling", ["mean", "cls", "max"])
def test_embeddings_pool_the_windows(pooling):
    model = TransformerEmbeddings(**ENCODER, max_length=16, pooling=pooling)
    parts = model.fit_transform(PARTS)
    expected = parts.max(axis=0) if pooling == "max" else SHARES @ parts
    clear_caches()
    assert_allclose(model.transform(["so", LONG, "z " * 600])[1], expected, atol=1e-5)
    assert_allclose(model.transform([LONG])[0], expected, atol=1e-5)


def test_emotions_are_the_mean_of_the_windows(tmp_path):
    inference = save_model(tmp_path, ["neutral", "entailment"])
    # The longest hypothesis takes 26 tokens, and one more to close it.
    for model in (
        EmotionScores(**small_model_arguments("EmotionScores"), max_length=16),
        EmotionScores(model=inference, precision="float32", max_length=16 + 27),
    ):
        whole, *parts = model.fit_transform([LONG, *PARTS])
        assert_allclose(whole, SHARES @ parts, atol=1e-5)
    with pytest.raises(ValueError, match="question about an emotion fills"):
        model.set_params(max_length=20).fit_transform(PARTS)


@pytest.mark.parametrize(("context", "max_length"), [(None, 16), ("xyz", 20), ("x " * 99, 31)])
def test_a_classifier_averages_the_logits_of_windows_with_their_context(context, max_length):
    def rows(texts):
        return [{"text": text, "context": context} for text in texts] if context else texts

    model = TransformerClassifier(**ENCODER, max_length=max_length, epochs=1)
    whole, *parts = model.fit(rows(["a", "z"]), [0, 1]).predict_proba(rows([LONG, *PARTS]))
    assert_allclose(whole, softmax(SHARES @ np.log(parts)), atol=1e-5)
    assert model.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize("trained_layers", [None, 1])
def test_a_classifier_learns_from_the_ends_of_texts(trained_layers):
    texts = [f"{number} " + "m " * 20 + f"{end} " * 12 for number in range(20) for end in "az"]
    labels = [0, 1] * 20
    settings = {"max_length": 16, "epochs": 12, "learning_rate": 0.02, "pooling": "mean"}
    model = TransformerClassifier(**ENCODER, **settings, trained_layers=trained_layers)
    assert model.fit(texts, labels).score(texts, labels) == 1
