"""Which topics are downloaded."""

import json
from datetime import date, datetime, timedelta, timezone

import pytest

from graphkit.exceptions import BadInput, FetchFailed, NotFound
from graphkit.sources.live import Selection, address
from tests.sources.live.server import Reply
from tests.sources.live.support import question, questions, saved
from tests.support import posts_of

CATEGORIES = [
    {"id": 1, "name": "Hardware", "slug": "hw"},
    {"id": 2, "name": "Cards", "slug": "cards", "parent_category_id": 1},
    {"id": 3, "name": "Other", "slug": "other", "parent_category_id": 1, "notification_level": 0},
    {"id": 4, "name": "Software", "slug": "sw"},
    {"id": 5, "name": "Other", "slug": "other", "parent_category_id": 4},
]


def mixed():
    """Topic N began on 1 + N January. Category 3 is muted."""
    return [
        question(1, category_id=1, tags=["c++"], text="CUDA error"),
        question(2, category_id=2, tags=[{"id": 1, "name": "c++"}]),
        question(3, category_id=3, tags=["c++"], text="CUDA error"),
        question(4, category_id=4, tags=["c++"], text="Another CUDA error"),
        question(5, category_id=5, tags=[], text="CUDA works"),
        question(6, category_id=1, tags=["fans"], text="CUDA error"),
    ]


@pytest.mark.parametrize(
    ("page", "filters", "expected"),
    [
        ("", {}, [1, 2, 3, 4, 5, 6]),
        ("", {"category": "hardware"}, [1, 2, 3, 6]),
        ("", {"category": "sw/other"}, [5]),
        ("", {"category": "Hardware/Other"}, [3]),
        ("", {"category": 2}, [2]),
        ("", {"tag": "c++"}, [1, 2, 3, 4]),
        ("", {"tag": "c++", "category": "hw"}, [1, 2, 3]),
        ("", {"search": "CUDA error"}, [1, 3, 4, 6]),
        ("", {"search": "CUDA error", "category": "hw", "tag": "c++"}, [1, 3]),
        ("", {"search": "CUDA error", "since": "2024-01-04", "until": "2024-01-05"}, [3, 4]),
        ("", {"search": "CUDA error", "max_topics": 2}, [4, 6]),
        ("", {"since": "2024-01-04", "until": date(2024, 1, 6)}, [3, 4, 5]),
        ("", {"until": datetime(2024, 1, 3, 1, tzinfo=timezone(timedelta(hours=9)))}, [1]),
        ("", {"since": "2024", "until": "2024-01"}, [1, 2, 3, 4, 5, 6]),
        ("", {"until": "2023"}, []),
        ("", {"max_topics": 4}, [3, 4, 5, 6]),
        ("", {"max_topics": 2, "until": "2024-01-05"}, [3, 4]),
        ("/c/hw/cards/2", {}, [2]),
        ("/tag/fans", {}, [6]),
        ("/search?q=works", {}, [5]),
        ("/t/question-4/4/2?u=ada", {}, [4]),
    ],
)
def test_filters(serve, fetch, dump, page, filters, expected):
    forum = serve(mixed(), CATEGORIES, most_per_page=2, search_page=2)
    fetch(forum.url + page, **filters)
    assert sorted(forum.downloads()) == sorted(saved(dump)) == expected


@pytest.mark.parametrize(
    ("filters", "error", "message"),
    [
        ({"category": "other"}, NotFound, r"several categories .* hw/other \(3\), sw/other \(5\)"),
        ({"category": "cooking"}, NotFound, r"no category called 'cooking'.* hw \(1\)"),
        ({"category": 77}, NotFound, "no category called '77'"),
        ({"tag": "cooking"}, NotFound, "no tag 'cooking'"),
        ({"since": "last week"}, BadInput, "not a date"),
        ({"since": "2024-02-01", "until": "2024-01-01"}, BadInput, "later than"),
        ({"max_topics": 0}, BadInput, "above 0"),
        ({"rate": float("nan")}, BadInput, "above 0"),
    ],
)
def test_filters_that_cannot_work(serve, fetch, filters, error, message):
    with pytest.raises(error, match=message):
        fetch(serve(mixed(), CATEGORIES).url, **filters)


def test_nothing_found_is_said(forum, fetch):
    assert fetch(forum.url, search="zebra").warnings == ["No topic matches."]
    with pytest.raises(NotFound, match="Topic 99 is deleted or private"):
        fetch(f"{forum.url}/t/99")


