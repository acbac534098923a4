"""WN-LMF's relation types: which may join what, in which version, and with what inverse."""

VERSIONS = ("1.0", "1.1", "1.2", "1.3", "1.4")
UPWARD = ("hypernym", "instance_hypernym")
DOWNWARD = ("hyponym", "instance_hyponym")
HIERARCHY = UPWARD + DOWNWARD
ANTONYMY = ("antonym", "anto_gradable", "anto_simple", "anto_converse")

_ROLES = [
    "agent",
    "patient",
    "result",
    "instrument",
    "location",
    "direction",
    "source_direction",
    "target_direction",
]
_CO_ROLES = [
    ("agent", "patient"),
    ("agent", "instrument"),
    ("agent", "result"),
    ("patient", "instrument"),
    ("result", "instrument"),
]

# Each kind is followed by a colon and its inverse, if it has one. A symmetric kind is its own.
_BOTH_1_0 = """also other antonym:antonym similar:similar domain_topic:has_domain_topic
    domain_region:has_domain_region exemplifies:is_exemplified_by"""
_BOTH_1_1 = """feminine:has_feminine masculine:has_masculine young:has_young
    diminutive:has_diminutive augmentative:has_augmentative anto_gradable:anto_gradable
    anto_simple:anto_simple anto_converse:anto_converse"""
_SYNSETS = {
    "1.0": " ".join(
        [
            "hypernym:hyponym instance_hypernym:instance_hyponym meronym:holonym",
            *(
                f"mero_{part}:holo_{part}"
                for part in ("part", "member", "substance", "portion", "location")
            ),
            _BOTH_1_0,
            "attribute:attribute eq_synonym:eq_synonym",
            "causes:is_caused_by entails:is_entailed_by",
            "subevent:is_subevent_of state_of:be_in_state",
            "manner_of:in_manner restricts:restricted_by",
            "classifies:classified_by role:involved co_role:co_role",
            *(f"{role}:involved_{role}" for role in _ROLES),
            *(f"co_{one}_{other}:co_{other}_{one}" for one, other in _CO_ROLES),
        ]
    ),
    "1.1": f"{_BOTH_1_1} ir_synonym:ir_synonym",
}
_SENSES = {
    "1.0": f"derivation:derivation pertainym participle {_BOTH_1_0}",
    "1.1": f"{_BOTH_1_1} simple_aspect_ip:simple_aspect_pi secondary_aspect_ip:secondary_aspect_pi",
    "1.4": """metaphor:has_metaphor metonym:has_metonym agent material
        event instrument location by_means_of undergoer property result state uses
        destination body_part vehicle""",
}


def _first_versions(table: dict[str, str]) -> dict[str, str]:
    return {
        kind: version
        for version, kinds in table.items()
        for kind in kinds.replace(":", " ").split()
    }


def _inverses(table: dict[str, str]) -> dict[str, str]:
    pairs = [pair.split(":") for kinds in table.values() for pair in kinds.split() if ":" in pair]
    return dict(pairs) | {other: one for one, other in pairs}


# kind -> the first version of WN-LMF that has it
SYNSET_RELATIONS = _first_versions(_SYNSETS)
SENSE_RELATIONS = _first_versions(_SENSES)
SENSE_TO_SYNSET_RELATIONS = ("domain_topic", "domain_region", "exemplifies", "other")

# Kept apart: between senses, agent, instrument, location and result have no inverse.
SYNSET_INVERSES = _inverses(_SYNSETS)
SENSE_INVERSES = _inverses(_SENSES)
