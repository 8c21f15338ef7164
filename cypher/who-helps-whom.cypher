// Who helps whom? (drawing)
// The strongest ties, from answerer to asker. user: a username, to keep only this person's ties.
// Command: resolvers
// No rows: Nobody replied in this person's topics, and they replied in nobody's. Leave out user to see all ties.
WITH toLower(ltrim(trim('' /* $user */), '@')) AS user
MATCH path = (helper:User)-[h:HELPED]->(asker:User)
WHERE user = '' OR any(u IN [helper, asker] WHERE user IN [name IN u.other_usernames + u.username | toLower(name)])
RETURN helper.username AS helper_name, asker.username AS asker_name, h.topics AS topics, h.accepted AS accepted,
       h.inferred AS inferred, h.unconfirmed AS unconfirmed, path
ORDER BY accepted + inferred DESC, unconfirmed DESC, topics DESC, helper.id, asker.id
LIMIT 15 /* $limit */
