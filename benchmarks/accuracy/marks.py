"""How often the marks of IronyMarkers are right, in a model's reading of a random sample.

A mark is right if its words, in that text, do what the column's name and description say.

    python marks.py read en --seed 1 [--columns laughter ...] [--save sample.tsv] [--skip old.tsv]
    python marks.py score [en nl it]

``read`` prints a sample, and can save it as a file of labels in which ``right`` is still to be
filled in with 1 or 0. It can skip the texts of an earlier such file, which have been read.
``score`` reads ``labels/marks_<lang>.tsv``.
"""

import argparse
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from genres import GENRES, load_genre

from irofeat import IronyMarkers, evidence

LABELS = Path(__file__).with_name("labels")
LANGUAGES = ("en", "nl", "it")
KEYS = ["genre", "row", "column", "start", "end"]
N_TEXTS_PER_GENRE = 1500
N_MARKS_PER_COLUMN = 15
_REACH = 160


def genres_of(lang: str) -> list[str]:
    return [name for name, genre in GENRES.items() if genre.lang == lang]


def marks_in(genre: str, rows: Iterable[int]) -> pd.DataFrame:
    """Return the marks in some texts of a genre's work half."""
    texts = load_genre(genre).loc[list(rows), "text"]
    markers = IronyMarkers(lang=GENRES[genre].lang).fit([""])
    found = evidence(markers, texts.tolist()).rename(columns={"feature": "column"})
    return found.assign(genre=genre, row=texts.index[found["row"]])[KEYS]


@cache
def all_marks(lang: str, seed: int = 0, n_texts: int = N_TEXTS_PER_GENRE) -> pd.DataFrame:
    """Return the marks in random texts of each genre. A ``weight`` makes genres count alike."""
    tables = []
    for genre in genres_of(lang):
        rows = np.random.default_rng(seed).permutation(load_genre(genre).index)[:n_texts]
        tables.append(marks_in(genre, rows).assign(weight=1 / len(rows)))
    return pd.concat(tables, ignore_index=True)


def draw(
    lang: str,
    seed: int,
    size: int = N_MARKS_PER_COLUMN,
    skip: Path | None = None,
    n_texts: int = N_TEXTS_PER_GENRE,
) -> pd.DataFrame:
    """Draw marks of each column. The genres take turns, for as long as they have marks."""
    shuffled = all_marks(lang, seed, n_texts).sample(frac=1, random_state=seed)
    if skip:
        already_read = pd.MultiIndex.from_frame(pd.read_csv(skip, sep="\t")[["genre", "row"]])
        shuffled = shuffled[~shuffled.set_index(["genre", "row"]).index.isin(already_read)]
    # Else the order would favour the genres with many marks in the last, partial turn.
    draws = np.random.default_rng(seed).random(len(shuffled))
    turns = shuffled.groupby(["column", "genre"]).cumcount() + draws
    chosen = shuffled.loc[turns.sort_values().index].groupby("column").head(size)
    return chosen.sort_values(KEYS[2:3] + KEYS[:2], ignore_index=True)[KEYS]


def in_context(genre: str, row: int, start: int, end: int) -> str:
    """Return a mark in brackets, amid the words around it."""
    text = load_genre(genre).loc[row, "text"]
    before, after = text[:start][-_REACH:], text[end:][:_REACH]
    return re.sub(r"\s+", " ", f"{before}⟦{text[start:end]}⟧{after}")


def read_labels(lang: str) -> pd.DataFrame:
    """Return the labels of the marks that IronyMarkers still makes."""
    labels = pd.read_csv(LABELS / f"marks_{lang}.tsv", sep="\t")
    made = [marks_in(genre, own["row"].unique()) for genre, own in labels.groupby("genre")]
    return labels.merge(pd.concat(made).drop_duplicates(), on=KEYS)


def precision_by_column(languages: Iterable[str] = LANGUAGES) -> pd.DataFrame:
    """Return the ``lang``, ``column``, number of labels ``n`` and ``precision`` of each column."""
    labels = pd.concat(read_labels(lang).assign(lang=lang) for lang in languages)
    by_column = labels.groupby(["lang", "column"], sort=False)["right"]
    return by_column.agg(n="size", precision="mean").reset_index()


def overall_precision(by_column: pd.DataFrame) -> pd.DataFrame:
    """Return each language's precision, ``pooled`` and ``weighted`` by how often columns fire."""
    lines = []
    for lang, own in by_column.groupby("lang", sort=False):
        rates = all_marks(lang).groupby("column")["weight"].sum()
        weights = rates.reindex(own["column"], fill_value=0)
        pooled = np.average(own["precision"], weights=own["n"])
        lines.append((lang, own["n"].sum(), pooled, np.average(own["precision"], weights=weights)))
    return pd.DataFrame(lines, columns=["lang", "n", "pooled", "weighted"])


def read(
    lang: str,
    seed: int,
    size: int,
    columns: list[str] | None,
    save: Path | None,
    skip: Path | None = None,
    n_texts: int = N_TEXTS_PER_GENRE,
) -> None:
    sample = draw(lang, seed, size, skip, n_texts)
    if columns:
        sample = sample[sample["column"].isin(columns)].reset_index(drop=True)
    for column, own in sample.groupby("column"):
        print(f"\n## {column}: {IronyMarkers.columns[column]}")
        for number, genre, row, _, start, end in own.itertuples():
            print(number, f"{genre}:", in_context(genre, row, start, end))
    if save:
        sample.assign(right="").to_csv(save, sep="\t", index=False)


def score(languages: list[str]) -> None:
    by_column = precision_by_column(languages)
    for table in by_column, overall_precision(by_column):
        print(table.round(2).to_string(index=False), end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    commands = parser.add_subparsers(required=True)
    reading = commands.add_parser("read")
    reading.add_argument("lang", choices=LANGUAGES)
    reading.add_argument("--seed", type=int, required=True)
    reading.add_argument("--size", type=int, default=N_MARKS_PER_COLUMN)
    reading.add_argument("--columns", nargs="+", choices=IronyMarkers.columns, metavar="COLUMN")
    reading.add_argument("--save", type=Path)
    reading.add_argument("--n-texts", type=int, default=N_TEXTS_PER_GENRE, help="per genre")
    reading.add_argument("--skip", type=Path)
    reading.set_defaults(command=read)
    scoring = commands.add_parser("score")
    scoring.add_argument("languages", nargs="*", default=list(LANGUAGES))
    scoring.set_defaults(command=score)
    arguments = vars(parser.parse_args())
    arguments.pop("command")(**arguments)


if __name__ == "__main__":
    main()
