"""A knowledge graph for aging research that ranks the genes worth testing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gerograph.errors import GerographError

if TYPE_CHECKING:
    from gerograph.run import Run
    from gerograph.workspace import Workspace

__all__ = ["GerographError", "Run", "Workspace"]


def __getattr__(name: str) -> Any:
    # On first use, so that `gerograph --help` imports no numerical library.
    if name in ("Run", "Workspace"):
        return getattr(import_module(f"gerograph.{name.lower()}"), name)
    raise AttributeError(f"module 'gerograph' has no attribute '{name}'")
