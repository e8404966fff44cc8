"""The live pages' templates. They can use those of the exported pages too."""

from functools import cache
from typing import Any

import jinja2

from scorekeep.views.documents import templates


def html(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def macros(template: str, **values: object) -> Any:
    """The template's macros, each as a function that gives a part of a page."""
    return _templates().get_template(template).make_module(values)


@cache
def _templates() -> jinja2.Environment:
    exported = templates()
    assert exported.loader
    own = (jinja2.PackageLoader(__package__, folder) for folder in ("templates", "static"))
    return exported.overlay(loader=jinja2.ChoiceLoader([*own, exported.loader]))
