from ...model.catalogue import Catalogue
from .draft import Reading


def read_blocks(text: str, catalogue: Catalogue) -> Reading:
    return Reading([], [])
