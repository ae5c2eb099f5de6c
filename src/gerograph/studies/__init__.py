"""The papers' methods. Each is a package here, with a `Settings` class and a function `run`."""

from importlib import import_module
from types import ModuleType

from gerograph.errors import unknown_name

STUDIES = ("protein-classifier", "dietary-restriction", "age-networks", "modules", "targets")


def study_named(name: str) -> ModuleType:
    if name not in STUDIES:
        raise unknown_name("study", name, STUDIES)
    return import_module(f"{__package__}.{name.replace('-', '_')}")
