"""Pages as mirroring programs, older forums and members of staff saved them."""

import html
import json

import pytest

import graphkit
from graphkit.facts.copies import read_copies
from graphkit.text.html import read_body
from tests.sources.reading import forum, read, save
from tests.sources.test_pages import CANONICAL, crawler_post, page
from tests.support import SITE, shared, stored_text

ASKED, ANSWERED = crawler_post(1, "ada", "<p>It hums.</p>"), crawler_post(3, "bo", "<p>Dust.</p>")
SPOILED = '"text":"See <a href="https://forum.example/t/x/\\&quot;https://a.example\\&quot;">this<\\/a>"'


def with_answer(members, posts=ASKED + ANSWERED):
    data = f'{{"mainEntity":{{{SPOILED},"acceptedAnswer":{{"@type":"Answer",{SPOILED},{members}}}}}}}'
    return page(posts, f'{CANONICAL}<script type="application/ld+json">{data}</script>')


@pytest.mark.parametrize(
    "members",
    [
        f'"url":"{SITE}/t/fan-noise/12/3","author":{{"url":"{SITE}/u/12/1"}}',
        '"url":"https:\\/\\/forum.example\\/t\\/fan-noise\\/12\\/3"',
        '"url":"12/3.html"',
        f'"url":"{SITE}/t/fan-noise/12?page=2#post_3"',
        '"url":"12.html","dateCreated":"2024-03-03T10:00:00.512Z"',
        '"author":{"@type":"Person","name":"bo"}',
    ],
)
def test_an_accepted_answer_outlasts_a_mirrors_rewriting(reads, members):
    found = reads(with_answer(members))
    assert (found.topics[0].accepted_post_numbers, found.summary.warnings) == ([3], [])


def test_an_accepted_answer_that_cannot_be_told_fails_a_strict_build(tmp_path):
    with pytest.raises(graphkit.GraphkitError, match="names an accepted answer, but not which post"):
        graphkit.build(save(tmp_path, "12.html", with_answer('"url":"12.html"')), tmp_path / "g", strict=True)


def test_an_accepted_answer_on_a_page_that_was_not_saved_is_a_warning(tmp_path):
    save(tmp_path, "12.html", with_answer('"url":"12/3.html"', ASKED))
    (warning,) = read_copies([tmp_path]).unplaced_marks()
    assert "12.html: the accepted answer is post 3, which no saved page holds" in warning
    save(tmp_path, "12-2.html", page(ANSWERED))
    assert read_copies([tmp_path]).unplaced_marks() == []


def httrack(body, name, query=""):
    comment = f"<!-- Mirrored from forum.example/t/fan-noise/12{query} by HTTrack Website Copier/3.x -->"
    return page(body, f'{comment}<link rel="canonical" href="{name}{query}">')


def test_httracks_later_pages_belong_to_their_topic(tmp_path):
    links = (
        '<a href="../dust/84658.html?page=2">a</a><a href="../dust/8/2.html">b</a><a href="a/1.html">c</a>'
    )
    save(tmp_path, "t/fan-noise/12.html", httrack(ASKED, "12.html"))
    save(tmp_path, "t/fan-noise/124658.html", httrack(crawler_post(3, "bo", links), "124658.html", "?page=2"))
    found = read(tmp_path)
    assert {(t.id, t.site) for t in found.topics} == {(12, SITE)}
    assert read_body(found.posts[12, 3][1].cooked).hrefs == ["/t/dust/8", "/t/dust/8/2", "a/1.html"]


def test_without_httracks_comment_the_heading_names_the_topic(reads):
    saved = page(ANSWERED, '<link rel="canonical" href="124658.html?page=2">').replace('"#"', '"12.html"')
    assert reads(saved, "t/fan-noise/124658.html").ids == [12]


def test_a_page_from_the_wayback_machine(reads):
    archived = page().replace('href="https:', 'href="https://web.archive.org/web/20240101000000/https:')
    assert reads(archived) == reads(page())


@pytest.mark.parametrize(
    ("beside", "body", "post_type"),
    [
        ("Geschlossen", "<p>Am Ende.</p>", 3),
        ("", "\n", 3),
        ("", "<p>This topic was automatically closed after 30 days.</p>", 3),
        ("", '<img src="/fix.png">', 1),
    ],
)
def test_a_notice_is_no_reply(reads, beside, body, post_type):
    notice = crawler_post(2, "bo", body).replace("Example)", f"(Mod) Example) {beside}")
    found = reads(page(ASKED + notice)).posts[12, 2][1]
    assert (found.post_type, found.name) == (post_type, "Bo (Mod) Example")


