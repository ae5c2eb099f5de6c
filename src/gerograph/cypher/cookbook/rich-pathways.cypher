// Pathways rich in top candidates, the most surprising first.
// `genes` counts a pathway's candidates of any rank, and `chance` is the hypergeometric tail.
// It only orders the pathways: a run that learned from pathways has not discovered them.
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $top (count, default 100): how many of the best candidates to look at
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (run)-[s:SCORED]->(c:Gene)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
WITH c ORDER BY s.rank, c.id
WITH collect(c) AS ranked
WITH ranked, size(ranked) AS total, size(ranked[..$top]) AS drawn
UNWIND range(0, total - 1) AS place
WITH total, drawn, place, ranked[place] AS c
MATCH (c)-[:IN_PATHWAY]->(p)
WITH total, drawn, p, count(DISTINCT c) AS genes,
  collect(DISTINCT CASE WHEN place < drawn THEN [place, coalesce(c.symbol, c.id)] END) AS found
WITH *, size(found) AS hits
WHERE hits > 0
// The log of the chance of exactly that many hits. Each further term is a multiple of the last.
WITH *,
  reduce(x = 0.0, i IN range(0, hits - 1) |
    x + log(1.0 * (drawn - i) * (genes - i) / (hits - i) / (total - i)))
  + reduce(x = 0.0, i IN range(0, drawn - hits - 1) |
    x + log(1.0 * (total - genes - i) / (total - hits - i))) AS exactly
WITH *, reduce(
  tail = {term: exactly, sum: 0.0},
  i IN range(hits, CASE WHEN genes < drawn THEN genes ELSE drawn END) | {
    term: tail.term + log(1.0 * (genes - i) * (drawn - i) / (i + 1) / (total - genes - drawn + i + 1)),
    sum: tail.sum + exp(tail.term)
  }).sum AS chance
WITH * ORDER BY chance, hits DESC, p.id LIMIT $limit
RETURN p.id AS pathway, p.name AS name, hits, genes, 1.0 * drawn * genes / total AS expected, chance,
  COLLECT { UNWIND found AS hit RETURN hit[1] ORDER BY hit[0] } AS candidates
ORDER BY chance, hits DESC, pathway
