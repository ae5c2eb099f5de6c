// Each gene's interactions in some networks.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network IN $networks AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.network AS network, r.kind AS kind, r.weight AS weight
