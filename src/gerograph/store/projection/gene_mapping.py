"""Resolves the genes that a layer's rows name, and accounts for the rows that fail."""

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers import GENE_PREFIX, Resolver
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft


def with_genes(
    context: Context, draft: Draft, taxon: int, rows: pd.DataFrame, *columns: str
) -> pd.DataFrame:
    """`rows` with CURIEs in `columns`, less those that do not map.

    A column `gene...` falls back on the column `symbol...`, if there is one.
    """
    resolver = context.resolver(taxon)
    texts = pd.concat([rows[column] for column in columns], ignore_index=True)
    spares = [column.replace("gene", "symbol") for column in columns]
    fallback = (
        pd.concat([rows[c] for c in spares], ignore_index=True) if spares[0] in rows else None
    )
    result = resolver.resolve(texts, fallback)
    if not resolver.has_gene_table:
        _make_bare_genes(context, draft, taxon, result, fallback)

    failed = result["gene"].isna()
    problems = pd.Series(None, rows.index, dtype="str")
    for number, column in enumerate(columns):
        own = result.iloc[number * len(rows) : (number + 1) * len(rows)].set_axis(rows.index)
        rows = rows.assign(**{column: own["gene"]})
        problems = problems.fillna(own["problem"])
    if failed.any():
        lines = pd.concat([rows["line"]] * len(columns), ignore_index=True)
        report = pd.DataFrame({"line": lines, "identifier": texts, "problem": result["problem"]})
        report = report[failed]
        if fallback is not None:
            report["identifier"] = report["identifier"].replace("", None).fillna(fallback)
        draft.unmapped.append(_with_choices(report, resolver))
        mapped = int(problems.isna().sum())
        if 2 * mapped < len(rows):
            draft.problem = _too_few(context, taxon, mapped, len(rows), report)
    draft.tally.dropped.update(problems.value_counts().to_dict())
    return rows[problems.isna()]


def _make_bare_genes(
    context: Context, draft: Draft, taxon: int, result: pd.DataFrame, symbols: pd.Series | None
) -> None:
    """Any Entrez id will do, unless a loaded table shows that it is another species' gene."""
    ids = result["gene"].str.removeprefix(GENE_PREFIX).fillna("0").astype("int64[pyarrow]")
    foreign = ids.astype("int64").isin(context.taxon_of_known_genes.index)
    result.loc[foreign, ["gene", "problem"]] = [None, "other species"]
    bare = pd.DataFrame({"id": result["gene"], "symbol": symbols}, dtype="str").dropna(subset="id")
    bare = bare.replace("", None).groupby("id", as_index=False).first()
    for layer in reversed(context.symbol_layers(taxon)):
        given = context.table(layer, "symbols")
        by_id = given["symbol"].set_axis(GENE_PREFIX + given["gene"])
        bare["symbol"] = bare["id"].map(by_id).astype("str").fillna(bare["symbol"])
    bare["taxon"] = taxon
    draft.tables["Gene"] = pd.concat([draft.tables.get("Gene"), bare]).drop_duplicates("id")


def _with_choices(report: pd.DataFrame, resolver: Resolver) -> pd.DataFrame:
    found = resolver.candidates(report["identifier"][report["problem"] == "ambiguous"])
    choices = report["identifier"].map(resolver.describe(found)).astype("str")
    return report.assign(could_be=choices)


def _too_few(context: Context, taxon: int, mapped: int, total: int, report: pd.DataFrame) -> str:
    species = species_name(taxon)
    distinct = report.drop_duplicates("identifier")
    examples = listed(map(repr, distinct["identifier"].head(3)))
    summary = (
        f"only {mapped:,} of {total:,} rows name {species} genes "
        f"(not so, from line {report['line'].min()}: {examples})."
    )
    sample = distinct["identifier"].head(1000)
    others = {layer.taxon for layer in context.manifest.of_kind(Kind.GENE_TABLE)} - {taxon}
    for other in sorted(filter(None, others)):
        if 2 * context.resolver(other).resolve(sample)["gene"].count() > len(sample):
            name = species_name(other)
            return f"{summary} They look like {name} genes: add --species {name}."
    if not context.gene_tables(taxon):
        return (
            f"{summary} There is no {species} gene table, so only Entrez ids can be mapped. "
            "Load one first (`gerograph load gene-info FILE`), or check --species."
        )
    if sample.str.fullmatch(r"[OPQ]\d[A-Z\d]{3}\d|A0A\w{7}").mean() > 0.5:
        return f"{summary} They look like UniProt accessions: load `hgnc` or `uniprot` first."
    if sample.str.contains(r"ENS[A-Z]*P\d{11}").mean() > 0.5:
        return f"{summary} They are Ensembl proteins: `load string` needs a --mapping of them all."
    if sample.str.startswith("WBGene").mean() > 0.5:
        return f"{summary} They are WormBase ids: give --species worm, and load `wormbase-ids`."
    return f"{summary} Is it another species (--species), column or format?"
