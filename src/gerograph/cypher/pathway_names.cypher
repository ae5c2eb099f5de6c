// Every pathway.
MATCH (p:Pathway)
WHERE p.layer IS NOT NULL
RETURN p.id AS pathway, p.name AS name
