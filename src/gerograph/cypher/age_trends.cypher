// A few genes' interactions, with their weights by age and their trends.
MATCH (g:Gene)-[r:AGE_WEIGHTED]-(p:Gene)
WHERE g.id IN $genes AND r.name = $name AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.weights AS weights, r.trend AS trend,
  r.trend_fdr AS trend_fdr
