"""Opening pickle and joblib files that were written with earlier releases of other libraries."""

import pickle
from pathlib import Path
from typing import Any

from joblib.numpy_pickle import NumpyArrayWrapper, NumpyUnpickler, _validate_fileobject_and_memmap

from irofeat.saving._scikit_learn import current_arguments, current_state, is_tree
from irofeat.utils import Stored

# scikit-learn 1.8 gave its compiled losses this short name.
_MOVED = {"_loss": "sklearn._loss._loss"}


class GensimVectors(Stored):
    """What irofeat reads of a model or of ``KeyedVectors`` that was given as ``vectors``."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        kept = {"wv", "key_to_index", "vectors"}
        super().__setstate__({name: state[name] for name in kept & set(state)})


class _Unpickler(NumpyUnpickler):
    """joblib's reader, which also reads plain pickles."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("gensim."):
            return GensimVectors
        found = super().find_class(_MOVED.get(module, module), name)
        if is_tree(found):
            return lambda *arguments: found(*current_arguments(found, list(arguments)))
        return found

    def load_build(self) -> None:
        instance, state = self.stack[-2:]
        if isinstance(instance, NumpyArrayWrapper) and state["dtype"].hasobject:
            # Such an array, as of boosted trees, follows as a pickle of its own.
            self.stack[-2:] = [_Unpickler(self.filename, self.file_handle, True).load()]
            return
        self.stack[-1] = current_state(instance, state)
        super().load_build()

    dispatch = NumpyUnpickler.dispatch | {pickle.BUILD[0]: load_build}


def load_pickle(path: Path) -> Any:
    # joblib.load takes no other unpickler. This is its step that undoes any compression.
    with path.open("rb") as raw, _validate_fileobject_and_memmap(raw, path) as (file, _):
        return _Unpickler(path, file, ensure_native_byte_order=True).load()
