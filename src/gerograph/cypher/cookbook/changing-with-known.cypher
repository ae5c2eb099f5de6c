// Interactions of candidates with known genes, by how steadily their weights change with age.
// Only pairs of measured genes can appear. Read `trend_fdr` before `trend`.
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $weights (weights, default latest): what `weigh` made
// $max_rank (count, default 500): the lowest rank that counts as a candidate
// $limit (count, default 50): the most rows to return
MATCH (a:AgeNetwork {id: $weights}), (known:GeneSet {id: $known})
MATCH (:Run {id: $run})-[s:SCORED]->(c:Gene)
WHERE s.rank <= $max_rank AND NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
MATCH (c)-[w:AGE_WEIGHTED {name: a.name}]-(k:Gene)-[:MEMBER_OF]->(known)
WHERE w.trend IS NOT NULL
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank,
  coalesce(k.symbol, k.id) AS known_gene, w.trend AS trend, w.trend_fdr AS trend_fdr
ORDER BY abs(trend) DESC, rank, gene, known_gene LIMIT $limit
