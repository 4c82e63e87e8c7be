"""Put the tables that a benchmark prints into docs/speed.md, in place of those with their header.

python benchmarks/speed/union.py tweets.txt | python benchmarks/speed/write_page.py
"""

import re
import sys
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "speed.md"
TABLE = re.compile(r"^(\|.*\n)(?:\|.*\n)+", re.M)


def update(page, printed):
    tables = {table[1]: table[0] for table in TABLE.finditer(printed)}
    return TABLE.sub(lambda old: tables.get(old[1], old[0]), page)


if __name__ == "__main__":
    printed = sys.stdin.read()
    print(printed)
    PAGE.write_text(update(PAGE.read_text("utf-8"), printed), "utf-8")
