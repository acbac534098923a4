"""Other projects' names for relations, parts of speech and languages, turned into WN-LMF's."""

import re
from functools import lru_cache

from pipeline.files.tables import heading_key
from pipeline.files.word_list import TYPED_PARTS_OF_SPEECH
from pipeline.wordnet.records import Relation
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS

# As the JSON and OntoLex forms of WN-LMF spell them.
POS_NAMES = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "r": "adverb",
    "s": "adjective_satellite",
    "t": "phrase",
    "c": "conjunction",
    "p": "adposition",
    "x": "other",
    "u": "unknown",
}
# "A hyponymOf B" says that B is A's hypernym: these name the source, where WN-LMF names the target.
W3C_RELATIONS = {
    "hypernym": "hyponymOf",
    "hyponym": "hypernymOf",
    "holo_member": "memberMeronymOf",
    "mero_member": "memberHolonymOf",
    "holo_part": "partMeronymOf",
    "mero_part": "partHolonymOf",
    "holo_substance": "substanceMeronymOf",
    "mero_substance": "substanceHolonymOf",
    "holonym": "meronymOf",
    "meronym": "holonymOf",
    "entails": "entails",
    "is_entailed_by": "entailedBy",
    "causes": "causes",
    "is_caused_by": "causedBy",
    "similar": "similarTo",
    "attribute": "attribute",
    "also": "seeAlso",
    "antonym": "antonymOf",
    "derivation": "derivationallyRelated",
    "participle": "participleOf",
    "pertainym": "adjectivePertainsTo",
    "domain_topic": "classifiedByTopic",
    "has_domain_topic": "classifiesByTopic",
    "domain_region": "classifiedByRegion",
    "has_domain_region": "classifiesByRegion",
    "exemplifies": "classifiedByUsage",
    "is_exemplified_by": "classifiesByUsage",
}
DANNET_RELATIONS = {
    "instance_hypernym": "instanceOf",
    "holo_location": "locationMeronymOf",
    "mero_location": "locationHolonymOf",
    "agent": "roleAgent",
    "patient": "rolePatient",
    "involved_agent": "involvedAgent",
    "involved_patient": "involvedPatient",
    "involved_instrument": "involvedInstrument",
}
# From DanNet, EuroWordNet, BalkaNet, KeNet and early drafts of WN-LMF.
_DIALECTS = {
    "hypernym": "hyperonym has_hyperonym has_hypernym is_a broader troponymOf",
    "hyponym": "has_hyponym troponym narrower",
    "instance_hypernym": "hypernym_instance instance_hyperonym",
    "instance_hyponym": "hyponym_instance has_instance",
    "holo_part": "part_holonym has_holo_part",
    "mero_part": "part_meronym has_mero_part",
    "holo_member": "member_holonym has_holo_member",
    "mero_member": "member_meronym has_mero_member",
    "holo_substance": "substance_holonym holo_madeof has_holo_madeof madeofMeronymOf",
    "mero_substance": "substance_meronym mero_madeof has_mero_madeof madeofHolonymOf",
    "derivation": "derivation_related",
    "antonym": "near_antonym nearAntonymOf",
    "similar": "verb_group sameVerbGroupAs near_synonym nearSynonymOf "
    "xpos_near_synonym xposNearSynonymOf",
    "also": "also_see concerns",
    "entails": "entail entailment",
    "causes": "cause",
    "subevent": "has_subevent",
    "pertainym": "adverbPertainsTo",
    "domain_topic": "category_domain domain",
    "has_domain_topic": "domain_member_topic member_topic",
    "domain_region": "region_domain",
    "has_domain_region": "domain_member_region member_region",
    "exemplifies": "usage_domain domain_usage",
    "is_exemplified_by": "domain_member_usage member_usage",
}
_KYOTO = """hype:hypernym hypo:hyponym inst:instance_hypernym hasi:instance_hyponym
    mmem:mero_member msub:mero_substance mprt:mero_part hmem:holo_member hsub:holo_substance
    hprt:holo_part attr:attribute sim:similar enta:entails caus:causes ants:antonym"""
_KINDS = dict(pair.split(":") for pair in _KYOTO.split()) | {
    heading_key(name): kind
    for table in (
        _DIALECTS,
        W3C_RELATIONS,
        DANNET_RELATIONS,
        {k: k for k in SYNSET_RELATIONS | SENSE_RELATIONS},
    )
    for kind, names in table.items()
    for name in names.split()
}
_POS = TYPED_PARTS_OF_SPEECH | {
    name: pos for pos, long in POS_NAMES.items() for name in (pos, heading_key(long))
}
_POS["b"] = "r"  # BalkaNet's adverbs


@lru_cache(1024)
def relation_kind(name: str) -> str:
    """WN-LMF's name for a relation, or "" if it has none."""
    return _KINDS.get(heading_key(name), "")


def written_name(relation: Relation) -> str:
    """Its kind or, for an “other” relation, the name that it came with.

    One that would pass for a kind is not used.
    """
    name = relation.extra.get("dc:type", "")
    return (
        name
        if relation.kind == "other" and name and relation_kind(name) not in SYNSET_RELATIONS
        else relation.kind
    )


@lru_cache(1024)
def pos_named(name: str) -> str:
    return _POS.get(heading_key(name), "")


def pos_in_id(id: str) -> str:
    """The letter at the end of an id such as 02667379-n."""
    return pos_named(found[1]) if (found := re.search(r"\d[-_]([nvarsb])$", id)) else ""


@lru_cache(1024)
def shortest_tag(code: str) -> str:
    """BCP 47 wants the shortest code: "nob" is "nb". What is no code at all gives ""."""
    import langcodes

    try:
        return langcodes.standardize_tag(code[:40]) if code not in ("", "und") else ""
    except ValueError:
        return ""
