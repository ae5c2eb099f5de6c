// Known genes among a gene's partners, those seen in the most networks first.
// $gene (gene, required): the gene to start from
// $run (run, default latest if any): the run that gives the ranks and the known genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $limit (count, default 50): the most rows to return
MATCH (:Gene {id: $gene})-[r:INTERACTS_WITH]-(k:Gene)-[:MEMBER_OF]->(:GeneSet {id: $known})
WHERE r.network IN $networks
WITH k, r ORDER BY r.network
WITH k, collect(DISTINCT r.network) AS networks
OPTIONAL MATCH (k)<-[s:SCORED]-(:Run {id: $run})
RETURN k.id AS gene, coalesce(k.symbol, k.id) AS symbol, s.rank AS rank, networks
ORDER BY size(networks) DESC, gene LIMIT $limit
