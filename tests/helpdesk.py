"""A fictional forum for the tests of `ask`, `queue` and `gaps`, in which every right answer is known."""

from tests.support import SITE, post, topic

JAMMED = "OSError: the spool widget is jammed"
FROZEN = "RuntimeError: the valve controller is frozen"
OIL = (
    "<p>You need to oil the spool, because dry bearings stop the widget from turning. Open the side cover, "
    "remove the old grease and run this command twice before the next print job:</p>"
    "<pre>spool oil --all</pre>"
)
PLANE = "You should plane the rudder along the grain, then seal both edges with two coats of marine varnish."
WORKS = "Thanks, that fixed it! It works now."


def failing(username, error, doing="start a print job"):
    return post(username, f"<p>It fails when I {doing}. How can I fix this?</p><pre>{error}</pre>")


def _resolved(topic_id, title, question, helper, fix, **fields):
    thanks = post(question["username"], WORKS)
    return topic(topic_id, title, question, post(helper, fix, accepted_answer=True), thanks, **fields)


def topics():
    """Its now is day 400. `bo` and `cy` are ever present, `wren` knows rudders, and `gus` has left."""
    chores = ["lamp", "kettle", "fridge", "toaster", "radio", "heater", "blender", "camera"]
    rudder = "My wooden rudder warps and sticks in wet weather. How can I keep the rudder straight?"
    return [
        *(
            _resolved(
                n,
                f"Anchor chain rusts, case {n}",
                post("ann", "My anchor chain rusts. Why?"),
                "gus",
                "Use zinc.",
            )
            for n in (1, 2, 3)
        ),
        _resolved(10, "Spool widget jammed when printing", failing("ada", JAMMED), "bo", OIL, day=300),
        topic(
            11,
            "Fan is loud",
            post("dee", "My fan is very loud at night. How can I make it quiet?"),
            post("cy", "Set the fan curve to silent in the power menu.", accepted_answer=True),
            failing("eve", FROZEN, "open the valve"),
            day=301,
        ),
        _resolved(
            12,
            "Crash on saving a map",
            failing("fay", "Segmentation fault", "save a map"),
            "cy",
            "Delete the tile cache.",
            day=302,
        ),
        _resolved(13, "Wooden rudder warps", post("hal", rudder), "wren", PLANE, day=303),
        *(
            _resolved(
                20 + n,
                f"My {thing} hums",
                post(f"user{n}", f"Why does my {thing} hum in wet weather?"),
                ("bo", "cy", "dan", "bo", "cy", "dan", "bo", "cy")[n],
                f"Ground the {thing}.",
                day=380 + n,
            )
            for n, thing in enumerate(chores)
        ),
        topic(40, "Valve controller frozen", failing("ike", FROZEN, "open the valve"), day=340),
        topic(41, "Crash on playing a song", failing("jo", "Segmentation fault", "play a song"), day=390),
        topic(42, "Printing stops: spool widget jammed", failing("kim", JAMMED), day=395, tags=["print"]),
        topic(
            43, "Rudder sticks", post("lee", "My rudder sticks in wet weather. How can I fix that?"), day=396
        ),
        topic(
            44,
            "Anchor chain is rusty",
            post("max", "How do I stop rust on an anchor chain?"),
            day=397,
            closed=True,
        ),
        topic(
            45,
            "Spool widget jammed again",
            post(
                "ned",
                f'<p>I tried <a href="{SITE}/t/topic-10/10">this</a> and it still fails '
                f"when I start a print job. How can I fix it?</p><pre>{JAMMED}</pre>",
            ),
            day=398,
        ),
        topic(46, "Valve controller is frozen at start", failing("oz", FROZEN, "open the valve"), day=400),
    ]
