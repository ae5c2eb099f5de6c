"""A fitted age predictor as plain data: a weight for each gene's standardised expression."""

from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gerograph.errors import GerographError
from gerograph.ml.svr import fit_svr
from gerograph.safe_files import replacing
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer
from gerograph.studies.modules.inputs import Inputs
from gerograph.studies.modules.pools import Pool, activities

LARGEST_FILE = 20_000_000
Number = Annotated[float, Field(ge=-1e15, le=1e15)]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class ClockGene(_Record):
    gene: str
    symbol: str
    mean: Number
    sd: Annotated[float, Field(ge=1e-100, le=1e15)]
    weight: Number


class Clock(_Record):
    """Age = `intercept` + the sum, over the genes, of weight * (log expression - mean) / sd."""

    format: Literal["gerograph-clock-1"]
    taxon: int
    trained_on: str
    features: str
    accuracy: list[str]
    age_unit: str | None
    age_range: tuple[Number, Number]
    age_sd: Annotated[float, Field(gt=0)]
    intercept: Number
    genes: Annotated[list[ClockGene], Field(min_length=1)]

    @classmethod
    def fitted(cls, inputs: Inputs, pool: Pool, accuracy: list[str]) -> Self:
        train = inputs.train
        weights, intercept = fit_svr(activities(pool.features, train.z), train.ages)
        of_gene = np.zeros(len(inputs.genes))
        for members, weight in zip(pool.features, weights, strict=True):
            of_gene[members] += weight / len(members)
        columns = (inputs.genes, inputs.symbols, train.scaling.mean, train.scaling.sd, of_gene)
        genes = pd.DataFrame(dict(zip(ClockGene.model_fields, columns, strict=True)))
        return cls(
            format="gerograph-clock-1",
            taxon=inputs.taxon,
            trained_on=train.layer.name,
            features=f"{len(pool.features)} features ({pool.kind}, {pool.chosen})",
            accuracy=accuracy,
            age_unit=train.layer.details["age_unit"],
            age_range=(train.ages.min(), train.ages.max()),
            age_sd=train.ages.std(),
            intercept=intercept,
            genes=genes.iloc[np.unique(np.concatenate(pool.features))].to_dict("records"),
        )

    @classmethod
    def of_layer(cls, folder: Folder, layer: Layer) -> Self:
        return cls(**layer.details["clock"], genes=folder.table(layer, "clock").to_pylist())

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as stream:
                text = stream.read(LARGEST_FILE + 1)
            if len(text) > LARGEST_FILE:
                raise GerographError(f"{path}: a clock has at most {LARGEST_FILE:,} bytes.")
            clock = cls.model_validate_json(text)
        except OSError as error:
            raise GerographError(f"{path}: {error.strerror}.") from None
        except ValidationError as error:
            first = min(error.errors(), key=lambda found: found["loc"] != ("format",))
            cause = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
            raise GerographError(f"{path}: it is not a saved clock ({cause}).") from None
        if clock.table["gene"].duplicated().any():
            raise GerographError(f"{path}: it lists a gene twice.")
        return clock

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            draft.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame([gene.model_dump() for gene in self.genes])

    @property
    def about(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude={"genes"})
