// Interactions among the top candidates, a row for each pair.
// Candidates that form one complex are closer to one finding than to several.
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $top (count, default 100): how many of the best candidates to look at
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH known, c, s.rank AS rank ORDER BY rank, c.id LIMIT $top
WITH collect(c) AS best
UNWIND best AS c
MATCH (c)-[r:INTERACTS_WITH]-(p)
WHERE p IN best AND r.network IN $networks
WITH c, p, r ORDER BY r.network
WITH c, p, collect(DISTINCT r.network) AS networks
MATCH (run:Run {id: $run})
MATCH (run)-[s:SCORED]->(c)
MATCH (run)-[t:SCORED]->(p)
WHERE [s.rank, c.id] < [t.rank, p.id]
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank,
  p.id AS partner, coalesce(p.symbol, p.id) AS partner_symbol, t.rank AS partner_rank, networks
ORDER BY partner_rank, partner, rank, gene LIMIT $limit
