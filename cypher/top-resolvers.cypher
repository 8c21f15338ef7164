// Who solves the most problems for other people?
// An accepted answer scores 1, a confirmed fix (`inferred`) its confidence, an unconfirmed answer half that.
// Command: resolvers
// No rows: Nobody solved or answered another person's request. `who-helps-whom` shows who replied to whom.
MATCH (u:User) WHERE u.rank IS NOT NULL
RETURN u.username AS username, u.score AS score, u.accepted AS accepted, u.inferred AS inferred,
       u.unconfirmed AS unconfirmed, u.self_solved AS self_solved, u.topics_answered AS topics_answered,
       u.people_helped AS people_helped, u.solve_rate AS solve_rate
ORDER BY u.rank
LIMIT 20 /* $limit */
