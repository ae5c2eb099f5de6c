"""The base of every group of user settings: checked once, with errors in plain words."""

from collections.abc import Iterable
from keyword import iskeyword
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from gerograph.errors import GerographError, unknown_name
from gerograph.safe_files import file_checksum
from gerograph.user_paths import user_path


def _one_or_many(value: Any) -> Any:
    return tuple(map(str, value)) if isinstance(value, list | tuple | set) else (str(value),)


Texts = Annotated[tuple[str, ...], BeforeValidator(_one_or_many)]
Seed = Annotated[int, Field(ge=0, lt=2**63)]


def _texts(value: Any, advice: str) -> list[str]:
    texts = [*value] if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError(advice)
    return texts


def _split_at_commas(value: Any) -> Any:
    words = (word.strip() for text in _texts(value, "give names") for word in text.split(","))
    return tuple(dict.fromkeys(word for word in words if word))


Words = Annotated[tuple[str, ...], BeforeValidator(_split_at_commas)]


def _conditions(value: Any) -> Any:
    """`COLUMN=VALUE` texts or a mapping, as a mapping to the values allowed."""
    if isinstance(value, dict):
        return {
            column: [*map(str, v)] if isinstance(v, list | tuple) else [str(v)]
            for column, v in value.items()
        }
    conditions: dict[str, list[str]] = {}
    for text in _texts(value, "write COLUMN=VALUE"):
        column, equals, allowed = text.partition("=")
        if not equals:
            raise ValueError(f"write '{text}' as COLUMN=VALUE")
        # Columns are found ignoring punctuation, so `a!=b` would keep the very rows that it bars.
        if column.rstrip().endswith(tuple("!<>~^")) or allowed.startswith("="):
            raise ValueError(f"'{text}' is not COLUMN=VALUE; only equality can be tested")
        conditions.setdefault(column.strip(), []).append(allowed.strip())
    return conditions


Conditions = Annotated[dict[str, list[str]], BeforeValidator(_conditions)]


def _python_name(option: str) -> str:
    return f"{option}_" if iskeyword(option) else option.replace("-", "_")


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    FILES: ClassVar[tuple[str, ...]] = ()  # the settings that hold paths

    @classmethod
    def checked(cls, /, **given: Any) -> Self:
        """From a user's values, in which None means the default."""
        try:
            return cls.model_validate(
                {
                    _python_name(key): str(value) if isinstance(value, Path) else value
                    for key, value in given.items()
                    if value is not None
                }
            )
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(map(str, first["loc"]))
            if first["type"] == "extra_forbidden":
                raise unknown_name("option", name, cls.model_fields) from None
            if first["type"] == "missing":
                raise GerographError(f"The option '{name}' is needed.") from None
            cause = first["msg"].removeprefix("Value error, ")
            raise GerographError(f"Bad value for '{name}': {cause}.") from None

    def given(self) -> dict[str, Any]:
        """The values that differ from the defaults, fit for JSON."""
        return self.model_dump(mode="json", exclude_defaults=True)

    def files(self) -> list[Path]:
        values = (getattr(self, name) for name in self.FILES)
        return [Path(text) for value in values if value for text in _one_or_many(value)]

    def relative_to(self, folder: Path) -> Self:
        """With its paths taken from `folder` rather than from the working directory."""

        def moved(value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(map(moved, value))
            return value and str(folder / user_path(value))

        return self.model_copy(update={name: moved(getattr(self, name)) for name in self.FILES})

    def fingerprint(self) -> dict[str, Any]:
        """The given values, with the checksums of files in place of their paths."""
        values = {name: value for name, value in self.given().items() if name not in self.FILES}
        return values | {"files": [file_checksum(path) for path in self.files()]}
