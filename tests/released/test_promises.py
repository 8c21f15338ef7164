"""Programs written for a released version keep working."""

import subprocess
import sys
from pathlib import Path

import pytest

from graphkit.reports import REPORTS
from graphkit.reports.filters import FILTERS
from tests.released.surface import surface

HERE = Path(__file__).parent


@pytest.mark.parametrize("record", sorted(HERE.glob("*.txt")), ids=lambda record: record.stem)
def test_every_released_name_is_still_there(sample, record):
    filters = {f"python Graph.{report} keyword {name}" for report in REPORTS for name in FILTERS}
    lost = set(record.read_text(encoding="utf-8").splitlines()) - surface(sample) - filters
    assert not lost, "\n".join(sorted(lost))


def test_a_program_for_the_first_release_runs(tmp_path):
    done = subprocess.run([sys.executable, HERE / "program.py"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("finished\n", "")