@pytest.mark.parametrize("lazy", [False, True])
def test_category_names(serve, fetch, dump, lazy):
    categories = [{**category, "notification_level": 1} for category in CATEGORIES]
    forum = serve(mixed(), categories, lazy_categories=lazy)
    fetch(forum.url)
    index = json.loads((dump / "categories.json").read_text())
    assert index["base_url"] == forum.url
    assert [(c["id"], c["name"]) for c in index["categories"]] == [(c["id"], c["name"]) for c in CATEGORIES]


@pytest.mark.parametrize("filters", [{"since": "2024-02-05"}, {"max_topics": 6}])
def test_listing_stops_once_it_has_enough(serve, fetch, filters):
    forum = serve(questions(40), most_per_page=5)
    assert fetch(forum.url, **filters).new == 6
    assert max(int(request.get("page", 0)) for request in forum.requests) == 1


def test_no_topic_is_missed_or_got_twice_while_the_forum_is_busy(serve, fetch):
    forum = serve(questions(12), most_per_page=5)

    def activity(request):
        posts_of(forum.topics[1])[-1]["created_at"] = "2025-01-01T00:00:00.000Z"
        forum.topics[13] = question(13)

    forum.fault(r"/latest\.json", None, None, activity)
    fetch(forum.url)
    assert sorted(forum.downloads()) == list(range(1, 13))


def test_a_list_that_never_ends_is_left(forum, fetch):
    entry = {"id": 1, "created_at": "2024-01-02T00:00:00Z"}
    forum.fault(
        r"/latest\.json", *[Reply(200, {"topic_list": {"topics": [entry], "more_topics_url": "?a"}})] * 9
    )
    assert "repeats itself" in fetch(forum.url).warnings[0]


def test_a_search_goes_past_the_tenth_page(serve, fetch):
    forum = serve([question(n, day=n // 3) for n in range(1, 71)], search_page=2)
    report = fetch(forum.url, search="start")
    assert (report.new, report.warnings) == (70, [])


def test_a_day_with_more_matches_than_a_search_shows_is_reported(serve, fetch, dump):
    forum = serve([question(1), *(question(n, day=9) for n in range(2, 20))], search_page=1)
    assert fetch(forum.url, search="start").warnings == [
        "Too many matches on 2024-01-10 for the search; some are missing."
    ]
    assert 1 in saved(dump)


def test_an_overloaded_search_is_not_taken_for_no_matches(forum, fetch):
    forum.fault(r"/search\.json", Reply(200, {"posts": [], "grouped_search_result": {"error": "Too busy"}}))
    assert fetch(forum.url, search="start").new == 5


@pytest.mark.parametrize(
    ("page", "part"),
    [
        ("", {}),
        ("/", {}),
        ("/latest.json?page=2", {}),
        ("/categories#top", {}),
        ("/t/12", {"topic": 12}),
        ("/t/12/3", {"topic": 12}),
        ("/t/12.json", {"topic": 12}),
        ("/t/2-cards/12/last", {"topic": 12}),
        ("/c/3d-printing/7/l/top", {"category": "7"}),
        ("/c/hw/3d/7", {"category": "7"}),
        ("/c/hw", {"category": "hw"}),
        ("/c/hw/l/top", {"category": "hw"}),
        ("/c/hw/cards", {"category": "hw/cards"}),
        ("/tag/c%2B%2B/14", {"tags": (("c++", "c%2B%2B/14"),)}),
        ("/tags/c/hw/cards/7/fans", {"category": "7", "tags": (("fans", "fans"),)}),
        ("/tags/fans", {"tags": (("fans", "fans"),)}),
        ("/tag/t/5", {"tags": (("t", "t/5"),)}),
        ("/c/n/7/all", {"category": "7"}),
        ("/c/hw/none/l/latest", {"category": "hw", "subcategories": False}),
        ("/top/weekly", {}),
        ("/n/cards/12/3", {"topic": 12}),
        ("/search?q=CUDA%20error", {"search": "CUDA error"}),
    ],
)
@pytest.mark.parametrize("base_url", ["https://forum.example", "http://example.example:8080/help/forum"])
def test_addresses(base_url, page, part):
    found, wanted = address.parse(base_url + page), {k: v for k, v in part.items() if k != "topic"}
    assert (found.base_url, found.wanted) == (base_url, Selection(**wanted))
    assert (found.topic and found.topic.topic_id) == part.get("topic")


@pytest.mark.parametrize(
    "url",
    [
        "",
        "two words",
        "ftp://forum.example",
        "https://",
        "https://forum.example:port",
        "https://forum.example:99999",
        "https://forum..example",
        "https://ada:hunter2@forum.example",
        "https://forum.example/?api_key=hunter2",
    ],
)
def test_unusable_addresses_are_refused_without_being_repeated(url):
    with pytest.raises(FetchFailed) as caught:
        address.parse(url)
    assert "hunter2" not in str(caught.value)
