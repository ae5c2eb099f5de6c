// The products of one SBML model's reactions.
MATCH (x:Reaction)-[r:PRODUCES]->(s:Species)
WHERE x.network = $network AND r.layer IS NOT NULL
RETURN s.id AS node, x.id AS reaction, x.reversible AS reversible
