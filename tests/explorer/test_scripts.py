"""The scripts as page.py joins them."""

import re
from collections import Counter

from tests.support import ROOT

_DECLARED = re.compile(r"^(?:export )?(?:async )?(?:function|const|let|class) (\w+)", re.MULTILINE)


def test_no_two_modules_declare_the_same_name():
    modules = (ROOT / "graphkit" / "explorer" / "assets" / "js").glob("*.js")
    names = Counter(name for module in modules for name in _DECLARED.findall(module.read_text("utf-8")))
    assert names["showView"] == 1
    assert [name for name, uses in names.items() if uses > 1] == []
