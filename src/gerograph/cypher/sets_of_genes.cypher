// The gene sets that each gene is in.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[m:MEMBER_OF]->(s:GeneSet)
WHERE m.layer IS NOT NULL
RETURN g.id AS gene, s.name AS name
