// The best candidates annotated with a GO term, or with a term below it.
// $term (term, required): its name or id
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known}), (term:GOTerm {id: $term})
MATCH (term)<-[:WITHIN]-()<-[:ANNOTATED_WITH]-(c)
WITH DISTINCT run, known, term, c
MATCH (run)-[s:SCORED]->(c)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH term, c, s ORDER BY s.rank, c.id LIMIT $limit
MATCH (c)-[a:ANNOTATED_WITH]->(t:GOTerm)
WHERE EXISTS { (t)-[:WITHIN]->(term) }
WITH c, s, t, a ORDER BY a.evidence
WITH c, s, collect(DISTINCT a.evidence) AS evidence, collect(DISTINCT t.name) AS names
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank, s.score AS score, evidence,
  COLLECT { UNWIND names AS name RETURN name ORDER BY name } AS terms
ORDER BY rank, gene
