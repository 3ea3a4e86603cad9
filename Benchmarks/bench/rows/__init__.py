"""One module for each group of rows. Each has `ROWS`, from a row's name to a function that yields its results."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator

from bench.setting import Setting

Row = Callable[[Setting], Iterator[str]]


def discover() -> dict[str, Row]:
    found: dict[str, Row] = {}
    for module in pkgutil.iter_modules(__path__):
        found |= importlib.import_module(f"{__name__}.{module.name}").ROWS
    return dict(sorted(found.items(), key=lambda row: (len(row[0]), row[0])))
