"""The graph that a manifest's layers make, whatever the order in which they were loaded."""

from gerograph.store.projection.graph import Part, Projection

__all__ = ["Part", "Projection"]
