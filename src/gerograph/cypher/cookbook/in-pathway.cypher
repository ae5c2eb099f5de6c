// The best candidates in a pathway.
// $pathway (pathway, required): its name or id
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (c:Gene)-[:IN_PATHWAY]->(:Pathway {id: $pathway})
WITH DISTINCT run, known, c
MATCH (run)-[s:SCORED]->(c)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank, s.score AS score,
  c.name AS name
ORDER BY rank, gene LIMIT $limit
