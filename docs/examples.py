"""Runs the commands in the manual's `console` blocks, and writes what they print under them: `make docs`.

The commands of a page run in order, in a folder that looks like a clone. `| head -N` or `> FILE` may follow
one of graphkit's. A PNG file that they write replaces the one in `images/`.
"""

from __future__ import annotations

import re
import shlex
import shutil
import subprocess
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
_COMMAND = re.compile(r"graphkit (?P<words>.*?)(?: \| head -(?P<lines>\d+)| > (?P<file>\S+))?")


def with_output(page: Path, images: Path | None = None) -> str:
    """A page's text, with today's output. The sample's graph is there from the start, unless it is built."""
    text = page.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for part in ("graphkit", "docs"):
            Path(part).symlink_to(ROOT / part)
        if not re.search(r"(?m)^\$ graphkit (?:demo|build)", text):
            graphkit.build(SAMPLE)
        text = _BLOCK.sub(lambda block: "".join(map(_run, re.findall(r"(?m)^\$ (.*)", block[0]))), text)
        for image in Path().glob("*.png") if images else ():
            shutil.copy(image, images)
    return text


def _run(line: str) -> str:
    return "\n".join([f"$ {line}", *map(str.rstrip, _printed(line))]).rstrip() + "\n"


def _printed(line: str) -> list[str]:
    if not (command := _COMMAND.fullmatch(line)):
        return subprocess.check_output(line, shell=True, text=True).splitlines()
    result = CliRunner().invoke(app, shlex.split(command["words"]), env={"COLUMNS": str(WIDTH)})
    if result.exit_code:
        raise SystemExit(f"`{line}` failed: {result.output}") from result.exception
    if command["lines"]:
        return result.stdout.splitlines()[: int(command["lines"])]
    return (result.stderr if command["file"] else result.output).splitlines()


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(with_output(each, ROOT / "docs/images"), encoding="utf-8")
