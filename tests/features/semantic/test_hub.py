import pickle

import numpy as np
import pytest
from hub_models import EMOTIONS, save_model, small_model_arguments
from numpy.testing import assert_allclose

from irofeat import EmotionScores, TransformerEmbeddings, clear_caches
from irofeat.features.semantic._hub import _load
from irofeat.hub._loading import _commit_of

transformers = pytest.importorskip("transformers", reason="needs the 'neural' extra")

TEXTS = ["Oh great, rain again", "Wat een heerlijke file", "Che bello"]
ENCODER = small_model_arguments("TransformerEmbeddings")["model"]


@pytest.fixture(autouse=True)
def in_float32(monkeypatch):
    monkeypatch.setattr("irofeat.hub._precision._computes_bfloat16", lambda place: False)


def downloaded(name):
    try:
        transformers.AutoConfig.from_pretrained(name)
    except OSError:
        pytest.skip(f"cannot download {name}")
    return name


def layers_alone(name, text):
    inputs = transformers.AutoTokenizer.from_pretrained(name)(text, return_tensors="pt")
    output = transformers.AutoModel.from_pretrained(name)(**inputs, output_hidden_states=True)
    return np.array([layer[0].tolist() for layer in output.hidden_states])


def pipeline_scores(model, outputs):
    by_label = [{item["label"].lower(): item["score"] for item in row} for row in outputs]
    return [[scores[emotion] for emotion in model.emotions_] for scores in by_label]


@pytest.mark.parametrize("layer", [0, 1, -1])
def test_pooling_ignores_the_padding(layer):
    states = [layers_alone(ENCODER, text)[layer] for text in TEXTS]
    for pooling, pool in {"mean": np.mean, "max": np.max, "cls": lambda a, axis: a[0]}.items():
        model = TransformerEmbeddings(model=ENCODER, layer=layer, pooling=pooling)
        if (layer, pooling) == (0, "cls"):
            with pytest.raises(ValueError, match="first token sees nothing"):
                model.fit(TEXTS)
            continue
        assert_allclose(model.fit_transform(TEXTS), [pool(s, axis=0) for s in states], atol=1e-4)


def test_each_distinct_text_runs_once_in_batches_by_length(monkeypatch):
    batches, forward = [], TransformerEmbeddings._forward

    def recording(self, tokenizer, network, texts):
        batches.append(texts)
        return forward(self, tokenizer, network, texts)

    monkeypatch.setattr(TransformerEmbeddings, "_forward", recording)
    clear_caches()
    for texts in (["a", "c c", "a", "bb", "ddd"], ["bb", "www.example.com"]):
        TransformerEmbeddings(model=ENCODER, batch_size=2).fit_transform(texts)
    assert batches == [["ddd", "c c"], ["bb", "a"], ["http"]]


def test_the_end_of_a_long_text_is_read():
    texts = ["a " * 600 + "b", "a " * 600 + "c"]
    rows = TransformerEmbeddings(model=ENCODER, max_length=16).fit_transform(texts)
    assert not np.allclose(*rows, atol=1e-5)
    assert TransformerEmbeddings(model=ENCODER, max_length=9999).fit(texts).max_length_ == 512


def test_a_model_with_few_positions_is_not_overrun(tmp_path):
    model = TransformerEmbeddings(model=save_model(tmp_path, max_position_embeddings=40))
    assert_allclose(*model.fit_transform(["a " * 25, "a " * 50]), atol=1e-5)


def test_a_folder_is_stored_by_name_and_refused_when_its_weights_change(tmp_path):
    model = TransformerEmbeddings(model=save_model(tmp_path)).fit(TEXTS)
    before, saved = model.transform(TEXTS), pickle.dumps(model)
    assert len(saved) < 1500
    save_model(tmp_path)
    assert_allclose(pickle.loads(saved).transform(TEXTS), before)
    save_model(tmp_path, seed=1)
    with pytest.warns(UserWarning, match="has changed since"):
        loaded = pickle.loads(saved)
    with pytest.raises(ValueError, match="has changed since"):
        loaded.transform(TEXTS)
    assert not np.allclose(loaded.fit_transform(TEXTS), before)


