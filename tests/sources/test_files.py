"""Folders, archives and standard input."""

import bz2
import gzip
import io
import json
import lzma
import os
import sys
import tarfile
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphkit import sources
from graphkit.exceptions import BadInput
from tests.sources.reading import forum, lines, read, save, tar, zipped
from tests.support import SITE, post, topic

FILES = {f"dump/{t['id']}.json": json.dumps(t).encode() for t in forum()}
CLUTTER = {"__MACOSX/dump/._1.json": b"\0\5\x16", "dump/.state.json": b"{", ".git/x.json": b"{"}
PACKED = {
    "gz": gzip.compress(lines(forum()).encode()),
    "gz of several members": b"".join(map(gzip.compress, FILES.values())),
    "xz of UTF-16": lzma.compress(lines(forum()).encode("utf-16")),
    "bz2": bz2.compress(lines(forum()).encode()),
    "tar": tar(FILES | CLUTTER),
    "tar.gz": tar({f"./{name}": data for name, data in FILES.items()}, "gz"),
    "tar of gz": tar({name: gzip.compress(data) for name, data in FILES.items()}),
    "zip": zipped(FILES | CLUTTER),
    "zip in tar.xz": tar({"a.zip": zipped(FILES)}, "xz"),
    "tar.gz in zip": zipped({"a.tgz": tar(FILES, "gz")}),
}
CHECKSUMMED = ["gz", "xz of UTF-16", "bz2", "tar.gz", "zip in tar.xz", "tar.gz in zip"]


@pytest.mark.parametrize("form", PACKED)
def test_packed_files_are_told_by_content(same_as_clean, form):
    same_as_clean(PACKED[form], "download")


@pytest.mark.parametrize("form", PACKED)
def test_standard_input(monkeypatch, form):
    out, into = os.pipe()
    feeder = threading.Thread(target=lambda: (os.write(into, PACKED[form]), os.close(into)))
    feeder.start()
    with os.fdopen(out, "rb") as pipe:
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
        assert read("-").ids == [1, 14, 40]
    feeder.join()
    assert sources.input_size(["-"]) is None


def test_progress_adds_up_to_the_input_size(tmp_path):
    for name, data in {**PACKED, "image": b"\x89PNG" + bytes(9999)}.items():
        save(tmp_path, name, data)
    steps = []
    list(sources.pieces([tmp_path, tmp_path / "gz"], steps.append))
    assert sum(steps) == sources.input_size([tmp_path]) == sum(f.stat().st_size for f in tmp_path.iterdir())


@pytest.mark.parametrize(
    "pack", [gzip.compress, lzma.compress, lambda d: tar({"a.json": d}, "gz"), lambda d: tar({"a.json": d})]
)
def test_a_cut_archive_keeps_its_whole_topics(reads, pack):
    data = pack(lines(topic(n, f"Title {n**9}", post("ada", f"{n**30}")) for n in range(1, 301)).encode())
    found = reads(data[: len(data) // 2])
    assert 100 < len(found.ids) < 200
    assert found.ids == list(range(1, len(found.ids) + 1))
    assert "cut off" in found.warning


@pytest.mark.parametrize("cut", [512 * 3, 512 * 3 + 100])
def test_a_tar_cut_between_members_is_noticed(reads, cut):
    found = reads(tar(FILES)[:cut], "a.tar")
    assert found.ids == [1]
    assert found.warning.endswith("a.tar: nothing can be read past dump/1.json: cut off or damaged")


def test_a_cut_zip_keeps_its_whole_topics(reads):
    data = zipped(FILES)
    found = reads(data[: data.index(b"dump/40.json") + 40], "a.zip")
    assert found.ids == [1, 14]
    assert "cut off" in found.warning


def test_a_wrong_checksum_is_reported(reads):
    assert "CRC" in reads(PACKED["gz"][:-8] + bytes(8)).warning


@settings(max_examples=150)
@given(st.sampled_from(CHECKSUMMED), st.randoms(use_true_random=False), st.booleans())
def test_damage_to_an_archive_loses_nothing_in_silence(tmp_path_factory, form, random, cut):
    data = bytearray(PACKED[form])
    at = random.randrange(len(data))
    data[at] ^= random.randint(1, 255)
    found = read(save(tmp_path_factory.getbasetemp(), "hit", bytes(data[:at] if cut else data)))
    assert len(found.posts) >= 6 or found.summary.warnings or found.summary.skipped


def test_each_damaged_member_is_named(reads):
    found = reads(zipped({name: data[:-9] for name, data in FILES.items()}), "a.zip")
    names = [warning.split("a.zip/")[1].split(":")[0] for warning in found.summary.warnings]
    assert names == list(FILES)


def test_other_files_are_summed_up_in_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    others = {
        "404.json": {"errors": ["Not found."], "error_type": "not_found"},
        "429.json": "Slow down, too many requests from this IP address.",
        "403.json": "<html><body>Forbidden</body></html>",
        "a.png": b"\x89PNG\r\n",
        "b.jpg": b"\xff\xd8\xff\xe0",
        "empty.json": "",
        "latest.json": {"topic_list": {"topics": [{"id": 7, "title": "T", "posts_count": 2}]}},
        "scrape.log": "[2024-01-01] got topic 1\n",
        "scrape.py": 'keep = {"cooked": True}\n',
        "state.json": {"done": [1, 14], "posts": 5},
    }
    for name, content in (FILES | CLUTTER | others).items():
        save(tmp_path, name, content)
    found = read(".")
    assert (sorted(t.id for t in found.topics), found.summary.warnings) == ([1, 14, 40], [])
    assert found.summary.skipped == (
        "Skipped 10 other files (other text: 429.json and 2 more; image: a.png and 1 more; "
        "other web page: 403.json; saved error: 404.json; empty file: empty.json; "
        "topic list: latest.json; other JSON: state.json)."
    )


def test_a_spreadsheet_is_named_as_one(reads):
    assert "to save as CSV" in reads(zipped({"xl/workbook.xml": "<workbook/>"}), "posts.xlsx").summary.skipped


def test_side_files_name_categories_and_the_site(tmp_path):
    save(tmp_path, "categories.json", {"base_url": SITE, "categories": [{"id": 1, "name": "Help"}]})
    listed = {"id": 2, "name": "Dev", "subcategory_list": [{"id": 3, "name": "Builds"}]}
    save(tmp_path, "served.json", {"category_list": {"categories": [listed]}})
    summary = read(tmp_path).summary
    assert {c.id: c.name for c in summary.categories} == {1: "Help", 2: "Dev", 3: "Builds"}
    assert (summary.site, summary.skipped, summary.warnings) == (SITE, None, [])


def test_a_link_back_into_the_folder_is_followed_once(tmp_path):
    save(tmp_path, "a/forum.json", forum())
    (tmp_path / "a/loop").symlink_to(tmp_path)
    (tmp_path / "a/dangling").symlink_to(tmp_path / "gone")
    assert len(read(tmp_path).topics) == 3


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(BadInput, match=r"nowhere\.json: No such file"):
        read(tmp_path / "nowhere.json")


@pytest.mark.parametrize("form", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_a_tar_with_folders_links_and_long_names(tmp_path, form):
    for name, content in (FILES | CLUTTER).items():
        save(tmp_path / "dump" / ("é" * 80), name, content)
    (tmp_path / "dump" / "link").symlink_to("nowhere")
    with tarfile.open(tmp_path / "a.tar", "w", format=form) as archive:
        archive.add(tmp_path / "dump", "dump")
    found = read(tmp_path / "a.tar")
    assert (found.ids, found.summary.warnings) == ([1, 14, 40], [])
