"""Folders in the format of PAN's author profiling tasks."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd

_LABELS = {"I": 1, "NI": 0}


def load_pan(folder: str | os.PathLike[str]) -> pd.DataFrame:
    """Load the timelines of PAN 2022's task on profiling irony spreaders.

    Terms: PAN gives the corpus out on request, so it cannot be fetched.

    Parameters
    ----------
    folder : str or path-like
        Holds one ``<id>.xml`` per author, and ``truth.txt`` with lines ``<id>:::I`` (ironic)
        or ``<id>:::NI``.

    Returns
    -------
    pandas.DataFrame
        Indexed by author id, sorted. Columns ``texts`` (a list of strings, as
        :class:`~irofeat.PerAuthor` takes them) and ``label`` (1 is ironic). A folder without
        ``truth.txt``, such as a test set, gives no ``label`` column.

    References
    ----------
    Ortega-Bueno, Chulvi, Rangel, Rosso and Fersini (2022). Profiling Irony and Stereotype
    Spreaders on Twitter (IROSTEREO). Overview for PAN at CLEF 2022.

    Examples
    --------
    >>> from irofeat.datasets import load_pan
    >>> authors = load_pan("pan22-author-profiling-training/en")  # doctest: +SKIP
    >>> X, y = authors["texts"], authors["label"]  # doctest: +SKIP
    """
    folder = Path(folder).expanduser()
    # Archives made on macOS hold a binary "._<id>.xml" beside each file.
    timelines = {path.stem: _read_timeline(path) for path in folder.glob("[!.]*.xml")}
    if not timelines:
        raise FileNotFoundError(
            f"There is no <id>.xml file in {folder}. Pass the folder that holds the authors' "
            "files itself; in PAN's archives it is named after the language, such as 'en'."
        )
    authors = pd.Series(timelines).sort_index().rename_axis("author").to_frame("texts")

    if (truth := folder / "truth.txt").exists():
        labels = _read_truth(truth)
        if unmatched := sorted(labels.keys() ^ timelines.keys()):
            raise ValueError(
                f"Every author needs both an XML file and a line in {truth}, but "
                f"{len(unmatched)} have only one of them, such as {unmatched[0]!r}."
            )
        authors["label"] = pd.Series(labels)
    authors.attrs = {
        "credit": "Ortega-Bueno et al. (2022), IROSTEREO at PAN 2022",
        "terms": "Given out by PAN on request",
    }
    return authors


def _read_timeline(path: Path) -> list[str]:
    try:
        author = ElementTree.parse(path)
    except ElementTree.ParseError as error:
        raise ValueError(f"{path} is not well-formed XML: {error}.") from error
    for line_break in author.iterfind(".//{*}br"):
        line_break.text = "\n"
    return ["".join(document.itertext()).strip() for document in author.iterfind(".//{*}document")]


def _read_truth(path: Path) -> dict[str, int]:
    labels: dict[str, int] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), start=1):
        if not line.strip():
            continue
        author, _, name = (part.strip() for part in line.partition(":::"))
        label = _LABELS.get(name.upper())
        if label is None:
            raise ValueError(f"{path}, line {number}: expected <id>:::I or <id>:::NI: {line!r}.")
        if labels.setdefault(author, label) != label:
            raise ValueError(f"{path}, line {number}: {author!r} already has the other label.")
    return labels
