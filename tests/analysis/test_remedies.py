"""What is quoted of one post."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit.analysis.fixes.pieces import GAP
from graphkit.analysis.fixes.remedies import diagnosis_of, read_posts, remedy_of
from graphkit.text.blocks import Block, unpack
from graphkit.text.html import read_body

STEP = "Set the spool size to 8."
TALE = "The weather over the harbour was mild for most of that long week. " * 12


def pieces(html):
    return read_posts([unpack(*read_body(html)[:3])])[0]


def quoted(html):
    return [(block.kind, block.text) for block in remedy_of(pieces(html)).blocks]


@pytest.mark.parametrize(
    "post",
    [
        f"Hi Ada, {STEP}",
        f"Hello,<br>{STEP}",
        f"Dear Ada,<br>{STEP}<br>Best regards,<br>Bo Lind",
        f"Hi @ada! Welcome to the forum. {STEP} Hope this helps!",
        f"@ada {STEP} Let me know how it goes.",
        f"Thanks for the report, {STEP} Good luck!",
        f"I found the solution. {STEP} Thank you all for the help.",
        f"Sorry for the delay. {STEP} Which printer is it, by the way?",
        f"{STEP}<br>On Monday, Ada &lt;ada@mail.example&gt; wrote:",
        f'<aside class="quote" data-username="ada"><blockquote>Remove the tray.</blockquote></aside>{STEP}',
    ],
)
def test_courtesies_questions_and_the_words_of_others_are_left_out(post):
    assert quoted(post) == [("prose", STEP)]


@pytest.mark.parametrize("post", ["Thanks, it works now!", "Which printer is it?", "Solved.", "<p></p>"])
def test_a_post_that_says_nothing_has_no_remedy(post):
    assert remedy_of(pieces(post)) is None


def test_code_stays_whole_and_in_its_place():
    code = "\n".join(f"    spool[{number}] = None  # Thanks!" for number in range(300))
    found = quoted(
        f"Replace the loop with this:<pre>{code}</pre>Then restart the spooler:<pre>spoold -r</pre>"
    )
    assert found == [
        ("prose", "Replace the loop with this:"),
        ("code", code),
        ("prose", "Then restart the spooler:"),
        ("code", "spoold -r"),
    ]


def test_code_that_was_pasted_as_prose_becomes_one_block():
    code = "for page in pages:\n    tray.feed(page)\n    pass\ntray = None"
    assert quoted(f"Use a loop:\n{code}\nIt feeds them in turn.") == [
        ("prose", "Use a loop:"),
        ("code", code),
        ("prose", "It feeds them in turn."),
    ]


def test_a_long_post_is_cut_to_its_steps_and_shows_the_gaps():
    ((_, text),) = quoted(f"{TALE}The spool is too small. {STEP} {TALE}Then restart the spooler. {TALE}")
    assert text == f"{GAP} The spool is too small. {STEP} {GAP} Then restart the spooler. {GAP}"


def test_a_question_stays_if_the_next_sentence_rests_on_it():
    post = "Is it a laser printer? If so, replace the drum."
    assert quoted(post) == [("prose", post)]


def test_links_go_with_their_sentences():
    post = (
        'Thanks for <a href="https://a.example/1">this</a>! Install the driver from '
        '<a href="https://a.example/2">this</a> page.'
    )
    (block,) = remedy_of(pieces(post)).blocks
    assert block.links == (("this", "https://a.example/2"),)


@pytest.mark.parametrize(
    ("post", "diagnoses"),
    [
        ("Run it with SPOOL_TRACE=1 and post the stack trace.", True),
        ("Could you try spoold --dry-run to see which job hangs?", True),
        ("Run it with SPOOL_SIZE=8.", False),
        ("Run it with SPOOL_TRACE=1 to get a better error. Then remove the job that it names.", False),
    ],
)
def test_a_step_that_only_finds_the_cause_is_a_diagnosis(post, diagnoses):
    assert remedy_of(pieces(post)).diagnoses is diagnoses


def test_a_diagnosis_keeps_the_question_that_it_rests_on():
    post = "Does it print at all? If so, run it with SPOOL_TRACE=1 and post the stack trace."
    assert [block.text for block in diagnosis_of(pieces(f"Odd. {post}")).blocks] == [post]


def test_a_plain_request_for_details_is_no_diagnosis():
    assert diagnosis_of(pieces("Could you post the stack trace?"), is_request=True) is None


WORDS = [
    "Hi,",
    "Thanks",
    "Use",
    "the",
    "x = 1",
    "Try",
    "it.",
    "?",
    ":",
    "\n",
    "\n\n",
    " ",
    "  ",
    "é",
    "}",
    TALE,
]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join).filter(str.strip)


@given(st.lists(st.builds(Block, st.sampled_from(["prose", "code"]), TEXTS), max_size=4))
def test_every_word_is_the_authors_and_in_the_authors_order(blocks):
    remedy = remedy_of(read_posts([blocks])[0])
    written = iter("".join("".join(block.text.split()) for block in blocks))
    shown = "".join("".join(block.text.split()) for block in remedy.blocks) if remedy else ""
    assert all(character in written for character in shown.replace(GAP, ""))
