// The shortest path to each known gene within three steps, through no hub.
// Of equally short paths, it takes the one whose inner genes have the fewest partners in all.
// $gene (gene, required): the gene to start from
// $max_degree (count, default 50): a gene with more partners is a hub, which can only end a path
// $run (run, default latest if any): the run whose labels are the known genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $limit (count, default 50): the most rows to return
MATCH (g:Gene {id: $gene}), (known:GeneSet {id: $known})
// A way is [inner genes, their degrees' sum, their ids], so min() picks the best. Keeping one way
// for each gene reached avoids listing the millions of paths around a hub.
CALL (g, known) {
  RETURN g AS last, [0, 0, []] AS way
  UNION ALL
  // A hub's own known partners may fill the table, and then longer paths are not needed.
  WITH g WHERE $limit > COUNT {
    MATCH (g)-[r:INTERACTS_WITH]-(k)-[:MEMBER_OF]->(known) WHERE r.network IN $networks
    RETURN DISTINCT k
  }
  MATCH (g)-[r:INTERACTS_WITH]-(first)
  WHERE r.network IN $networks
  WITH DISTINCT first
  WITH first, COUNT {
    MATCH (first)-[r:INTERACTS_WITH]-(p) WHERE r.network IN $networks
    RETURN DISTINCT p LIMIT $max_degree + 1
  } AS degree
  WHERE degree <= $max_degree
  MATCH (first)-[r:INTERACTS_WITH WHERE r.network IN $networks]-{0,1}(last)
  WITH last, min(CASE WHEN last = first THEN [0, 0, []] ELSE [1, degree, [first.id]] END) AS before
  WITH last, before, COUNT {
    MATCH (last)-[r:INTERACTS_WITH]-(p) WHERE r.network IN $networks
    RETURN DISTINCT p LIMIT $max_degree + 1
  } AS degree
  WHERE degree <= $max_degree
  RETURN last, [before[0] + 1, before[1] + degree, before[2] + [last.id]] AS way
}
MATCH (last)-[r:INTERACTS_WITH]-(k:Gene)
WHERE r.network IN $networks
WITH g, known, k, min(way) AS way
WHERE k <> g AND EXISTS { (k)-[:MEMBER_OF]->(known) }
WITH k, way ORDER BY way[0], way[1], k.id LIMIT $limit
RETURN k.id AS gene, coalesce(k.symbol, k.id) AS symbol, way[0] + 1 AS steps,
  way[1] AS inner_degree,
  [id IN way[2] | COLLECT { MATCH (n:Gene {id: id}) RETURN coalesce(n.symbol, n.id) }[0]] AS via
ORDER BY steps, inner_degree, gene
