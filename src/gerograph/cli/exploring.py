"""Commands that read results."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from gerograph.cells import cell, printable
from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.printing import print_frame, print_json, print_table

if TYPE_CHECKING:
    import pandas as pd

    from gerograph.explore.explanation import Explanation

app = typer.Typer()
RunName = Annotated[str | None, Argument(help="Default: the latest.")]
RunOption = Annotated[str | None, Option(help="Default: the latest.")]
Gene = Annotated[str, Argument(help="A symbol or an id.")]
Drugs = Annotated[bool, Option("--drugs", help="Add the drugs that target each gene.")]


def print_shortlist(genes: pd.DataFrame) -> None:
    """Narrow enough for a terminal. --json and --out have every column."""
    if test := genes.attrs.get("set_test"):
        print(_test_in_words(test), end="\n\n")
    ranks = zip(genes["rank"], genes["best_rank"], genes["worst_rank"], strict=True)
    shown = genes.assign(
        rank=[f"{rank}" + f" ({best}-{worst})" * (best < worst) for rank, best, worst in ranks],
        depth_percentile=genes["depth_percentile"].astype("int64"),
        known_relatives=[
            ", ".join(r[:2]) + f" +{len(r) - 2}" * (len(r) > 2) for r in genes["known_relatives"]
        ],
    )
    empty = [column for column in ("other_sets", "known_relatives") if not genes[column].any()]
    shown = shown.drop(columns=["gene", "name", "best_rank", "worst_rank", *empty])
    titles = {"rank": "rank (range)", "study_depth": "depth", "depth_percentile": "percentile"}
    _print_genes(shown.rename(columns=titles).assign(name=genes["name"]))


def _print_genes(genes: pd.DataFrame) -> None:
    """Drugs are too long for a column, so they follow the table."""
    print_frame(genes.drop(columns="drugs", errors="ignore"), widest=45)
    if "drugs" in genes:
        print("\nDrugs:")
        for symbol, drugs in zip(genes["symbol"], genes["drugs"], strict=True):
            print(textwrap.fill(printable(f"{symbol}: {drugs}"), 100, subsequent_indent="    "))


def _test_in_words(test: dict[str, Any]) -> str:
    lines = [
        f"{title}: {found['genes']} genes, at percentile {found['mean_percentile']:.0f} on average "
        f"among genes of like study depth (chance: 50; one-sided p = {found['p_value']:.2g})."
        for title, found in (("The whole set", test["all"]), ("Without known genes", test["new"]))
        if found
    ]
    return "\n".join(lines[:1] if test["all"] == test["new"] else lines)


@app.command()
def top(
    context: typer.Context,
    run: RunName = None,
    count: Annotated[
        int | None, Option("--count", "-n", help="Default: 20, or all of --among.")
    ] = None,
    known: Annotated[bool, Option("--known", help="List the label set's genes too.")] = False,
    among: Annotated[
        str | None, Option(metavar="SET", help="Rank these genes, and test them as a whole.")
    ] = None,
    exclude: Annotated[list[str] | None, Option(metavar="SET", help="Leave these out.")] = None,
    flag: Annotated[list[str] | None, Option(metavar="SET", help="Add a yes/no column.")] = None,
    max_per_group: Annotated[
        int | None, Option(metavar="N", help="At most N genes of one pathway, family or complex.")
    ] = None,
    group_by: Annotated[
        list[str] | None, Option(help="pathway, family, complex or partners. Default: all.")
    ] = None,
    orthologs: Annotated[str | None, Option(metavar="SPECIES", help="Add its orthologs.")] = None,
    drugs: Drugs = False,
    order: Annotated[
        str | None, Option(help="score (the default), or corrected: for study depth.")
    ] = None,
    out: Annotated[Path | None, Option(help="Also save it, as .tsv, .csv or .xlsx.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """List a run's best new candidates."""
    genes = workspace_of(context).top(**options_of(context))
    if not as_json:
        print_shortlist(genes)
    elif among:
        print_json({**genes.attrs, "genes": genes.to_dict("records")})
    else:
        print_json(genes.to_dict("records"))


