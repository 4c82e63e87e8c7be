"""The file: a zip of one JSON document and NumPy arrays, which ends in its own SHA-256."""

import hashlib
import json
import os
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile, ZipInfo

import numpy as np

_DOCUMENT = "model.json"
_ZIP_MAGIC = b"PK"
# The checksum is the zip's comment, in hexadecimal.
_CHECKSUM_LENGTH = 64
_BLOCK = 2**20


def write_archive(path: Path, document: dict[str, Any], arrays: Sequence[np.ndarray]) -> None:
    """Write beside ``path``, and take its place only when all is on the disk."""
    draft = path.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        with draft.open("x+b") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            with ZipFile(file, "w") as archive:
                archive.comment = b"0" * _CHECKSUM_LENGTH
                # A ZipInfo has a fixed date, so that one model gives one file.
                archive.writestr(ZipInfo(_DOCUMENT), json.dumps(document, separators=(",", ":")))
                for number, array in enumerate(arrays):
                    with archive.open(ZipInfo(f"{number}.npy"), "w", force_zip64=True) as member:
                        np.save(member, array, allow_pickle=False)
            file.write(_checksum(file))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_archive(file: BinaryIO) -> bool:
    file.seek(0)
    return file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC


class Archive(ZipFile):
    """A file that has been found whole."""

    def __init__(self, file: BinaryIO) -> None:
        self.fp = None
        if _checksum(file) != file.read():
            raise ValueError(
                "its checksum does not match, so it was cut short or altered. Get a new copy."
            )
        super().__init__(file)
        if any(member.compress_type for member in self.infolist()):
            raise ValueError("it holds compressed parts, which could fill the memory")

    def document(self) -> dict[str, Any]:
        return json.loads(self.read(_DOCUMENT))

    def array(self, number: int) -> np.ndarray:
        with self.open(f"{number}.npy") as member:
            return np.lib.format.read_array(member, allow_pickle=False)


def _checksum(file: BinaryIO) -> bytes:
    """Hash all that comes before the checksum, and stop there."""
    length = file.seek(0, os.SEEK_END) - _CHECKSUM_LENGTH
    file.seek(0)
    digest = hashlib.sha256()
    for start in range(0, length, _BLOCK):
        digest.update(file.read(min(_BLOCK, length - start)))
    return digest.hexdigest().encode()