def test_a_new_upload_does_not_reach_a_fitted_transformer(tmp_path, monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    repository = tmp_path / "models--someone--encoder"

    def upload(commit, seed):
        (repository / "snapshots" / commit).mkdir(parents=True)
        (repository / "refs").mkdir(exist_ok=True)
        (repository / "refs/main").write_text(commit)
        save_model(repository / "snapshots" / commit, seed=seed)
        # As in a new process.
        _commit_of.cache_clear(), _load.cache_clear(), clear_caches()
        return TransformerEmbeddings(model="someone/encoder").fit(TEXTS)

    first = upload("a" * 40, 0)
    before = first.transform(TEXTS)
    second = upload("b" * 40, 1)
    assert (first.revision_, second.revision_) == ("a" * 40, "b" * 40)
    assert not np.allclose(second.transform(TEXTS), before)
    assert_allclose(first.transform(TEXTS), before)
    assert_allclose(second.set_params(revision="a" * 40).fit_transform(TEXTS), before)


@pytest.mark.parametrize("problem_type", [None, "multi_label_classification"])
def test_scores_are_those_of_the_classification_pipeline(tmp_path, problem_type):
    folder = save_model(tmp_path, EMOTIONS, problem_type=problem_type)
    model = EmotionScores(model=folder).fit(TEXTS)
    outputs = transformers.pipeline("text-classification", folder, top_k=None)(TEXTS)
    assert_allclose(model.transform(TEXTS), pipeline_scores(model, outputs), atol=1e-5)
    assert model.get_feature_names_out()[:2].tolist() == ["emotion:sadness", "emotion:joy"]


def test_inference_scores_are_those_of_the_zero_shot_pipeline(tmp_path):
    folder = save_model(tmp_path, ["contradiction", "ENTAILMENT", "neutral"])
    outputs = transformers.pipeline("zero-shot-classification", folder)(
        TEXTS, list(EMOTIONS), hypothesis_template="This text expresses {}."
    )
    expected = [[row["scores"][row["labels"].index(e)] for e in EMOTIONS] for row in outputs]
    assert_allclose(EmotionScores(model=folder).fit_transform(TEXTS), expected, atol=1e-5)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (TransformerEmbeddings(model=ENCODER, layer=3), "layer must be"),
        (TransformerEmbeddings(model=ENCODER, pooling="sum"), "pooling must be"),
        (TransformerEmbeddings(model=ENCODER, batch_size=0), "batch_size must be"),
        (TransformerEmbeddings(model=f"{ENCODER}/missing"), "Could not load.*Give a name"),
        (TransformerEmbeddings(lang="xx"), "no default model for lang='xx'"),
        (EmotionScores(model=ENCODER), "not a trained sequence classifier"),
    ],
)
def test_bad_parameters(model, message):
    with pytest.raises((ValueError, OSError), match=message):
        model.fit_transform(TEXTS)


def test_a_real_encoder_puts_paraphrases_together():
    name = downloaded("sentence-transformers/all-MiniLM-L6-v2")
    texts = ["my train is late again", "the railway has another delay", "I baked a cake"]
    rows = TransformerEmbeddings(model=name).fit_transform(texts)
    assert_allclose(rows[2], layers_alone(name, texts[2])[-1].mean(axis=0), atol=1e-4)
    similarity = np.corrcoef(rows)[0]
    assert similarity[1] > similarity[2] + 0.3


def test_a_real_classifier_names_its_own_labels():
    name = downloaded("distilbert/distilbert-base-uncased-finetuned-sst-2-english")
    model = EmotionScores(model=name).set_output(transform="pandas")
    table = model.fit_transform(["what a lovely day", "this is awful"])
    assert table.idxmax(axis=1).tolist() == ["emotion=positive", "emotion=negative"]
