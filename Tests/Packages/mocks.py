"""Writes a Swift script that mocks all of Apple's API, from a table of its symbols.

Each class gets a subclass that overrides every method and property, and the script makes one object of each.
"""

import csv
import re
from pathlib import Path

TYPE_ARGUMENTS = dict.fromkeys(["PHFetchResult", "PHFetchResultChangeDetails", "PHObjectChangeDetails"], "PHAsset")
OPENING, CLOSING = "([<", ")]>"
NOTES = re.compile(r" \[deprecated[^]]*\]| \{ ?get( set)? ?\}")


def split_parameters(signature: str) -> tuple[str, list[str], str]:
    """Returns what stands before the parameters, each parameter, and what follows them."""
    start = signature.index("(")
    parameters = [""]
    depth = 0
    for index in range(start + 1, len(signature)):
        letter = signature[index]
        if letter == ")" and depth == 0:
            return signature[:start], [part.strip() for part in parameters if part], signature[index + 1 :]
        is_arrow = signature[index - 1 : index + 1] == "->"
        depth += (letter in OPENING) - (letter in CLOSING and not is_arrow)
        if letter == "," and depth == 0:
            parameters.append("")
        else:
            parameters[-1] += letter
    raise ValueError(f"unbalanced: {signature}")


def override(name: str, kind: str, declared: str) -> str:
    signature = NOTES.sub("", declared)
    prefix = "override class" if kind.startswith("class-") else "override"
    if kind.endswith("property"):
        accessors = "get { fatalError() } set {}" if "{get set}" in declared else "fatalError()"
        return f"{prefix} var `{name}`: {signature} {{ {accessors} }}"
    generics, parameters, rest = split_parameters(signature)
    named = ", ".join(part.split(" = ")[0].replace(":", " _:", 1) for part in parameters)
    if name.startswith("subscript"):
        return f"override subscript({', '.join(parameters)}){rest} {{ fatalError() }}"
    return f"{prefix} func `{name.split('(')[0]}`{generics}({named}){rest} {{ fatalError() }}"


def script(table: Path) -> tuple[str, int]:
    """Returns the script, and the number of objects that it makes."""
    with table.open(encoding="utf-8") as file:
        listed = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        rows = [row for row in listed if row["tier"] != "apple-only"]
    classes = [row["path"] for row in rows if row["kind"] == "class" and "." not in row["path"]]
    lines = ["import AssetsLibrary", "import Photos"]
    for name in classes:
        argument = TYPE_ARGUMENTS.get(name)
        lines.append(f"final class Mock{name}: {name}{f'<{argument}>' if argument else ''}, @unchecked Sendable {{")
        for row in rows:
            owner, _, member = row["path"].partition(".")
            is_member = row["kind"].endswith(("method", "property")) and "." not in member
            if owner == name and is_member and row["type"] != "?":
                declared = re.sub(r"\bObjectType\b", argument or "", row["type"])
                lines.append(override(member, row["kind"], declared))
        lines.append("}")
    lines.append(f"let mocks: [AnyObject] = [{', '.join(f'Mock{name}()' for name in classes)}]")
    lines.append("print(mocks.count)")
    return "\n".join(lines) + "\n", len(classes)
