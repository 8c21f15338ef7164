from hypothesis import given
from hypothesis import strategies as st

from graphkit.text.blocks import Block, pack, unpack
from graphkit.text.html import read_body
from tests.support import build, post, topic

WRITTEN = """<aside class="quote" data-username="ada" data-post="1">
<blockquote><p>It jams.</p></blockquote></aside>
<p>Run this, as <a href="https://docs.example/oil">the manual</a> says:</p>
<pre><code>oil --all

  --twice</code></pre>
<p>Then <img src="/e.png" class="emoji" alt=":wink:">this:</p>
<pre><code>restart</code></pre>
<aside class="onebox" data-onebox-src="https://docs.example/faq">
<article><h3>FAQ</h3><p>On jams.</p></article></aside>
<p><div class="lightbox-wrapper"><a class="lightbox" href="/big.png"><img src="/small.png" alt="the lever">
<div class="meta">12 KB</div></a></div></p>"""
BLOCKS = [
    Block("quote", "It jams.", author="ada"),
    Block("prose", "Run this, as the manual says:", links=(("the manual", "https://docs.example/oil"),)),
    Block("code", "oil --all\n\n  --twice"),
    Block("prose", "Then this:"),
    Block("code", "restart"),
    Block("preview", "On jams.", "https://docs.example/faq", "FAQ"),
    Block("image", "the lever", "/small.png"),
]


def test_a_post_keeps_its_blocks_in_order():
    assert unpack(*read_body(WRITTEN)[:3]) == BLOCKS


def test_a_post_of_only_emoji_is_not_blank():
    assert unpack(*read_body('<p><img src="/e.png" class="emoji" alt=":+1:"></p>')[:3]) == [
        Block("image", ":+1:")
    ]


@given(st.lists(st.builds(Block, st.sampled_from(["prose", "code", "quote"]), st.text("a\n😀", min_size=1))))
def test_any_blocks_survive_being_stored(blocks):
    assert unpack(*pack(blocks)) == blocks


def test_the_thread_command_shows_a_post_as_written(cli, tmp_path):
    build(tmp_path, topic(7, "Jammed", post("ada", "It jams."), post("bo", WRITTEN, accepted_answer=True)))
    assert cli("thread", 7).stdout.partition("accepted solution\n")[2].splitlines()[:-1] == [
        "  [quote ada]",
        "  > It jams.",
        "  Run this, as the manual says:",
        "  [the manual: https://docs.example/oil]",
        "      oil --all",
        "",
        "        --twice",
        "  Then this:",
        "      restart",
        "  [link FAQ https://docs.example/faq]",
        "  > On jams.",
        "  [image the lever /small.png]",
    ]


def test_answers_of_a_real_forum_keep_their_code_in_place_and_their_link_previews(urho3d):
    code, preview = (urho3d.thread(topic_id).set_index("post_number").loc[2] for topic_id in (2950, 2678))
    assert [block["kind"] for block in code["blocks"]] == ["prose", "code", "prose", "code"]
    assert [block["kind"] for block in preview["blocks"]] == ["preview"]
    assert "http" in preview["excerpt"]
