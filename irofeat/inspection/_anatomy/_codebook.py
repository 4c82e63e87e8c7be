"""The codebook of a table of ``extract_features``."""

import json
import re

import pandas as pd

from irofeat.compose import extract_features

_FIELDS = ["column", "meaning", "unit", "source", "group", "transformer"]
_CITATIONS = {
    "Maladry": "Maladry et al. (2023)",
    "Ribeiro": "Ribeiro et al. (2022)",
    "Ducret": "Ducret et al. (2020)",
    "Ortega-Bueno": "Ortega-Bueno and Medina Pagola (2018)",
}


def codebook_of(table: pd.DataFrame) -> pd.DataFrame:
    """Return a row for each column. Those that irofeat did not make are left blank."""
    codebook = json.loads(table.attrs["codebook"]) if "codebook" in table.attrs else _by_names()
    if not codebook.keys() & set(table.columns):
        raise ValueError(
            "No column of this table is one of extract_features. For the output of a transformer, "
            "pass the fitted transformer itself."
        )
    rows = pd.DataFrame([codebook.get(name, {}) for name in table.columns]).fillna("")
    return rows.assign(column=table.columns, source=rows["paper"].map(_cite))[_FIELDS]


def _by_names() -> dict[str, dict[str, str]]:
    """A join or a CSV file drops ``attrs``. The default columns are then known by their names."""
    codebook = json.loads(
        extract_features([{"text": "", "context": ""}], per="word").attrs["codebook"]
    )
    for entry in codebook.values():
        entry["unit"] = entry["unit"].replace(" per word", " (per text or per word)")
    return codebook


def _cite(paper: str) -> str:
    cited = re.sub("|".join(_CITATIONS), lambda name: f"{_CITATIONS[name[0]]},", paper)
    return re.sub(r", (?=[A-Z])", "; ", cited)
