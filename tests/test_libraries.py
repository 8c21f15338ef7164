"""What graphkit needs of its libraries beyond their manuals. If one of these fails, a library has changed."""

from importlib.metadata import version

import typer

from graphkit.cli.app import app
from graphkit.explorer.vis_network import vis_network, vis_network_styles


def test_pyvis_ships_vis_network_where_the_explorer_looks_for_it():
    """It is no part of pyvis's interface, which is why pyproject.toml allows only one release."""
    assert version("pyvis") == "0.3.2"
    assert "@version 9.1.2" in vis_network()[:500]
    assert ".vis-tooltip" in vis_network_styles()


def test_typer_lets_a_group_list_and_resolve_its_commands_as_click_does(cli):
    """`cli.app` overrides these methods. Click documents them, but Typer has its own copy of Click."""
    overridden = {name for name in vars(type(typer.main.get_command(app))) if not name.startswith("_")}
    assert overridden <= set(dir(typer.core.TyperGroup))
    assert "Weekly triage:" in cli("--help").stdout
    assert "--graph" in cli("topics", "--help").stdout
