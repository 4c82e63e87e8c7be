"""Keeping the frozen encoders' vectors on disk, with the time that each one took.

They are most of the work, and several experiments read the same texts. Vectors are filed by
model, layer and text, not by the code: delete the file after a change to how they are computed.
"""

import sqlite3
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pooch

from irofeat import TransformerEmbeddings

DEFAULT_FILE = pooch.os_cache("irofeat") / "benchmark-vectors.sqlite"
_CREATE = "CREATE TABLE IF NOT EXISTS rows (job, text, seconds, vector, PRIMARY KEY (job, text))"
_SELECT = "SELECT seconds, vector FROM rows WHERE job = ? AND text = ?"


@dataclass
class Savings:
    #: What the vectors that were read from disk once took to compute.
    cpu_seconds: float = 0.0


def add_vectors_option(parser: ArgumentParser) -> None:
    description = "the file that keeps the encoders' vectors (default: %(default)s)"
    parser.add_argument("--vectors", type=Path, default=DEFAULT_FILE, help=description)


@contextmanager
def remembering(path: Path = DEFAULT_FILE) -> Iterator[Savings]:
    """Within this block, ``TransformerEmbeddings`` computes only what the file lacks."""
    savings, compute = Savings(), vars(TransformerEmbeddings.__base__)["_run"]

    def run(self, checkpoint, texts: list[str]) -> np.ndarray:
        job = repr((*checkpoint, self.layer_, self.pooling_, self.max_length_))
        rows = {text: store.execute(_SELECT, (job, text)).fetchone() for text in texts}
        savings.cpu_seconds += sum(row[0] for row in rows.values() if row)
        if missing := [text for text in texts if not rows[text]]:
            start = time.process_time()
            vectors = compute(self, checkpoint, missing)
            each = (time.process_time() - start) / len(missing)
            rows |= {text: (each, v.tobytes()) for text, v in zip(missing, vectors, strict=True)}
            with store:
                new = [(job, text, *rows[text]) for text in missing]
                store.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?)", new)
        return np.array([np.frombuffer(rows[text][1], np.float32) for text in texts])

    path.parent.mkdir(parents=True, exist_ok=True)
    with (
        closing(sqlite3.connect(path, timeout=60)) as store,
        patch.object(TransformerEmbeddings, "_run", run),
    ):
        store.execute(_CREATE)
        yield savings
