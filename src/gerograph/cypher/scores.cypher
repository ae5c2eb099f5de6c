// A run's predictions.
MATCH (r:Run)-[s:SCORED]->(g:Gene)
WHERE r.name = $run AND r.taxon = $taxon AND s.layer IS NOT NULL
RETURN g.id AS gene, s.score AS score, s.rank AS rank
