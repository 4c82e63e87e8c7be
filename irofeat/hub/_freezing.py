"""Training only an encoder's top blocks, and running the frozen ones once for each text."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from irofeat.hub._layers import blocks_of
from irofeat.utils import import_extra

# Past this, the frozen blocks run again in every epoch.
_MAX_KEPT_BYTES = 2**31


class FrozenLowerLayers:
    """Freezes all but a network's top ``n_trained`` blocks and its head, and then runs it.

    The frozen part has no dropout, so its output for a text is the same in every epoch.
    """

    def __init__(self, network: Any, n_trained: int) -> None:
        blocks = list(blocks_of(network))
        self._network, self._frozen = network, blocks[:-n_trained]
        self._first_trained = blocks[len(self._frozen)]
        network.base_model.requires_grad_(False)
        for module in (*blocks[-n_trained:], getattr(network.base_model, "pooler", None)):
            if module is not None:
                module.requires_grad_(True)
        self._kept: dict[Hashable, Any] = {}
        self._n_bytes = 0

    def run(self, rows: Sequence[Hashable], inputs: Any) -> Any:
        """Return the network's output for ``inputs``, which is ``rows`` padded on the right."""
        for module in (self._network.base_model.embeddings, *self._frozen):
            module.eval()
        is_known = all(row in self._kept for row in rows)
        with self._skipping(rows) if is_known else self._keeping(rows, inputs["attention_mask"]):
            return self._network(**inputs)

    @contextmanager
    def _keeping(self, rows: Sequence[Hashable], attention_mask: Any) -> Iterator[None]:
        def keep(block: Any, arguments: tuple[Any, ...], output: Any) -> None:
            self._gives_tuples = isinstance(output, tuple)
            for row, states, mask in zip(rows, arguments[0], attention_mask, strict=True):
                if row not in self._kept and self._n_bytes < _MAX_KEPT_BYTES:
                    self._kept[row] = states[mask == 1].detach().cpu()
                    self._n_bytes += self._kept[row].nbytes

        with self._first_trained.register_forward_hook(keep):
            yield

    @contextmanager
    def _skipping(self, rows: Sequence[Hashable]) -> Iterator[None]:
        pad = import_extra("torch", "neural").nn.utils.rnn.pad_sequence
        states = pad([self._kept[row] for row in rows], batch_first=True).to(self._network.device)
        # The blocks stay in their list, since some networks know a block by its place.
        for block in self._frozen:
            block.forward = lambda *_, **__: (states, None) if self._gives_tuples else states
        try:
            with self._first_trained.register_forward_pre_hook(lambda _, old: (states, *old[1:])):
                yield
        finally:
            for block in self._frozen:
                del block.forward
