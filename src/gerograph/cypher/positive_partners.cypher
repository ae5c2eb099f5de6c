// How many of each gene's partners, per network, are among the fold's training positives.
UNWIND $positives AS positive_id
MATCH (known:Gene {id: positive_id})-[r:INTERACTS_WITH]-(g:Gene)
WHERE r.layer IS NOT NULL
RETURN g.id AS gene, r.network AS feature, count(*) AS value
