"""The document is rendered by a CommonMark parser, and the result is read as a browser would."""

import re
from html import escape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from graphkit.backends import known_issues
from graphkit.exceptions import BadOption
from graphkit.text.blocks import Block
from graphkit.text.markdown import inline, link, quoted
from tests.forums import MARKUP, MARKUP_NAME, code
from tests.support import SITE, build, post, topic

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PARSER.validateLink = lambda url: True  # As the laxest reader would.
SIGNS = [*"\\`*_[]()<>&|~#!-+=:.\"'@ \n\tab1", "```", "\n\n", "    ", "&amp;", "<b>", "@ada", "--x", "1."]
SIGNS += ["https://a.example/", "\n---\n", "[x](y)", "\u00a0", "\u2028"]
TEXTS = st.lists(st.sampled_from(SIGNS), max_size=12).map("".join)


def rendered(markdown):
    return LexborHTMLParser(PARSER.render(markdown)).body


def tags(body):
    return {node.tag for node in body.css("*")} - {"body"}


def letters(text):
    return "".join(text.split())


def targets(body):
    return [anchor.attributes["href"] for anchor in body.css("a")]


def outside_code(body):
    body.strip_tags(["code"])
    return body.text()


@settings(max_examples=400)
@given(TEXTS, TEXTS, TEXTS, st.sampled_from(["https://b.example/", "javascript:alert(1)"]))
@example("Look!", "here", "(now)", "https://b.example/")
@example("@a", "@b", "@c", "mailto:x")
@example("1", ".", " a", "mailto:x")
def test_prose_stays_text_and_mentions_nobody(before, words, after, url):
    links = ((words.strip(), url),) if words.strip() else ()
    body = rendered(quoted([Block("prose", before + words + after, links=links)], None))
    assert letters(body.text()) == letters(before + words + after)
    assert tags(body) <= {"blockquote", "p", "br", "code", "a"}
    assert len(body.css("blockquote")) == 1
    assert all(target.startswith("https://") for target in targets(body))
    assert not re.search(r"@\w", re.sub(r"https://\S+", "", outside_code(body)))


@settings(max_examples=200)
@given(TEXTS)
def test_a_heading_stays_one_line_of_text(title):
    body = rendered(f"## {inline(title)}")
    assert letters(body.css_first("h2").text()) == letters(title)
    assert tags(body) <= {"h2", "code", "a"}


@settings(max_examples=200)
@given(TEXTS)
@example("```\n# Heading\n````\n<script>")
def test_code_comes_back_to_the_letter(text):
    body = rendered(quoted([Block("code", text), Block("prose", "after")], None))
    assert [node.text() for node in body.css("pre")] == [text + "\n"]
    assert body.css_first("blockquote > p").text() == "after"


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("https://a.example/x_(y)?a=1&b=2#c", "https://a.example/x_%28y%29?a=1&b=2#c"),
        ('https://a.example/) "t" <b>', "https://a.example/%29%20%22t%22%20%3Cb%3E"),
        ("/t/jam/4", f"{SITE}/t/jam/4"),
        ("//cdn.example/a.png", "https://cdn.example/a.png"),
        ("javascript:alert(1)", None),
        (" JavaScript://a.example/%0aalert(1)", None),
        ("data:text/html,x", None),
        (None, None),
    ],
)
def test_only_web_addresses_become_links(url, target):
    body = rendered(link("a ] b", url, SITE))
    assert (body.text().strip(), targets(body)) == ("a ] b", [target] if target else [])


def test_the_samples_document_gives_symptom_fix_credit_and_links(cli, sample, tmp_path):
    result = cli("export", "--as", "markdown", "--graph", sample.path, "--error", "bus error")
    assert result.stdout.strip() == "exports/known-issues.md"
    body = rendered((tmp_path / "exports/known-issues.md").read_text(encoding="utf-8"))
    assert len(body.css("h2")) == 1
    assert "is killed by signal: Bus error" in body.css_first("pre").text()
    assert "--shm-size=8g" in [node.text() for node in body.css("blockquote code")]
    assert re.search(r"by loader_lemur, 2024-02-13 \(marked as the solution\)", body.text())
    assert "https://gpu-help.example/t/dataloader-worker-killed-by-bus-error-inside-docker/117/3" in targets(
        body
    )


def test_the_document_fits_one_post_unless_a_limit_is_given(sample, tmp_path, monkeypatch):
    def written(**options):
        return sample.export(tmp_path, "markdown", **options).read_text(encoding="utf-8")

    monkeypatch.setattr(known_issues, "LONGEST_POST", 9_000)
    total, fitted = written(limit=0).count("\n## "), written()
    assert len(fitted) <= 9_000 < len(written(limit=0))
    assert f"the first {len(rendered(fitted).css('h2'))} of {total} " in fitted
    assert written(limit=2).count("\n## ") == 2
    assert "No recurring problem" in written(error="unspecified launch failure", outcome="open")
    with pytest.raises(BadOption, match="only a markdown export"):
        sample.export(tmp_path, "csv", limit=2)


def test_a_hostile_forum_without_an_address_and_its_anonymized_copy(tmp_path):
    question = code(f"RuntimeError: cannot open the href device ``` {MARKUP}")
    answer = code("```\n# Taken over", f"Replace the fuse, as @bryony said, {escape(MARKUP)} with this:")
    threads = [
        topic(n, f"@all {MARKUP}", post("bryony", question), post(MARKUP_NAME, answer, accepted_answer=True))
        for n in (1, 2)
    ]
    graph = build(tmp_path, *threads, base_url=None)
    body = rendered(graph.export(tmp_path, "markdown").read_text(encoding="utf-8"))
    assert tags(body) == {"h1", "h2", "p", "em", "strong", "pre", "code", "blockquote", "ul", "li", "a"}
    assert sorted(targets(body)) == ["/t/-/1/2", "/t/-/2/2"]
    assert len(body.css("h1")) == 1
    assert all(text in body.text() for text in (MARKUP, MARKUP_NAME, "@bryony"))
    assert "@" not in outside_code(body)
    hidden = graph.export(tmp_path, "markdown", anonymize=True).read_text(encoding="utf-8")
    assert "Replace the fuse" in hidden
    assert "bryony" not in hidden
