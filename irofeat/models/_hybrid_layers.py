"""The layers of :class:`~irofeat.models.HybridNetworkClassifier`. Importing this needs torch."""

from typing import Any

from irofeat.utils import import_extra

torch: Any = import_extra("torch", "neural")
nn: Any = torch.nn

_WIDTHS = (3, 4, 5)


class AttentiveLstm(nn.Module):
    """A Bi-LSTM, and a second LSTM that reads it through attention, once per token."""

    def __init__(self, n_inputs: int, size: int) -> None:
        super().__init__()
        self.first = nn.LSTM(n_inputs, size, batch_first=True, bidirectional=True)
        self.key = nn.Linear(2 * size, size)
        self.query = nn.Linear(size, size, bias=False)
        self.energy = nn.Linear(size, 1, bias=False)
        self.second = nn.LSTMCell(2 * size, size)

    def forward(self, vectors: Any, is_token: Any) -> Any:
        packed = nn.utils.rnn.pack_padded_sequence(
            vectors, is_token.sum(dim=1).cpu(), batch_first=True, enforce_sorted=False
        )
        states, _ = nn.utils.rnn.pad_packed_sequence(self.first(packed)[0], batch_first=True)
        keys = self.key(states)
        state = memory = keys.new_zeros(len(keys), self.second.hidden_size)
        for is_active in is_token.T:
            energies = self.energy(torch.tanh(keys + self.query(state)[:, None]))[..., 0]
            attention = energies.masked_fill(~is_token, -torch.inf).softmax(dim=1)
            updated, memory = self.second((attention[:, None] @ states)[:, 0], (state, memory))
            state = torch.where(is_active[:, None], updated, state)
        return state


class Convolutions(nn.Module):
    """Filters of each width, with ReLU and the maximum over the text."""

    def __init__(self, n_inputs: int, size: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Conv1d(n_inputs, size, width) for width in _WIDTHS)
        self.norm = nn.LayerNorm(size * len(_WIDTHS))

    def forward(self, vectors: Any, is_token: Any) -> Any:
        pooled = []
        for width, filters in zip(_WIDTHS, self.filters, strict=True):
            padded = nn.functional.pad(vectors.transpose(1, 2), (0, width - 1))
            pooled.append((filters(padded).relu() * is_token[:, None]).amax(dim=2))
        return self.norm(torch.cat(pooled, dim=1))


class HybridNetwork(nn.Module):
    """The three branches, a dense layer over them, and the classes' logits.

    Token 0 is padding and has the zero vector. No output depends on the amount of padding.
    """

    def __init__(
        self,
        vectors: Any,
        n_features: int,
        n_classes: int,
        size: int,
        dropout: float,
        tune_vectors: bool,
    ) -> None:
        super().__init__()
        table = torch.tensor(vectors)
        self.embedding = nn.Embedding.from_pretrained(table, not tune_vectors, padding_idx=0)
        self.recurrent = AttentiveLstm(table.shape[1], size)
        self.convolutions = Convolutions(table.shape[1], size)
        self.linguistic = nn.Linear(n_features, size) if n_features else None
        self.merge = nn.Linear(size * (1 + len(_WIDTHS) + bool(n_features)), size)
        self.output = nn.Linear(size, n_classes)
        self.dropout = nn.Dropout(dropout)

    def forward(self, tokens: Any, features: Any) -> tuple[Any, Any]:
        """Return the logits and the last hidden layer."""
        is_token = tokens > 0
        # An empty text is read as one zero vector.
        is_token[:, 0] = True
        longest = int(is_token.sum(dim=1).max())
        vectors, is_token = self.dropout(self.embedding(tokens[:, :longest])), is_token[:, :longest]
        branches = [self.recurrent(vectors, is_token), self.convolutions(vectors, is_token)]
        if self.linguistic is not None:
            branches.append(self.linguistic(features).relu())
        hidden = self.merge(self.dropout(torch.cat(branches, dim=1))).relu()
        return self.output(hidden), hidden
