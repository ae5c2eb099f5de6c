// One interaction's weight at each age.
// Without a weight, the genes do not interact in that network, or one was not measured.
// $gene (gene, required): one end
// $other (gene, required): the other end
// $weights (weights, default latest): what `weigh` made
// $limit (count, default 1000): the most rows to return
MATCH (a:AgeNetwork {id: $weights}), (g:Gene {id: $gene}), (p:Gene {id: $other})
OPTIONAL MATCH (g)-[w:AGE_WEIGHTED {name: a.name}]-(p)
UNWIND range(0, size(a.ages) - 1) AS place
RETURN a.ages[place] AS age, w.weights[place] AS weight,
  CASE WHEN w IS NOT NULL THEN 'measured'
    WHEN EXISTS { (g)-[:INTERACTS_WITH {network: a.network}]-(p) } THEN 'not measured'
    ELSE 'no interaction' END AS expression
ORDER BY age LIMIT $limit
