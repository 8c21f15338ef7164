"""Discourse's tables, cut down to the columns that matter here, filled from topics as it serves them."""

import json

from tests.support import posts_of

TABLES = """
DROP SCHEMA public CASCADE;
CREATE SCHEMA public;
CREATE TABLE users (id integer PRIMARY KEY, username varchar(60) NOT NULL, name varchar);
CREATE TABLE categories (id integer PRIMARY KEY, name varchar(50) NOT NULL, read_restricted boolean NOT NULL);
CREATE TABLE topics (
  id integer PRIMARY KEY, title varchar NOT NULL, slug varchar, created_at timestamp NOT NULL,
  views integer NOT NULL, posts_count integer NOT NULL, category_id integer, closed boolean NOT NULL,
  archetype varchar NOT NULL, deleted_at timestamp);
CREATE TABLE posts (
  id integer PRIMARY KEY, user_id integer, topic_id integer NOT NULL, post_number integer NOT NULL,
  cooked text NOT NULL, created_at timestamp NOT NULL, updated_at timestamp NOT NULL,
  reply_to_post_number integer, like_count integer NOT NULL, post_type integer NOT NULL, action_code varchar,
  hidden boolean NOT NULL, user_deleted boolean NOT NULL, version integer NOT NULL, deleted_at timestamp,
  UNIQUE (topic_id, post_number));
CREATE TABLE tags (id integer PRIMARY KEY, name varchar NOT NULL);
CREATE TABLE topic_tags (topic_id integer NOT NULL, tag_id integer NOT NULL, UNIQUE (topic_id, tag_id));
CREATE TABLE topic_custom_fields (
  id serial, topic_id integer NOT NULL, name varchar(256) NOT NULL, value text);
INSERT INTO topic_custom_fields (topic_id, name, value)
  SELECT n, 'another_plugin', n FROM generate_series(1, 9) n;
CREATE TEMPORARY TABLE marked (topic_id integer, post_id integer);
"""

# Where the Solved plugin keeps its marks. A migration leaves the earlier place behind, with stale marks.
_STALE = """
INSERT INTO topic_custom_fields (topic_id, name, value)
  SELECT topic_id, 'accepted_answer_post_id', id FROM posts WHERE post_number = 2;
"""
MARKS = {
    "no plugin": "",
    "until March 2025": """
        INSERT INTO topic_custom_fields (topic_id, name, value)
          SELECT topic_id, 'accepted_answer_post_id', post_id FROM marked
          UNION ALL SELECT id, 'accepted_answer_post_id', NULL FROM topics
          WHERE id NOT IN (SELECT topic_id FROM marked);""",
    "until May 2026": _STALE
    + """
        CREATE TABLE discourse_solved_solved_topics (
          id bigserial, topic_id integer NOT NULL, answer_post_id integer NOT NULL);
        INSERT INTO discourse_solved_solved_topics (topic_id, answer_post_id) SELECT * FROM marked;""",
    "since": _STALE
    + """
        CREATE TABLE discourse_solved_solved_topics (id bigserial, topic_id bigint NOT NULL);
        CREATE TABLE discourse_solved_topic_answers (
          id bigserial, solved_topic_id bigint NOT NULL, answer_post_id bigint NOT NULL);
        INSERT INTO discourse_solved_solved_topics (topic_id) SELECT DISTINCT topic_id FROM marked;
        INSERT INTO discourse_solved_topic_answers (solved_topic_id, answer_post_id)
          SELECT s.id, post_id FROM marked JOIN discourse_solved_solved_topics s USING (topic_id);""",
}

_TOPIC = {"views": 0, "closed": False, "archetype": "regular"}
_POST = {"like_count": 0, "post_type": 1, "hidden": False, "user_deleted": False, "version": 1}


def script(topics, categories, marks):
    """SQL that makes the database of this forum. `posts_count` includes notices, as it did until 2026."""
    posts = [_POST | {"updated_at": p["created_at"]} | p for t in topics for p in posts_of(t)]
    tags = {name: n for n, name in enumerate(sorted({name for t in topics for name in t.get("tags", [])}))}
    rows = {
        "users": [*{p["user_id"]: p | {"id": p["user_id"]} for p in posts if p["user_id"]}.values()],
        "categories": [{"read_restricted": False} | category for category in categories],
        "topics": [_TOPIC | t | {"posts_count": _count(t), "post_stream": None} for t in topics],
        "posts": posts,
        "tags": [{"id": n, "name": name} for name, n in tags.items()],
        "topic_tags": [{"topic_id": t["id"], "tag_id": tags[n]} for t in topics for n in t.get("tags", [])],
        "marked": [
            {"topic_id": p["topic_id"], "post_id": p["id"]} for p in posts if p.get("accepted_answer")
        ],
    }
    inserts = (
        f"INSERT INTO {name} SELECT * FROM json_populate_recordset(NULL::{name}, $j${json.dumps(table)}$j$);"
        for name, table in rows.items()
    )
    return "\n".join([TABLES, *inserts, MARKS[marks]])


def _count(topic):
    return sum(post.get("post_type") != 4 and not post.get("deleted_at") for post in posts_of(topic))
