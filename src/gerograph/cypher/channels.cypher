// Each gene's partners in one network, with the evidence channels behind each pair.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network = $network AND r.layer IS NOT NULL
RETURN g.id AS gene, p.id AS partner, r.channels AS channels, r.channel_scores AS channel_scores
