"""A dictionary as the beginning of a wordnet: a synset for each sense, and no relations."""

from collections.abc import Iterator, Sequence

from pipeline.dictionaries import Options, is_dictionary, read_members
from pipeline.files.member import Member
from pipeline.formats.base import Format, Reading
from pipeline.formats.common.builder import Builder
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.records import Record

UNKNOWN_POS = "u"


def read(files: Sequence[Member], reading: Reading) -> Iterator[Record]:
    dictionaries = read_members(files, Options(reading.language, progress=reading.progress))
    builder = Builder(reading, files[0].name, reading.language or dictionaries[0].language)
    for dictionary in dictionaries:
        for note in dictionary.notes:
            reading.report.note(note)
        for sense in dictionary.senses:
            key = f"{builder.lexicon.id}-{len(builder.synsets) + 1}"
            synset = builder.synset(key, sense.pos or UNKNOWN_POS)
            definition = {"text": sense.gloss or ", ".join(sense.translations)}
            if sense.gloss == sense.definition:
                definition["language"] = Options.pivot_language
            synset.definitions.append(definition)
            if sense.domains:
                synset.extra["dc:subject"] = "; ".join(sense.domains)
            builder.sense(sense.lemma, synset).examples += [{"text": t} for t in sense.examples]
    reading.report.note(
        _(
            "This is a dictionary, so each sense became a synset, without relations. To link its "
            "words to a pivot's concepts instead, add it under Dictionaries (add_translations)."
        )
    )
    yield from builder.records()


FORMATS = [
    Format(
        "dictionary", gettext_noop("LIFT, Toolbox, wiktextract and dictd"), (), is_dictionary, read
    ),
]
