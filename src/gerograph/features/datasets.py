from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block


def table_blocks(scope: Scope) -> list[Block]:
    raise NotImplementedError


def expression_blocks(scope: Scope) -> list[Block]:
    raise NotImplementedError
