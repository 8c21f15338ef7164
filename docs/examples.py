"""Runs the commands in the manual's `console` blocks, and writes what they print under them: `make docs`.

The commands of a page run in order, in an empty folder. `| head -N` may follow one.
"""

from __future__ import annotations

import re
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path

from typer.testing import CliRunner

import graphkit
from graphkit.cli.app import app
from graphkit.sample import SAMPLE

ROOT = Path(__file__).parent.parent
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if "```console" in page.read_text(encoding="utf-8")
]
WIDTH = 100

_BLOCK = re.compile(r"(?ms)(?<=^```console\n).*?(?=^```)")


def with_output(page: Path) -> str:
    """A page's text, with today's output. The sample's graph is there from the start, unless it is built."""
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        if not re.search(r"(?m)^\$ graphkit (?:demo|build)", text):
            graphkit.build(SAMPLE)
        return _BLOCK.sub(lambda block: "".join(map(_run, re.findall(r"(?m)^\$ (.*)", block[0]))), text)


def _run(line: str) -> str:
    command, _, count = line.partition(" | head -")
    result = CliRunner().invoke(app, shlex.split(command)[1:], env={"COLUMNS": str(WIDTH)})
    if result.exit_code:
        raise SystemExit(f"`{line}` failed: {result.output}") from result.exception
    printed = result.stdout.splitlines()[: int(count)] if count else result.output.splitlines()
    return "\n".join([f"$ {line}", *map(str.rstrip, printed)]).rstrip() + "\n"


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(with_output(each), encoding="utf-8")
