"""Refuse an import that reaches past a package's ``__init__`` into its private modules."""

import ast
import sys
from pathlib import Path

# Tests may look inside; everything else is held to the interfaces.
FOLDERS = ("irofeat", "benchmarks", "docs", "examples", "norms")


def imported_names(source, package):
    """Yield the line and the full dotted name of everything that some code imports."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            module = [*base, *filter(None, (node.module or "").split("."))]
            yield from ((node.lineno, [*module, alias.name]) for alias in node.names)


def violations(source, package):
    """Yield each import of a private name from outside the package that holds it."""
    for line, parts in imported_names(source, package):
        for depth, part in enumerate(parts):
            is_private = part.startswith("_") and not part.endswith("__")
            if parts[0] == "irofeat" and is_private and package[:depth] != parts[:depth]:
                yield f"{line}: {'.'.join(parts)} is private to {'.'.join(parts[:depth])}"
                break


if __name__ == "__main__":
    found = [
        f"{path}:{violation}"
        for folder in FOLDERS
        for path in sorted(Path(folder).rglob("*.py"))
        for violation in violations(path.read_text("utf-8"), list(path.parent.parts))
    ]
    sys.exit("\n".join([*found, "Export these from that package's __init__."]) if found else 0)
