"""The templates that can be asked for by name."""

import tomllib
from functools import cache
from importlib.resources import files

from core.errors import InputError
from core.text import listed
from slides.template import Template
from slides.themes.definition import Theme
from slides.themes.master import build_template

DEFAULT = "harbour"
_THEMES = files("templates").joinpath("themes")


def template_names() -> list[str]:
    return sorted(entry.name.removesuffix(".toml") for entry in _THEMES.iterdir() if entry.name.endswith(".toml"))


@cache
def load_template(name: str) -> Template:
    if name.lower() not in template_names():
        raise InputError(f"There is no template called “{name}”. I have {listed(template_names())}.")
    definition = tomllib.loads(_THEMES.joinpath(f"{name.lower()}.toml").read_text(encoding="utf-8"))
    return build_template(Theme.model_validate(definition))
