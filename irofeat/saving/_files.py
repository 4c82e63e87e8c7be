"""``save_model`` and ``load_model``."""

import os
import platform
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, BinaryIO
from zipfile import BadZipFile
from zlib import error as ZlibError

from irofeat.resources import package_version
from irofeat.saving._archive import Archive, is_archive, write_archive
from irofeat.saving._decode import Decoder
from irofeat.saving._encode import Encoder
from irofeat.saving._names import Trusted, resolve_names
from irofeat.saving._pickles import load_pickle
from irofeat.utils import FORMAT_VERSION, check_format

_RECORDED = ("irofeat", "scikit-learn", "numpy", "scipy")
# What reading raises on content that is not as it was written.
_DAMAGE = (
    AttributeError,
    BadZipFile,
    EOFError,
    LookupError,
    TypeError,
    UnpicklingError,
    ValueError,
    ZlibError,
)


def save_model(model: Any, path: str | os.PathLike[str]) -> None:
    """Save a model in a file that holds no code, and that later releases of irofeat open.

    The file is a zip of one JSON document and NumPy arrays. It records the versions that wrote
    it and ends in a checksum. It is written whole or not at all: after a failure, any earlier
    file at ``path`` is still there.

    Parameters
    ----------
    model : estimator
        Any of irofeat's transformers, classifiers and recipes, fitted or not, or a pipeline of
        them with scikit-learn's estimators. Your own classes and functions are saved by name.
    path : str or path
        Where to write, such as ``"model.irofeat"``.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> from irofeat import LiX, load_model, save_model
    >>> with TemporaryDirectory() as folder:
    ...     save_model(LiX().fit(["Oh great"]), f"{folder}/lix.irofeat")
    ...     load_model(f"{folder}/lix.irofeat").transform(["no full stop here"]).tolist()
    [[4.0]]
    """
    if isinstance(model, str | os.PathLike):
        raise TypeError("The model comes first, and then the path: save_model(model, path).")
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent}. Create it first.")
    encoder = Encoder()
    encoded = encoder.encode(model)
    document = {
        "format": FORMAT_VERSION,
        "versions": {"python": platform.python_version()}
        | {name: package_version(name) for name in _RECORDED},
        "names": sorted(encoder.names),
        "model": encoded,
    }
    write_archive(target, document, encoder.arrays)


def load_model(path: str | os.PathLike[str], *, trusted: Trusted = False) -> Any:
    """Load a model that :func:`save_model` wrote or, if it is trusted, a pickle or joblib file.

    By default, only irofeat's and scikit-learn's classes are built, so a stranger's file runs
    none of their code. Models from earlier releases of irofeat, and their parts from
    scikit-learn 1.8 and 1.9, predict as they did.

    Parameters
    ----------
    path : str or path
        The file.
    trusted : bool or list, default=False
        The further classes and functions that the file may use, such as your own transformer, or
        their dotted names. The error lists those that it needs. True allows any, and also opens
        pickle and joblib files, **which can run any code**.

    Returns
    -------
    estimator

    Examples
    --------
    >>> from irofeat import load_model
    >>> model = load_model("model.irofeat")  # doctest: +SKIP
    >>> earlier = load_model("model.pkl", trusted=True)  # doctest: +SKIP
    """
    if not isinstance(trusted, bool | list | tuple | set):
        raise TypeError(f"trusted must be True or a list, as in [{trusted!r}].")
    source = Path(path).expanduser()
    with source.open("rb") as file:
        if not is_archive(file) and trusted is not True:
            raise ValueError(
                f"{source} was not written by save_model, or is damaged. If it is a pickle or a "
                "joblib file, loading it can run any code: pass trusted=True if you trust it."
            )
        try:
            return _load_archive(file, trusted) if is_archive(file) else load_pickle(source)
        except ImportError as error:
            error.add_note(f"{source} needs the library, in a release that still has that part.")
            raise
        except _DAMAGE as error:
            raise ValueError(f"{source} cannot be loaded: {error}") from error


def _load_archive(file: BinaryIO, trusted: Trusted) -> Any:
    with Archive(file) as archive:
        document = archive.document()
        check_format(document["format"])
        things = resolve_names(document["names"], trusted)
        decoder = Decoder(
            archive.array, things, document["format"], may_call_functions=bool(trusted)
        )
        return decoder.decode(document["model"])
