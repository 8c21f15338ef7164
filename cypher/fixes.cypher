// Which remedies worked, and how often?
// confirmed: topics that it solved, as accepted, inferred (confirmed in the thread) or stated (by a correction).
// Steps that only find the cause come last. family: an id; by default, every family.
WITH 0 /* $family */ AS wanted
MATCH (fix:Fix)-[:FIXES]->(family:Family) WHERE wanted IN [0, family.id]
MATCH (quoted:Post {id: fix.post_id})-[:GIVES]->(fix)
RETURN fix.id AS id, family.id AS family_id, family.label AS family, fix.text AS text, fix.fix_kind AS kind,
       fix.confirmed AS confirmed, fix.offered AS offered, fix.accepted AS accepted, fix.inferred AS inferred,
       fix.stated AS stated, fix.unconfirmed AS unconfirmed, fix.corrected AS corrected,
       quoted.username AS username, quoted.url AS url
ORDER BY coalesce(kind, '') = 'diagnosis', confirmed DESC, offered DESC, fix.linked DESC, fix.rank, family_id
LIMIT 20 /* $limit */
