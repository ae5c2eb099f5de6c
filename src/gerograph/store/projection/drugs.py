"""Placeholder."""

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft


def project_drugs(context: Context, layer: Layer, draft: Draft) -> None:
    raise NotImplementedError
