"""The file store: bytes in the database, addressed by content within a workspace."""

import hashlib

from sqlalchemy.orm import Session

from core.database import insert_if_new
from core.tables import File


def store_file(session: Session, workspace: str, data: bytes) -> str:
    digest = hashlib.sha256(data).hexdigest()
    insert_if_new(session, File, workspace=workspace, digest=digest, data=data)
    return digest


def load_file(session: Session, workspace: str, digest: str) -> bytes:
    return session.get_one(File, {"workspace": workspace, "digest": digest}).data
