"""Saved topic pages."""

import html
import json
import quopri
from datetime import UTC, datetime

import pytest

from graphkit.sources.files import limits
from tests.sources.reading import forum
from tests.support import SITE


def crawler_post(number, name, body, likes=0, role="comment"):
    return f"""
    <div id='post_{number}' itemprop='{role}' class='topic-body crawler-post'>
      <div class='crawler-post-meta'>
        <span class="creator" itemprop="author"><a href="/u/{name}"><span itemprop='name'>{name}</span></a>
          ({name.title()} Example)</span>
        <time itemprop='datePublished' datetime='2024-03-0{number}T10:00:00Z' class='post-time'>March</time>
        <meta itemprop='dateModified' content='2024-04-01T00:00:00Z'><span itemprop='position'>{number}</span>
      </div>
      <div class='post' itemprop='text'>{body}</div>
      <div itemprop="interactionStatistic"><meta itemprop="interactionType" content="http://schema.org/CommentAction">
        <meta itemprop="userInteractionCount" content="9"></div>
      <div itemprop="interactionStatistic"><meta itemprop="interactionType" content="http://schema.org/LikeAction">
        <meta itemprop="userInteractionCount" content="{likes}"></div>
      <div class='crawler-linkback-list'><a href="{SITE}/t/other/8">Other</a></div>
    </div>"""


CANONICAL = f'<link rel="canonical" href="{SITE}/t/fan-noise/12?page=1">'
POSTS = crawler_post(1, "ada", "<pre>a &lt; b\n  café</pre>") + crawler_post(
    3, "bo", "<p>Dust.</p>", 4, "acceptedAnswer"
)


def page(body=POSTS, head=CANONICAL):
    return f"""<!DOCTYPE html>
    <html><head>{head}</head><body><a href="/c/elsewhere/1">Sidebar</a>
    <div id="topic-title"><h1><a href="#">Fan &amp; noise</a></h1>
      <a href="../../c/help/5.html">Help</a> <a href="/c/help/cooling/9">Cooling</a>
      <a class="discourse-tag" href="/tag/fans">fans</a></div>
    {body}</body></html>"""


def test_the_crawler_view(reads):
    (found,) = reads(page(), "saved").topics
    assert (found.id, found.title, found.slug, found.site) == (12, "Fan & noise", "fan-noise", SITE)
    assert (found.category_id, found.category_name, found.tags) == (9, "Cooling", ["fans"])
    question, answer = found.posts
    assert (question.cooked, question.likes, question.accepted) == ("<pre>a &lt; b\n  café</pre>", 0, None)
    assert (answer.post_number, answer.username, answer.name) == (3, "bo", "Bo Example")
    assert (answer.likes, answer.accepted, answer.id) == (4, True, None)
    assert (answer.created_at, answer.updated_at.month) == (datetime(2024, 3, 3, 10, tzinfo=UTC), 4)
    assert [(link.url, link.reflection) for link in answer.links] == [(f"{SITE}/t/other/8", True)]


MHTML = b"From: <Saved by Blink>\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"


@pytest.mark.parametrize(
    "saved",
    [
        page().encode("utf-8-sig"),
        page().encode("utf-16"),
        page().encode("cp1252"),
        page(head=CANONICAL + '<meta charset="mac-roman">').encode("mac-roman"),
        page().removesuffix("</body></html>"),
        page(f"<noscript>{POSTS}</noscript>"),
        page(head="").replace("<html>", f"<!-- saved from url=(0036){SITE}/t/fan-noise/12/3 --><html>"),
        MHTML + quopri.encodestring(page().encode()),
    ],
    ids=["mark", "UTF-16", "Windows-1252", "declared", "no end tags", "noscript", "saved from", "MHTML"],
)
def test_however_it_was_saved(reads, saved):
    assert reads(saved) == reads(page())


def test_the_path_names_the_topic_when_the_page_does_not(reads):
    assert reads(page(head=""), "t/fan-noise/12.html").ids == [12]
    assert "does not say which topic" in reads(page(head=""), "fan.html").warning


def test_a_next_page_means_more_posts(reads):
    more = (
        '<div class="crawler-post" role="navigation"><a rel="next" href="/t/fan-noise/12?page=3">on</a></div>'
    )
    assert [t.posts_count for body in (POSTS, POSTS + more) for t in reads(page(body)).topics] == [None, 23]


def test_a_cut_page_keeps_its_whole_posts(reads):
    text = page()
    second = text.index("<div id='post_3'")
    for cut in range(second + 80, text.rindex("</div>"), 23):
        found = reads(text[:cut])
        assert (list(found.posts), found.topics[0].posts_count) == ([(12, 1)], 2)
        assert found.warning.endswith("the page is cut off")


def test_structured_data_names_the_accepted_answer(reads):
    data = json.dumps({"mainEntity": {"acceptedAnswer": {"url": f"{SITE}/t/fan-noise/12/3"}}})
    (found,) = reads(page(head=f'{CANONICAL}<script type="application/ld+json">{data}</script>')).topics
    assert found.accepted_post_numbers == [3]


@pytest.mark.parametrize(
    "holder",
    [
        lambda stores: f'<div id="data-preloaded" data-preloaded="{html.escape(json.dumps(stores))}"></div>',
        lambda stores: f'<script type="application/json" id="data-preloaded">{json.dumps(stores)}</script>',
        lambda stores: "".join(
            f'<script>PreloadStore.store("{k}", {v});</script>' for k, v in stores.items()
        ),
    ],
)
def test_preloaded_json_wins_over_markup(reads, holder):
    stores = {
        "topic_1": json.dumps(forum()[0]),
        "site": json.dumps({"categories": [{"id": 5, "name": "Help"}]}),
    }
    found = reads(page(POSTS + holder(stores), CANONICAL.replace("/12", "/1")))
    assert [(t.site, [p.id for p in t.posts]) for t in found.topics] == [(SITE, [100001, 100002, 100003])]
    assert [(c.id, c.name) for c in found.summary.categories] == [(5, "Help")]


def test_json_that_a_browser_showed(same_as_clean):
    same_as_clean(f"<html><body><pre>{html.escape(json.dumps(forum()))}</pre></body></html>")


def test_the_page_that_the_web_app_draws(reads):
    drawn = """<article id="post_2" data-post-id="77" data-user-id="5">
      <div class="names"><span class="full-name"><a data-user-card="bo">Bo E.</a></span></div>
      <a class="post-date"><span class="relative-date" data-time="1707816600000">Feb 13</span></a>
      <div class="cooked"><a href="/x">Docs<span class="badge clicks">12</span></a></div>
      <button class="like-count">3</button><span class="accepted-text">Solution</span></article>"""
    ((_, found),) = reads(page(drawn)).posts.values()
    assert (found.id, found.user_id, found.username, found.name) == (77, 5, "bo", "Bo E.")
    assert (found.cooked, found.likes, found.accepted) == ('<a href="/x">Docs</a>', 3, True)
    assert found.created_at == datetime(2024, 2, 13, 9, 30, tzinfo=UTC)


def test_deep_markup_is_read(reads):
    assert reads(page(crawler_post(1, "ada", "<div>" * 3000 + "x" + "</div>" * 3000))).ids == [12]


def test_page_size_is_limited(reads, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", limits.MB)
    assert reads(page(POSTS + " " * limits.MB)).warning.endswith("a page of over 1 MB, which is the limit")