@app.command()
def explain(
    context: typer.Context,
    gene: Gene,
    run: RunOption = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Say what drove a gene's score, and what else is known about it."""
    found = workspace_of(context).explain(**options_of(context))
    if as_json:
        print_json(found.to_dict())
        return
    study, best, worst = found.study, found.best_rank, found.worst_rank
    spread = f" ({best:,}-{worst:,} over the repeats)" if best < worst else ""
    lines = [
        f"{found.symbol} ({found.gene}){f': {found.name}' if found.name else ''}",
        f"Run '{found.run}': score {found.score:.3f}, "
        f"rank {found.rank:,} of {found.genes_ranked:,}{spread}. "
        + ("A known gene, scored by models that did not see its label." if found.known else ""),
        f"Study depth: {study['depth']} {study['depth_counts']}, more than "
        f"{int(study['better_studied_than'])}% of genes; {study['annotations']} GO terms, "
        f"{study['partners']:,} partners.",
        f"Among genes of like depth its score is at percentile {int(study['depth_percentile'])}.",
        f"Gene sets: {', '.join(found.sets) or 'none'}. Cancer: {found.cancer}.",
    ]
    lines += [f"Drugs: {cell(found.drugs, 500)}"] if found.drugs else []
    print("\n".join(printable(line.strip()) for line in lines))
    _print_drivers(found)
    for title, table in (("Known genes nearby", found.nearby), ("Orthologs", found.orthologs)):
        print(f"\n{title}:{'' if len(table) else ' none in the loaded sources'}")
        if len(table):
            print_frame(table.drop(columns="gene"), widest=70)
    _print_age_weights(found)


def _print_age_weights(found: Explanation) -> None:
    for name, note in found.age_notes.items():
        print(f"\nWeights by age ({printable(name)}): {printable(note)}")
        edges = found.age_weights[found.age_weights["name"] == name]
        if len(edges):
            ends = {"youngest": edges["weights"].str[0], "oldest": edges["weights"].str[-1]}
            print_frame(edges[["symbol", "trend", "trend_fdr"]].assign(**ends))


def _print_drivers(found: Explanation) -> None:
    totals, drivers = found.totals(), found.drivers()
    print(f"\nWhat makes up its log-odds of {found.log_odds:.2f}:")
    print_table(["features", "contribution"], totals.items())
    if len(drivers):
        print("\nThe strongest single features of each kind (--json has more):")
        print_frame(drivers[["contribution", "block", "title"]], 80)
    elif "model" in totals:
        print("\nThis model does not split its score among features.")


@app.command()
def neighbourhood(
    context: typer.Context,
    gene: Gene,
    hops: Annotated[int | None, Option(help="From 1 (the default) to 3.")] = None,
    network: Annotated[list[str] | None, Option(help="Use only this one. Repeatable.")] = None,
    min_score: Annotated[
        float | None, Option(help="Keep genes that the run scores as high.")
    ] = None,
    min_weight: Annotated[
        float | None, Option(help="Keep interactions that weigh as much.")
    ] = None,
    max_partners: Annotated[
        int | None,
        Option(help="New partners per gene, the best scored first. Default: 25; 0: all."),
    ] = None,
    age: Annotated[
        float | None, Option(help="Add the weights at this age, and show the heaviest first.")
    ] = None,
    trend: Annotated[
        bool, Option("--trend", help="Add the weights' trends with age, the steadiest first.")
    ] = False,
    weights: Annotated[str | None, Option(help="What `weigh` made. Default: the latest.")] = None,
    replicate: Annotated[
        str | None, Option(metavar="WEIGHTS", help="Check the trends in a second data set's.")
    ] = None,
    drugs: Drugs = False,
    run: RunOption = None,
    out: Annotated[
        Path | None, Option(help="A picture (.png, .svg, .pdf) or a table (.tsv, .csv, .xlsx).")
    ] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """List or draw the genes around a gene."""
    found = workspace_of(context).neighbourhood(**options_of(context))
    if as_json:
        tables = {
            name: getattr(found, name).to_dict("records") for name in ("genes", "interactions")
        }
        print_json({"run": found.run, "left_out": found.left_out, "ages": found.ages, **tables})
        return
    _print_genes(found.genes.drop(columns=["gene", "name"]).assign(name=found.genes["name"]))


@app.command()
def report(
    context: typer.Context,
    run: RunName = None,
    out: Annotated[Path | None, Option(help="Default: reports/RUN.html in the workspace.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Write a run's report, as one HTML file that needs nothing else."""
    path = workspace_of(context).report(**options_of(context))
    if as_json:
        print_json({"file": str(path)})
    else:
        print(f"Wrote {path}")
