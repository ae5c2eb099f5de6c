// Every experiment on a drug's effect on lifespan.
MATCH (d:Drug)-[r:TESTED_IN]->(a:LifespanAssay)
WHERE r.layer IS NOT NULL
RETURN d.id AS id, a.source AS source, a.organism AS organism, a.average_change AS change,
       a.significant AS significant
