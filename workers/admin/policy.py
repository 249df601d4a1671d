"""A workspace's settings."""

from typing import Annotated, Any

from pydantic import BaseModel, Field
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from core.database import insert_if_new, run_prepared
from core.tables import StoredPolicy
from workers.admin import audit

Days = Annotated[int, Field(ge=1, le=36_500)]
_CHOICES = select(StoredPolicy.choices).filter_by(workspace=bindparam("workspace"))


class Policy(BaseModel, frozen=True):
    """None means no limit."""

    web_search: bool = True
    requests_per_hour: Annotated[int, Field(ge=1, le=10_000)] | None = None
    tokens_per_month: Annotated[int, Field(ge=0, le=10**12)] | None = None
    conversation_days: Days | None = None
    preference_days: Days | None = None
    deck_days: Days | None = None
    template: str | None = None  # the default's name, in lower case
    template_enforced: bool = False


def policy_of(session: Session, workspace: str) -> Policy:
    return Policy(**run_prepared(session, _CHOICES, workspace=workspace).scalar() or {})


def change_policy(session: Session, workspace: str, actor: str, **choices: int | None) -> None:
    if changed := store_choices(session, workspace, **choices):
        audit.record(session, workspace, actor, audit.Act.POLICY, **changed)


def store_choices(session: Session, workspace: str, **choices: Any) -> dict[str, Any]:
    """Returns those that differ from before."""
    insert_if_new(session, StoredPolicy, workspace=workspace, choices={})
    stored = session.scalars(select(StoredPolicy).filter_by(workspace=workspace).with_for_update()).one()
    before = Policy(**stored.choices).model_dump()
    stored.choices = Policy(**before | choices).model_dump()
    return {name: value for name, value in stored.choices.items() if value != before[name]}
