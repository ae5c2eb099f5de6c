// The genes that act on a gene, the best ranked first and the unscored last.
// A regulator has a row for each effect that a source reports.
// $gene (gene, required): the gene to start from
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (p:Gene)-[r:REGULATES]->(:Gene {id: $gene})
WITH run, known, p, r ORDER BY r.network
WITH run, known, p, collect(DISTINCT r.network) AS networks,
  CASE r.sign WHEN 1 THEN 'activates' WHEN -1 THEN 'inhibits' ELSE 'unknown' END AS effect
OPTIONAL MATCH (run)-[s:SCORED]->(p)
RETURN p.id AS gene, coalesce(p.symbol, p.id) AS symbol, effect, s.rank AS rank,
  EXISTS { (p)-[:MEMBER_OF]->(known) } AS known, networks
ORDER BY rank, gene, effect LIMIT $limit
