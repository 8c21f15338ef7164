// Which remedies worked, and how often?
// confirmed: topics that it solved, as accepted, inferred (confirmed in the thread) or stated (by a correction).
// Steps that only find the cause come last. family: its id, or that of any topic in it. By default, all.
// Command: fixes --family FAMILY
// No rows: No post states a remedy for the family, or there is no family. `families` lists them, and
//   `error-fixes` finds the fixes of single topics.
WITH 0 /* $family */ AS wanted
MATCH (fix:Fix)-[:FIXES]->(family:Family)
WHERE wanted = 0 OR EXISTS { (:Topic {id: wanted})-[:IN_FAMILY]->(family) }
MATCH (quoted:Post {id: fix.post_id})-[:GIVES]->(fix)
RETURN family.id AS family_id, fix.confirmed AS confirmed, fix.offered AS offered, fix.fix_kind AS kind,
       fix.text AS text, family.label AS family, quoted.username AS username, quoted.url AS url, fix.id AS id,
       fix.accepted AS accepted, fix.inferred AS inferred, fix.stated AS stated, fix.unconfirmed AS unconfirmed,
       fix.corrected AS corrected
ORDER BY coalesce(kind, '') = 'diagnosis', confirmed DESC, offered DESC, fix.linked DESC, fix.rank, family_id
LIMIT 20 /* $limit */
