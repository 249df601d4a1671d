import re

from core.settings import Settings
from tests.support.processes import ROOT


def test_the_manual_lists_exactly_the_settings_that_exist():
    documented = set(re.findall(r"`([A-Z][A-Z_]+)`", (ROOT / "docs/settings.md").read_text()))
    assert documented - {Settings().deckmate_log_level} == {name.upper() for name in Settings.model_fields}
