// The reactants and modifiers of one SBML model's reactions.
MATCH (s:Species)-[r:INPUT_TO]->(x:Reaction)
WHERE x.network = $network AND r.layer IS NOT NULL
RETURN s.id AS node, x.id AS reaction, x.reversible AS reversible, r.role AS role
