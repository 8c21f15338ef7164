import re
from html import escape

import numpy as np
import pandas as pd
import pytest

import graphkit
from graphkit.analysis.errors.families.grouping import families_of
from tests.forums import MEMORY, code
from tests.support import SITE, build, post, shared, topic, update

ASK = "I get this error every time. How can I fix it?"
LONERS = [
    ("Tokenizer drops accents", "Every accented letter is lost, which breaks my French corpus."),
    ("Scheduler skips warm-up", "The rate jumps to its peak in the first step. That is wrong."),
    ("Profiler trace is truncated", "The trace file stops halfway and the viewer fails to open it."),
    ("Checkpoint grows each epoch", "The saved file doubles in size, until the disk is full and it fails."),
    ("Audio resampling clicks", "There is a click at each chunk border, which looks like a bug."),
    ("Wheel fails on Alpine", "The installer rejects the platform tag and aborts."),
]


def loners(start=100):
    asked = ((title, f"{text} {ASK}") for title, text in LONERS)
    return [topic(start + n, title, post(f"loner{n}", text)) for n, (title, text) in enumerate(asked)]


def out_of_memory(number, title, *replies):
    return topic(
        number, title, post(f"asker{number}", code(MEMORY.format(number), f"{title}. {ASK}")), *replies
    )


def frozen(number, title, detail):
    text = f"The plot window freezes and stops responding when I drag the legend. {detail}"
    return topic(number, title, post(f"asker{number}", text))


def forum():
    return [
        out_of_memory(
            11,
            "Training dies in the second epoch",
            post("mquenne", "Halve the batch size.", accepted_answer=True),
        ),
        out_of_memory(12, "Validation of a small network fails", post("bryony", "Which card is it?")),
        out_of_memory(13, "Out of memory while resuming"),
        frozen(21, "Plot window freezes on Linux", "It began yesterday."),
        frozen(22, "[Solved] Plot window freezes after the upgrade", "Nothing is logged."),
        frozen(23, "Plot window freezes with two monitors", "I have to kill it."),
        *loners(),
    ]


def members(graph):
    return sorted(graph.families()["topic_ids"])


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return build(tmp_path_factory.mktemp("families"), *forum())


def test_one_family_is_one_problem_with_or_without_a_message_and_loners_stay_alone(graph):
    assert members(graph) == [[11, 12, 13], [21, 22, 23]]
    topics = graph.topics().set_index("topic_id")
    assert topics["family_id"].loc[range(100, 106)].isna().all()
    assert (topics["intent"].loc[range(100, 106)] == "problem").sum() >= 4


def test_a_name_fits_most_topics_and_the_reason_can_be_counted(graph):
    memory, freeze = graph.families().set_index("id").loc[[11, 21]].itertuples()
    assert (memory.label, memory.reason) == ("CUDA out of memory", "All 3 report “CUDA out of memory”.")
    assert (memory.topics, memory.accepted, memory.top_resolvers) == (3, 1, ["mquenne"])
    assert freeze.label == "Plot window freezes"
    assert freeze.reason.startswith("All 3 questions say “")
    assert (freeze.error_ids, len(memory.error_ids)) == ([], 1)
    assert set(graph.table("IN_FAMILY")["reason"]) == {"error", "words"}


@pytest.mark.parametrize(
    "line",
    [
        "Segmentation fault (core dumped)",
        "subprocess.CalledProcessError: Command 'make' returned non-zero exit status 1.",
        "SyntaxError: invalid syntax",
    ],
)
@pytest.mark.parametrize("in_title", [False, True])
def test_a_generic_error_alone_ties_nothing(tmp_path, line, in_title):
    topics = [
        topic(n, line if in_title else title, post(f"u{n}", f"<p>{text}</p><pre>{escape(line)}</pre>"))
        for n, (title, text) in enumerate(LONERS, 1)
    ]
    graph = build(tmp_path, *topics)
    assert graph.errors()[["topics", "generic"]].to_numpy().tolist() == [[6, True]]
    assert members(graph) == []


def test_errors_that_differ_only_in_their_names_are_not_one_problem(tmp_path):
    lines = [
        f"AttributeError: '{thing}' object has no attribute '{name}'"
        for thing, name in (("Quill", "dip"), ("tuple", "repeat"), ("float", "backward"), ("Quill", "dip"))
    ]
    asked = [topic(n, line, post(f"u{n}", code(line, ASK))) for n, line in enumerate(lines, 1)]
    assert members(build(tmp_path, *asked, *loners())) == [[1, 4]]


def test_a_link_and_a_shared_fix_tie_what_words_alone_do_not(tmp_path):
    def pair(*replies):
        return [
            topic(
                1, "Menu bar is cut off", post("a", f"The top of the window is broken. {ASK}"), *replies[:1]
            ),
            topic(
                2, "Clicks land too low", post("b", f"Each click in the window fails. {ASK}"), *replies[1:]
            ),
            *loners(),
        ]

    fix = "Update the graphics driver, whose old release scales the window twice."
    linked = f'<p>{fix} See <a href="{SITE}/t/topic-1/1">this topic</a>.</p>'
    assert members(build(tmp_path / "apart", *pair())) == []
    graph = build(
        tmp_path / "tied", *pair(*(post("c", text, accepted_answer=True) for text in (fix, linked)))
    )
    assert members(graph) == [[1, 2]]
    assert graph.families()["reason"][0].startswith("One links to the other")


