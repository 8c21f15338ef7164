"""The review screen: its keys and layout in process, and the command through a real pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest
from rich.cells import cell_len

from graphkit.backends.review.labels import Labels
from graphkit.cli.review.keys import keys_in
from graphkit.cli.review.screen import Screen
from graphkit.cli.review.session import Session
from graphkit.reports.reviewing import blind_threads
from tests.marked_forum import copy_of, reviews_in
from tests.support import ROOT

pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")


class Sitting:
    def __init__(self, graph, *topic_ids):
        self.screen = Screen(Session(blind_threads(graph.tables, topic_ids), Labels(graph.tables)))

    def __call__(self, typed="", width=80):
        """The screen after these keys."""
        for key in keys_in(typed):
            self.screen.lines(width, 24)
            assert self.screen.press(key)
        return "\n".join(line.text for line in self.screen.lines(width, 24))


class Terminal:
    def __init__(self, graph, *options):
        self.keyboard, self.device = pty.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        environment = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "graphkit", "review", "--graph", graph.path, *options],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.device),
            cwd=ROOT,
            env=environment | {"TERM": "xterm", "PYTHONUTF8": "1"},
        )

    def type(self, keys, until):
        os.write(self.keyboard, keys.encode())
        shown = b""
        while until.encode() not in shown:
            assert select.select([self.keyboard], [], [], 90)[0], shown.decode()
            shown += os.read(self.keyboard, 65_536)
        return shown.decode(errors="replace")

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self.device)[3] & termios.ECHO)


@pytest.fixture
def terminal(marked_copy):
    opened = []
    yield lambda *options: opened.append(Terminal(marked_copy, *options)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.keyboard)
        os.close(each.device)


def test_a_review_survives_a_kill_and_ctrl_c_and_then_ends(marked_copy, terminal):
    killed = terminal("--tag", "oven")
    killed.type("", until="1 problem")
    killed.type("2", until="1 solved")
    killed.process.send_signal(signal.SIGKILL)
    killed.process.wait()
    assert reviews_in(marked_copy) == ["topic 9 review question through 25"]

    stopped = terminal("--tag", "oven")
    stopped.type("", until="1 solved")
    assert "0 of 1 threads are labelled" in stopped.type("u12\x03", until="applies them")
    assert (stopped.process.wait(), stopped.echoes) == (0, True)
    assert reviews_in(marked_copy) == ["topic 9 review problem answered through 25"]

    last = terminal("--tag", "oven")
    last.type("", until="Which post")
    assert "1 of 1 threads are labelled" in last.type("12\r", until="applies them")
    assert reviews_in(marked_copy) == ["topic 9 review problem answered fix 12 through 25"]


def test_the_screen_follows_the_window_and_is_put_back_when_terminated(terminal):
    review = terminal()
    review.type("", until="q quit")
    termios.tcsetwinsize(review.device, (30, 100))
    review.type("", until="\x1b[30;1H")
    assert not review.echoes
    review.process.terminate()
    review.type("", until="\x1b[?1049l")
    assert (review.process.wait(), review.echoes) == (128 + signal.SIGTERM, True)


def test_without_a_terminal_the_file_is_offered(cli, marked_copy):
    result = cli("review")
    assert (result.exit_code, "--write FILE" in result.stderr) == (2, True)


def test_marked_and_unmarked_threads_look_alike(marked_copy):
    assert Sitting(marked_copy, 1)().replace("kettle", "compass").splitlines()[1:3] == [
        "The compass crashes on start",
        "",
    ]
    right, wrong = (
        [line for line in Sitting(marked_copy, number)().splitlines() if line.startswith("#")]
        for number in (1, 4)
    )
    assert [line[:-12] for line in right] == [line[:-12] for line in wrong]
    assert [line[:-12] for line in right] == ["#1 ada (asker)", "#2 cy", "#3 bo", "#4 ada (asker)  to #3"]
    assert "solved" not in Sitting(marked_copy, 5)().lower()
    assert "Saved topic 1: problem, answered, fix 3. " in Sitting(marked_copy, 1)("123")
    assert reviews_in(marked_copy) == ["topic 1 review problem answered fix 3 through 4 marked"]


def test_only_possible_labels_are_taken(marked_copy):
    press = Sitting(marked_copy, 5, 9)
    assert "  1 solved   5 unanswered\nPress one of 1, 5." in press("14")
    assert "4 open\nPress one of" in press("515")
    assert "There is no post 29." in press("129")
    assert "#2_" in press("2")
    press("\x7f1\r")
    assert reviews_in(marked_copy)[1] == "topic 9 review problem solved fix 1 through 25"


def test_skipped_threads_come_last_and_undo_reaches_earlier_sittings(marked_copy):
    assert "topic 3," in Sitting(marked_copy, 1, 2, 3)("s11n")
    press = Sitting(marked_copy, 1, 2, 3)
    assert "1 of 3 labelled   topic 3," in press()
    assert "topic 1," in press("3")
    assert "topic 3," in press("suu")
    assert "0 of 3 labelled   topic 2," in press("uuu")
    assert "Nothing to undo" in press("u")
    assert reviews_in(marked_copy) == []


def test_a_long_thread_folds_scrolls_and_keeps_its_place(marked_copy):
    press = Sitting(marked_copy, 9)
    assert "… 188 more lines; e shows them" in press()
    assert "Remark number 25" in press("G").partition("── end")[0]
    place = press("b").splitlines()[1:20]
    assert press("e").splitlines()[1:20] == place
    assert "Polite thanks" in press("?")
    assert press("1").splitlines()[1:20] == place
    assert reviews_in(marked_copy) == []
    assert press("g ").count("log line") == 19


@pytest.mark.parametrize("width", [20, 80])
def test_forum_text_stays_text_and_fits(hostile, tmp_path, width):
    lines = Sitting(copy_of(hostile, tmp_path), 5)(width=width).split("\n")
    assert len(lines) == 24
    assert "bell\\x07 escape\\x1b" in lines[1]
    assert all(line.isprintable() and cell_len(line) <= width for line in lines[1:20])
