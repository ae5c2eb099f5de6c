// How many different partners each gene has in some networks.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network IN $networks AND r.layer IS NOT NULL
RETURN g.id AS gene, count(DISTINCT p.id) AS degree