def test_an_id_and_a_given_name_outlast_more_data(tmp_path):
    graph = build(tmp_path, *forum())
    (graph.path / "corrections.txt").write_text("family 21 name The legend hangs the plot\n")
    newer = [out_of_memory(200 + n, f"Out of memory with model {n}") for n in range(5)]
    graph = update(graph, *newer, frozen(300, "Plot window freezes again", ""))
    assert graph.families()[["id", "topics", "label", "corrected"]].to_numpy().tolist() == [
        [11, 8, "CUDA out of memory", False],
        [21, 4, "The legend hangs the plot", True],
    ]
    assert graph.where(family=300).families()["id"].tolist() == [21]


def test_neither_order_nor_workers_change_the_samples_families(sample, tmp_path):
    from graphkit.sample import SAMPLE

    backwards = tmp_path / "backwards.jsonl"
    backwards.write_bytes(b"\n".join(reversed(SAMPLE.read_bytes().splitlines())))
    for workers in (1, 2):
        again = graphkit.build(backwards, tmp_path / f"{workers}.graph", workers=workers)
        pd.testing.assert_frame_equal(again.families(), sample.families())
        pd.testing.assert_frame_equal(again.table("IN_FAMILY"), sample.table("IN_FAMILY"))


@pytest.mark.parametrize(
    "topics", [loners()[:1], [topic(n, "", post("a", "<pre>Killed</pre>")) for n in (1, 2)]]
)
def test_a_forum_with_next_to_nothing_has_no_families(tmp_path, topics):
    assert build(tmp_path, *topics).families().empty


def groups_of(chance):
    """The groups for a matrix of chances, in which every pair is a tie."""
    ties = pd.DataFrame(np.transpose(np.triu_indices(len(chance), 1)), columns=["source", "target"])
    found = families_of(len(chance), ties, lambda left, right: chance[left, right])
    return sorted(found.groupby("group")["row"].agg(list))


def test_a_topic_between_two_problems_does_not_join_them():
    chance = np.kron(np.eye(2), np.full((3, 3), 0.9))
    chance[2, 3] = chance[3, 2] = 0.8
    assert groups_of(chance) == [[0, 1, 2], [3, 4, 5]]


def test_a_problem_of_hundreds_of_topics_is_one_family():
    noise = np.random.default_rng(0).uniform(0.3, 0.45, (400, 400))
    assert groups_of(noise + noise.T) == [list(range(400))]


def test_one_family_is_shown_with_its_reason_outcomes_and_topics(graph, cli):
    shown = cli("families", "--family", 12, "--graph", graph.path).stdout
    assert shown.startswith(
        "Family 11: CUDA out of memory\nwhy          All 3 report “CUDA out of memory”.\n"
    )
    assert re.search(r"outcomes +1 solved \(marked\), 1 waiting, 1 unanswered\n", shown)
    assert re.search(r"resolvers +mquenne\n", shown)
    assert re.search(r"11 +Training dies in the second epoch +solved +marked .* mquenne +#2", shown)
    assert "Plot window" not in shown
    narrowed = cli("families", "--family", 12, "--outcome", "solved", "--graph", graph.path)
    assert "1 solved (marked)\n" in narrowed.stdout
    assert "reasons are of whole families" in narrowed.stderr


def test_a_family_counts_the_kinds_of_fix_of_the_topics_in_view(sample):
    for view in (sample, sample.where(since=2025)):
        kinds = view.topics(family=105)["fix_kind"].value_counts()
        listed = view.families().set_index("id")["fix_kinds"][105]
        assert sorted(listed) == sorted(f"{kind} ({count})" for kind, count in kinds.items())
        assert listed[0].endswith(f"({kinds.max()})")


def test_the_list_says_how_many_topics_are_in_a_family(graph, cli):
    assert "Topics in a family: 6." in cli("families", "--graph", graph.path).stderr


def test_forum_text_stays_text_in_a_familys_view(hostile, cli):
    shown = cli("families", "--family", 5, "--graph", hostile.path).stdout
    assert "escape" in shown
    assert not {"\x07", "\x1b"} & set(shown)


def test_cuda_out_of_memory_is_one_family_on_a_real_forum(tmp_path):
    graph = graphkit.build(shared("data/pytorch-qa.jsonl.xz"), tmp_path / "g.graph")
    error = graph.errors().set_index("signature").loc["CUDA out of memory", "id"]
    homes = graph.topics().set_index("error_id").loc[error, "family_id"]
    assert len(homes) >= 15
    assert homes.nunique(dropna=False) == 1
    assert graph.families().iloc[0][["id", "label"]].tolist() == [homes.iloc[0], "CUDA out of memory"]


def test_every_reason_on_a_real_forum_is_true(urho3d):
    questions = urho3d.table("Post").query("post_number == 1").set_index("topic_id")["text"]
    texts = urho3d.table("Topic").set_index("id")["title"] + " " + questions
    reporting = urho3d.errors().groupby("signature")["topic_ids"].sum()
    families, checked = urho3d.families(), 0
    for family in families.itertuples():
        pattern = r"(?i)(both|all \d+|\d+ of \d+) (report|questions say) (“[^;]*”)"
        for amount, claim, quoted in re.findall(pattern, family.reason):
            claimed = int(amount.split()[0]) if " of " in amount else family.topics
            if claim == "report":
                holders = set(reporting.get(quoted[1:-1], [])) & set(family.topic_ids)
            else:
                starts = [word.lower()[:3] for word in re.findall("“(.*?)”", quoted)]
                holders = {i for i in family.topic_ids if all(s in texts[i].lower() for s in starts)}
            assert len(holders) >= claimed > 1, family.reason
            checked += 1
    assert checked > 0.8 * len(families) > 40
    assert families["label"].is_unique
