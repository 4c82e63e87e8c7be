"""What the two neural classifiers need of torch, which is imported on first use."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import numpy as np
from sklearn.utils import check_random_state
from sklearn.utils.class_weight import compute_class_weight

from irofeat.hub import batches_by_length, check_device
from irofeat.utils import FitTask, import_extra

# Lengths are blurred by up to this share, so that each epoch has other batches.
_LENGTH_JITTER = 0.2


@contextmanager
def seeded(random_state: Any, device: str) -> Iterator[None]:
    """Seed torch for the block, and give the caller's random state back afterwards."""
    torch = import_extra("torch", "neural")
    place = check_device(device)
    with torch.random.fork_rng([place] if place.type == "cuda" else []):
        torch.manual_seed(check_random_state(random_state).randint(2**31 - 1))
        yield


def shuffled_batches(lengths: np.ndarray, batch_size: int) -> list[np.ndarray]:
    """Return one epoch's batches, each of rows with about as many tokens."""
    torch = import_extra("torch", "neural")
    blurred = lengths * (1 + _LENGTH_JITTER * torch.rand(len(lengths)).numpy())
    batches = batches_by_length(blurred, batch_size)
    return [batches[place] for place in torch.randperm(len(batches)).tolist()]


def loss_weights(class_weight: Any, classes: np.ndarray, labels: np.ndarray) -> Any:
    weights = compute_class_weight(class_weight, classes=classes, y=classes[labels])
    return import_extra("torch", "neural").tensor(weights.astype(np.float32))


def weights_of(module: Any) -> dict[str, np.ndarray]:
    """Return a module's state as arrays, which load on any device and version of torch."""
    return {name: tensor.cpu().numpy() for name, tensor in module.state_dict().items()}


def end_epoch(epoch: FitTask, module: Any) -> bool:
    """Offer a module to the callbacks as the estimator's ``weights_``. Tell whether to stop."""
    # A callback that builds a network draws random numbers, which must not change the training.
    with seeded(0, str(next(module.parameters()).device)):
        return epoch.end(lambda: {"weights_": deepcopy(weights_of(module))})


def with_weights(module: Any, weights: Mapping[str, np.ndarray]) -> Any:
    """Fill a module from :func:`weights_of`, ready to predict."""
    torch = import_extra("torch", "neural")
    module.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
    return module.eval()
