"""ELAN's annotations: the tier that transcribes the speech, for each speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pipeline.files.tables import heading_key
from pipeline.text.readers.choosing import chosen_among, is_in_language, which
from pipeline.text.readers.markup import elements
from pipeline.text.readers.source import Source, mostly

NAME = "ELAN"
# The names that templates, Toolbox and FieldWorks give to a transcription, and to other tiers.
TRANSCRIPTION = re.compile(
    r"(?i)(?<![a-z])(tx|orth\w*|transcription|utterances?|phrase-txt|text|speech)(?![a-z])"
)
OTHER = re.compile(
    r"(?i)(?<![a-z])(transl\w*|ft\w?|gloss\w*|gls|ge|mb|morph\w*|notes?|comments?|title)(?![a-z])"
)
SPEAKER = re.compile(r"@.*|^\w{1,4}_(?=(phrase|word|morph)-)")  # "tx@Asha", "A_phrase-txt-sw"
REFERENCE = re.compile(r"\S*\d\S*")


@dataclass
class Tier:
    name: str  # less its speaker
    id: str
    parent: str
    language: str
    type: str
    speaker: str
    texts: list[str]


def recognises(source: Source) -> bool:
    return source.root == "annotation_document"


def read(source: Source) -> Iterator[str]:
    tiers = [tier for tier in _tiers(source) if tier.texts]
    samples = {tier.name: tier.texts[0] for tier in tiers}
    if source.column:
        taken = [tier for tier in tiers if tier.id == source.column]
        name = "" if taken else chosen_among(source, "tier", samples)
        taken = taken or [tier for tier in tiers if tier.name == name]
    else:
        taken = _transcriptions(source, tiers)
    if tiers and not taken:
        raise which(source, "tier", samples)
    source.taken = ", ".join(dict.fromkeys(tier.name for tier in taken))
    for tier in taken:
        yield from tier.texts


def _tiers(source: Source) -> Iterator[Tier]:
    for tier in elements(source.member, "TIER"):
        values = (value.text or "" for value in tier.iter("{*}ANNOTATION_VALUE"))
        yield Tier(
            name=SPEAKER.sub("", tier.get("TIER_ID", "")),
            id=tier.get("TIER_ID", ""),
            parent=tier.get("PARENT_REF", ""),
            language=tier.get("LANG_REF", ""),
            type=tier.get("LINGUISTIC_TYPE_REF", ""),
            speaker=heading_key(tier.get("PARTICIPANT", "")),
            texts=[value for value in values if value.strip()],
        )


def _transcriptions(source: Source, tiers: list[Tier]) -> list[Tier]:
    """The tiers that plainly are the speech; none, where that is unclear."""
    likely = [
        tier
        for tier in tiers
        if not OTHER.search(tier.name) and not mostly(REFERENCE.fullmatch, tier.texts)
    ]
    own = [tier for tier in likely if is_in_language(tier.language, source)]
    likely = own or [tier for tier in likely if tier.language in ("", "und")] or likely
    likely = [tier for tier in likely if TRANSCRIPTION.search(tier.name)] or likely
    # Words and morphemes hang below the transcription, and repeat it.
    ids = {tier.id for tier in likely}
    likely = [tier for tier in likely if tier.parent not in ids]
    names, types = {tier.name for tier in likely}, {tier.type for tier in likely}
    speakers = {tier.speaker for tier in likely} - {""}
    one_for_each_speaker = len(types) == 1 and len(speakers) == len(likely)
    return likely if len(names) == 1 or one_for_each_speaker else []
