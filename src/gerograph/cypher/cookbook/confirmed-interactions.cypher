// Interactions of top candidates with known genes that several networks report.
// Networks copy from each other, so the reports need not be independent.
// $min_networks (count, default 2): the fewest networks that must have the pair
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $top (count, default 100): how many of the best candidates to look at
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH known, c, s.rank AS rank ORDER BY rank, c.id LIMIT $top
MATCH (c)-[r:INTERACTS_WITH]-(k:Gene)-[:MEMBER_OF]->(known)
WHERE r.network IN $networks
WITH c, rank, k, r ORDER BY r.network
WITH c, rank, k, collect(DISTINCT r.network) AS networks
WHERE size(networks) >= $min_networks
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, rank,
  k.id AS partner, coalesce(k.symbol, k.id) AS partner_symbol, networks
ORDER BY size(networks) DESC, rank, gene, partner LIMIT $limit
