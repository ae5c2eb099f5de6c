// Each gene's partners in one network.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:INTERACTS_WITH]-(partner:Gene)
WHERE r.network = $network AND r.layer IS NOT NULL
RETURN g.id AS gene, collect(partner.id) AS feature
