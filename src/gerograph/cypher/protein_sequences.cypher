// Each gene's proteins, with their sequences where the source had them.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[e:ENCODES]->(p:Protein)
WHERE e.layer IS NOT NULL
RETURN g.id AS gene, p.id AS protein, p.sequence AS sequence
