"""What counts as an error line, how its signature reads, and the limits."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit.text.errors.find import MAX_ALIKE, MAX_ERRORS, find_errors
from graphkit.text.errors.readings import MAX_QUOTED, MAX_SIGNATURE


def signatures(text):
    return [error.signature for error in find_errors(text)]


@pytest.mark.parametrize(
    ("line", "signature"),
    [
        ("ValueError: row 12 of /srv/ink.csv is empty. Please fill it.", "ValueError: row * of * is empty"),
        ("ink.errors.NibError: nib 0x7f00aa11 is bent (since 3 days)", "NibError: nib * is bent"),
        ("\x1b[31mOSError: the well is dry\x1b[0m", "OSError: the well is dry"),
        (
            "RuntimeError: pen stopped with exit code 9 after 4.5s",
            "RuntimeError: pen stopped with exit code 9 after *",
        ),
        ("RuntimeError: size[2] must be odd, not [4, 4]", "RuntimeError: size[*] must be odd, not *"),
        ("[WinError 5] Access is denied: 'D:\\ink'", "OSError: [WinError 5] Access is denied: *"),
        ("ink.c:3:9: fatal error: 'cstdink' file not found", "'cstdink' file not found"),
        ("libGL error: no such driver", "libGL error: no such driver"),
        ("E0102 10:00:00.123456 4411 pen.cc:88] Nib 3 is not loaded", "Nib * is not loaded"),
        ("Failed to open the ink well: /srv/well/7", "Failed to open the ink well: *"),
        ('It shows the error "No ink left in this well" and quits.', "No ink left in this well"),
        ("I get this error:\nUnable to reach the ink server", "Unable to reach the ink server"),
        ("RuntimeError:\n\nArguments of draw are wrong", "RuntimeError: Arguments of draw are wrong"),
        ('Traceback (most recent call last):\n  File "a.py", line 1\nMemoryError', "MemoryError"),
        ("panic: runtime error: index out of range [5]", "runtime error: index out of range *"),
        ("TypeError: pen is not callable\nany ideas why", "TypeError: pen is not callable"),
    ],
)
def test_signatures_read_like_the_error(line, signature):
    assert signatures(line) == [signature]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "error:",
        "Error:\nThanks for looking.",
        "I get the following error:",
        "I found the error: I forgot to fill the well.",
        "The mean squared error is too high, and an exception would be nice.",
        "Error while drawing",
        "Cannot load my drawing",
        "ValueError",
        "RuntimeError                              Traceback (most recent call last)",
        'raise RuntimeError("CUDA out of memory")',
        '--> 205     raise ValueError(f"KeyError: {key} is missing")',
        "except ValueError: pass",
        "except (KeyError, OSError) as error:",
        'throw new TypeError("error: no pen was given");',
        "} catch (IllegalStateException error) {",
        'print("Error: no pen was given")',
        'std::cerr << "ERROR: no pen was given" << std::endl;',
        "if (status == CUDNN_STATUS_BAD_PARAM) {",
        "    :raises ValueError: if the pen is dry",
        "cudnnCreate returned CUDNN_STATUS_SUCCESS",
        "Compile with `TORCH_USE_CUDA_DSA` to enable device-side assertions.",
        "[INFO] 10:00:00 Could not find a cached pen, so making one",
        "[CRITICAL][Stream] 01.02.2024 10:00:00 [] (unknown:0) - Loading with the default reader",
        "-- Could NOT find Quill (missing: QUILL_DIR)",
        "make[2]: *** [Makefile:12: all] Error 2",
        "pen.py:3: DeprecationWarning: dip() is going away",
        "[ERROR] See the pen's log for the error message",
    ],
)
def test_source_code_prose_and_noise_report_nothing(text):
    assert signatures(text) == []


def test_a_chained_traceback_reports_each_exception():
    text = """Traceback (most recent call last):
  File "pen.py", line 4, in dip
    return wells[colour]
KeyError: 'teal'

During handling of the above exception, another exception occurred:

Traceback (most recent call last):
  File "pen.py", line 6, in dip
    raise LookupError("no well holds that colour")
LookupError: no well holds that colour"""
    assert signatures(text) == ["KeyError: 'teal'", "LookupError: no well holds that colour"]


@pytest.mark.parametrize(
    "aftermath", ["collect2: error: ld returned 1 exit status", "pen.py:3: UserWarning: the nib is worn"]
)
def test_aftermath_counts_only_alone(aftermath):
    assert len(signatures(aftermath)) == 1
    assert signatures(f"{aftermath}\n/usr/bin/ld: cannot find -link") == ["ld: cannot find '-link'"]


def test_the_line_is_as_pasted_with_its_continuation():
    [error] = find_errors("Hello\r\n  [rank1]: OSError: can’t write to\r\n  the well\r\nBye")
    assert error.line == "[rank1]: OSError: can’t write to the well"


def test_a_long_line_is_quoted_around_its_error():
    [error] = find_errors("We drew all day. " * 60 + "Then: OSError: the inkwell is dry. " + "We wept. " * 60)
    assert "OSError: the inkwell is dry" in error.line


def test_ids_are_fixed_for_ever():
    assert [error.id for error in find_errors("CUDA out of memory\nKeyError: 'teal'")] == [
        "445e9d7913",
        "2d0f5f041c",
    ]


def test_a_post_reports_a_limited_number_of_errors():
    words = [f"{a}{b}" for a in "bcdfg" for b in "aeiou"]
    assert len(find_errors("\n".join(f"OSError: the {word} is dry" for word in words))) == MAX_ERRORS
    assert len(find_errors("\n".join(f"a.c:1:1: error: the {word} is dry" for word in words))) == MAX_ALIKE
    assert len(find_errors("\n".join(f"KeyError: '{word}x'" for word in words))) == MAX_ALIKE


@pytest.mark.parametrize(
    "filler", ["[ERROR] 10:00:00 Could not see pen 7\n" + "drawing " * 120 + "\n", "pen 7 is not seen. "]
)
def test_the_end_of_a_five_megabyte_paste_is_read(filler):
    text = filler * (5_000_000 // len(filler)) + "\nOSError: the well is dry"
    assert signatures(text)[-1] == "OSError: the well is dry"


PIECES = [
    "ValueError: ",
    "error",
    "ERROR: ",
    "CMake Error at ",
    "undefined symbol: _ZN",
    "Command ",
    "Could not ",
]


@given(st.lists(st.sampled_from([*PIECES, *"'\"“[]()/\\:.*{\n\t 9", "ink " * 200]) | st.text(max_size=5)))
def test_any_text_gives_bounded_distinct_errors(pieces):
    found = find_errors("".join(pieces))
    assert len({error.id for error in found}) == len(found) <= MAX_ERRORS
    assert all(0 < len(e.signature) <= MAX_SIGNATURE and 0 < len(e.line) <= MAX_QUOTED for e in found)


@given(st.integers(0, 10**9), st.from_regex(r"(/[a-z]{2,8}){2,4}\.csv", fullmatch=True))
def test_numbers_and_paths_never_change_an_id(number, path):
    pasted = find_errors(f"[{number}] ValueError: row {number} of {path} is empty")
    assert [error.id for error in pasted] == [find_errors("ValueError: row 1 of /a/b.csv is empty")[0].id]


def test_worker_processes_need_no_heavy_import():
    code = "import sys, graphkit.model.config; print({'numpy', 'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
