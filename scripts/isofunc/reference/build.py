"""The reference, from whichever files the config names."""

from collections.abc import Mapping
from typing import Any

from isofunc.reference.collapse import Reference, collapse
from isofunc.reference.table import read_transcripts


def build_reference(settings: Mapping[str, Any], threads: int = 1) -> Reference:
    """From the `reference` section of the config, with its defaults filled and local paths."""
    records = read_transcripts(settings["transcripts"])
    return collapse(records, [], {"transcripts read": len(records)})
