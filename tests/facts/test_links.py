import pytest

from graphkit import GraphkitError
from tests.support import SITE, build, post, topic


def linking(*hrefs):
    return post("ada", "<p>" + " ".join(f'<a href="{href}">here</a>' for href in hrefs) + "</p>")


def targets(graph, relationship):
    return graph.table(relationship)["target"].tolist()


def test_every_spelling_of_a_topic_address_is_a_reference(tmp_path):
    paths = [
        *("/t/topic-1/1", "/t/stale/1/3", "/t/1", "/t/1/3", "/t/-/1/last", "/t/topic-1", "/n/topic-1/1/2"),
        *("/p/100001", "/p/100001/9", "/t/topic-1/1?u=bo#top", "/t/1.json", "/t/2024/1/2"),
    ]
    hrefs = [*paths, *(SITE + path for path in paths), "http://www.forum.example/t/1", "//forum.example/t/1"]
    graph = build(tmp_path, topic(1, "Old", post("bo", "Hi")), topic(2, "New", *map(linking, hrefs)))
    assert targets(graph, "REFERENCES") == [1] * len(hrefs)
    assert graph.table("Link").empty


def test_a_topic_that_is_only_linked_to_is_not_in_the_dump(tmp_path):
    graph = build(tmp_path, topic(2, "New", linking("/t/gone/77", "/t/topic-2/2/1")))
    rows = graph.table("Topic").set_index("id")
    assert rows["in_dump"].to_dict() == {2: True, 77: False}
    assert rows["url"][77] == f"{SITE}/t/gone/77"
    assert (graph.stats()["topics"], targets(graph, "REFERENCES")) == (1, [77])


def test_outside_links_are_normalised_and_other_addresses_are_dropped(tmp_path):
    same = [
        "https://docs.example/a",
        "http://www.Docs.example/a/?utm_source=x#b",
        "https://me:pw@docs.example/a",
    ]
    noise = [
        "/u/bo",
        "mailto:bo@x.example",
        "javascript:alert(1)",
        "https://cdn.example/uploads/x/original/1X/a.png",
    ]
    graph = build(tmp_path, topic(1, "T", linking(*same, *noise, "https://other.example/t/slug/1")))
    assert graph.table("Link")[["id", "domain"]].to_numpy().tolist() == [
        ["docs.example/a", "docs.example"],
        ["other.example/t/slug/1", "other.example"],
    ]
    assert graph.table("REFERENCES").empty


def test_the_base_url_of_a_subfolder_install_is_worked_out(tmp_path):
    links = linking("https://site.example/forum/t/topic-1/1", "https://site.example/docs/t/intro/5")
    graph = build(tmp_path, topic(1, "Old", post("bo", "Hi")), topic(2, "New", links), base_url=None)
    assert graph.base_url == "https://site.example/forum"
    assert (targets(graph, "REFERENCES"), targets(graph, "LINKS_TO")) == (
        [1],
        ["site.example/docs/t/intro/5"],
    )


def test_a_link_to_the_forums_former_address_is_a_reference(tmp_path):
    graph = build(
        tmp_path,
        topic(1, "Old", post("bo", "Hi")),
        topic(2, "New", linking("http://old.example/t/topic-1/1")),
    )
    assert (graph.base_url, targets(graph, "REFERENCES")) == (SITE, [1])


def test_a_reflection_points_the_other_way(tmp_path):
    incoming = [{"url": f"{SITE}/t/topic-2/2/2", "internal": True, "reflection": True}]
    graph = build(
        tmp_path,
        topic(1, "Old", post("bo", "Hi", link_counts=incoming)),
        topic(2, "New", post("cy", "Hi"), post("ada", "Hi")),
        base_url=None,
    )
    assert graph.table("REFERENCES").to_numpy().tolist() == [[200_002, 1]]
    assert graph.base_url == SITE


def test_without_a_base_url_there_are_no_addresses(tmp_path):
    graph = build(tmp_path, topic(1, "T", post("bo", "Hi")), base_url=None)
    assert all(graph.table(label)["url"].isna().all() for label in ("Topic", "Post", "User"))


@pytest.mark.parametrize(
    "given", ["javascript://alert(1)", "ftp://forum.example", "https://", "forum.example:x"]
)
def test_a_base_url_must_be_a_web_address(tmp_path, given):
    with pytest.raises(GraphkitError, match="must be a web address"):
        build(tmp_path, topic(1, "T", post("bo", "Hi")), base_url=given)
