"""The training loop of an encoder, which keeps the epoch that does best on held-out rows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from irofeat.models._torch import end_epoch, shuffled_batches
from irofeat.utils import FitTask, import_extra, progress

_WARM_UP_SHARE = 0.1


@dataclass
class History:
    losses: list[float] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    best_epoch: int = 0


def fine_tune(
    network: Any,
    loss_of: Callable[[np.ndarray], Any],
    validate: Callable[[], float] | None,
    lengths: np.ndarray,
    *,
    task: FitTask,
    epochs: int,
    batch_size: int,
    learning_rate: float,
) -> History:
    """Train in place. ``loss_of`` is given places in ``lengths``, each row's number of tokens."""
    torch, transformers = (import_extra(name, "neural") for name in ("torch", "transformers"))
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trained, learning_rate, fused=True)
    n_steps = epochs * math.ceil(len(lengths) / batch_size)
    schedule = transformers.get_linear_schedule_with_warmup(
        optimizer, math.floor(_WARM_UP_SHARE * n_steps), n_steps
    )
    history, best = History(), None
    for epoch in range(1, epochs + 1):
        step = task.begin_step("epoch")
        network.train()
        losses = []
        for batch in progress(
            shuffled_batches(lengths, batch_size), _title(epoch, epochs, history)
        ):
            loss = loss_of(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.detach())
        network.eval()
        history.losses.append(torch.stack(losses).mean().item())
        if validate is not None:
            history.scores.append(validate())
        if validate is None or history.scores[-1] == max(history.scores):
            history.best_epoch = epoch
            is_safe = validate is None or epoch == epochs
            best = None if is_safe else [parameter.detach().clone() for parameter in trained]
        if end_epoch(step, network):
            break
    if best is not None:
        for parameter, values in zip(trained, best, strict=True):
            parameter.data = values
    return history


def _title(epoch: int, epochs: int, history: History) -> str:
    so_far = f" (held-out F1 {history.scores[-1]:.3f})" if history.scores else ""
    return f"Epoch {epoch} of {epochs}{so_far}"
