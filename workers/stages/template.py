"""TEMPLATE: choose the look. It precedes the outline, so that content is written for the room it will have."""

import re
from typing import Literal

from pydantic import BaseModel

from core.tables import Role, Stage
from slides.template import Template
from templates.catalogue import best_fit, load_template, template_names
from templates.company import read_template
from workers.context import JobContext
from workers.sources.gather import split_message
from workers.stages.requirement import Brief
from workers.steps import Advance, Step


class TemplateChoice(BaseModel):
    name: str
    digest: str | None = None  # of an attached file; None for a built-in theme
    why: Literal["enforced", "asked", "remembered", "default", "automatic"] = "asked"


def run(context: JobContext) -> Step:
    return Advance(Stage.OUTLINE, result=_attached(context) or _built_in(context))


def chosen_template(context: JobContext) -> Template:
    choice = context.result(Stage.TEMPLATE, TemplateChoice)
    return read_template(context.load(choice.digest), choice.name) if choice.digest else load_template(choice.name)


def _attached(context: JobContext) -> TemplateChoice | None:
    attachment = next((file for file in reversed(context.attachments) if file.role is Role.TEMPLATE), None)
    if attachment is None:
        return None
    read_template(context.fetch(attachment), attachment.name)
    return TemplateChoice(name=attachment.name, digest=attachment.digest)


def _built_in(context: JobContext) -> TemplateChoice:
    brief = context.result(Stage.REQUIREMENT, Brief)
    words = " ".join(split_message(message.text)[0] for message in context.messages)
    named = re.findall(rf"\b({'|'.join(template_names())}) (?:theme|template)\b", words, re.IGNORECASE)
    if name := next(
        (message.template for message in context.messages if message.template), named[-1] if named else None
    ):
        return TemplateChoice(name=load_template(name).name)
    if brief.remembered_template in template_names():
        return TemplateChoice(name=brief.remembered_template, why="remembered")
    return TemplateChoice(name=best_fit(f"{words} {brief.audience} {brief.purpose}", brief.dark), why="automatic")
