// Top candidates with partners in each of two sets, those with the most on their weaker side first.
// A partner that is in both sets bridges nothing, and counts for neither.
// $first (set, required): one set
// $second (set, required): the other set
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $networks (networks, default all but co-expression): the networks to follow
// $top (count, default 100): how many of the best candidates to look at
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH known, c, s.rank AS rank ORDER BY rank, c.id LIMIT $top
WITH collect([c, rank]) AS best
WITH best,
  COLLECT { MATCH (g)-[:MEMBER_OF]->(:GeneSet {id: $first}) RETURN g } AS first,
  COLLECT { MATCH (g)-[:MEMBER_OF]->(:GeneSet {id: $second}) RETURN g } AS second
UNWIND best AS candidate
WITH first, second, candidate[0] AS c, candidate[1] AS rank
WITH *, COLLECT {
  MATCH (c)-[r:INTERACTS_WITH]-(p) WHERE r.network IN $networks RETURN DISTINCT p
} AS partners
WITH c, rank, size(partners) AS degree,
  size([p IN partners WHERE p IN first AND NOT p IN second]) AS in_first,
  size([p IN partners WHERE p IN second AND NOT p IN first]) AS in_second
WHERE in_first > 0 AND in_second > 0
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, rank, in_first, in_second, degree
ORDER BY CASE WHEN in_first < in_second THEN in_first ELSE in_second END DESC, rank, gene
LIMIT $limit
