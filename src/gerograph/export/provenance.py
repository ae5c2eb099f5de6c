"""Where a layer came from, and whether it may be passed on."""

from typing import Any

from gerograph.explore.runs import doubts
from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Key, Layer, Manifest


def is_restricted(manifest: Manifest, layer: Layer) -> bool:
    """What derives from restricted data reveals it. A run reveals only its universe."""
    if layer.origin.restricted:  # as it was recorded, which outlasts a dropped source
        return True
    if layer.kind != Kind.RUN:
        return any(source.origin.restricted for source in manifest.ancestors(layer))
    if (name := layer.details["settings"]["universe"]) is None:
        return False
    universe = manifest.get(Key(Kind.GENE_SET, layer.taxon, name))
    return universe is not None and is_restricted(manifest, universe)


def label_set_of(manifest: Manifest, run: Layer) -> Layer | None:
    """None if it has since been dropped or replaced."""
    labels = manifest.get(Key(Kind.GENE_SET, run.taxon, run.details["settings"]["labels"]))
    if labels is None:
        return None
    # A study may make its labels along with its run, from the same inputs.
    is_same = run.inputs.get(str(labels.key)) == labels.digest or labels.inputs == run.inputs
    return labels if is_same else None


def origin_of(manifest: Manifest, layer: Layer) -> dict[str, Any]:
    origin = layer.origin
    record = {"layer": str(layer.key), "made_by": origin.format, "written": layer.written}
    fields = ("source", "release", "licence", "file", "sha256")
    particulars = {name: getattr(origin, name) for name in fields} | {
        "restricted": is_restricted(manifest, layer),
        "prediction": prediction_of(manifest, layer),
        "inputs": ", ".join(layer.inputs),
        "inputs_since_changed": ", ".join(manifest.changed_inputs(layer)),
    }
    return record | {name: value for name, value in particulars.items() if value}


def prediction_of(manifest: Manifest, layer: Layer) -> str | None:
    """What a model made of the layer's inputs, if one did."""
    if layer.kind == Kind.MODULES:
        return (
            f"Inferred by gerograph's study '{layer.name}' from a network and expression by age. "
            f"{layer.details.get('doubt', '')}"
        ).strip()
    if layer.kind == Kind.TARGET_MODEL:
        model = layer.details["model"]
        return (
            f"Predictions of gerograph's study '{layer.name}', of which nodes of "
            f"'{model['network']}' are placed like these targets: {model['labels']}."
        )
    return _run_description(manifest, layer) if layer.kind == Kind.RUN else None


def _run_description(manifest: Manifest, run: Layer) -> str:
    settings, metrics = run.details["settings"], run.details["metrics"]
    verdicts = dict.fromkeys([run.details["verdict"], *doubts(manifest, run)])
    return (
        f"Predictions of gerograph's run '{run.name}' (model {settings['model']}, seed "
        f"{settings['seed']}), of which genes resemble the set '{settings['labels']}'. Scores "
        f"rank; they are not probabilities. Held-out AUROC {metrics['auroc']:.3f}, average "
        f"precision {metrics['average_precision']:.3f}. {' '.join(verdicts)}"
    )
