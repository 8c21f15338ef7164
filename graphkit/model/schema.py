"""The graph model, declared once.

The Parquet, NetworkX and Neo4j writers and `docs/schema.md` all derive from it. A node table is keyed by
`id`. A relationship table is keyed by `source` and `target`, the ids of its two ends.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["int", "float", "bool", "string", "datetime", "strings", "ints"]

INTENTS = ("problem", "question", "other")
RESOLVED = ("solved", "answered")
NEEDS_HELP = ("open", "unanswered")
OUTCOMES = (*RESOLVED, "waiting", *NEEDS_HELP)


class Property(NamedTuple):
    """A column of a table. Any property but a key may be null."""

    name: str
    kind: Kind
    doc: str


@dataclass(frozen=True)
class Label:
    """A kind of node. Its first property is `id`."""

    name: str
    doc: str
    properties: tuple[Property, ...]

    @property
    def columns(self) -> tuple[Property, ...]:
        return self.properties


@dataclass(frozen=True)
class Relationship:
    """A kind of edge. Two nodes are joined by at most one of each kind and direction."""

    source: Label
    name: str
    target: Label
    doc: str
    properties: tuple[Property, ...] = ()

    @property
    def columns(self) -> tuple[Property, ...]:
        ends = (("source", self.source), ("target", self.target))
        keys = (Property(end, label.properties[0].kind, f"{label.name} id.") for end, label in ends)
        return (*keys, *self.properties)


_OUTCOMES = (
    Property("topics", "int", "Topics in it."),
    Property("requests", "int", "Of those, problems and questions. Only they count in a share."),
    Property("accepted", "int", "Requests with an answer that is marked as the solution."),
    Property("inferred", "int", "Requests that are not marked, but confirmed as solved."),
    Property("unconfirmed", "int", "Requests with an answer that nobody confirmed or rejected."),
    Property("solved_share", "float", "`(accepted + inferred) / requests`."),
    Property("resolved_share", "float", "`(accepted + inferred + unconfirmed) / requests`."),
    Property("median_hours_to_solution", "float", "Over its solved topics."),
    Property("recent_topics", "int", "Its topics from the forum's last 90 days."),
    Property("trend", "float", "Its share of recent topics over its share of earlier ones; 1 is steady."),
    Property("direction", "string", "`rising`, `steady`, `falling`, or `quiet` without recent topics."),
    Property(
        "first_seen", "datetime", "Its first report or, if it is no error, the start of its first topic."
    ),
    Property("last_seen", "datetime", "Its last one."),
    Property("top_resolvers", "strings", "Usernames of up to three people who resolved most of its topics."),
    Property(
        "best_fix_topic_ids",
        "ints",
        "Up to three resolved topics: first those that ask about it, then solved and much cited ones.",
    ),
)

USER = Label(
    "User",
    "An author, or someone who is only mentioned. A null author makes no node.",
    (
        Property("id", "string", "The `user_id` as text where given, else `@` and the lower-cased username."),
        Property("user_id", "int", "Discourse's id."),
        Property("username", "string", "The latest spelling."),
        Property("name", "string", "Display name."),
        Property("url", "string", "Profile page."),
        Property("is_bot", "bool", "`user_id <= 0`, or `system` or `discobot` without an id. Never ranked."),
        Property("other_usernames", "strings", "Further accounts that a correction gives to this person."),
        Property("corrected", "bool", "A correction joins accounts to it, or makes it a bot."),
        Property("posts", "int", "Posts written; 0 for someone who is only mentioned."),
        Property("last_active", "datetime", "Time of the last post."),
        Property("rank", "int", "Place among resolvers, from 1; null for those who resolved nothing."),
        Property("score", "float", "Sum of `ANSWERED.credit`."),
        Property("accepted", "int", "Other people's topics in which their post was accepted."),
        Property("inferred", "int", "Other people's topics in which their post is the confirmed fix."),
        Property(
            "unconfirmed", "int", "Other people's topics in which their post is the unconfirmed answer."
        ),
        Property("self_solved", "int", "Own topics in which their own post was accepted."),
        Property("topics_answered", "int", "Other people's topics they replied in."),
        Property("requests_answered", "int", "Of those, problems and questions."),
        Property("people_helped", "int", "Different askers of those topics."),
        Property("solve_rate", "float", "`(accepted + inferred) / (requests_answered + 20)`."),
        Property("median_hours_to_answer", "float", "From a question to their first reply."),
        Property("pagerank", "float", "On the help network; rank flows from asker to answerer."),
        Property("betweenness", "float", "On the help network, normalised."),
    ),
)
TOPIC = Label(
    "Topic",
    "A thread. One that is only linked to has `in_dump` false, and little but its id and address.",
    (
        Property("id", "int", "Discourse's id."),
        Property("title", "string", "As text."),
        Property("slug", "string", "The title as it stands in addresses."),
        Property("url", "string", "Null when the forum's address is unknown."),
        Property("in_dump", "bool", "False for a topic that is only linked to."),
        Property("complete", "bool", "False when the dump lacks some of its posts."),
        Property("created_at", "datetime", "When it began."),
        Property("last_posted_at", "datetime", "Time of its last post in the dump."),
        Property("views", "int", "As counted by the forum."),
        Property("closed", "bool", "Closed to replies."),
        Property("asker_id", "string", "User id of the author of post 1."),
        Property("asker", "string", "That author's username."),
        Property("posts", "int", "Posts in the graph."),
        Property("longest_chain", "int", "Posts on its longest reply chain."),
        Property("intent", "string", "`problem`, `question`, or `other` for what asks for no help."),
        Property(
            "outcome", "string", "`solved`, `answered`, `waiting`, `open` or `unanswered`; null for `other`."
        ),
        Property(
            "outcome_basis", "string", "`marked`, `confirmed`, `unconfirmed` or `corrected`; else null."
        ),
        Property("outcome_confidence", "float", "The chance that the outcome is right."),
        Property("outcome_evidence", "string", "Why, in words."),
        Property("corrected", "bool", "A correction states its intent, outcome or fix."),
        Property(
            "status", "string", "`accepted` or `inferred` if solved; else `open`, or `unanswered` by others."
        ),
        Property("fix_post_number", "int", "The post that holds the fix or answer."),
        Property("fix_kind", "string", "The kind of remedy, such as `version` or `settings`, for a problem."),
        Property("pattern", "string", "How it reached its fix or answer, such as `after_clarifying`."),
        Property("self_solved", "bool", "The asker wrote a post that solved it."),
        Property("hours_to_solution", "float", "From the question to the first solving post."),
        Property("hours_to_fix", "float", "From the question to the fix or answer, confirmed or not."),
        Property("hours_to_first_reply", "float", "From the question to the first reply by another person."),
        Property("error_id", "string", "The main error of its title and question."),
        Property("error_line", "string", "That error as it was pasted."),
        Property("system", "string", "The operating system that its question states, such as `Windows`."),
        Property("versions", "strings", "The versions that its question states, such as `CUDA 11.8`."),
        Property("family_id", "int", "Null for a topic whose problem no other topic shares."),
        Property("cluster_id", "int", "Null for a topic that resembles no other."),
    ),
)
POST = Label(
    "Post",
    "A regular or moderator post. Small actions, whispers and private messages are left out.",
    (
        Property("id", "int", "Discourse's id; a negative stand-in where the input has none."),
        Property("topic_id", "int", "Its topic."),
        Property("post_number", "int", "Its place in the topic; deleted posts leave gaps."),
        Property("url", "string", "Null when the forum's address is unknown."),
        Property("author_id", "string", "User id of its author."),
        Property("username", "string", "That author's username."),
        Property("created_at", "datetime", "When it was written."),
        Property("updated_at", "datetime", "When it was last edited."),
        Property("text", "string", "The author's own prose, without quotes, previews and code blocks."),
        Property("code", "string", "Its code blocks, with an empty line between them."),
        Property("layout", "string", "JSON: the order of its blocks, with its quotes, previews and images."),
        Property("remedy", "string", "JSON: the blocks of a fix, or of a step to diagnose, that state it."),
        Property("diagnoses", "bool", "Its `remedy` only finds the cause. Null without a `remedy`."),
        Property("role", "string", "What it does in its thread, such as `answer` or `confirmation`."),
        Property("likes", "int", "Null where the input has no likes."),
        Property("hidden", "bool", "Hidden or withdrawn: it keeps its place, without text."),
        Property("parent_number", "int", "Post number of its `REPLY_TO` parent; null for the root."),
        Property("depth", "int", "Replies between it and the root, which has 0."),
        Property("leads_to_solution", "bool", "On the chain from the question to a solving post."),
        Property("fix_confidence", "float", "On an unmarked topic's best candidate: the chance of `solved`."),
        Property("fix_evidence", "string", "Why it is the best candidate."),
    ),
)
LINK = Label(
    "Link",
    "A page outside the forum. Uploads, avatars and emoji are not links.",
    (
        Property("id", "string", "The address without scheme, `www.`, fragment and tracking parameters."),
        Property("url", "string", "An `http` or `https` address to open."),
        Property("domain", "string", "Host name, without `www.`."),
    ),
)
ERROR = Label(
    "Error",
    "A signature: one error, whatever the numbers, paths, prefixes and version wording.",
    (
        Property("id", "string", "A hash of the normalised error: the same in every build and forum."),
        Property("signature", "string", "The error, with its changing parts masked."),
        Property("example", "string", "One line as it was pasted."),
        Property("generic", "bool", "A wrapper or catch-all, which names no cause."),
        Property("corrected", "bool", "A correction joins other errors to it."),
        Property("merged_ids", "strings", "The ids of those errors, and of any that always come with it."),
        Property("merged_signatures", "strings", "Their signatures."),
        Property("reports", "int", "Posts that report it."),
        Property("cluster_id", "int", "The cluster that holds most of its topics."),
        *_OUTCOMES,
    ),
)
FAMILY = Label(
    "Family",
    "Topics that share one problem, with or without a pasted message. Finer than a cluster.",
    (
        Property("id", "int", "The lowest id of its topics, so that it outlasts an update."),
        Property("label", "string", "A name that fits most of its topics."),
        Property("reason", "string", "Why they belong together, in words."),
        Property("corrected", "bool", "A correction gives its name."),
        Property("error_ids", "strings", "Its topics' main errors, most reported first. None is generic."),
        Property("main_errors", "strings", "The signatures of the first three."),
        Property("cluster_id", "int", "The cluster that holds most of its topics."),
        *_OUTCOMES,
    ),
)
FIX = Label(
    "Fix",
    "A remedy for a family's problem, however many posts give it. Its text is quoted from the best of them.",
    (
        Property("id", "int", "The id of the first post that gives it."),
        Property("family_id", "int", "The family."),
        Property("rank", "int", "Its place in the family: by `confirmed`, then `offered` and `linked`."),
        Property("text", "string", "The sentences and code that state it. `…` stands for what is left out."),
        Property(
            "fix_kind", "string", "The commonest of its topics, or `diagnosis` if it only finds the cause."
        ),
        Property("post_id", "int", "The post that is quoted."),
        Property("topic_id", "int", "Its topic."),
        Property("offered", "int", "Topics in which it is given."),
        Property("confirmed", "int", "Of those, topics that it solved: `accepted + inferred + stated`."),
        Property("accepted", "int", "Topics in which it is marked as the solution."),
        Property("inferred", "int", "Topics in which it is not marked, but the thread confirms it."),
        Property("stated", "int", "Topics that it solved by the word of a correction."),
        Property("unconfirmed", "int", "Topics in which nobody confirmed it: `offered - confirmed`."),
        Property("linked", "int", "Other topics whose replies link to its topics."),
        Property("corrected", "bool", "A correction concerns one of its topics."),
        Property("last_offered", "datetime", "Time of the last post that gives it."),
    ),
)
CLUSTER = Label(
    "Cluster",
    "A subject: topics that share words, errors and links.",
    (
        Property("id", "int", "From 1, largest first. The same input gives the same ids."),
        Property("label", "string", "Phrases that most of its topics mention, unless it begins `Mixed:`."),
        Property("error_topics", "int", "Its topics that report an error."),
        Property("about_errors", "bool", "Some report an error, and most do so or are problems."),
        Property("main_error_ids", "strings", "Ids of up to three errors, most reported first."),
        Property("main_errors", "strings", "Their signatures."),
        Property("cited_fix_topic_id", "int", "The topic that replies in this cluster link to most."),
        Property("cited_fix_count", "int", "Topics whose replies link to it."),
        *_OUTCOMES,
    ),
)
CATEGORY = Label(
    "Category",
    "A section of the forum.",
    (
        Property("id", "int", "Discourse's id; a negative stand-in where the input has only a name."),
        Property("name", "string", "Null unless the input or the config file names it."),
    ),
)
TAG = Label(
    "Tag",
    "A tag on topics.",
    (
        Property("id", "string", "The lower-cased name."),
        Property("name", "string", "As the forum spells it."),
    ),
)

_TIE = (
    Property("weight", "float", "Strength, from 0 to 1."),
    Property("reason", "string", "The strongest tie: `error`, `link` or `words`."),
)

LABELS = {
    label.name: label for label in (USER, TOPIC, POST, LINK, ERROR, FAMILY, FIX, CLUSTER, CATEGORY, TAG)
}
RELATIONSHIPS = {
    relationship.name: relationship
    for relationship in (
        Relationship(USER, "POSTED", POST, "Authorship."),
        Relationship(POST, "IN_TOPIC", TOPIC, "Membership."),
        Relationship(
            POST,
            "REPLY_TO",
            POST,
            "One parent a reply, always an earlier post of the same topic.",
            (Property("basis", "string", "`explicit`, `quote`, `inferred` or `topic` (the question)."),),
        ),
        Relationship(POST, "QUOTES", POST, "Quoted text is not the quoter's own: no error, no link."),
        Relationship(POST, "MENTIONS", USER, "An `@name` in the author's own text."),
        Relationship(POST, "LINKS_TO", LINK, "A link to a page outside the forum."),
        Relationship(POST, "REFERENCES", TOPIC, "A link to, or a quote from, another topic."),
        Relationship(
            TOPIC,
            "SOLVED_BY",
            POST,
            "Every accepted post of a topic or, where there is none, the fix that the thread confirms.",
            (
                Property("basis", "string", "`accepted` or `inferred`."),
                Property("confidence", "float", "1 when accepted."),
                Property("evidence", "string", "Why, in words."),
            ),
        ),
        Relationship(
            TOPIC,
            "ANSWERED_BY",
            POST,
            "The answer of an `answered` topic: nobody confirmed it, and nobody says that it failed.",
            (
                Property("confidence", "float", "The chance that the outcome is right."),
                Property("evidence", "string", "Why, in words."),
            ),
        ),
        Relationship(
            TOPIC,
            "MAY_BE_FIXED_BY",
            POST,
            "For a request without a fix, the fix or answer of another topic that is likely to help.",
            (
                Property("chance", "float", "That it helps; at least 0.6."),
                Property(
                    "error_id", "string", "The request's main error, if the fix answers a report of it."
                ),
            ),
        ),
        Relationship(
            USER,
            "ANSWERED",
            TOPIC,
            "A person replied in someone else's topic. Bots do not answer.",
            (
                Property("replies", "int", "Their posts there."),
                Property("likes", "int", "Likes on those posts."),
                Property("first", "bool", "Nobody else answered before them."),
                Property("answered_at", "datetime", "Time of the first."),
                Property("hours_to_answer", "float", "From the question to the first."),
                Property("solution", "string", "`accepted` or `inferred` if one of them solved the topic."),
                Property("unconfirmed", "bool", "One of them is the topic's unconfirmed answer."),
                Property(
                    "credit",
                    "float",
                    "1 when accepted, the confidence when inferred, half that if unconfirmed.",
                ),
            ),
        ),
        Relationship(
            USER,
            "HELPED",
            USER,
            "Answerer to asker.",
            (
                Property("topics", "int", "The asker's topics they replied in."),
                Property("accepted", "int", "Of those, topics in which their post was accepted."),
                Property("inferred", "int", "Of those, topics in which theirs is the confirmed fix."),
                Property("unconfirmed", "int", "Of those, topics in which theirs is the unconfirmed answer."),
            ),
        ),
        Relationship(
            POST,
            "REPORTS",
            ERROR,
            "An error in a post's own text or code. A title's error belongs to the topic's first post.",
            (Property("line", "string", "The line as pasted."),),
        ),
        Relationship(TOPIC, "SIMILAR_TO", TOPIC, "Near neighbours, stored once, higher id first.", _TIE),
        Relationship(TOPIC, "IN_FAMILY", FAMILY, "The weight is how firmly it belongs there.", _TIE),
        Relationship(
            POST,
            "GIVES",
            FIX,
            "A post that states the remedy. At most one in each topic.",
            (
                Property(
                    "basis", "string", "`marked`, `confirmed`, `unconfirmed`, `corrected` or `diagnosis`."
                ),
                Property("weight", "float", "How well it stands for the fix, from 0 to 1."),
            ),
        ),
        Relationship(FIX, "FIXES", FAMILY, "Membership."),
        Relationship(TOPIC, "IN_CLUSTER", CLUSTER, "The weight is the share of its ties kept inside.", _TIE),
        Relationship(TOPIC, "IN_CATEGORY", CATEGORY, "Membership."),
        Relationship(TOPIC, "TAGGED", TAG, "Membership."),
    )
}
TABLES: dict[str, Label | Relationship] = {**LABELS, **RELATIONSHIPS}
