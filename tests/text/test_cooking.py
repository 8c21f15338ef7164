"""Markdown and plain text give what the forum's own HTML would."""

import pytest

from graphkit.text.cooking import cook, from_markdown
from graphkit.text.html import Quote, read_body

RAW = """[quote="Ada L., post:2, topic:7, username:ada"]
Try the other driver, @cy.
[/quote]
@ada that **failed** :frowning: on `x[i]`, see [the log](https://logs.example/1) or https://docs.example/a_b_c.

```python
@torch.jit.script
def f(x): return x[b] < 1  # [quote]not one[/quote]
```

[code]
make -j
[/code]
![shot|690x388](upload://abc.png) [trace.txt|attachment](upload://def.txt) mail me@home.example
"""


@pytest.mark.parametrize("to_html", [cook, from_markdown])
def test_markdown(to_html):
    body = read_body(to_html(RAW))
    assert body.text.split("\n\n") == [
        "@ada that failed  on x[i], see the log or https://docs.example/a_b_c.",
        "trace.txt mail me@home.example",
    ]
    assert body.code == "@torch.jit.script\ndef f(x): return x[b] < 1  # [quote]not one[/quote]\n\nmake -j"
    assert (body.mentions, body.hrefs) == (["ada"], ["https://logs.example/1", "https://docs.example/a_b_c"])
    assert body.quotes == [Quote(7, 2, "ada", "Try the other driver, @cy.")]


def test_plain_text_stays_as_it_is():
    text = '@bo it stops:\n  File "a.py", in <module>\n    self.__init__(*a, *b)\n# 1 &amp; (https://docs.example)'
    body = read_body(cook(text + "\nimage1920×1080 42.1 KB"))
    assert (body.text, body.mentions, body.hrefs) == (text, ["bo"], ["https://docs.example"])


@pytest.mark.parametrize("raw", ["[quote]\nunclosed", "<textarea>\nunclosed", "a <title> unclosed"])
def test_a_stray_tag_swallows_nothing(raw):
    assert read_body(from_markdown(f"{raw}\n\n[b]Oil[/b] it.")).text.split()[-3:] == [
        "unclosed",
        "Oil",
        "it.",
    ]


def test_html_is_left_alone():
    assert cook("<p>**a** @b</p>") == "<p>**a** @b</p>"


@pytest.mark.parametrize(
    "code",
    ["@torch.no_grad()", "@staticmethod\n    def f(x):", "npm i @scope/name", "SET @day = 1", '"@time": 1'],
)
def test_code_in_plain_text_mentions_nobody(code):
    assert read_body(cook(f"@ada.\n{code}")).mentions == ["ada"]
