"""The one resolver of gene identifiers, for every loader and command."""

from gerograph.identifiers.resolver import GENE_PREFIX, Resolver, Tier

__all__ = ["GENE_PREFIX", "Resolver", "Tier"]
