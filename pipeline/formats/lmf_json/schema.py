"""The published JSON schema allows less than WN-LMF's XML does.

Exports keep to it, and say what that cost.
"""

from pipeline.formats.base import Report
from pipeline.formats.lmf_json.terms import Object
from pipeline.messages import gettext as _
from pipeline.wordnet.relations import SENSE_RELATIONS, SYNSET_RELATIONS

# The only one that the schema accepts.
CONTEXT = "http://globalwordnet.github.io/schemas/wn-json-context-1.0.json"
ABSENT = {"note", "adjposition", "lexicalized", "script", "sourceSense", "senses"}
ONLY_IN = {"rights": ("lexicon",), "language": ("lexicon", "definition")}
KINDS = {
    "synset": {kind for kind, version in SYNSET_RELATIONS.items() if version == "1.0"},
    "sense": {kind for kind, version in SENSE_RELATIONS.items() if version != "1.1"},
}


def fit_to_schema(kind: str, made: Object, owner: str, report: Report) -> None:
    for key, value in list(made.items()):
        if (
            key in ABSENT
            or (key in ONLY_IN and kind not in ONLY_IN[key])
            or (key == "@id" and kind == "form")
        ):
            report.add(
                _(
                    "WN-LMF JSON cannot hold the attribute “%(key)s” on “%(kind)s”",
                    key=key.lstrip("@"),
                    kind=kind,
                ),
                owner,
            )
            del made[key]
        elif key in ("confidenceScore", "n"):
            _make_number(made, key, owner, report)
        elif key == "phonemic":
            made[key] = value != "false"
        elif not isinstance(value, str) and key not in ("members", "subcat"):
            for child in value if isinstance(value, list) else [value]:
                fit_to_schema(key, child, owner, report)
    for relation in made.get("relations", ()):
        if relation["relType"] not in KINDS[kind]:
            report.add(
                _("Relations that WN-LMF JSON lacks, written as “other” with a type"),
                relation["relType"],
            )
            relation.setdefault("type", relation["relType"])
            relation["relType"] = "other"
    if counts := made.get("count"):
        made["count"] = counts[0]
        if counts[1:]:
            report.add(_("WN-LMF JSON cannot hold a sense's counts after its first"), owner)


def _make_number(made: Object, key: str, owner: str, report: Report) -> None:
    try:
        number = int(made[key]) if made[key].isdecimal() else float(made[key])
    except ValueError:
        number = -1
    if 0 <= number <= (1 if key == "confidenceScore" else 1e18):
        made[key] = number
    else:
        report.add(
            _("Values of “%(key)s” that are no number in its range, left out", key=key), owner
        )
        del made[key]
