import json
import lzma
from itertools import islice

import pytest
from bs4 import BeautifulSoup

from graphkit.text.html import MAX_NESTING, Quote, TooDeep, read_body
from tests.support import build, post, shared, topic

QUOTE = """<aside class="quote" data-username="ada" data-post="2" data-topic="7">
<div class="title"><a href="/t/other/7">Other</a></div>
<blockquote><p>See <a href="https://quoted.example">this</a>, <a class="mention">@bo</a></p>
<pre>KeyError: 'x'</pre><aside class="quote" data-post="1"><blockquote>older</blockquote></aside>
</blockquote></aside>"""


def test_a_quote_is_not_the_authors_own():
    body = read_body(f"{QUOTE}<p>I agree.</p>")
    assert body._replace(layout=None) == ("I agree.", "", None, [], [], [Quote(7, 2, "ada", "See this, @bo")])


def test_code_blocks_are_apart_from_prose_and_inline_code_is_not():
    body = read_body("<p>Call <code>f()</code>:</p><pre><code>a &lt; b\n  c\n</code></pre><pre>d</pre>")
    assert (body.text, body.code) == ("Call f():", "a < b\n  c\n\nd")


def test_lines_stay_lines_without_newlines_in_the_source():
    assert read_body("<p>one<br>two</p><ul><li>three</li></ul><h2>four</h2>five").text.split() == [
        *("one", "two", "three", "four", "five")
    ]


def test_a_preview_gives_its_link_but_no_text():
    body = read_body(
        '<aside class="onebox" data-onebox-src="https://docs.example/a"><a href="/x">x</a></aside>'
        '<aside class="onebox"><header><a href="https://docs.example/b">docs</a></header>Preview</aside>'
    )
    assert (body.text, body.hrefs) == ("", ["https://docs.example/a", "https://docs.example/b"])


def test_images_and_attachments_are_not_links_and_captions_are_not_text():
    body = read_body(
        '<div class="lightbox-wrapper"><a class="lightbox" href="https://cdn.example/a.png">'
        '<div class="meta">a.png 12 KB</div></a></div><a class="attachment" href="/uploads/b.zip">b.zip</a>'
    )
    assert (body.text, body.hrefs) == ("b.zip", [])


def test_only_a_resolved_mention_of_a_person_counts():
    html = '<a class="mention">@Ada</a> <a class="mention-group">@staff</a><span class="mention">@x'
    assert read_body(html).mentions == ["Ada"]


def test_html_nested_past_the_limit_keeps_its_text_and_warns(tmp_path):
    deep = "<div>" * (MAX_NESTING + 1) + "still here"
    with pytest.raises(TooDeep):
        read_body(deep)
    graph = build(tmp_path, topic(1, "Deep", post("ada", deep)))
    assert graph.table("Post")["text"].tolist() == ["still here"]
    assert "topics.jsonl: topic 1, post 1: its HTML nests" in graph.warnings[0]


def test_agrees_with_beautifulsoup_on_a_real_forum():
    with lzma.open(shared("data/urho3d.jsonl.xz")) as lines:
        cooked = [
            p["cooked"]
            for line in islice(lines, 0, 4_000, 20)
            for p in json.loads(line)["post_stream"]["posts"]
        ]
    assert len(cooked) > 1_000
    for html in cooked:
        soup, body = BeautifulSoup(html, "html.parser"), read_body(html)
        for foreign in soup.select("aside, .lightbox-wrapper, .elided, .imgur-album, .poll-info, audio"):
            foreign.extract()
        code = "".join(block.extract().get_text() for block in soup.select("pre"))
        assert "".join(body.code.split()) == "".join(code.split())
        assert "".join(body.text.split()) == "".join(soup.get_text().split())
        assert body.mentions == [a.get_text().removeprefix("@") for a in soup.select("a.mention")]


@pytest.mark.parametrize(
    ("widget", "text"),
    [
        (
            '<div class="poll"><ul><li>Yes</li><li>No</li></ul><div class="poll-info"><p><span>0</span>'
            '<span>voters</span></p></div><div class="poll-buttons"><a>Show results</a></div></div>',
            "Yes\nNo",
        ),
        ('<ol><li><p>A note <a href="#ref-1" class="footnote-backref">↩︎</a></p></li></ol>', "A note"),
        ("<div><svg><title>G</title><text>node</text></svg><button>Copy</button></div>", ""),
        ('<div class="large-image-placeholder"><a href="//x.example/a.gif">(image too large)</a></div>', ""),
        ('<div class="onebox imgur-album"><a href="//x.example/a">[Album] Imgur</a></div>', ""),
        ('<audio><source src="/a.ogg"><a href="/a.ogg">/a.ogg</a></audio>', ""),
        ('<div class="lazyYT" data-youtube-id="x"><div>Fans, part 1</div></div>', ""),
        ('<div class="chat-transcript">bo <div class="chat-transcript-messages">It works</div></div>', ""),
    ],
)
def test_what_the_forum_adds_is_not_the_authors_text(widget, text):
    assert read_body(f"<p>See:</p>{widget}").text.removeprefix("See:").strip() == text
