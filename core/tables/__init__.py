"""The database's tables."""

from core.tables.base import Derived, Row, now
from core.tables.conversation import Attachment, Message, Reply, ReplyKind, ReplyStatus, Role, Thread
from core.tables.decks import File, Version
from core.tables.memory import (
    Bucket,
    Card,
    CardStatus,
    Chore,
    Dimension,
    Edge,
    Embedded,
    HouseEntry,
    JournalEntry,
    Profile,
    RollingSummary,
    Signal,
    Unconsolidated,
    Worded,
)
from core.tables.rules import Rule, RuleKind
from core.tables.taste import TasteUpdate
from core.tables.work import Intent, Job, Lane, Lease, ModelCall, Outcome, Stage, StageResult, Status

__all__ = [
    "Attachment",
    "Bucket",
    "Card",
    "CardStatus",
    "Chore",
    "Derived",
    "Dimension",
    "Edge",
    "Embedded",
    "File",
    "HouseEntry",
    "Intent",
    "Job",
    "JournalEntry",
    "Lane",
    "Lease",
    "Message",
    "ModelCall",
    "Outcome",
    "Profile",
    "Reply",
    "ReplyKind",
    "ReplyStatus",
    "Role",
    "RollingSummary",
    "Row",
    "Rule",
    "RuleKind",
    "Signal",
    "Stage",
    "StageResult",
    "Status",
    "TasteUpdate",
    "Thread",
    "Unconsolidated",
    "Version",
    "Worded",
    "now",
]
