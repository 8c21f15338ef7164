// Who helps whom? (drawing)
// The strongest ties, from answerer to asker. user: only this person's ties.
WITH toLower('' /* $user */) AS user
MATCH path = (helper:User)-[h:HELPED]->(asker:User)
WHERE user IN ['', toLower(helper.username), toLower(asker.username)]
RETURN path, h.topics AS topics, h.accepted AS accepted, h.inferred AS inferred, h.unconfirmed AS unconfirmed
ORDER BY accepted + inferred DESC, unconfirmed DESC, topics DESC, helper.id, asker.id
LIMIT 40 /* $limit */
