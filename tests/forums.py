"""Two fictional forums: one whose every figure is known, and one written to break things."""

from html import escape

from tests.support import post, topic

MEMORY = "RuntimeError: CUDA out of memory. Tried to allocate {} MiB"
MISSING = "ModuleNotFoundError: No module named 'quillnet'"

MARKUP = """</script><img src=x onerror=alert(1)><a href="javascript:alert(2)"><!--<script>"""
MARKUP_NAME = "<img onerror=alert(3) src=x>"
FORMULA = '=HYPERLINK("https://evil.example","x")'
CONTROLS = 'bell\x07 escape\x1b[31m ]]> & 🙂 "quoted", naïve'


def code(text, prose="It stops here:"):
    return f"<p>{prose}</p><pre><code>{escape(text)}</code></pre>"


def small_topics():
    marisol = {"name": "Marisol Quenneville"}
    quote = (
        '<aside class="quote" data-username="mquenne" data-post="2" data-topic="2">'
        '<div class="title">mquenne:</div><blockquote>Try wrapping the loop</blockquote></aside>'
    )
    link = '<a href="https://code.example/ansel_ward/loop">code.example/ansel_ward/loop</a>'
    return [
        topic(
            1,
            "Training runs out of memory",
            post("ansel_ward", code(MEMORY.format(20))),
            post("bryony", "Which card is it?"),
            post("mquenne", "Halve the batch size.", accepted_answer=True, **marisol),
            post("ansel_ward", "Thanks Marisol, that fixed it!", reply_to_post_number=3),
        ),
        topic(
            2,
            "Validation runs out of memory",
            post("dashiell", code(MEMORY.format(512))),
            post(
                "mquenne",
                "Try wrapping the loop in <code>no_grad</code>, so that no graph is kept.",
                **marisol,
            ),
            post("dashiell", "Thank you, that worked! The problem is solved."),
        ),
        topic(
            3,
            "Dashiell's loop runs out of memory too",
            post(
                "bryony",
                code(MEMORY.format(64), 'Any idea, <a class="mention" href="/u/mquenne">@mquenne</a>?'),
            ),
            post("ansel_ward", f"{quote}<p>As Marisol Quenneville asks: which loop? Mine is at {link}.</p>"),
            slug="dashiell-s-loop",
        ),
        topic(
            4,
            "Cannot import quillnet",
            post("dashiell", code(f'  File "/home/dashiell/run.py", line 1\n{MISSING}')),
            post("bryony", "Which version do you have? Write to bryony@lab.example"),
        ),
        topic(5, "Import of quillnet fails", post("ansel_ward", code(MISSING))),
    ]


def hostile_topics():
    return [
        topic(
            number,
            title,
            post(FORMULA, code(f"RuntimeError: cannot open the href device {MARKUP}", escape(title))),
            post(MARKUP_NAME, f'<p>{escape(MARKUP)} <a href="javascript:alert(4)">href</a></p>', name=MARKUP),
            post(MARKUP_NAME, code("-1 + 2\r\nnext\tline", "@SUM(1)"), accepted_answer=True, name=MARKUP),
            tags=["+tag"],
        )
        for number, title in enumerate(
            [MARKUP, f"{MARKUP} again", "javascript:alert(5)", FORMULA, CONTROLS], 1
        )
    ]
