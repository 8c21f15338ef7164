"""The system and versions that questions state, and the filters on them."""

import json
import shutil
from string import ascii_lowercase

import pyarrow.parquet as pq
import pytest

import graphkit
from graphkit.exceptions import GraphkitError
from tests.forums import code
from tests.support import build, post, topic, update

REPORT = """Quillnet version: 2.1.0+cu118
CUDA used to build Quillnet: 11.8
OS: Ubuntu 22.04.3 LTS (x86_64)
GCC version: (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0
Python version: 3.10.12 (64-bit runtime)
Python platform: Linux-5.15.0-88-generic-x86_64
CUDA runtime version: 12.1.105"""
LOG = """[DEBUG][App] 01.03.2022 13:09:26 - Quillnet version .....: 2.2.1
[DEBUG][App] 01.03.2022 13:09:26 - Operating system .....: macOS / 13.2.1
[INFO][App] 01.03.2022 13:09:27 - Loaded for CUDA 10.2"""
TRACEBACK = 'File "/opt/linux/lib/python3.8/site-packages/quillnet-1.9/run.py", line 3'

CASES = [
    ("I use Quillnet 2.1 with CUDA 11.8 on Windows 11.", "Windows", "CUDA 11.8, Quillnet 2.1, Windows 11"),
    ("Operating system: win10 x64<br>Quillnet version:2.1.3", "Windows", "Quillnet 2.1, Windows 10"),
    ("Operating system:<br>Quillnet version:<br>Expected: 2.5 on my screen", None, ""),
    ("Operating system: Mac<br>It works on Linux, and on Ubuntu too.", "macOS", ""),
    (code(REPORT), "Linux", "CUDA 11.8, CUDA 12.1, Python 3.10, Quillnet 2.1, Ubuntu 22.04"),
    (code(LOG), "macOS", "Quillnet 2.2"),
    (code(TRACEBACK), None, ""),
    (code("pip install quillnet==2.0.1 inkwell==0.3.1; x==4.2"), None, "inkwell 0.3, Quillnet 2.0"),
    (
        "I went from quillnet 2.0 to 2.2, on Mac OS X 10.15.",
        "macOS",
        "macOS 10.15, Quillnet 2.0, Quillnet 2.2",
    ),
    ("With pyquillnet v2.1.1 and Quilnet 2.1.0, on catalina 10.15.7", None, "macOS 10.15, Quillnet 2.1"),
    ("Version 2.3.0 of Quillnet, under cuda 11.", None, "CUDA 11, Quillnet 2.3"),
    ("The nightly 2.1.9 does the same, with CUDA 11 (CUDA 11.2).", None, "CUDA 11.2, Quillnet 2.1"),
    ("I built it with Visual Studio 16.4.2 on FreeBSD.", "FreeBSD", "Visual Studio 16.4"),
    ("Loss 0.25, lr=0.1, Quillnet 2.5 GB, since 10.0.0.1, see Figure 2.1.", None, ""),
    ("It requires CUDA 12.4, or Python 3.9 or later. See Quillnet 1.7.1 documentation.", None, ""),
    ("Both windows close, and the MAC address changes.", None, ""),
    ("It is slower in windows than in linux.", None, ""),
    ("It hangs on windows.", "Windows", ""),
    ("After setup, PenTool 8.0 opens notes(6.11.19), as other machines are 1.6.0.", None, "PenTool 8.0"),
    ("Step 1 | GradSum 1.13 | GradSum 2.4 | GradSum 1.7 | GradSum 3.1", None, ""),
    ("Report for Quillnet 2.2.0 linux-amd64", "Linux", "Quillnet 2.2"),
    ("No match for it (from versions: 2.1.0, 2.1.1), in the studio 3.2.", None, ""),
]
TOPICS = [
    topic(number, "It fails", post("ansel", question), post("bryony", "Mine runs on iOS, with CUDA 9.2."))
    for number, (question, *_) in enumerate(CASES, 1)
]
TOPICS.append(topic(50, "CUDA 1.1 on Android", post("ansel", "It builds on Linux.")))


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    return build(tmp_path_factory.mktemp("environments"), *TOPICS)


def stated(graph):
    rows = graph.table("Topic").fillna({"system": ""}).itertuples()
    return {row.id: (row.system or None, ", ".join(row.versions)) for row in rows}


def test_each_question_gives_what_it_states_and_replies_give_nothing(forum):
    expected = {number: case[1:] for number, case in enumerate(CASES, 1)}
    assert stated(forum) == expected | {50: ("Android", "CUDA 1.1")}


def test_a_pasted_list_of_packages_keeps_the_products_that_the_forum_talks_of(tmp_path):
    packages = "\n".join([*(f"pack{letter}==1.2.3" for letter in ascii_lowercase), "zinc==4.0.1"])
    questions = [code(packages), "With zinc 4.1.0."]
    graph = build(tmp_path, *(topic(n, "Help", post("ansel", text)) for n, text in enumerate(questions, 1)))
    listed = graph.table("Topic")["versions"][0]
    assert (len(listed), listed[-1]) == (15, "zinc 4.0")


def test_the_result_does_not_depend_on_order_or_updates(forum, tmp_path):
    assert stated(update(build(tmp_path, *TOPICS[:8:-1]), *TOPICS[:9])) == stated(forum)


def test_a_folder_of_format_2_gives_the_same(forum, tmp_path):
    path = shutil.copytree(forum.path, tmp_path / "old")
    file = next(path.glob("tables-*/Topic.parquet"))
    pq.write_table(pq.read_table(file).drop_columns(["system", "versions"]), file)
    manifest = path / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 2}))
    old = graphkit.load(path)
    assert stated(old) == stated(forum)
    assert stated(old.where(software="CUDA 12")).keys() == {5}


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ({"system": "windows"}, {1, 2, 18}),
        ({"system": ["Mac", "Android"]}, {4, 6, 9, 50}),
        ({"system": "iOS"}, set()),
        ({"software": "cuda"}, {1, 5, 11, 12, 50}),
        ({"software": "CUDA 11"}, {1, 5, 11, 12}),
        ({"software": "CUDA 11.x"}, {1, 5, 11, 12}),
        ({"software": "CUDA 1"}, {50}),
        ({"software": "cuda==11.8", "system": "Linux"}, {5}),
        ({"software": ["Visual Studio", "Python 3.1"]}, {13}),
    ],
)
def test_filters(forum, filters, ids):
    assert set(forum.where(**filters).table("Topic")["id"]) == ids


@pytest.mark.parametrize(
    ("filters", "said"),
    [
        ({"system": "Plan 9"}, "Choose from: Windows, macOS"),
        ({"system": "Ubuntu"}, 'try --software "Ubuntu"'),
        ({"software": "Quilnet 2"}, "Did you mean Quillnet"),
        ({"software": "Quillnet 2.1.3"}, 'Try --software "Quillnet 2.1"'),
        ({"software": ""}, "The commonest: Quillnet, CUDA"),
    ],
)
def test_a_name_that_fits_nothing_says_what_would(forum, filters, said):
    with pytest.raises(GraphkitError, match=said):
        forum.where(**filters)


def test_the_command_takes_both_filters_and_gives_both_columns(forum, cli):
    result = cli(
        "topics", "--graph", forum.path, "--system", "windows", "--software", "CUDA", "--format", "json"
    )
    [row] = json.loads(result.stdout)
    assert (row["system"], row["versions"]) == ("Windows", ["CUDA 11.8", "Quillnet 2.1", "Windows 11"])
