"""Using part of an encoder: reading one layer, and dropping those above it."""

from typing import Any

from irofeat.utils import check_choice, import_extra

#: The architectures that are one stack of blocks, each given the layer below it as it is.
#: Others pad, transpose or share what goes between their blocks.
STACKED = frozenset(
    "bert camembert deberta-v2 distilbert electra modernbert mpnet roberta xlm-roberta".split()
)


class _LayerReached(Exception):
    """Carries a layer out of a forward pass that need not go on."""


def read_layer(layer: int, config: Any) -> int:
    """Return the number of a layer, where 0 is the embeddings and -1 the last block."""
    n_layers = config.num_hidden_layers + 1
    check_choice("layer", layer, range(-n_layers, n_layers))
    return int(layer) % n_layers


def states_at(network: Any, layer: int, inputs: Any) -> Any:
    """Return one layer's vector for each token, computing no block above it where possible."""
    if network.config.model_type not in STACKED or layer == network.config.num_hidden_layers:
        return network(**inputs, output_hidden_states=True).hidden_states[layer]

    def stop(block: Any, arguments: tuple[Any, ...]) -> None:
        raise _LayerReached(arguments[0])

    # A shortened network would not do: some normalise the output of whichever block is last.
    try:
        with blocks_of(network)[layer].register_forward_pre_hook(stop):
            network(**inputs)
    except _LayerReached as reached:
        return reached.args[0]


def pool(states: Any, attention_mask: Any, pooling: str) -> Any:
    """Reduce each text's tokens to one float32 vector, leaving out the padding."""
    states, is_padding = states.float(), attention_mask[:, :, None] == 0
    if pooling == "cls":
        return states[:, 0]
    if pooling == "max":
        return states.masked_fill(is_padding, -float("inf")).amax(dim=1)
    return states.masked_fill(is_padding, 0).sum(dim=1) / (~is_padding).sum(dim=1)


def drop_layers_above(network: Any, layer: int) -> None:
    """Shorten a network, and its configuration with it."""
    config = network.config
    if layer < config.num_hidden_layers:
        del blocks_of(network)[layer:]
        config.num_hidden_layers = layer
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[:layer]


def blocks_of(network: Any) -> Any:
    if network.config.model_type not in STACKED:
        raise ValueError(
            f"The layers of a {network.config.model_type} model cannot be dropped or frozen. Leave "
            f"layer at -1 and trained_layers at None, or use one of {', '.join(sorted(STACKED))}."
        )
    stack = import_extra("torch", "neural").nn.ModuleList
    return next(module for module in network.modules() if isinstance(module, stack))
