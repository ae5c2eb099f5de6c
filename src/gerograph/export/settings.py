"""What a user can say about an export."""

from pydantic import Field

from gerograph.settings import Settings


class ExportSettings(Settings):
    top: int | None = Field(default=None, ge=1)
    trait: str | None = Field(default=None, pattern=r"^[A-Za-z][\w.]*:[\w.-]+$")
    include_restricted: bool = False
    force: bool = False
