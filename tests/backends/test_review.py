import csv

import pytest

from graphkit import GraphkitError
from graphkit.analysis.accuracy.sampling import sampled
from tests.forums import FORMULA, MARKUP
from tests.marked_forum import copy_of, reviews_in, write_corrections
from tests.support import build, post, topic, update

HEADER = "topic_id,intent,outcome,fix_post\n"


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def read(graph, text, encoding="utf-8"):
    file = graph.path.with_name("labels.csv")
    file.write_bytes(text.encode(encoding))
    return graph.review(read=file)


def test_growth_only_adds_new_topics_to_a_sample():
    before, after = sampled(range(1_000), 100), sampled(reversed(range(1_100)), 100)
    kept = [each for each in after if each < 1_000]
    assert kept == before[: len(kept)]
    assert 80 < len(kept) < 100


def test_the_sheet_is_blind_seeded_and_filtered(marked_forum):
    rows = marked_forum.review(0).set_index("topic_id")
    assert rows.loc[5, "title"] == "The anvil fails"
    assert rows.loc[1, "thread"].splitlines()[6:] == [
        "#3 bo  2024-01-02",
        "  Try setting the kettle timeout to 30 in the settings file, then restart it.",
        "",
        "#4 ada (asker)  to #3  2024-01-02",
        "  Thanks, that fixed it! It works now.",
    ]
    assert rows[["intent", "outcome", "fix_post"]].isna().all(axis=None)
    assert marked_forum.review(3)["topic_id"].tolist() == rows.index[:3].tolist()
    assert marked_forum.review(0, seed=1)["topic_id"].tolist() != rows.index.tolist()
    assert marked_forum.review(tag="oven")["topic_id"].tolist() == [9]
    with pytest.raises(GraphkitError, match="blind"):
        marked_forum.review(outcome="solved")


def test_labels_go_out_come_back_and_are_applied(cli, marked_copy, tmp_path):
    write_corrections(marked_copy, "# Mine", "topic 7 outcome waiting")
    assert cli("review", "--write", "sample.csv").exit_code == 0
    given = {
        "1": ("problem", "answered", "2"),
        "2": ("question", "solved", "3"),
        "3": ("problem", "open", ""),
        "4": ("problem", "solved", "3"),
        "5": ("other", "", ""),
        "7": ("problem", "open", ""),
        "9": ("problem", "answered", "12, 14"),
    }
    rows = rows_of(tmp_path / "sample.csv")
    with (tmp_path / "sample.csv").open("w", encoding="utf-8", newline="") as opened:
        writer = csv.DictWriter(opened, rows[0])
        writer.writeheader()
        for row in rows:
            writer.writerow(
                row
                | dict(zip(HEADER.split()[0].split(",")[1:], given.get(row["topic_id"], ()), strict=False))
            )
    assert "left alone" in cli("review", "--write", "sample.csv").stderr
    for _ in range(2):
        said = cli("review", "--read", "sample.csv").stdout
    assert "`graphkit update` applies them" in said
    assert set(said.split("on topics: ")[1].split(".")[0].split(", ")) == set("3457")
    assert len(reviews_in(marked_copy)) == 7
    assert (marked_copy.path / "corrections.txt").read_text().startswith("# Mine\ntopic 7 outcome waiting\n")

    updated = update(marked_copy)
    shown = updated.topics().set_index("topic_id")[["intent", "outcome", "outcome_basis", "fix_post_number"]]
    shown = shown.astype(object).where(shown.notna(), None)
    assert {number: tuple(shown.loc[int(number)]) for number in given} == {
        "1": ("problem", "solved", "marked", 3),  # The mark is the confirmation that was out of sight.
        "2": ("question", "solved", "marked", 3),
        "3": ("problem", "open", "corrected", None),
        "4": ("problem", "solved", "corrected", 3),
        "5": ("other", None, None, None),
        "7": ("problem", "waiting", "corrected", None),  # What was stated by hand counts for more.
        "9": ("problem", "answered", "corrected", 12),
    }
    assert not updated.warnings


def test_a_data_frame_is_labelled_like_a_file(marked_copy):
    rows = marked_copy.review(tag="oven")
    rows.loc[0, ["intent", "outcome", "fix_post"]] = ["question", "solved", 12]
    assert marked_copy.review(read=rows)["fix_post"].tolist() == ["12"]
    assert reviews_in(marked_copy) == ["topic 9 review question solved fix 12 through 25"]


