"""The workspaces that are timed, and the steps that make them."""

from dataclasses import dataclass
from pathlib import Path

from reference import FILES

from suite.steps import BUILDING, Step, needed, step

_REFERENCE = {format: file for format, file, _ in FILES}
_BRAIN = "human/expression/kang2011_DFC"


@dataclass(frozen=True)
class Site:
    """`more` loads what only the feature families and the studies read."""

    title: str
    path: Path
    making: list[Step]
    more: list[Step]
    gene: str
    network: str  # a sparse one
    size: float = 1
    simulated: bool = False


def starter(data: Path, folder: Path) -> Site:
    more = [*_loads_of(data, "reactome", "hprd"), *_more_real(data)]
    return Site("starter", folder / "starter", needed(step("run")), more, "SRC", "hprd")


def reference(data: Path, folder: Path) -> Site:
    making = _loads_of(data, *(name or format for format, _, name in FILES))
    making.append(BUILDING)
    return Site("reference", folder / "reference", making, _more_real(data), "SRC", "hprd")


def simulated(data: Path, folder: Path, size: float) -> Site:
    """Its files are to be written to the folder that holds its workspace."""
    files = folder / f"simulated-{size:g}"
    making = needed(
        step("load obo", data / _REFERENCE["obo"]),
        step("load gene-info", files / "gene_info"),
        step("load gene2go", files / "gene2go"),
        step("load edges --name dense", files / "dense"),
        step("load edges --name sparse", files / "sparse"),
        step("load gmt", files / "pathways.gmt"),
        step("load genes", files / "genage"),
        BUILDING,
    )
    names = ("brain", "samples", "tissues", "proteins.fasta", "maps.tar", "signals.sif", "studied")
    more = _more(*(files / name for name in names), column="gene")
    return Site(f"size {size:g}", files / "workspace", making, more, "G1", "sparse", size, True)


def real_annotations(data: Path) -> Path:
    return data / _REFERENCE["gaf"]


def _loads_of(data: Path, *names: str) -> list[Step]:
    return needed(
        *(
            step(f"load {format} --name {name}" if name else f"load {format}", data / file)
            for format, file, name in FILES
            if (name or format) in names
        )
    )


def _more_real(data: Path) -> list[Step]:
    files = (
        *(f"{_BRAIN}.expr.tsv.gz", f"{_BRAIN}.samples.tsv", "dr/paper2022/GtexDataset.csv.gz"),
        *("human/ids/uniprot_sprot_human.2025-10.fasta.gz", "dr/pathways/kgml_hsa_2018.tar.gz"),
        *("signalling/networks/HumanSignalingNet_v6.csv.gz", "dr/paper2022/AgeingGenes.csv"),
    )
    return _more(*(data / file for file in files), column="AgeingGenes")


def _more(*files: Path, column: str) -> list[Step]:
    brain, samples, tissues, proteins, maps, signals, studied = files
    return needed(
        step("load expression", brain, samples=samples, scale="log2", name="brain"),
        step("load table", tissues, name="tissues"),
        step("load uniprot", proteins),
        step("load kgml", maps),
        step("load signalling", signals, name="signals"),
        step("load genes", studied, name="candidates", column=column),
        step("sets union candidates genage --name studied"),
    )
