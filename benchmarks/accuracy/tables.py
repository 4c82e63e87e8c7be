"""Tables for the generated pages."""


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(
        f"| {' | '.join(map(str, row))} |\n" for row in [header, ["---"] * len(header), *rows]
    )
