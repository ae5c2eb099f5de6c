// Partners that two genes share, hubs last.
// A partner weighs 1 / its degree: a hub is shared by many pairs, and says little about this one.
// $gene (gene, required): the gene to start from
// $other (gene, required): the gene to compare it with
// $networks (networks, default all but co-expression): the networks to follow
// $limit (count, default 50): the most rows to return
MATCH (:Gene {id: $gene})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network IN $networks
WITH collect(DISTINCT p) AS partners
MATCH (:Gene {id: $other})-[r:INTERACTS_WITH]-(p:Gene)
WHERE r.network IN $networks AND p IN partners
WITH DISTINCT p
MATCH (p)-[r:INTERACTS_WITH]-(next)
WHERE r.network IN $networks
WITH p, count(DISTINCT next) AS degree
RETURN p.id AS gene, coalesce(p.symbol, p.id) AS symbol, degree, 1.0 / degree AS weight
ORDER BY degree, gene LIMIT $limit
