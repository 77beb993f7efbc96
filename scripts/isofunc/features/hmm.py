"""Domains found by searching proteins with profile HMMs."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyhmmer
from pyhmmer.easel import Alphabet, DigitalSequenceBlock, TextSequence
from pyhmmer.plan7 import HMM, HMMFile
from xopen import xopen

from isofunc.errors import InputError
from isofunc.progress import progress

# E-values count this many sequences, so that a protein's hits do not depend on the others searched.
DATABASE_SIZE = 20_000
LONGEST_PROTEIN = 100_000  # HMMER's own limit


def search_domains(proteins: pd.DataFrame, path: str | Path, evalue: float, threads: int = 1) -> pd.DataFrame:
    """`isoform_id, domain, start, end`, by each profile's gathering threshold or, lacking one, by E-value."""
    codes, distinct = pd.factorize(proteins["sequence"])
    alphabet: Alphabet = Alphabet.amino()
    sequences = DigitalSequenceBlock(
        alphabet,
        [
            TextSequence(name=str(code), sequence=text[:LONGEST_PROTEIN]).digitize(alphabet)
            for code, text in enumerate(distinct)
        ],
    )
    curated = [profile.cutoffs.gathering_available() for profile in read_profiles(path)]
    by_evalue = {"Z": DATABASE_SIZE, "domZ": DATABASE_SIZE, "incE": evalue, "incdomE": evalue}
    rows = []
    for kind, options in (True, {"bit_cutoffs": "gathering"}), (False, by_evalue):
        if kind not in curated:
            continue
        profiles = (profile for profile, own in zip(read_profiles(path), curated, strict=True) if own == kind)
        searches = pyhmmer.hmmsearch(profiles, sequences, cpus=threads, **options)
        for hits in progress(searches, "searching domains", curated.count(kind)):
            name = (hits.query.accession or "").partition(".")[0] or hits.query.name
            for hit in hits.included:
                rows += [
                    (int(hit.name), name, domain.env_from, domain.env_to) for domain in hit.domains.included
                ]
    found = pd.DataFrame(rows, columns=["code", "domain", "start", "end"]).astype({"code": int})
    return proteins[["isoform_id"]].assign(code=codes).merge(found).drop(columns="code")


def read_profiles(path: str | Path) -> Iterator[HMM]:
    """One at a time, since all of Pfam would take gigabytes."""
    try:
        with xopen(path, "rb", threads=0) as stream, HMMFile(stream) as profiles:
            for profile in profiles:
                if not profile.alphabet.is_amino():
                    raise InputError(f"{path}: {profile.name!r} is not a protein profile. Give protein HMMs.")
                yield profile
    except (ValueError, EOFError) as error:
        raise InputError(f"{path}: this is not a whole HMMER 3 file ({error}). Fetch it again.") from None