def test_the_crawler_view_of_2018(reads):
    posts = "".join(
        f"""<div itemscope><div class='creator'><span><a href='/u/{name}'><b itemprop='author'>{name}</b></a>
        (B. Example) <time datetime='2017-05-0{n}T10:00:00Z' itemprop='datePublished'>May</time></span>
        <span itemprop='position'>#{n}</span></div><div class='post'><p>Hum</p></div>
        <meta itemprop='interactionCount' content='UserComments:9'>
        <meta itemprop='interactionCount' content='UserLikes:{n}'></div>"""
        for n, name in ((1, "ada"), (4, "bo"))
    )
    (found,) = reads(
        f"""<html><head>{CANONICAL}</head><body><h1><a href="/t/fan-noise/12">Fan</a></h1>
        <div id='breadcrumbs'><a href="/c/help">Help</a><a href="/c/help/cooling">Cooling</a></div>
        <div class='tags-list'><a href='/tags/fans'><span>fans</span></a></div>{posts}</body></html>"""
    ).topics
    assert (found.title, found.category_id, found.category_name, found.tags) == (
        "Fan",
        None,
        "Cooling",
        ["fans"],
    )
    assert [
        (p.post_number, p.username, p.name, p.likes, p.created_at.day, p.post_type) for p in found.posts
    ] == [
        (1, "ada", "B. Example", 1, 1, 1),
        (4, "bo", "B. Example", 4, 4, 1),
    ]


def test_archivediscourse(reads):
    posts = "".join(
        f'<div class="post_container"><div class="post"><div class="user_name">{name}</div>'
        f'<div class="post_content">{body}</div></div></div>'
        for name, body in (("ada", "<p>Hum</p>"), ("mod", ""), ("bo", '<span class="mention">@ada</span>'))
    )
    saved = f'<html><body><h1>Our forum</h1><h1 class="topic-title">Fan</h1>{posts}</body></html>'
    (found,) = reads(saved, "t/fan/12/index.html").topics
    assert (found.id, found.title) == (12, "Fan")
    assert [(p.post_number, p.username, p.post_type) for p in found.posts] == [
        (1, "ada", 1),
        (2, "mod", 3),
        (3, "bo", 1),
    ]
    assert read_body(found.posts[2].cooked).mentions == ["ada"]


def drawn(number, text, state="", before=""):
    return f"""<div class="topic-post {state}"><article id="post_{number}" data-post-id="7{number}">{before}
      <div class="names"><a data-user-card="ada">ada</a></div>
      <div class="cooked">{text}</div></article></div>"""


def test_what_only_staff_see_stays_out_of_the_graph(tmp_path):
    box = '<aside class="quote accepted-answer" data-post="6"><blockquote>Dust.</blockquote></aside>'
    parent = '<section class="embedded-posts top"><div class="cooked">hunter2</div></section>'
    posts = [
        drawn(1, f"It hums.{box}"),
        drawn(2, "hunter2", "whisper"),
        drawn(3, "hunter2", before='<div class="post-info whisper"></div>'),
        drawn(4, "hunter2", "deleted"),
        drawn(5, "hunter2", "post-hidden"),
        drawn(6, "Dust.", before=parent),
        '<article id="post_7" class="small-action" data-post-id="77">Closed</article>',
    ]
    save(tmp_path, "pages/12.html", page("".join(posts)))
    for number, frame in enumerate(("archetype-private_message", "deleted-topic"), 13):
        secret = page(
            f'<div class="{frame}">{drawn(1, "hunter2")}</div>', CANONICAL.replace("12", str(number))
        )
        save(
            tmp_path, f"pages/{number}.html", secret.replace("Fan", "hunter2").replace('"71"', f'"{number}"')
        )
    graph = graphkit.build(tmp_path / "pages", tmp_path / "g", strict=True, workers=1)
    assert "hunter2" not in stored_text(graph)
    assert graph.table("Post")["text"].tolist() == ["It hums.", "", "Dust."]
    assert graph.table("Topic")[["fix_post_number", "status"]].values.tolist() == [[6, "accepted"]]


def test_the_copy_for_browsers_without_scripts_brings_back_no_whisper(reads):
    fallback = f"<noscript>{crawler_post(2, 'mod', '<p>hunter2</p>')}</noscript>"
    (found,) = reads(page(fallback + drawn(2, "hunter2", "whisper"))).topics
    assert [post.post_type for post in found.posts] == [4]


def test_microdata_outside_the_post_names_the_accepted_answer(reads):
    named = f'<div itemprop="acceptedAnswer"><link itemprop="url" href="{SITE}/t/fan-noise/12/3"></div>'
    assert reads(page(named + ASKED + ANSWERED)).topics[0].accepted_post_numbers == [3]


def test_the_data_of_a_topic_that_was_opened_earlier_hides_no_drawn_post(reads):
    stores = html.escape(json.dumps({"topic_1": json.dumps(forum()[0])}))
    assert reads(page(f'<div id="data-preloaded" data-preloaded="{stores}"></div>{drawn(1, "Hum")}')).ids == [
        1,
        12,
    ]


@pytest.mark.parametrize(
    ("case", "numbers"),
    [
        ("page-whisper", [1]),
        ("mirror-broken-jsonld", [1, 2]),
        ("httrack-later-pages", [1, 2, 3]),
        ("crawler-small-action", [1]),
        ("crawler-2018", [1, 2]),
        ("archivediscourse", [1, 2]),
    ],
)
def test_the_shared_cases(case, numbers):
    found = read(shared(f"cases/{case}"))
    shown = [place for place, (_, post) in found.posts.items() if post.post_type == 1 and not post.deleted_at]
    assert (shown, found.summary.warnings) == ([(7, number) for number in numbers], [])
