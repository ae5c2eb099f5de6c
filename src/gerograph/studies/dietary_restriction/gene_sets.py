"""The aging genes and those of them that restriction needs, both through orthologs."""

from gerograph.derived.gene_sets import SetSettings, derive_set
from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.species import HUMAN
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Manifest, slug
from gerograph.studies.dietary_restriction.settings import Settings

_UNIVERSE, _ORTHOLOGS, _LABELS = "dr-study-aging", "dr-study-gendr", "dr-study-labels"


def set_names(settings: Settings) -> tuple[str, str]:
    """The labels and the universe."""
    own = f"{_LABELS}-{slug(settings.universe)}"[:100] if settings.universe else _LABELS
    return settings.labels or own, settings.universe or _UNIVERSE


def study_taxon(manifest: Manifest, settings: Settings) -> int:
    if settings.labels and settings.universe:
        return manifest.find(settings.labels, Kind.GENE_SET).species_taxon
    return HUMAN


def derive_sets(change: Change, settings: Settings) -> list[Key]:
    """Those that the user did not name, unless an earlier study left them as they should be."""
    labels, universe = set_names(settings)
    taxon = study_taxon(change.manifest, settings)
    for name in filter(None, (settings.labels, settings.universe, settings.signature)):
        change.manifest.find(name, Kind.GENE_SET, taxon)
    steps = []
    if not settings.universe:
        steps.append(_orthologs(change.manifest, "genage-models", _UNIVERSE, "--universe"))
    if not settings.labels:
        steps.append(_orthologs(change.manifest, "gendr", _ORTHOLOGS, "--labels"))
        both = (_ORTHOLOGS, universe)
        steps.append(SetSettings(operation="intersection", sets=both, name=labels, species=HUMAN))
    return [derive_set(change, step) for step in steps if _is_due(change.manifest, step)]


def _orthologs(manifest: Manifest, format: str, name: str, option: str) -> SetSettings:
    if not any(x.name == format and x.taxon != HUMAN for x in manifest.of_kind(Kind.GENE_SET)):
        raise GerographError(
            f"The study needs the model organisms' sets '{format}'. Load them with `gerograph "
            f"load {format} FILE`, and orthologs with `gerograph load orthologs FILE`, or name a "
            f"set of your own with {option}."
        )
    return SetSettings(operation="orthologs", sets=(format,), name=name)


def _is_due(manifest: Manifest, step: SetSettings) -> bool:
    earlier = manifest.get(Key(Kind.GENE_SET, HUMAN, step.name))
    if earlier is None:
        return True
    if earlier.origin.format != "sets" or earlier.origin.options != step.given():
        raise GerographError(
            f"The study would replace your set '{step.name}'. Drop it, or give --labels and "
            "--universe."
        )
    # Layers are in the order of writing. A later one may bring another species or more orthologs.
    later = manifest.layers[manifest.layers.index(earlier) :]
    sources = (x for x in later if x.kind == Kind.ORTHOLOGS or x.name in step.sets)
    return any(sources) or bool(manifest.changed_inputs(earlier))
