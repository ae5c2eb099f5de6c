"""The command that tests genes for enriched terms."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gerograph.cells import printable
from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.feature_options import ExcludeEvidence
from gerograph.cli.printing import print_frame, print_json

app = typer.Typer()
MOST_PRINTED, MOST_OF_EACH_MODULE = 50, 3


@app.command()
def enrich(
    context: typer.Context,
    genes: Annotated[str, Argument(metavar="SET", help="A gene set, a modules study or a run.")],
    top: Annotated[
        int | None, Option(metavar="N", help="Test the N best candidates of the run of this name.")
    ] = None,
    module: Annotated[list[str] | None, Option(help="Test only this module. Repeatable.")] = None,
    background: Annotated[
        str | None, Option(metavar="SET", help="Default: the set's own, else the genome.")
    ] = None,
    source: Annotated[
        list[str] | None,
        Option(help="go, a namespace of it, pathways, or one collection. Default: all."),
    ] = None,
    method: Annotated[str | None, Option(help="classic (the default), or topGO's elim.")] = None,
    fdr: Annotated[float | None, Option(help="List terms below it. Default: 0.05.")] = None,
    all: Annotated[bool, Option("--all", help="List every term that was tested.")] = False,
    min_size: Annotated[int | None, Option(help="A term's least genes. Default: 3.")] = None,
    exclude_evidence: ExcludeEvidence = None,
    out: Annotated[Path | None, Option(help="Also save it, as .tsv, .csv or .xlsx.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """List the GO terms and pathways that hold more of some genes than chance would."""
    terms = workspace_of(context).enrich(**options_of(context))
    about = terms.attrs
    if as_json:
        print_json({**about, "terms": terms.to_dict("records")})
        return
    counts = f"{about['genes']:,} genes, {about['genes_with_terms']:,} of them with any term"
    print(printable(f"Tested: {about['tested']} ({counts})."))
    print(printable(f"Background: {about['background']} ({about['background_genes']:,} genes)."))
    passed = "" if all else f"; {len(terms):,} at FDR < {about['fdr']:g}"
    print(f"{about['terms_tested']:,} terms tested ({about['method']}){passed}.")
    several = "module" in terms and terms["module"].nunique() > 1
    best = terms.groupby("module").head(MOST_OF_EACH_MODULE) if several else terms
    shown = terms if all else best.head(MOST_PRINTED)
    if len(shown):
        print()
        print_frame(shown.drop(columns=["tested", "universe", "background"]), widest=45)
    if len(shown) < len(terms):
        print(f"\nOnly {len(shown)} are shown. --out and --json have them all.")
