"""Genes whose symbol or name is like what a user has typed."""

from flask import Blueprint, request

from gerograph.web.state import state

pages = Blueprint("search", __name__)
_MOST = 12
_LEAST_FOR_NAMES = 3  # letters


@pages.get("/suggestions")
def suggestions() -> list[dict[str, str]]:
    return similar_genes(request.args.get("text", ""))


def similar_genes(text: str) -> list[dict[str, str]]:
    """Of the chosen run: symbols that start so, the shortest first, then names that contain it."""
    run, text = state().chosen_run(), text.strip().upper()
    if run is None or not text:
        return []
    genes = state().ranking(run)[["gene", "symbol", "name"]].fillna("")
    starts = genes["symbol"].str.upper().str.startswith(text)
    found = genes[starts].sort_values("symbol", key=lambda s: s.str.len(), kind="stable").index
    if len(text) >= _LEAST_FOR_NAMES:
        is_named = genes["name"].str.contains(text, case=False, regex=False)
        found = found.append(genes.index[is_named & ~starts])
    return list(genes.loc[found[:_MOST]].to_dict("records"))
