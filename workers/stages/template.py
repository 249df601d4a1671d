"""TEMPLATE: choose the look. It precedes the outline, so that content is written for the room it will have."""

from pydantic import BaseModel

from core.tables import Stage
from slides.template import Template
from templates.catalogue import DEFAULT, load_template
from workers.context import JobContext
from workers.steps import Advance, Step


class TemplateChoice(BaseModel):
    name: str


def run(context: JobContext) -> Step:
    name = next((message.template for message in reversed(context.messages) if message.template), DEFAULT)
    return Advance(Stage.OUTLINE, result=TemplateChoice(name=load_template(name).name))


def chosen_template(context: JobContext) -> Template:
    return load_template(context.result(Stage.TEMPLATE, TemplateChoice).name)
