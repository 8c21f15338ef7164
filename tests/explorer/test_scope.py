"""Focused pages, and pages of forums too large to hold."""

import pytest

from graphkit.explorer import selection
from graphkit.explorer.scope import WHOLE
from tests.forums import MISSING, code
from tests.support import SITE, build, post, topic


@pytest.mark.parametrize(
    ("focus", "title", "absent"),
    [
        ({"topic": 2}, "Validation runs out of memory", "quillnet"),
        ({"user": "MQuenne"}, "mquenne", "quillnet"),
        ({"error": "quillnet"}, MISSING, "batch size"),
    ],
)
def test_a_focused_page_opens_on_its_subject_and_holds_nothing_else(
    read, small, tmp_path, focus, title, absent
):
    page = small.export(tmp_path, **focus)
    assert page.name.startswith(f"{next(iter(focus))}-")
    assert absent not in page.read_text(encoding="utf-8")
    assert read(page).title == title


def test_every_link_of_a_focused_page_leads_somewhere(read, sample, tmp_path):
    page = sample.export(tmp_path, cluster=1)
    reader = read(page)
    assert (page.name, reader.title) == ("cluster-1.html", sample.tables.frame("Cluster")["label"][0])
    links = set(reader.page.eval_on_selector_all("main a[href^='#']", "(links) => links.map((a) => a.hash)"))
    assert {link.split("/")[1] for link in links} >= {"errors", "resolvers", "threads"}
    assert all(reader.visit(link[2:]).title != "Not on this page" for link in links)


def test_a_page_past_its_limits_keeps_its_figures_and_says_what_it_left_out(
    read, sample, sample_page, tmp_path, monkeypatch
):
    groups = {"error": 8, "family": 3, "cluster": 5}
    monkeypatch.setattr(selection, "WHOLE", WHOLE._replace(topics=12, groups=groups, people=6))
    whole, cut = read(sample_page), read(sample.export(tmp_path))
    assert cut.texts(".figures") == whole.texts(".figures")
    assert f"holds 12 of {sample.stats()['topics']} topics" in cut.visit("threads").text
    assert "graphkit export --topic ID" in cut.text
    assert len({stop.title for stop in cut.tour()}) >= 12


def test_a_long_thread_keeps_its_solution(read, tmp_path):
    chatter = [post(f"guest{n % 7}", f"Same here, take {n}.") for n in range(260)]
    answer = post("bryony", "Reseat the card.", accepted_answer=True)
    graph = build(tmp_path, topic(1, "Fans stop", post("ansel", "Why?"), *chatter, answer))

    reader = read(graph.export(tmp_path), "#/threads/1")
    assert "holds 200 of these posts" in reader.text
    assert reader.page.get_attribute(".post.accepted a.out", "href") == f"{SITE}/t/topic-1/1/262"
    assert len(read(graph.export(tmp_path, topic=1)).texts(".post")) == 262


def test_a_full_page_cuts_only_side_posts_and_says_so(read, tmp_path, monkeypatch):
    def long(words):
        return code("\n".join(f"{words} step {n}" for n in range(30)) + "\nTHE END", f"{words} " * 60)

    graph = build(
        tmp_path,
        topic(
            1,
            "Fans stop",
            post("ansel", long("Why do the fans stop?")),
            post("bryony", long("Which model is it?"), reply_to_post_number=1),
            post("cyrus", long("Mine stop too."), reply_to_post_number=1),
            post("dana", long("Reseat the card."), reply_to_post_number=2, accepted_answer=True),
        ),
    )
    monkeypatch.setattr(selection, "WHOLE", WHOLE._replace(size=1_000))
    posts = dict(zip("1243", read(graph.export(tmp_path), "#/threads/1").texts(".post"), strict=True))
    assert {number for number, text in posts.items() if "THE END" not in text} == {"3"}
    assert "more characters, with code" in posts["3"]
    assert "graphkit export --topic 1" in posts["3"]
    assert all("THE END" in text for text in read(graph.export(tmp_path, topic=1)).texts(".post"))


def test_a_focused_page_holds_its_fixes_and_never_denies_the_rest(read, small, tmp_path):
    fix = small.fixes(error="out of memory")["text"][0]
    assert fix in read(small.export(tmp_path, error="out of memory")).text
    reader = read(small.export(tmp_path, topic=3))
    assert "A page about topic 3. Its lists hold only what concerns that" in reader.texts(".notices")[0]
    about_error = reader.click(".reported a").text
    assert "1 accepted" in about_error
    assert fix in about_error or "Not on this page." in about_error
    assert "No topic gives" not in about_error


@pytest.mark.filterwarnings("error")
def test_a_bot_has_a_page_without_a_warning(read, tmp_path):
    welcome = topic(1, "Welcome", post("system", "Welcome to the forum.", user_id=-1))
    reader = read(
        build(tmp_path, welcome, topic(2, "Fans stop", post("ansel", "Why?"))).export(tmp_path, user="system")
    )
    assert reader.title == "system"
    assert "Not ranked" in reader.text
