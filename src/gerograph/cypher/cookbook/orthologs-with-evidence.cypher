// The best candidates with an ortholog in another species' gene set, such as its lifespan genes.
// A membership that was itself derived through orthologs is no evidence, and does not count.
// $evidence (foreign sets, default all but backgrounds): the sets of other species that count
// $run (run, default latest): the run that ranks the genes
// $known (set, default labels of run): the known genes
// $limit (count, default 50): the most rows to return
MATCH (run:Run {id: $run}), (known:GeneSet {id: $known})
MATCH (evidence:GeneSet)<-[m:MEMBER_OF]-(o:Gene)
WHERE evidence.id IN $evidence AND m.sources IS NULL
WITH run, known, o, evidence ORDER BY evidence.name
WITH run, known, o, collect(DISTINCT evidence.name) AS sets
MATCH (o)-[r:ORTHOLOG_OF]-(c:Gene)
WITH run, known, o, sets, c, r ORDER BY r.source
WITH run, known, o, sets, c, collect(DISTINCT r.source) AS sources
MATCH (run)-[s:SCORED]->(c)
WHERE NOT EXISTS { (c)-[:MEMBER_OF]->(known) }
RETURN c.id AS gene, coalesce(c.symbol, c.id) AS symbol, s.rank AS rank,
  o.id AS ortholog, coalesce(o.symbol, o.id) AS ortholog_symbol, o.taxon AS taxon, sets, sources
ORDER BY rank, gene, ortholog LIMIT $limit
