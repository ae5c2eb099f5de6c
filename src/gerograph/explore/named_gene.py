"""The gene that a command is about."""

from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.folder import Folder
from gerograph.store.manifest import Manifest
from gerograph.store.projection.context import Context


def named_gene(folder: Folder, manifest: Manifest, name: str | int, taxon: int) -> str:
    """Its id. Another species' gene is named as such, and not met with a near miss."""
    context, text = Context(folder, manifest), str(name)
    if not context.resolver(taxon).candidates([text])[text]:
        others = {layer.species_taxon for layer in manifest.of_kind(Kind.GENE_TABLE)} - {taxon}
        for other in sorted(others):
            if context.resolver(other).candidates([text])[text]:
                own, found = species_name(taxon), species_name(other)
                raise GerographError(
                    f"'{text}' is a {found} gene, not a {own} one: add --species {found}."
                )
    return context.resolver(taxon).one(text)
