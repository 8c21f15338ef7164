// How do requests and their outcomes change over time, or from group to group?
// A topic counts in the period in which it began. Shares are of requests. A period without topics has no row.
// by: year, quarter, month, or '' for all time. group: category, tag, family, cluster, fix_kind, system or version.
// The command adds waiting times, intervals and a verdict, and can group by error.
// Command: trends --by BY --group GROUP
// No rows: No topic has a date and such a group. Set by to year, quarter, month or nothing, and group to category,
//   tag, family, cluster, fix_kind, system, version or nothing.
WITH toLower(trim('year' /* $by */)) AS unit, replace(toLower(trim('' /* $group */)), '-', '_') AS kind
MATCH (t:Topic)
WHERE t.in_dump AND (unit = '' OR unit IN ['year', 'quarter', 'month'] AND t.created_at <= t.graphkit_now)
UNWIND CASE kind
  WHEN '' THEN [{}]
  WHEN 'category' THEN [(t)-[:IN_CATEGORY]->(g:Category) | g {.id, .name}]
  WHEN 'tag' THEN [(t)-[:TAGGED]->(g:Tag) | g {.id, .name}]
  WHEN 'family' THEN [(t)-[:IN_FAMILY]->(g:Family) | g {.id, name: g.label}]
  WHEN 'cluster' THEN [(t)-[:IN_CLUSTER]->(g:Cluster) | g {.id, name: g.label}]
  WHEN 'fix_kind' THEN [name IN [t.fix_kind] WHERE name IS NOT NULL | {id: name}]
  WHEN 'system' THEN [name IN [t.system] WHERE name IS NOT NULL | {id: name}]
  WHEN 'version' THEN [name IN t.versions | {id: name}]
END AS g
WITH g, t, CASE unit
  WHEN 'year' THEN left(toString(t.created_at), 4)
  WHEN 'quarter' THEN left(toString(t.created_at), 5) + 'Q' + toString(t.created_at.quarter)
  WHEN 'month' THEN left(toString(t.created_at), 7)
END AS period
WITH g, [count(t.outcome), count(*)] AS group_size, collect([period, t]) AS members
UNWIND members AS member
WITH g, group_size, member[0] AS period, member[1] AS t
WITH g, group_size, period, count(*) AS topics, count(t.outcome) AS requests,
     count(CASE t.status WHEN 'accepted' THEN 1 END) AS accepted,
     count(CASE t.status WHEN 'inferred' THEN 1 END) AS inferred,
     count(CASE t.outcome WHEN 'answered' THEN 1 END) AS unconfirmed,
     count(CASE t.outcome WHEN 'waiting' THEN 1 END) AS waiting,
     count(CASE t.outcome WHEN 'open' THEN 1 END) AS open,
     count(CASE t.outcome WHEN 'unanswered' THEN 1 END) AS unanswered
WITH *, [part IN [accepted + inferred, accepted + inferred + unconfirmed] |
         CASE WHEN requests > 0 THEN round(1000 * (toFloat(part) / requests), 0, 'HALF_EVEN') / 1000 END] AS shares
RETURN period, coalesce(g.name, toString(g.id)) AS group, requests, shares[0] AS solved_share,
       shares[1] AS resolved_share, accepted, inferred, unconfirmed, waiting, open, unanswered, topics
ORDER BY group_size DESC, g.id, period
