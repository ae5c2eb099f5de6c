// Each gene's interactions in some networks.
// For a few genes, IN lets the embedded engine read only their relationships. UNWIND does not.
MATCH (g:Gene)-[r:INTERACTS_WITH]-(p:Gene)
WHERE g.id IN $genes AND r.network IN $networks AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.network AS network, r.kind AS kind, r.weight AS weight
