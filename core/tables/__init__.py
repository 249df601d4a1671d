"""The database's tables."""

from core.tables.base import Derived, Row, now
from core.tables.conversation import Attachment, Message, Reply, ReplyKind, ReplyStatus, Role, Thread
from core.tables.decks import File, Version
from core.tables.rules import Rule, RuleKind
from core.tables.work import Intent, Job, Lane, Lease, ModelCall, Outcome, Stage, StageResult, Status

__all__ = [
    "Attachment",
    "Derived",
    "File",
    "Intent",
    "Job",
    "Lane",
    "Lease",
    "Message",
    "ModelCall",
    "Outcome",
    "Reply",
    "ReplyKind",
    "ReplyStatus",
    "Role",
    "Row",
    "Rule",
    "RuleKind",
    "Stage",
    "StageResult",
    "Status",
    "Thread",
    "Version",
    "now",
]
