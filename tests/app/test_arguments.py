import pytest
from peerbrief.app.cli import parse


@pytest.mark.parametrize("typed", ["export --format ics ab12 cd34", "--format ics export ab12 -w here cd34"])
def test_options_may_stand_between_other_arguments(typed):
    options = parse(["actions", *typed.split()])
    assert (options.command, options.verb, options.format, options.ids) == (
        "actions",
        "export",
        "ics",
        ["ab12", "cd34"],
    )


@pytest.mark.parametrize("typed", ["actions export --colour ab12", "bank add one.txt two.txt", "status extra"])
def test_what_fits_nowhere_is_still_refused(typed, capsys):
    with pytest.raises(SystemExit, match="2"):
        parse(typed.split())
    assert "unrecognized arguments" in capsys.readouterr().err
