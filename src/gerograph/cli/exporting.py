"""Commands that take results to other systems."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gerograph.cells import printable
from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.printing import print_json, print_table
from gerograph.export.formats import FORMATS

if TYPE_CHECKING:
    from gerograph.export.link import Linked

app = typer.Typer()


@app.command()
def export(
    context: typer.Context,
    format: Annotated[str, Argument(help=f"One of: {' '.join(FORMATS)}.")],
    out: Annotated[Path, Option(help="A file, or a folder for a format of several files.")],
    run: Annotated[str | None, Option(help="Only this run's scores and genes.")] = None,
    neighbourhood: Annotated[
        str | None, Option(metavar="GENE", help="Only the genes around this one.")
    ] = None,
    hops: Annotated[int | None, Option(help="Of the neighbourhood: 1 to 3.")] = None,
    network: Annotated[list[str] | None, Option(help="Of the neighbourhood. Repeatable.")] = None,
    max_partners: Annotated[
        int | None, Option(help="Of the neighbourhood. Default: 25; 0: all.")
    ] = None,
    top: Annotated[int | None, Option(metavar="N", help="Only scores ranked N or better.")] = None,
    trait: Annotated[
        str | None, Option(metavar="CURIE", help="The trait that --run predicts, for Biolink.")
    ] = None,
    include_restricted: Annotated[
        bool, Option("--include-restricted", help="Also sources that forbid passing on.")
    ] = False,
    force: Annotated[bool, Option("--force", help="Overwrite what is at --out.")] = False,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Write the graph, a run or a neighbourhood in another system's format."""
    done = workspace_of(context).export(**options_of(context))
    if as_json:
        print_json(asdict(done))
        return
    others = f" and {done.relationships:,} relationships" * bool(done.relationships)
    print(printable(f"Wrote {done.contents} to {done.path}: {done.nodes:,} nodes{others}."))
    if format == "neo4j-csv":
        print("In that folder, run: neo4j-admin database import full neo4j @import.args")


@app.command()
def link(
    context: typer.Context,
    uri: Annotated[str, Argument(help="The other graph. The login is as for --neo4j.")],
    run: Annotated[str | None, Option(help="Default: the latest; with --remove, all.")] = None,
    label: Annotated[str | None, Option(help="Of its gene nodes. Default: Gene.")] = None,
    property: Annotated[str | None, Option(help="The property that names the gene.")] = None,
    ids: Annotated[
        str | None, Option(help="entrez, hgnc, ensembl, uniprot, wormbase or symbol.")
    ] = None,
    where: Annotated[
        list[str] | None, Option(metavar="PROPERTY=VALUE", help="Match only such nodes.")
    ] = None,
    apply: Annotated[bool, Option("--apply", help="Write. Without it, only show.")] = False,
    remove: Annotated[bool, Option("--remove", help="Take the scores off again.")] = False,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Put a run's scores on the gene nodes of somebody else's Neo4j graph."""
    done = workspace_of(context).link(**options_of(context))
    names = " and ".join(done.properties)
    if as_json:
        print_json(asdict(done))
    elif remove:
        print(printable(f"Removed {names or 'nothing'} from {done.changed:,} nodes."))
    else:
        _print_matches(done)
        preview = f"Nothing was changed. With --apply, {names} are set on {done.matched:,} nodes."
        print(f"\nSet {names} on {done.changed:,} nodes." if apply else f"\n{preview}")


def _print_matches(found: Linked) -> None:
    examples = f" (such as {', '.join(found.unmatched_examples)})" * bool(found.unmatched)
    print(
        printable(
            f"Of {found.nodes:,} nodes, {found.matched:,} match a scored gene, {found.unscored:,} "
            f"an unscored one, {found.ambiguous:,} are ambiguous and {found.unmatched:,} match "
            f"none{examples}. {found.genes_without_node:,} scored genes have no node."
        ),
        end="\n\n",
    )
    if found.linked_earlier:
        print(
            f"{found.linked_earlier:,} other nodes have these properties from an earlier link, "
            "and keep them. --remove takes them off.",
            end="\n\n",
        )
    header = ["their value", "gene", "score", "rank"]
    print_table(header, (list(row.values()) for row in found.examples), widest=40)
