// The species of one SBML model.
MATCH (s:Species)
WHERE s.network = $network AND s.layer IS NOT NULL
RETURN s.id AS node, s.sbml_id AS sbml_id, s.name AS name
