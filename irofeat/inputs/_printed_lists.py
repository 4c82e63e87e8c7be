"""Lists of texts that went through a CSV file, and came back as the string that prints them."""

import ast
import re
from typing import Any

_ESCAPE = r"""\\(?:[\\'"/bfnrt]|x[0-9a-f]{2}|u[0-9a-fA-F]{4}|U000[0-9a-f]{5})"""
_QUOTED = rf"""'(?:[^'\\\n\r\0]|{_ESCAPE})*+'|"(?:[^"\\\n\r\0]|{_ESCAPE})*+" """.strip()
_ITEM = rf"(?:np\.str_\()?(?:{_QUOTED})\)?|None|nan|null"
_ITEMS = re.compile(rf"({_QUOTED})|None|nan|null")
# NumPy parts its items by spaces alone. ("sigh") is a remark, as a tuple of one has a comma.
_LIST = re.compile(
    rf"\[\s*(?:(?:{_ITEM})(?:,\s*|\s+|(?=\])))*+\]"
    rf"|\((?:(?:{_ITEM}),\s*)++(?:(?:None|nan|{_QUOTED})|np\.str_\((?:{_QUOTED})\))?\)|\(\)"
)
_ARRAY = re.compile(r"array\((.*),\s*dtype=\S+\)", re.S)


def read_printed_list(cell: Any) -> Any:
    """Return the list that Python, NumPy or JSON printed as this cell, or else the cell."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("[", "(", "array(")):
        return cell
    printed = array[1] if (array := _ARRAY.fullmatch(cell.strip())) else cell.strip()
    if not _LIST.fullmatch(printed):
        return cell
    # Python has no escape for the slash, which JSON may write.
    literals = (re.sub(r"\\(.)", _unescape_slash, item) for item in _ITEMS.findall(printed))
    return [ast.literal_eval(literal) if literal else "" for literal in literals]


def _unescape_slash(escape: re.Match[str]) -> str:
    return "/" if escape[1] == "/" else escape[0]
