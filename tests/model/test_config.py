"""A forum's own patterns, and the file that holds them."""

import pickle
import re

import msgspec
import pytest

from graphkit.exceptions import BadInput
from graphkit.model.config import MAX_BYTES, Config, load_config
from graphkit.text.errors.find import find_errors
from graphkit.text.errors.patterns import Pattern
from tests.support import ROOT

EXAMPLE = re.search(r"```toml\n(.*?)```", (ROOT / "docs/errors.md").read_text(encoding="utf-8"), re.DOTALL)[1]


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "forum.toml"
        path.write_bytes(text.encode(encoding))
        return load_config(path)

    return load


def test_the_documented_example(load):
    text = "Plotter halted, fault P12 at 10:00\nPlotter halted, fault P13\nerror: telemetry is not enabled\n"
    assert len(find_errors(text)) == 1
    found = find_errors(text + "Plotter halted, fault P12 again", load(EXAMPLE).patterns)
    assert [error.signature for error in found] == ["Plotter fault P12", "Plotter fault P13"]
    assert found[0].line == "Plotter halted, fault P12 at 10:00"


def test_the_first_pattern_wins_over_later_and_built_in_ones():
    patterns = [Pattern("out of memory$", "Full"), Pattern("memory", ignore=True)]
    found = find_errors("CUDA out of memory\r\nKeyError: 'memory'\nKeyError: 'ink'", patterns)
    assert [error.signature for error in found] == ["Full", "KeyError: 'ink'"]


def test_a_pattern_can_add_a_wording_to_a_built_in_error():
    [own] = find_errors("GPU full", [Pattern("GPU full", "CUDA out of memory")])
    assert own.id == find_errors("CUDA out of memory")[0].id


def test_signatures_of_patterns_differ_by_any_group():
    patterns = [
        Pattern(r"pen (\S+)", r"The plotter stopped because one of its many pens is dry: pen \1 again")
    ]
    assert len(find_errors("pen 1\npen 2\npen red", patterns)) == 3


def test_no_file_and_an_empty_file_give_the_defaults(load):
    assert load_config(None) == load("") == Config()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_however_it_was_saved(load, encoding):
    assert load(EXAMPLE.replace("\n", "\r\n"), encoding) == load(EXAMPLE)


@pytest.mark.parametrize(
    ("regex", "line"),
    [
        ("Plotter\xa0halted", "Plotter halted"),
        ("Plotter halted", "Plotter\xa0halted"),
        ("Plotter\u202f+halted", "Plotter  halted"),
        ("Plot\xadter\u200b halted", "Plotter halted"),
        ("pen “red” won’t start – P[0–9]", 'pen "red" won\'t start - P7'),
        ("Stift gelo\u0308scht", "Stift gelöscht"),
        ("Plotter\u3000停止", "Plotter\u3000停止"),
    ],
)
def test_typography_does_not_stop_a_pattern_matching(load, regex, line):
    patterns = load(f"[[patterns]]\nregex = '{regex}'\nsignature = 'Halt'").patterns
    assert [error.signature for error in find_errors(line, patterns)] == ["Halt"]
    assert not find_errors("Plotter started", patterns)


def test_an_ellipsis_in_a_pattern_is_not_three_wildcards():
    assert not find_errors("Waiting room", [Pattern("Waiting…", "Stuck")])


def test_a_config_copied_from_a_web_page(load):
    copied = "[[patterns]]\nregex\xa0=\xa0‘pen\xa0dry’\n\xa0 signature = “Dry pen”"
    assert load(copied).patterns == (Pattern("pen dry", "Dry pen"),)


def test_a_config_survives_json_and_pickle(load):
    config = load(EXAMPLE)
    assert msgspec.convert(msgspec.json.decode(msgspec.json.encode(config)), Config) == config
    assert pickle.loads(pickle.dumps(config)) == config


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[patterns]\n", "not valid TOML: .*line 1"),
        ('[[patterns]]\nregex = "\\d"', "line 2.*single quotes"),
        ("[[pattern]]\nregex = 'a'", "unknown setting `pattern`"),
        ("[patterns]\nregex = 'a'", "double brackets"),
        ("[[patterns]]\nsignature = 'a'", "pattern 1: .*missing.*`regex`"),
        ("[[patterns]]\nregex = 3\nignore = true", "pattern 1: .*`regex`"),
        ("[[patterns]]\nregex = 'a'\nname = 'b'", "pattern 1: .*unknown field `name`"),
        ("[[patterns]]\nregex = 'a'\nignore = true\n[[patterns]]\nregex = 'b'", "pattern 2: give either"),
        ("[[patterns]]\nregex = 'a'\nignore = true\nsignature = 'b'", "give either"),
        ("[[patterns]]\nregex = '(a'\nignore = true", "not a regular expression: .*position 0"),
        ("[[patterns]]\nregex = 'a*'\nignore = true", "every line"),
        ("[[patterns]]\nregex = 'a'\nsignature = 'b \\1'", "does not fit"),
        ("[[patterns]]\nregex = 'a'\nsignature = '\\g<code>'", "does not fit.*code"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep"),
        pytest.param("#" * (MAX_BYTES + 1), "at most", id="large"),
    ],
)
def test_mistakes_name_the_file_and_the_cause(load, text, cause):
    with pytest.raises(BadInput, match=rf"forum\.toml: .*{cause}"):
        load(text)


def test_unreadable_files(load, tmp_path):
    with pytest.raises(BadInput, match=r"absent\.toml: cannot read"):
        load_config(tmp_path / "absent.toml")
    with pytest.raises(BadInput, match="save the file as UTF-8"):
        load("# café", "latin-1")
