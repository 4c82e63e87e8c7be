import logging

import pytest
from hub_models import EMOTIONS, save_model

from irofeat import EmotionScores, TransformerEmbeddings
from irofeat.models import TransformerClassifier

transformers = pytest.importorskip("transformers", reason="needs the 'neural' extra")

TEXTS = ["so good", "so late", "fine", "oh great"]
LABELS = [0, 1, 0, 1]


def save_other(folder, model_type, **sizes):
    """Save another architecture, with the small BERT's tokenizer."""
    save_model(folder)
    config = transformers.AutoConfig.for_model(model_type, vocab_size=200, **sizes)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


def test_loading_prints_nothing_and_leaves_the_settings_of_transformers(tmp_path, capfd, caplog):
    folder = save_model(tmp_path)
    capfd.readouterr()
    logging.getLogger("transformers").addHandler(caplog.handler)
    try:
        TransformerClassifier(model=folder, epochs=1).fit(TEXTS, LABELS)
        assert (capfd.readouterr(), caplog.text) == (("", ""), "")
        transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    finally:
        logging.getLogger("transformers").removeHandler(caplog.handler)
    assert "Loading weights" in capfd.readouterr().err
    assert "LOAD REPORT" in caplog.text


@pytest.mark.parametrize(
    ("cls", "dropped"),
    [
        (TransformerEmbeddings, "layer.1.output"),
        (TransformerClassifier, "layer.1.output"),
        (EmotionScores, "classifier"),
    ],
)
def test_a_model_that_lacks_weights_is_refused(tmp_path, cls, dropped):
    folder = save_model(tmp_path, EMOTIONS)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
    kept = {name: array for name, array in network.state_dict().items() if dropped not in name}
    network.save_pretrained(folder, state_dict=kept)
    with pytest.raises(ValueError, match=f"lacks .* such as .*{dropped}"):
        cls(model=folder).fit(TEXTS, LABELS)


def test_the_first_token_of_a_left_to_right_model_is_refused(tmp_path):
    folder = save_other(tmp_path, "gpt2", n_embd=8, n_layer=2, n_head=2)
    with pytest.raises(ValueError, match=r"first token sees nothing.*pooling='mean'"):
        TransformerEmbeddings(model=folder, pooling="cls").fit(TEXTS)
    vectors = TransformerEmbeddings(model=folder).fit_transform(TEXTS)
    assert len(set(map(tuple, vectors))) == len(TEXTS)


def test_the_mean_of_an_encoder_decoder_is_refused(tmp_path):
    folder = save_other(tmp_path, "t5", d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2)
    for model in TransformerClassifier(pooling="mean"), TransformerEmbeddings():
        with pytest.raises(ValueError, match="is an encoder-decoder"):
            model.set_params(model=folder).fit(TEXTS, LABELS)
