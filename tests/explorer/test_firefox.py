"""A smoke test in Firefox: every view of a packed page opens, with the figures that Python has."""

from urllib.parse import quote

from tests.explorer.marionette import marionette

VISIT = """const [address, awaited, done] = arguments;
const faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
const look = (patience) => {
    const isShown = document.querySelector(`main[aria-busy=false] ${awaited}`) !== null;
    if (!isShown && !faults.length && patience) return setTimeout(look, 100, patience - 1);
    done({ isShown, faults, title: texts("h1")[0], figures: texts(".figures .value") });
};
addEventListener("hashchange", () => setTimeout(look, 100, 600), { once: true });
location.hash = `#/${address}`;
"""


def test_every_view_opens_in_firefox(urho3d, urho3d_page, tmp_path):
    family = urho3d.families().iloc[0]
    views = {
        "families": ("Families", "tbody a"),
        f"families/{family['id']}": (family["label"], ".written"),
        "errors": ("Errors", "tbody a"),
        "clusters": ("Clusters", "canvas"),
        "resolvers": ("Resolvers", "canvas"),
        "threads/2950": (urho3d.topics().set_index("topic_id")["title"][2950], ".code pre"),
        f"search?q={quote('my character falls through the floor')}": ("Search", "a[href$='/1688']"),
        "overview?since=2018&until=2018": ("Overview", ".compared"),
    }
    with marionette(tmp_path) as run:
        run("Navigate", url=urho3d_page.as_uri())
        for address, (title, awaited) in views.items():
            seen = run("ExecuteAsyncScript", script=VISIT, args=[address, awaited])["value"]
            assert (seen["title"], seen["isShown"], seen["faults"]) == (title, True, [])
    assert seen["figures"][0] == f"{urho3d.where(since=2018, until=2018).stats()['topics']:,}"
