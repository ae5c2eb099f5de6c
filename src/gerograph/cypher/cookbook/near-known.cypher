// Top candidates with the most known partners for their degree.
// `least_share` is the lower end of the share's 95% Wilson interval, so 1 of 1 is below 20 of 40.
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $top (count, default 100): how many of the best candidates to look at
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH known, c, s.rank AS rank ORDER BY rank, c.id LIMIT $top
WITH known, collect([c, rank]) AS best
WITH best, COLLECT { MATCH (k)-[:MEMBER_OF]->(known) RETURN k } AS known_genes
UNWIND best AS candidate
WITH known_genes, candidate[0] AS c, candidate[1] AS rank
MATCH (c)-[r:INTERACTS_WITH]-(p)
WHERE r.network IN $networks
WITH DISTINCT c, rank, p, p IN known_genes AS is_known
WITH c, rank, count(*) AS degree, sum(toInteger(is_known)) AS known_partners
WHERE known_partners > 0
WITH *, toFloat(known_partners) AS k, 1.96 AS z
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, rank, known_partners, degree,
  (k + z * z / 2 - z * sqrt(k * (degree - k) / degree + z * z / 4)) / (degree + z * z) AS least_share
ORDER BY least_share DESC, rank, gene LIMIT $limit
