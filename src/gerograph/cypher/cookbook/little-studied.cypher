// The best candidates that few papers mention.
// Study depth is the number of papers that a gene's GO annotations cite or, where the species'
// annotations cite none, its number of GO terms.
// $max_depth (whole number, default 5): the greatest study depth to accept
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
WITH run, known, EXISTS {
  MATCH (g:Gene)-[a:ANNOTATED_WITH]->() WHERE g.taxon = run.taxon AND size(a.pubmed) > 0
} AS has_papers
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH has_papers, c, s ORDER BY s.rank, c.id
WITH has_papers, c, s, COUNT {
  MATCH (c)-[a:ANNOTATED_WITH]->(t)
  UNWIND CASE WHEN has_papers THEN a.pubmed ELSE [t.id] END AS item
  RETURN DISTINCT item
} AS study_depth
WHERE study_depth <= $max_depth
WITH * LIMIT $limit
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank, s.score AS score,
  study_depth, CASE WHEN has_papers THEN 'papers' ELSE 'terms' END AS counted, c.name AS name
ORDER BY rank, gene
