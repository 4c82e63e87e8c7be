"""Running the code blocks of the README and the docs, with stand-ins for downloads and files.

``python tests/doc_examples.py`` rewrites the ``text`` block after each one with what it prints.
"""

import contextlib
import io
import re
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

import irofeat
from irofeat.classifier import _detector
from irofeat.datasets import load_sample

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(
    r"^```python\n(?P<code>.*?)^```(?:\n\n```text\n(?P<output>.*?)^```)?", re.M | re.S
)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]


def rows(lang="en", **_):
    """A public corpus. Its texts differ from the sample's, which the examples use as a user's."""
    sample = load_sample(lang)
    return sample.assign(text=sample["text"] + " so there")


def lexicon(name):
    ratings = {"valence": 8, "arousal": 5, "dominance": 5}
    return irofeat.Lexicon({"mooi": ratings, "dag": ratings}, scale=(1, 9), name=name)


def write_users_files():
    for name in ("tweets.csv", "tweets-1.csv", "labelled.csv"):
        load_sample()[["text", "label"]].head(60).to_csv(name, index=False)
    Path("mine.csv").write_text("word,score\ngood,3\nbad,-3\n")
    pd.DataFrame({"word": ["good"], "V": [6], "A": [3], "D": [4]}).to_excel(
        "norms.xlsx", index=False
    )
    Path("LIWC2015.dic").write_text("%\n1\tposemo\n2\tnegemo\n%\ngood\t1\nbad\t2\n")
    authors = Path("pan22-author-profiling-training/en")
    authors.mkdir(parents=True)
    tweets = "<documents><document>Great</document></documents>"
    (authors / "ann.xml").write_text(f"<author>{tweets}</author>")


def stand_in(patch, folder):
    patch.chdir(folder)
    patch.setenv("IROFEAT_DATA", str(folder))
    write_users_files()
    patch.setattr(irofeat, "fetch_lexicon", lexicon)
    patch.setattr(irofeat.datasets, "fetch_semeval2018", rows)
    for name, corpus in _detector._TRAINING_SETS.items():
        local = corpus._replace(fetch=partial(rows, corpus.lang))
        patch.setitem(_detector._TRAINING_SETS, name, local)
    with contextlib.suppress(ImportError):
        from dask import distributed

        in_process = {"processes": False, "n_workers": 1, "dashboard_address": None}
        patch.setattr(distributed, "Client", partial(distributed.Client, **in_process))


def run_blocks(page):
    """Yield each block's match, and what its code prints."""
    namespace = {}
    for block in BLOCK.finditer(page.read_text("utf-8")):
        with (
            contextlib.redirect_stdout(io.StringIO()) as printed,
            pd.option_context("display.width", 100, "display.max_columns", 20),
        ):
            exec(compile(block["code"], page.name, "exec"), namespace)
        yield block, re.sub(r" +\n", "\n", printed.getvalue())


if __name__ == "__main__":
    for page in (page for page in PAGES if "```text" in page.read_text("utf-8")):
        with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            stand_in(patch, folder)
            text, blocks = page.read_text("utf-8"), list(run_blocks(page))
        for block, printed in reversed(blocks):
            if block["output"] is not None:
                text = text[: block.start("output")] + printed + text[block.end("output") :]
        page.write_text(text, "utf-8")
