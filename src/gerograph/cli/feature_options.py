"""The options that `features`, `train` and the studies share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Cypher = Annotated[list[Path] | None, Option(help="A file with your own feature query.")]
Network = Annotated[list[str] | None, Option(help="Use only this network. Repeatable.")]
Universe = Annotated[
    str | None, Option(metavar="SET", help="The genes to use. Default: the protein-coding ones.")
]
Exclude = Annotated[list[str] | None, Option(metavar="SET", help="Genes to leave out altogether.")]
ExcludeWords = Annotated[
    str | None,
    Option(
        metavar="W,...",
        help="Leave out GO terms and pathways named with these words, in place of the label "
        "set's own (aging, lifespan, ...). '' leaves out none.",
    ),
]
ExcludeEvidence = Annotated[
    str | None, Option(metavar="CODE,...", help="GO evidence codes to leave out, such as IEA.")
]
ExcludeChannels = Annotated[
    str | None, Option(metavar="NAME,...", help="STRING channels to leave out, such as textmining.")
]
Dataset = Annotated[list[str] | None, Option(help="Use only this table or matrix. Repeatable.")]
Collection = Annotated[
    list[str] | None, Option(help="Use only the pathways loaded under this name. Repeatable.")
]
Orbits = Annotated[int | None, Option(help="For graphlets: 15 (the default) or 73.")]
Hubs = Annotated[int | None, Option(help="For hub-neighbours: how many hubs. Default: 30.")]
PathSources = Annotated[
    int | None,
    Option(metavar="K", help="Estimate shortest-path measures from K genes. Default: exact."),
]
Weights = Annotated[
    list[str] | None, Option(help="Use only the age weights of this name. Repeatable.")
]
AgeNetwork = Annotated[
    str | None, Option(metavar="KIND", help="netwalk-dynamic (the default) or induced-dynamic.")
]
Distribution = Annotated[
    str | None, Option(metavar="NAME,...", help="For weight-distribution. Default: diff-nobin-2.")
]
Decimals = Annotated[
    int | None, Option(help="For weight-distribution: round the weights to so many decimals.")
]
Counting = Annotated[str | None, Option(help="For dgdv: constrained (the default) or full.")]
Calls = Annotated[
    str | None,
    Option(metavar="MATRIX", help="For induced networks: a loaded matrix of detection calls."),
]
ActiveQuantile = Annotated[
    float | None,
    Option(help="Without --calls, a gene is active from this quantile of its age. Default: 0.5."),
]
EdgeShare = Annotated[
    float | None, Option(help="The share of edges that NetWalk's snapshots keep. Default: 0.27.")
]
