// Each gene's pathways in one collection.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[m:IN_PATHWAY]->(p:Pathway)
WHERE m.collection = $collection AND m.layer IS NOT NULL
RETURN g.id AS gene, collect(p.id) AS feature
