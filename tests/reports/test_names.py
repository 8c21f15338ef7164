"""Which words of a fictional forum are taken for people."""

import pytest

from graphkit.reports.anonymize.names import Names
from graphkit.reports.anonymize.roster import Roster
from graphkit.reports.anonymize.usage import Post, Usage

PEOPLE = {
    "K": ["kernel"],
    "J": ["jo.ray", "Jo Ray"],
    "T": ["TomRay77"],
    "D": ["don", "林美玲"],
    "V": ["vellacin"],
    "N": ["nvidia_driver_fan"],
    "W": ["will"],
    "S": ["Sam_Oake"],
    "P": ["panda"],
    "A": ["asker"],
}
CHAT = "The kernel fails, and it will mark a pandas table on Ubuntu. My SamNet has a driver."


@pytest.fixture(scope="module")
def names():
    roster = Roster()
    for person, spellings in PEOPLE.items():
        roster.accounts[spellings[0].lower()] = person
        for name in spellings:
            roster.add(person, name)
    posts = []
    for topic in range(25):
        roster.present[topic] = {"A", "V"}
        posts += [Post(topic, "A", None, CHAT, ""), Post(topic, "A", "V", "Hi Inés,\nthanks @vellacin", "")]
    roster.present[25] = {"A", "S", "V"}
    posts += [Post(25, "S", "A", "Ask @velacin.\n\nRegards,\nBibi", "")]
    return Names(roster, Usage(roster, lambda: posts, ["RuntimeError: Found no NVIDIA driver"]))


@pytest.mark.parametrize(
    ("present", "text", "hidden"),
    [
        ("", "As INES said, and ines's script", "As V said, and V's script"),
        ("", "by Inés Vella-Quorn and Bibi", "by V and S"),
        ("T", "Hi wesley, it runs.\nCheers, Tom", "Hi someone, it runs.\nCheers, T"),
        ("", "ask @kernel, or velacin.", "ask @K, or V."),
        ("K", "Thanks Kernel, the kernel runs", "Thanks K, the kernel runs"),
        ("K", "do as kernel said", "do as K said"),
        ("W", "Will, it will do. I asked Will.", "W, it will do. I asked W."),
        ("", "JO RAY wrote jo_ray's patch", "J wrote J's patch"),
        ("J", "Thanks Ray", "Thanks J"),
        ("T", "Thanks Ray", "Thanks T"),
        ("", "Thanks Ray", "Thanks someone"),
        (
            "",
            "Dear Dr. Okonkwo and Ilse,\nit runs.\n-Yusuf",
            "Dear Dr. someone and someone,\nit runs.\n-someone",
        ),
        ("", "vellacins idea, thanksvellacin, vellacinThanks, inesvellacin", "V idea, thanksV, VThanks, V"),
        ("", "像vellacin做的, 谢谢林美玲的帮助, 问@kernel吧", "像V做的, 谢谢D的帮助, 问@K吧"),
        ("", "code.example/tomray77/x, github.com/kernel/x", "code.example/T/x, github.com/K/x"),
        ("", r"C:\Users\Ann Stranger\a.py, /u/stranger", r"C:\Users\someone\a.py, /u/someone"),
        ("", "ml@lab.example, ml@box:~$ ls", "someone@hidden, someone@hidden:~$ ls"),
        ("", '[quote="jo.ray, post:2"]', '[quote="J, post:2"]'),
    ],
)
def test_a_person_goes(names, present, text, hidden):
    assert names.hide(text, set(present)) == hidden


@pytest.mark.parametrize(
    "text",
    [
        "Kernel panic: the kernel fails",
        "Found no NVIDIA driver on your system",
        "Thanks, will try. Will it run?",
        "I don't know an array of rays",
        "Hi all, hello World! Thanks in advance",
        "Hi, Ubuntu fails. It needs:\n- Python\n- Ubuntu",
        "No module named pandas or SamNet",
        "@torch.no_grad() and lodash@4.17.21 and icon@2x.png",
        "Install @kernel/tools. It gives NaN. Regards,\nMAX_KERNEL_AGE",
        "root@board:~# ls /home/ubuntu/scans for the MR Head",
        "Hello Drivers, it runs",
        "git@github.com:stranger/x, /api/users/7",
    ],
)
def test_other_words_stay_even_beside_their_namesakes(names, text):
    assert names.hide(text, set(PEOPLE)) == text


def test_code_loses_names_and_keeps_words(names):
    code = '@kernel\nprint("Hello Kernel!")  # /srv/vellacin/x'
    assert names.hide(code, {"K"}, prose=False) == code.replace("vellacin", "V")
