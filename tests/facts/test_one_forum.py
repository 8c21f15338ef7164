"""Two forums are refused; one forum saved twice is not."""

import pytest

from graphkit.exceptions import BadInput
from graphkit.facts.copies import read_copies
from graphkit.facts.one_forum import check_one_forum
from tests.sources.reading import forum, lines, rows, save, table, zipped
from tests.support import post, topic


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Save each dump in one folder, as 0.json, 1.json and so on unless it is named, and check them."""
    monkeypatch.chdir(tmp_path)

    def run(*dumps, **named):
        for name, dump in {**{f"{n}.json": dump for n, dump in enumerate(dumps)}, **named}.items():
            save(tmp_path, name, dump)
        seen = read_copies(
            ["."],
        )
        assert seen.posts.num_rows
        check_one_forum(seen)

    return run


def on(host, topics):
    return [{**t, "url": f"https://{host}/t/{t['slug']}/{t['id']}"} for t in topics]


def posts_of(topics):
    return [p for t in topics for p in t["post_stream"]["posts"]]


def bakery(*ids):
    return [topic(n, f"Flat bread {n}", post("dee", f"No rise {n}."), day=900 + n) for n in ids]


def test_two_stated_sites(check):
    said = "0.json and 1.json are from different forums: one is gpu.example and the other oven.example"
    with pytest.raises(BadInput, match=said):
        check(on("gpu.example", forum()), on("oven.example", bakery(70)))


def test_two_fetched_folders(check):
    files = {}
    for host, topics in (("gpu.example", forum()), ("oven.example", bakery(70))):
        files[f"{host}/categories.json"] = {"base_url": f"https://{host}", "categories": []}
        files |= {f"{host}/topics/{t['id']}.json": t for t in topics}
    with pytest.raises(BadInput, match=r"one is gpu\.example and the other oven\.example"):
        check(**files)


def test_one_topic_id_for_two_topics(check):
    said = 'topic 14 is "No device found" by cy of 2024-01-15 in one and "Flat bread 14" by dee of 2026-07-03'
    with pytest.raises(BadInput, match=said):
        check(forum(), bakery(14), forum())


def test_two_forums_in_one_archive_or_file(check):
    with pytest.raises(BadInput, match=r"0\.json/a and 0\.json/b are from"):
        check(zipped({"a": lines(forum()), "b": lines(bakery(14))}))
    with pytest.raises(BadInput, match=r"0\.json holds two forums"):
        check(forum() + bakery(14))


def test_one_post_id_for_two_posts(check):
    other = bakery(70)
    posts_of(other)[0]["id"] = 100002
    with pytest.raises(BadInput, match="post 100002 is by bo of 2024-01-02 in one and by dee"):
        check(forum(), other)


def test_clashing_titles_without_dates_or_authors(check):
    other = [topic(n, f"Bread {n}", post(None, "No rise.", created_at=None)) for n in (1, 14)]
    with pytest.raises(BadInput, match="topic 1 is"):
        check(forum(), other)


def renamed(topics):
    for p in posts_of(topics):
        p["username"] = p["username"] and f"{p['username']}_new"
    return topics


def test_user_ids_that_name_other_people(check):
    other = renamed([topic(70, "Bread", *(post(name, "Yeast.") for name in ("ada", "bo", "cy")))])
    with pytest.raises(BadInput, match="in the other, and 2 more ids name different people"):
        check(forum(), other)


def linking(host, name, *ids):
    links = "".join(f'<a href="https://{host}/t/topic-{n}/{n}">see</a>' for n in ids)
    return [topic(n, f"T{n}", post(name, links)) for n in ids]


def test_links_to_their_own_topics_under_two_hosts(check):
    with pytest.raises(BadInput, match=r"one is gpu\.example and the other oven\.example"):
        check(linking("gpu.example", "ada", 1, 2, 3), linking("oven.example", "dee", 4, 5, 6))


def edited(topics):
    for t in topics:
        t["title"] += " [solved]"
    for p in posts_of(topics):
        p["cooked"] += "<p>Edit.</p>"
    return topics


def moved(topics):
    """The second post of topic 1 has become the start of a new topic."""
    split = topics[0]["post_stream"]["posts"].pop(1)
    return [*topics, topic(50, "Cleaning", {**split, "topic_id": 50, "post_number": 1})]


def redated(topics):
    for p in posts_of(topics):
        p["created_at"] = "2025-06-01T00:00:00Z"
    return topics


LATER = {
    "unchanged": on("gpu.example", forum()),
    "renamed and edited": on("gpu.example", renamed(edited(forum()))),
    "moved posts": moved(forum()),
    "redated and edited": redated(edited(forum())),
    "www": on("WWW.gpu.example", bakery(70)),
    "new domain": on("gpu.test", forum()),
    "new domain, renamed and edited": on("gpu.test", renamed(edited(forum()[:1]) + forum()[1:])),
    "new domain and only new topics": on("gpu.test", [topic(70, "New", post("ada", "Again."))]),
    "new domain in links": linking("gpu.test", "ada", 70, 71, 72),
    "as a table without user ids": table([{**r, "user_id": None, "topic_title": "Old"} for r in rows()]),
    "one rename": renamed([topic(70, "New", post("ada", "Again."))]),
}


@pytest.mark.parametrize("change", LATER)
def test_one_forum_saved_twice_is_accepted(check, change):
    check(on("gpu.example", forum()), LATER[change])


def test_a_forum_fetched_under_another_name_is_accepted(check):
    side = {"base_url": "http://127.0.0.1:8000", "categories": []}
    check(**{"f/categories.json": side, "f/a.json": on("gpu.example", forum()), "f/b.json": bakery(70)})
