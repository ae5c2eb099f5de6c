// How many different partners each gene has in some networks.
// For a few genes, IN lets the embedded engine read only their relationships. UNWIND does not.
MATCH (g:Gene)-[r:INTERACTS_WITH]-(p:Gene)
WHERE g.id IN $genes AND r.network IN $networks AND r.layer IS NOT NULL
RETURN g.id AS gene, count(DISTINCT p.id) AS degree
