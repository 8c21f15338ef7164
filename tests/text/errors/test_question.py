"""A question's main error. None of these questions is among those that the weights were fitted on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit.text.errors.find import MAX_ERRORS, find_errors
from graphkit.text.errors.generic import is_generic
from graphkit.text.errors.patterns import Pattern
from graphkit.text.errors.question import question_errors
from graphkit.text.errors.readings import MAX_QUOTED


def main_error(body, title="Trouble", patterns=()):
    best = max(question_errors(title, body, patterns), key=lambda each: each.score, default=None)
    return best.error.signature if best and best.score > 0 else None


@pytest.mark.parametrize(
    ("body", "signature"),
    [
        ('It only says "the nib is not seated" when I draw.', "the nib is not seated"),
        ("I get the error “Paper is wider than the tray” on each try.", "Paper is wider than the tray"),
        ("Drawing ends with this error:\nCarriage has left its rail\nWhy?", "Carriage has left its rail"),
        ("I got an error saying: Ink profile is not valid. I have no idea why.", "Ink profile is not valid"),
        ('I can\'t get it to draw because I get the error "no pen found".', "no pen found"),
        ("Since Monday the page is just 504 Gateway Time-out for us.", "HTTP 504 Gateway Timeout"),
        ("My browser shows ERR_CONNECTION_RESET at once.", "ERR_CONNECTION_RESET"),
    ],
)
def test_a_message_in_prose(body, signature):
    assert main_error(body) == signature


@pytest.mark.parametrize(
    ("line", "signature"),
    [
        ('{"status": 400, "error": {"reason": "the tray does not exist"}}', "the tray does not exist"),
        (r'{"log": "{\"error\": \"the tray does not exist\"}"}', "the tray does not exist"),
        (r'{"log": "Traceback:\n  draw()\nOSError: the tray is bent\n"}', "OSError: the tray is bent"),
        ("<fault><faultstring>the tray does not exist</faultstring></fault>", "the tray does not exist"),
        ('time="10:00" level=error msg="cannot lift the left tray" pen=2', "cannot lift the left tray"),
        ("bash: plotctl: command not found", "command not found: 'plotctl'"),
        ("mv: cannot move the tray: Permission denied", "mv: cannot move the tray: Permission denied"),
        ("ERROR 1054 (42S22): Unknown column 'hue' in list", "Unknown column 'hue' in list"),
        ("ORA-01017: invalid logon for this schema", "ORA-01017: invalid logon for this schema"),
        ("docker: Error response from daemon: no such volume here.", "no such volume here"),
        ("#4 1.25 E: Unable to locate package plotctl", "Unable to locate package plotctl"),
        ("pen.rb:4:in `dip': the well is dry (ArgumentError)", "ArgumentError: the well is dry"),
        ("Error in mix(a, b) : non-numeric argument to operator", "non-numeric argument to operator"),
        ("** (ArgumentError) the well is dry", "ArgumentError: the well is dry"),
    ],
)
def test_records_and_the_messages_of_other_tools(line, signature):
    assert main_error(f"This is all there is.\n{line}") == signature
    assert [error.signature for error in find_errors(line)] == [signature]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Slow drawing", "I never get CUDA out of memory, it is only slow."),
        ("How to set up a SIGKILL handler?", "I want to lift the pen first."),
        ("Crash?", "It ends without a segmentation fault."),
        ("Theme", "How can I customize the 403 Forbidden page?"),
        ("Version 3 is out", "Fixed segmentation fault in the tray dialog"),
        ("Cannot find the tray menu", "Where did it go?"),
        ("Precision", "The error of the pen is about 2 mm. Is that usual?"),
        ("Style", 'raise OSError("the well is dry")\nIs that the right class?'),
        ("Screenshot", "I get this error:\n(…)\nI have tried another cable."),
    ],
)
def test_a_mention_is_no_report(title, body):
    assert main_error(body, title) is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "OSError: the well is dry\nCalledProcessError: Command 'dip' returned non-zero exit status 1.",
            "OSError: the well is dry",
        ),
        ("Segmentation fault\nValueError: the nib must be round", "ValueError: the nib must be round"),
        (
            "ink.PenException: Could not make a pen\n at a.B.c(B.java:1)\n"
            "Caused by: ink.WellException: the well is dry\n at a.B.d(B.java:2)",
            "WellException: the well is dry",
        ),
        (
            "ConnectionError: Max retries exceeded with url: /ink (Caused by NewConnectionError('<Link>:"
            " Failed to establish a new connection: [Errno 113] No route to host'))",
            "OSError: [Errno 113] No route to host",
        ),
    ],
)
def test_the_cause_wins_over_its_wrapper(body, cause):
    assert main_error(body) == cause


def test_a_wrapper_is_the_main_error_where_nothing_else_is():
    assert main_error("Segmentation fault (core dumped)") == "Segmentation fault (SIGSEGV)"


def test_the_title_tells_which_line_of_a_log_matters():
    log = "[ERROR] 10:00:01 Cannot reach the update server\n[ERROR] 10:00:02 Cannot lower the second pen"
    assert main_error(log, "Cannot lower the second pen") == "Cannot lower the second pen"
    assert main_error(log) == "Cannot reach the update server"


def test_own_patterns_outweigh_all_signs():
    body = 'OSError: the well is dry\nfault P3\nIt says "the nib is not seated"'
    assert main_error(body, patterns=[Pattern(r"fault (P\d)", r"Plotter fault \1")]) == "Plotter fault P3"
    assert main_error(body.split("\n")[2], patterns=[Pattern("nib", ignore=True)]) is None


@pytest.mark.parametrize(
    ("signature", "generic"),
    [
        ("CalledProcessError: Command 'dip' returned non-zero exit status 1", True),
        ("Segmentation fault (SIGSEGV)", True),
        ("SyntaxError: invalid syntax", True),
        ("Loading * - load failed", True),
        ("Tray refresh failed", True),
        ("PlotterError", True),
        ("MemoryError", False),
        ("Request timed out", True),
        ("Failed to load the drawing", True),
        ("FileNotFoundError: [Errno 2] No such file or directory: *", True),
        ("fatal error: 'nib.h': No such file or directory", False),
        ("The following packages are not available: quill", False),
        ("An error occurred when calling the Dip operation: Forbidden", False),
        ("SSLError: certificate verify failed", False),
    ],
)
def test_generic_wordings(signature, generic):
    assert is_generic(signature) is generic


PIECES = ["error: ", "I get ", " says ", "cannot ", "KeyError", "Error(", "Caused by ", "404 Not Found", "İ"]


@given(*[st.lists(st.sampled_from([*PIECES, *"'\"“[]()\\:.{\n ", "ink " * 99]) | st.text(max_size=4))] * 2)
def test_any_question_gives_bounded_distinct_errors(title, body):
    found = [each.error for each in question_errors("".join(title), "".join(body))]
    assert len({error.id for error in found}) == len(found) <= MAX_ERRORS
    assert all(error.signature and 0 < len(error.line) <= MAX_QUOTED for error in found)


@pytest.mark.parametrize(
    "body",
    [
        "After I updated my plotter I got OSError: the well is dry.",
        "OSError: the well is dry. I have filled it twice, so please help.",
    ],
)
def test_the_line_leaves_out_what_the_asker_says(body):
    assert [each.error.line for each in question_errors("Ink", body)] == ["OSError: the well is dry."]


def test_the_line_keeps_a_message_whose_words_the_asker_used_first():
    body = "I cannot use the inkwell at all. I only get NameError: name 'inkwell' is not defined."
    assert "name 'inkwell' is not defined" in question_errors("Ink", body)[0].error.line
