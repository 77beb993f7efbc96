"""The sequences that reads are aligned to."""

import pandas as pd


def targets(sequences: pd.DataFrame, align_to: str) -> dict[str, str]:
    """Every whole transcript, or each distinct CDS of each isoform, by transcript id."""
    if align_to == "cds":
        # An isoform in which no CDS was found is still measured, over its whole length.
        coding = sequences[sequences["isoform_id"] != ""]
        coding = coding.assign(cds=coding["cds"].mask(coding["cds"] == "", coding["mrna"]))
        sequences = coding.drop_duplicates(["isoform_id", "cds"])
    return dict(zip(sequences["transcript_id"].tolist(), sequences[align_to].tolist(), strict=True))
