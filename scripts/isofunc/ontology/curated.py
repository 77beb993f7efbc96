"""Annotations that were made to single isoforms."""

import logging
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.formats.termlist import typed_id
from isofunc.ontology.graph import Ontology
from isofunc.reference.ids import to_isoforms

logger = logging.getLogger(__name__)

TYPES = {"isoform_id": "str", "term": "str", "has_function": "bool"}
ANSWERS = dict.fromkeys(["1", "1.0", "1,0", "true", "t", "yes", "y", "+"], True)
ANSWERS |= dict.fromkeys(["0", "0.0", "0,0", "false", "f", "no", "n", "not", "-1"], False)


def read_isoform_annotations(
    path: str | Path | None, transcripts: pd.DataFrame, ontology: Ontology
) -> pd.DataFrame:
    """isoform_id, term (current, not propagated) and has_function; no rows without a file.

    Where rows disagree about an isoform and a term, all of them are left out.
    """
    if not path:
        return pd.DataFrame(columns=list(TYPES)).astype(TYPES)
    table = read_table(path, ["transcript_id", "term", "has_function"])
    terms, answers = table["term"].map(typed_id).astype("str"), table["has_function"].str.lower()
    for column, valid, mend in [
        ("term", terms.str.fullmatch(r"GO:\d{7}"), "one GO id, like GO:0006915"),
        ("has_function", answers.isin(ANSWERS), "1 or 0"),
    ]:
        for line, value in table[column][~valid].head(1).items():
            raise InputError(f"{path}, line {line}: {column} is {value!r}. Write {mend}.")
    rows = pd.DataFrame(
        {
            "isoform_id": to_isoforms(table["transcript_id"], transcripts, str(path)),
            "term": terms.map(lambda term: ontology.resolve(term) or ""),
            "has_function": answers.map(ANSWERS),
        }
    ).astype(TYPES)
    if (rows["term"] == "").all():
        raise InputError(f"{path}: no row has a term of go.ontology. Check the column 'term'.")
    known = rows[(rows["isoform_id"] != "") & (rows["term"] != "")].drop_duplicates()
    agreed = known.drop_duplicates(["isoform_id", "term"], keep=False)
    logger.info(
        "%s: %d labels from %d rows. Left out: %d rows of an obsolete or unknown term, %d contradictions.",
        *(path, len(agreed), len(rows), (rows["term"] == "").sum(), (len(known) - len(agreed)) // 2),
    )
    return agreed.sort_values(["isoform_id", "term"], ignore_index=True)
