"""What every task works with."""

from dataclasses import dataclass

from core.database import Database
from core.model.endpoint import Endpoint
from core.settings import Settings
from workers.transport import Transport


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    transport: Transport
    endpoint: Endpoint | None

    @classmethod
    def open(cls, settings: Settings, transport: Transport) -> "Services":
        database = Database(settings)
        database.prepare()
        return cls(settings, database, transport, Endpoint(settings) if settings.has_model else None)
