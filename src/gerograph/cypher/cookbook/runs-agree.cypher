// Candidates that two runs both rank highly, in the order of their worse rank.
// $other_run (run, required): the run to compare with, of the same species
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $other_known (set, default labels of other_run): more known genes to leave out
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (other:Run {id: $other_run})
MATCH (run)-[s:SCORED]->(c:Gene)<-[t:SCORED]-(other)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known:GeneSet) WHERE known.id IN [$known, $other_known] }
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank, t.rank AS other_rank,
  c.name AS name
ORDER BY CASE WHEN rank > other_rank THEN rank ELSE other_rank END, rank + other_rank, gene
LIMIT $limit
