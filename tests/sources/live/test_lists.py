"""Lists that hide topics or mean another tag, and the comparison with the forum's own counts."""

import json

import pytest

from graphkit.exceptions import BadOption, NotFound
from tests.sources.live.server import NOT_FOUND, Reply
from tests.sources.live.support import FAST, question, questions, saved


def category(number, parent=None, **fields):
    below = {"parent_category_id": parent} if parent else {}
    return {"id": number, "name": f"Area {number}", "slug": f"area-{number}", **below, **fields}


@pytest.mark.parametrize("muted", [False, True])
def test_a_category_that_opens_on_top_is_read_whole(serve, fetch, muted):
    topics = [question(n, category_id=1, like_count=n // 9) for n in range(1, 11)]
    forum = serve(topics, [category(1, default_view="top", notification_level=int(not muted))])
    assert fetch(forum.url, category=None if muted else 1).new == 10


@pytest.mark.parametrize("lazy", [False, True])
@pytest.mark.parametrize("filters", [{}, {"since": "2024"}, {"category": 1, "max_topics": 99}, {"tag": "a"}])
def test_all_that_is_below_a_muted_category(serve, fetch, dump, lazy, filters):
    tree = [category(1, notification_level=0), *(category(n, 1) for n in range(2, 9)), category(9, 8)]
    forum = serve([question(n, category_id=n, tags=["a"]) for n in range(1, 10)], tree, lazy_categories=lazy)
    assert fetch(forum.url, **filters).warnings == []
    assert sorted(saved(dump)) == list(range(1, 10))


@pytest.mark.parametrize(
    ("filters", "expected"),
    [({"since": "2024"}, [7, 8]), ({"category": "area 7"}, [7]), ({"category": 1, "tag": "a"}, [7, 8])],
)
def test_subcategories_that_a_lazy_forum_leaves_out_of_its_index(serve, fetch, dump, filters, expected):
    tree = [category(1), *(category(n, 1) for n in range(2, 8)), category(8, 1, notification_level=0)]
    forum = serve([question(n, category_id=n, tags=["a"]) for n in (7, 8)], tree, lazy_categories=True)
    fetch(forum.url, **filters)
    assert sorted(saved(dump)) == expected
    assert len(json.loads((dump / "categories.json").read_text())["categories"]) == 8


def test_a_subcategory_by_id_brings_its_parent_when_the_index_is_closed(serve, fetch):
    forum = serve([question(1, category_id=2)], [category(1), category(2, 1)], lazy_categories=True)
    forum.fault(r"/categories\.json", NOT_FOUND)
    assert fetch(forum.url, category=2).new == 1
    assert forum.asked(r"/c/area-1/area-2/2/l/latest\.json")


def test_a_category_that_no_other_list_shows_is_found_by_its_count(serve, fetch):
    forum = serve([question(n, category_id=n % 2 + 1) for n in range(1, 6)], suppressed={2})
    report = fetch(forum.url)
    assert (report.new, report.warnings) == (5, [])


@pytest.fixture
def tagged(serve):
    topics = [
        question(1, category_id=12, tags=["cuda"]),
        question(2, category_id=7, tags=["cuda", "node.js"], closed=True),
        question(3, category_id=12, tags=["2024"]),
        question(4, category_id=12, tags=["fans"], closed=True),
        question(5, category_id=13, tags=["node.js", "cuda", "2024"]),
    ]
    return serve(
        topics,
        [category(7), category(12), category(13, 12)],
        tag_ids={"cuda": 7, "node.js": 5, "2024": 31, "fans": 2024},
        synonyms={"gpu": "cuda"},
        most_per_page=2,
        folder="/help",
    )


@pytest.mark.parametrize(
    ("page", "filters", "expected"),
    [
        ("/tags/c/area-12/12/cuda/7", {}, [1, 5]),
        ("/tags/c/area-12/12/cuda/7/l/top?period=all", {}, [1, 5]),
        ("/tags/c/area-12/12/none/cuda/7", {}, [1]),
        ("/tags/c/area-12/area-13/13/31-tag/31", {}, [5]),
        ("/c/area-12/12/none", {}, [1, 3, 4]),
        ("/tag/node-js/5", {}, [2, 5]),
        ("/tag/an-older-slug/5", {"search": "start"}, [2, 5]),
        ("/tag/31-tag/31", {}, [3, 5]),
        ("/tag/2024", {}, [4]),  # What a browser shows there.
        ("", {"tag": "2024"}, [3, 5]),
        ("", {"tag": "2024", "category": 13}, [5]),
        ("", {"tag": "2024", "search": "start"}, [3, 5]),
        ("", {"tag": "node.js"}, [2, 5]),
        ("", {"tag": "node-js"}, [2, 5]),
        ("", {"tag": "CUDA"}, [1, 2, 5]),
        ("", {"tag": "gpu"}, [1, 2, 5]),
        ("/tags/intersection/cuda/node.js", {}, [2, 5]),
        ("/tags/intersection/node.js/gpu/2024", {}, [5]),
        ("/tags/intersection/cuda/node.js", {"search": "start", "category": 7}, [2]),
        ("/filter?q=tag:cuda", {}, [1, 2, 5]),
        ("/filter?q=status%3Aclosed%20tag%3Acuda", {}, [2]),
        ("/filter?q=status:closed", {"category": 12}, [4]),
        ("/filter?q=status:closed", {"tag": "fans"}, [4]),
        ("/filter", {}, [1, 2, 3, 4, 5]),
        ("/n/topic-3/3", {}, [3]),
        ("/n/topic-3/3/context/2", {}, [3]),
        ("/t/topic-3", {}, [3]),
        ("/p/400002/17", {}, [4]),
    ],
)
def test_an_address_or_a_tag_takes_what_it_names(tagged, fetch, dump, page, filters, expected):
    report = fetch(tagged.url + page, **filters)
    assert (sorted(saved(dump)), report.base_url, report.warnings) == (expected, tagged.url, [])


@pytest.mark.parametrize("page", ["/tag/none", "/tags/c/area-1/1/none"])
def test_the_list_of_topics_without_a_tag(serve, fetch, dump, page):
    forum = serve(
        [question(1, category_id=1, tags=["a"]), question(2, category_id=2)], [category(1), category(2, 1)]
    )
    fetch(forum.url + page)
    assert list(saved(dump)) == [2]


def test_a_filter_is_read_newest_first_whatever_its_order(serve, fetch, dump):
    forum = serve([question(1, replies=99), question(2), question(3)])
    fetch(f"{forum.url}/filter?q=order:activity", max_topics=2)
    assert sorted(saved(dump)) == [2, 3]


@pytest.mark.parametrize(
    ("page", "filters", "error", "message"),
    [
        ("", {"tag": "7"}, NotFound, "no tag '7'"),
        ("/tag/cuda/99", {}, NotFound, "no tag 'cuda'"),
        ("/tags/intersection/cuda/cooking", {}, NotFound, "no tag 'cooking'"),
        ("/t/no-such-thing", {}, NotFound, "no topic at that address"),
        ("/filter?q=tag:cuda", {"search": "start"}, BadOption, "--search"),
        ("/u/ada/activity", {}, BadOption, r"names no topics.* http://127\.0\.0\.1:\d+/help\.$"),
    ],
)
def test_what_names_nothing_is_refused(tagged, fetch, page, filters, error, message):
    with pytest.raises(error, match=message):
        fetch(tagged.url + page, **filters)


@pytest.mark.parametrize(("page", "filters"), [("", {"tag": "2024"}), ("/tags/c/area-1/1/2024", {})])
def test_a_tag_of_digits_on_a_forum_from_before_tag_ids(serve, fetch, dump, page, filters):
    forum = serve([question(1, category_id=1, tags=["2024"]), question(2, category_id=1, tags=["a"])])
    fetch(forum.url + page, **filters)
    assert list(saved(dump)) == [1]


def test_topics_with_a_muted_tag_are_missed_aloud_and_found_by_their_tag(serve, fetch):
    topics = [question(n, category_id=1, tags=["noise"] if n < 3 else []) for n in range(1, 6)]
    forum = serve(topics, muted_tags={"noise"})
    report = fetch(forum.url)
    assert (report.forum_count, report.saved_count) == (5, 3)
    assert report.warnings[0].startswith("Fewer topics are saved than the forum counts: 3 of 5 in Area 1.")
    assert fetch(forum.url, tag="noise").new == 2
    for _ in range(2):
        report = fetch(forum.url)
        assert (report.forum_count, report.saved_count, report.warnings) == (5, 5, [])


def test_the_count_leaves_out_what_the_forums_does(serve, fetch):
    forum = serve(questions(5, category_id=1), [category(1, topic_id=1), category(2)])
    fetch(forum.url)
    forum.topics[2]["visible"] = False
    forum.unlisted.add(2)
    for filters in ({}, {"category": 1}):
        report = fetch(forum.url, **filters)
        assert (report.forum_count, report.saved_count, report.warnings) == (3, 3, [])


def test_a_surplus_in_one_category_does_not_hide_a_gap_in_another(serve, fetch):
    tree = [category(1, topic_count=1), category(2, topic_count=3)]
    report = fetch(serve([question(n, category_id=n % 2 + 1) for n in range(1, 5)], tree).url)
    assert "2 of 3 in Area 2." in report.warnings[0]


def test_a_tags_count_is_compared(tagged, fetch):
    tagged.fault(r"/t/2\.json", Reply(400))
    report = fetch(tagged.url, tag="cuda")
    assert (report.forum_count, report.saved_count) == (3, 2)
    assert "2 of 3 with the tag cuda." in report.warnings[0]


@pytest.mark.parametrize(
    "filters",
    [{"since": "2024-01-04"}, {"max_topics": 1}, {"search": "start"}, {"tag": "cuda", "category": 7}],
)
def test_a_selection_that_the_forum_does_not_count(tagged, fetch, filters):
    report = fetch(tagged.url, **filters)
    assert (report.forum_count, report.saved_count, report.warnings) == (None, None, [])


def test_a_topic_with_fewer_posts_than_the_forum_counts(serve, fetch):
    forum = serve([question(1, posts_count=2), question(2, posts_count=5), question(3, posts_count=1)])
    assert fetch(forum.url, since="2024").warnings == [
        "Fewer posts came than the forum counts: 2 of 5 in topic 2. The forum lists no others to this reader."
    ]


@pytest.mark.parametrize(
    ("count", "said"),
    [
        (3, "That agrees with the forum's own count of 3 topics."),
        (2, "The forum counts 2 topics here; 3 are saved."),
    ],
)
def test_the_command_says_how_the_counts_compare(cli, serve, count, said):
    forum = serve(questions(3, category_id=1), [category(1, topic_count=count)])
    result = cli("fetch", forum.url, "--rate", FAST)
    assert (result.exit_code, said in result.stderr) == (0, True)
