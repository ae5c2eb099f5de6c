// Each gene's values in one data set, in the order of the data set's columns.
UNWIND $genes AS gene_id
MATCH (g:Gene {id: gene_id})-[m:MEASURED_IN]->(d:Dataset)
WHERE d.name = $dataset AND m.layer IS NOT NULL
RETURN g.id AS gene, m.`values` AS value
