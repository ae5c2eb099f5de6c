// A gene's partners, the best ranked first and the unscored last.
// $gene (gene, required): the gene to start from
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (:Gene {id: $gene})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network IN $networks
WITH run, known, p, r ORDER BY r.network
WITH run, known, p, collect(DISTINCT r.network) AS networks
OPTIONAL MATCH (run)-[s:SCORED]->(p)
RETURN p.id AS gene, coalesce(p.symbol, p.id) AS symbol, s.rank AS rank,
  EXISTS { (p)-[:MEMBER_OF]->(known) } AS known, networks
ORDER BY rank, gene LIMIT $limit
