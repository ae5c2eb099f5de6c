// A gene's interactions, by how steadily their weights rise or fall with age.
// A partner that was not measured has a row that says so. Weights derive from expression.
// $gene (gene, required): the gene to start from
// $weights (weights, default latest): what `weigh` made
// $limit (count, default 50): the most rows to return
MATCH (a:AgeNetwork {id: $weights}), (g:Gene {id: $gene})
MATCH (g)-[:INTERACTS_WITH {network: a.network}]-(p:Gene)
OPTIONAL MATCH (g)-[w:AGE_WEIGHTED {name: a.name}]-(p)
RETURN p.id AS gene, coalesce(p.symbol, p.id) AS symbol,
  CASE WHEN w IS NULL THEN 'not measured' ELSE 'measured' END AS expression,
  w.trend AS trend, w.trend_fdr AS trend_fdr, w.weights[0] AS youngest, w.weights[-1] AS oldest
ORDER BY coalesce(abs(trend), -1) DESC, gene LIMIT $limit
