// The weights by age of the interactions that start at some genes: each once, given all genes.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:AGE_WEIGHTED]->(p:Gene)
WHERE r.name = $name AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.weights AS weights