def test_a_thread_that_went_on_after_the_sheet_was_written_is_asked_again(marked_copy):
    rows = read(marked_copy, "topic_id,intent,outcome,fix_post,last_post\n9,problem,open,,20\n")
    assert reviews_in(marked_copy) == ["topic 9 review problem open through 20"]
    assert (rows["intent"][0], rows["outcome"].isna()[0]) == ("problem", True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "Mine\r\n\r\nTopic ID;Intent;Outcome;Fix post;Née\r\n9,0;Problem ; ANSWERED;#12;é\r\n;;;;\r\n",
            "cp1252",
        ),
        ("fix_post\toutcome\tintent\ttopic_id\n12.0\ta\tp\t9\n\t\t\t1\nn/a\t-\t\tTotal\n", "utf-16"),
        (f"sep=,\n{HEADER}9,problem,answered,12\n{HEADER}9,problem,answered,12,,\n", "utf-8-sig"),
    ],
)
def test_a_sheet_is_read_as_people_save_it(marked_copy, text, encoding):
    read(marked_copy, text, encoding)
    assert reviews_in(marked_copy) == ["topic 9 review problem answered fix 12 through 25"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,problem,solvd,3", "outcome “solvd” is none of solved, answered"),
        ("1,,solved,3", "it has no intent"),
        ("1,other,open,", "a topic whose intent is other has no outcome"),
        ("1,problem,open,3", "only a topic that is solved or answered has a fix_post"),
        ("1,problem,solved,8", "the topic has no post 8"),
        ("1,problem,solved,3-Mar", "fix_post “3-Mar” is not a whole number"),
        ("77,problem,open,", "the graph has no topic 77"),
        (",problem,open,", "it has labels, but no topic_id"),
        ("2,problem,solved,3", "topic 2 has other labels further up"),
        ("1,problem,open,,,https://other.example", "this row is of “https://other.example”"),
        ('1,problem,open,,"cut', "a quotation mark is out of place, or the file is cut off"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_saved(marked_copy, row, cause):
    with pytest.raises(GraphkitError) as raised:
        read(
            marked_copy,
            f'topic_id,intent,outcome,fix_post,thread,forum\n2,problem,open,,"two\nlines"\n{row}\n',
        )
    assert f"labels.csv: line 4 (row 3): {cause}" in str(raised.value)
    assert not reviews_in(marked_copy)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line names the columns"),
        ("PK\x03\x04", "Save the sheet as CSV"),
        (HEADER + "1,,,\n", "holds no labels"),
        ("topic_id,intent,fix_post\n", "line 1: there is no column outcome"),
        ("topic_id,intent,outcome,fix_post,Outcome\n", "two columns stand for outcome"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(marked_copy, text, cause):
    with pytest.raises(GraphkitError, match=cause):
        read(marked_copy, text)


def test_reviews_are_not_added_to_the_corrections_of_another_forum(marked_copy):
    write_corrections(marked_copy, "forum https://other.example")
    with pytest.raises(GraphkitError, match="line 1: these corrections are for"):
        read(marked_copy, HEADER + "1,other,,\n")


def test_forum_text_stays_text(hostile, tmp_path):
    copy_of(hostile, tmp_path).review(write=tmp_path / "sample.csv")
    rows = rows_of(tmp_path / "sample.csv")
    cells = [cell for row in rows for cell in row.values()]
    assert {MARKUP, f"'{FORMULA}"} < {row["title"] for row in rows}
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@")) or "\x1b" in cell]


def test_a_long_thread_fits_its_cells_and_hidden_text_stays_out(tmp_path):
    secret = post("bo", "withdrawn secret", hidden=True)
    graph = build(tmp_path, topic(1, "Long", post("ada", "=" * 40_000 + " end"), secret))
    graph.review(write=tmp_path / "sample.csv")
    [row] = rows_of(tmp_path / "sample.csv")
    parts = [row["thread"], row["thread_2"], row["thread_3"]]
    assert [part[:2] for part in parts] == ["#1", "'=", "'="]
    assert "".join(parts).count("=") == 40_000
    assert parts[-1].endswith("#2 bo  2024-01-02\n  (hidden)")
