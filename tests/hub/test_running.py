import numpy as np
import pytest
from hub_models import EMOTIONS, save_model
from numpy.testing import assert_allclose

from irofeat import EmotionScores, TransformerEmbeddings
from irofeat.hub import FrozenLowerLayers, drop_layers_above, resolve_precision, states_at
from irofeat.hub._layers import STACKED

transformers = pytest.importorskip("transformers", reason="needs the 'neural' extra")
torch = pytest.importorskip("torch")

INPUTS = {
    "input_ids": torch.tensor([[5, 6, 7], [8, 9, 1], [4, 4, 4]]),
    "attention_mask": torch.tensor([[1, 1, 1], [1, 1, 0], [1, 1, 1]]),
}


def three_blocks(model_type):
    sizes = {"vocab_size": 10, "hidden_size": 8, "num_hidden_layers": 3, "num_attention_heads": 2}
    own = {"d_head": 4, "d_model": 8, "n_head": 2} if model_type == "xlnet" else {}
    config = transformers.AutoConfig.for_model(model_type, pad_token_id=1, **sizes, **own)
    torch.manual_seed(0)
    return transformers.AutoModel.from_config(config).eval()


def count_linear_calls(function):
    calls = []
    with torch.nn.modules.module.register_module_forward_hook(lambda m, *_: calls.append(m)):
        function()
    return sum(isinstance(module, torch.nn.Linear) for module in calls)


@pytest.mark.parametrize("model_type", [*sorted(STACKED), "albert", "xlnet"])
def test_each_layer_is_that_of_the_whole_network(model_type):
    network = three_blocks(model_type)
    for layer, expected in enumerate(network(**INPUTS, output_hidden_states=True).hidden_states):
        assert torch.equal(states_at(network, layer, INPUTS), expected)


@pytest.mark.parametrize("model_type", sorted(STACKED))
def test_only_the_blocks_below_are_computed(model_type):
    network = three_blocks(model_type)
    none, one, two = (
        count_linear_calls(lambda n=n: states_at(network, n, INPUTS)) for n in range(3)
    )
    assert two - one == one - none > none


@pytest.mark.parametrize("model_type", sorted(STACKED))
def test_a_shortened_network_can_be_built_from_its_configuration(model_type):
    network = three_blocks(model_type)
    drop_layers_above(network, 2)
    FrozenLowerLayers(network, 1)
    config = transformers.AutoConfig.for_model(**network.config.to_dict())
    rebuilt = transformers.AutoModel.from_config(config).eval()
    rebuilt.load_state_dict(network.state_dict())
    assert torch.allclose(rebuilt(**INPUTS)[0], network(**INPUTS)[0], atol=1e-6)
    trained = {name for name, weights in network.named_parameters() if weights.requires_grad}
    assert any(".1." in name for name in trained)
    assert not any(".0." in name or "embeddings." in name for name in trained)


@pytest.mark.parametrize("n_trained", [1, 2, 3])
@pytest.mark.parametrize("model_type", sorted(STACKED))
def test_frozen_blocks_run_once_for_a_text_with_the_same_result(model_type, n_trained):
    network = three_blocks(model_type)
    frozen, outputs = FrozenLowerLayers(network, n_trained), []
    reverse = {name: values.flip(0) for name, values in INPUTS.items()}
    first = count_linear_calls(lambda: frozen.run("abc", INPUTS))
    again = count_linear_calls(lambda: outputs.append(frozen.run("cba", reverse)[0]))
    is_token = reverse["attention_mask"] == 1
    assert torch.allclose(outputs[0][is_token], network(**reverse)[0][is_token], atol=1e-6)
    assert (again < first) == (n_trained < 3)


def test_the_kept_output_of_frozen_blocks_has_a_limit(monkeypatch):
    monkeypatch.setattr("irofeat.hub._freezing._MAX_KEPT_BYTES", 1)
    frozen = FrozenLowerLayers(three_blocks("bert"), 1)
    first, again = (count_linear_calls(lambda: frozen.run("abc", INPUTS)) for _ in range(2))
    assert (list(frozen._kept), again) == (["a"], first)


def test_blocks_that_share_weights_are_not_frozen():
    with pytest.raises(ValueError, match="albert model cannot be dropped or frozen"):
        FrozenLowerLayers(three_blocks("albert"), 1)


@pytest.mark.parametrize(("is_native", "expected"), [(False, "float32"), (True, "bfloat16")])
def test_bfloat16_is_for_devices_that_compute_it(is_native, expected, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (7 + is_native, 5))
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": is_native})
    for device in ("cpu", "cuda"):
        assert resolve_precision("auto", device, "roberta") == expected
        assert resolve_precision("auto", device, "modernbert") == "float32"
        assert resolve_precision("bfloat16", device, "modernbert") == "bfloat16"
        assert resolve_precision("float32", device, "roberta") == "float32"
    assert resolve_precision("auto", "mps", "roberta") == "float32"


@pytest.mark.parametrize("device", ["cpu", "cuda"])
@pytest.mark.parametrize(
    ("cls", "labels"), [(TransformerEmbeddings, None), (EmotionScores, EMOTIONS)]
)
def test_bfloat16_differs_by_rounding_alone(cls, labels, device, tmp_path):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    texts = ["Oh great, rain again", "", "fine"]
    model = cls(model=save_model(tmp_path, labels), precision="float32")
    exact = model.fit_transform(texts)
    rounded = model.set_params(precision="bfloat16", device=device).transform(texts)
    assert rounded.dtype == np.float32
    assert (rounded != exact).any()
    assert_allclose(rounded, exact, atol=0.1)
