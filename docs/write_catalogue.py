"""Write catalogue.md and api.rst from the code. ``make docs`` runs this."""

import re
from importlib import import_module
from pathlib import Path

from irofeat import describe_features

INTRODUCTION = """# Catalogue

Every column of every transformer, generated from the code by `make docs`. A name in angle
brackets depends on the parameters or the fit. Sources are sections of [the papers](references.md).
"""
MODULES = {
    "irofeat": "Transformers and tools",
    "irofeat.datasets": "Datasets",
    "irofeat.recipes": "Recipes",
    "irofeat.models": "Models",
}


def catalogue():
    lines = [INTRODUCTION]
    for name, columns in describe_features().groupby("transformer"):
        first = columns.iloc[0]
        facts = f"Source: {first.paper}. Languages: {first.languages}."
        lines += [f"## {name}\n", f"{facts} Needs: {first.needs}." if first.needs else facts, ""]
        lines += ["| Column | Meaning | Unit |", "|---|---|---|"]
        for row in columns.itertuples():
            meaning = re.sub(r"[|<*]", r"\\\g<0>", row.meaning)
            lines.append(f"| `{row.column}` | {meaning} | {row.unit} |")
        lines.append("")
    return "\n".join(lines)


def api():
    sections = {
        title: [f"{m}.{n}" for n in import_module(m).__all__] for m, title in MODULES.items()
    }
    sections["For writing transformers"] = [
        f"irofeat.corpus.{name}" for name in ("Segments", "Kind", "Pos", "Tense")
    ]
    text = "API reference\n=============\n"
    for title, names in sections.items():
        text += f"\n{title}\n{'-' * len(title)}\n\n.. autosummary::\n   :toctree: generated\n\n"
        text += "".join(f"   ~{name}\n" for name in names)
    return text


if __name__ == "__main__":
    folder = Path(__file__).parent
    (folder / "catalogue.md").write_text(catalogue(), "utf-8")
    (folder / "api.rst").write_text(api(), "utf-8")
