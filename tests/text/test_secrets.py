"""Every secret here is invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphkit.text.secrets import MASK, without_secrets
from tests.forums import code
from tests.support import build, post, topic

KEY = "q7Lm2Xw9Rt4Vb8Nc3Kd6"


@pytest.mark.parametrize(
    ("form", "secret"),
    [
        ("postgresql://app:{}@db:5432/app", "tulip"),
        ("redis://:{}@cache", "p@ss:w0rd"),
        ("GET /results.csv?api_key={}&page=2 HTTP/1.1", KEY),
        ("{{'password': '{}', 'port': 5432}}", "two words"),
        ('{{\\"clientSecret\\": \\"{}\\"}}', "tulip"),
        ("MAIL_PASSWORD=“{}” # mine", "tulip"),
        ("DB_PASS={}\nDB_HOST=db", "tu&lip,4"),
        ("env:\n  POSTGRES_PASSWORD: {}\n", "tulip"),
        ("Server=db;Pwd={};User Id=app", "tulip"),
        ("connect(host=db, password={}).", "tulip42"),
        ("?next=/a&key=1&access_token={}", KEY),
        ("-H 'Authorization: Bearer {}'", KEY),
        ('"Authorization": "Basic {}"', "YXBwOnR1bGlw"),
        ("curl -s -u app:{} https://a.example", "tulip"),
        ("manage users create --password {} ada", "tulip"),
        ("CREATE ROLE app WITH PASSWORD '{}';", "tulip"),
        ("login('{}')", "hf_" + KEY * 2),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END", f"{KEY * 3}\n{KEY}=="),
    ],
)
def test_a_secret_is_masked_and_nothing_else(form, secret):
    assert without_secrets(form.format(secret)) == form.format(MASK)
    assert without_secrets(form.format(MASK)) == form.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "PASSWORD=$DB_PASSWORD api_key=<your key> secret={{ vault }} SECRET=xxxxxx",
        "password = os.environ['PASSWORD']; connect(password=settings.password, pwd=db_password)",
        "Access denied for user 'app' (using password: YES)",
        "Password: the one that I was sent",
        "SyntaxError: Unexpected token: punc",
        "Missing key: 'encoder.layer4.0.conv1.weight', pad_token='[PAD]'",
        "http://localhost:5000/@ada and git@code.example:a/b.git",
        "Can't locate revision identified by '0a1b2c3d4e5f'",
        "PWD=/srv/app, bearer authentication, task-specific-2d-segmentation-model",
    ],
)
def test_what_is_no_secret_stays(text):
    assert without_secrets(text) == text


@given(st.lists(st.sampled_from(["password", "key", "=", ":", " ", "'", "://", "@", "a1", "\n", "&", "."])))
def test_nothing_is_added_but_the_mask(pieces):
    rest = iter("".join(pieces))
    assert all(letter in rest for letter in without_secrets("".join(pieces)).replace(MASK, ""))


def test_no_finding_and_no_page_shows_a_secret(tmp_path):
    error = f"ConnectionError: cannot reach the results server with api_key={KEY}"
    fix = code("DATABASE_URL=postgresql://app:tulip42@db/app", "Set this in your settings, and restart:")
    graph = build(
        tmp_path,
        *(
            topic(
                n,
                "Results server is not reached",
                post(f"asker{n}", code(error)),
                post("bryony", fix, accepted_answer=True),
            )
            for n in (1, 2, 3)
        ),
    )
    tables = [
        graph.topics(),
        graph.errors(),
        graph.fixes(),
        graph.table("REPORTS"),
        graph.thread(1)[["excerpt"]],
    ]
    shown = [str(table.to_dict()) for table in tables]
    shown += [graph.export(tmp_path, kind).read_text("utf-8") for kind in ("html", "markdown")]
    for text in shown:
        assert "hidden" in text
        assert "tulip" not in text
        assert KEY.lower() not in text.lower()
