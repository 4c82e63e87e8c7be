"""Write catalogue.md and api.rst from the code, and copy the notebooks in."""

import inspect
import re
import shutil
from importlib import import_module
from pathlib import Path

import irofeat
from irofeat import describe_features

INTRODUCTION = """# Catalogue

The columns of every transformer, generated from the code by `make docs`. A name in angle
brackets depends on the parameters or the fit. The numbers in a source are sections of that paper.
"""
REFERENCES = Path(__file__).with_name("references.md")
MODULES = {
    "irofeat": "Transformers and tools",
    "irofeat.datasets": "Datasets",
    "irofeat.recipes": "Recipes",
    "irofeat.models": "Models",
}


def summary(name):
    return inspect.getdoc(getattr(irofeat, name)).partition("\n")[0]


def citations(source):
    """Return the entries of references.md whose first author a class names."""
    entries = re.findall(
        r"^- \*\*(\S+).*?\*\* ((?:.+\n)(?:  .+\n)*)", REFERENCES.read_text("utf-8"), re.M
    )
    return [" ".join(entry.split()) for author, entry in entries if author in source]


def catalogue():
    classes = describe_features().groupby("transformer")
    lines = [INTRODUCTION, "| Transformer | Summary |", "|---|---|"]
    lines += [f"| [`{name}`](#{name.lower()}) | {summary(name)} |" for name, _ in classes]
    for name, columns in classes:
        first = columns.iloc[0]
        facts = f"{summary(name)} Languages: {first.languages}."
        if first.languages != "any" and (
            parts := getattr(irofeat, name)().lacks(irofeat.Language("und"))
        ) != ["built-in lists"]:
            facts += f" Any other needs a `Language` with {', '.join(parts)}."
        lines += [f"\n## {name}\n", f"{facts} Needs: {first.needs}." if first.needs else facts, ""]
        lines += ["| Column | Meaning | Unit |", "|---|---|---|"]
        for row in columns.itertuples():
            meaning = re.sub(r"[|<*]", r"\\\g<0>", row.meaning)
            lines.append(f"| `{row.column}` | {meaning} | {row.unit} |")
        lines += ["", f"Source: {first.paper}.", ""]
        lines += [f"- {citation}" for citation in citations(first.paper)]
    return "\n".join([*lines, ""])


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
    (folder / "notebooks").mkdir(exist_ok=True)
    for notebook in folder.parent.glob("examples/*.ipynb"):
        shutil.copy(notebook, folder / "notebooks")
