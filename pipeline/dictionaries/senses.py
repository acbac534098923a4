"""From senses as they are written to senses of the project's language, each once and numbered."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pipeline import limits
from pipeline.dictionaries.languages import same_language
from pipeline.dictionaries.records import DictionarySense, Options, WrittenSense
from pipeline.dictionaries.word_classes import part_of_speech
from pipeline.dictionaries.wording import alternatives, equivalents_in, one_line
from pipeline.errors import InputError
from pipeline.messages import gettext as _
from pipeline.messages import gettext_noop
from pipeline.wordnet.report import Report

DIRECTION_SAMPLE = 200
# A language borrows words, so the pivot knows some of each side. The larger side must be clear.
DIRECTION_MARGIN = 2
AFFIX_MARKS = ("-", "=")
CLASSES_NAMED = 25


def runs_from_pivot(written: Sequence[WrittenSense], options: Options) -> bool:
    """Whether the headwords are in the pivot's language."""
    if options.from_pivot is not None:
        return options.from_pivot
    if not written or same_language(options.language, options.pivot_language):
        return False
    if written[0].language:
        return same_language(written[0].language, options.pivot_language)
    sample = written[:: max(1, len(written) // DIRECTION_SAMPLE)]
    headwords = {one_line(sense.headword) for sense in sample}
    equivalents = {word for sense in sample for word in _equivalents(sense)[:1]}
    known = set(options.in_pivot(headwords | equivalents))
    of_headwords = len(headwords & known)
    of_equivalents = len(equivalents & known)
    return 2 * of_headwords > len(headwords) and of_headwords > DIRECTION_MARGIN * of_equivalents


def as_written(sense: DictionarySense) -> WrittenSense:
    """A sense of a file that states no language, to be read again the other way."""
    return WrittenSense(
        place=sense.lemma,
        headword=sense.lemma,
        word_class=sense.pos,
        equivalents=list(sense.translations),
        definition=sense.definition,
        domains=list(sense.domains),
        plain=not sense.sense,
    )


def turned_round(written: Iterable[WrittenSense]) -> Iterator[WrittenSense]:
    """Each equivalent as a headword. The examples are in the wrong language, and are dropped."""
    for sense in written:
        for word in _equivalents(sense):
            yield replace(
                sense,
                headword=word,
                equivalents=[sense.headword],
                # A table's definition is in the pivot's language, whichever way the table runs.
                definition=sense.own_definition or ("" if sense.language else sense.definition),
                own_definition=sense.definition if sense.language else "",
                examples=[],
                turned_round=True,
            )


def tidied(written: Iterable[WrittenSense], report: Report) -> list[DictionarySense]:
    """Leave out what a wordnet does not hold, join what is repeated, and number the rest."""
    found: dict[tuple[str, str, object], list[DictionarySense]] = {}
    left_out: Counter[str] = Counter()
    for one in written:
        pos = part_of_speech(one.word_class)
        if pos is None:
            left_out[one_line(one.word_class)[:40]] += 1
            continue
        sense = _tidied(one, pos)
        if not sense.lemma:
            raise InputError(
                _("%(place)s has no headword. Fill it in, or delete the entry.", place=one.place)
            )
        if not one.plain and _is_affix(sense):
            report.add(_("Affixes, left out"), sense.lemma)
        elif not sense.translations and not sense.gloss:
            report.add(_("Senses with no translation or definition, left out"), sense.lemma)
        else:
            meaning = None if one.plain else sense.meaning
            found.setdefault((sense.lemma, pos, meaning), []).append(sense)
    if left_out:
        named = ", ".join(f"{name} {n:,}" for name, n in left_out.most_common(CLASSES_NAMED))
        report.note(
            _(
                "Senses of other word classes, left out: %(left_out)s (%(named)s)",
                left_out=f"{left_out.total():,}",
                named=named,
            )
        )

    counts: Counter[tuple[str, str]] = Counter()
    result = []
    for (_lemma, _pos, meaning), same in found.items():
        sense = joined(same)
        if meaning is not None:
            counts[sense.lemma, sense.pos] += 1
            sense = sense._replace(sense=str(counts[sense.lemma, sense.pos]))
        result.append(sense)
    return result


def joined(same: Sequence[DictionarySense]) -> DictionarySense:
    """Several statements of one sense, as one."""
    if len(same) == 1:
        return same[0]
    return same[0]._replace(
        translations=_distinct(word for sense in same for word in sense.translations),
        examples=_distinct(text for sense in same for text in sense.examples),
        domains=_distinct(domain for sense in same for domain in sense.domains),
    )


def _tidied(written: WrittenSense, pos: str) -> DictionarySense:
    lemma = one_line(written.headword)
    definition = one_line(written.definition)
    gloss = one_line(written.own_definition) or definition
    # Some dictionaries print a typographic hyphen, which no wordnet's lemma has.
    translations = _distinct(word.replace("\u2010", "-") for word in _equivalents(written))
    examples = _distinct(map(one_line, written.examples))
    domains = _distinct(map(one_line, written.domains))
    for name, texts, most in (
        (gettext_noop("lemma"), [lemma], limits.LEMMA_CHARACTERS),
        (gettext_noop("translation"), translations, limits.LEMMA_CHARACTERS),
        (gettext_noop("definition"), [definition, gloss], limits.GLOSS_CHARACTERS),
        (gettext_noop("example"), examples, limits.GLOSS_CHARACTERS),
        (gettext_noop("domain"), domains, limits.LEMMA_CHARACTERS),
    ):
        if any(len(text) > most for text in texts):
            raise InputError(
                _(
                    "%(place)s: the %(name)s is longer than %(most)s characters.",
                    place=written.place,
                    name=_(name),
                    most=f"{most:,}",
                )
            )
    return DictionarySense(lemma, pos, translations, "", definition, gloss, examples, domains)


def _is_affix(sense: DictionarySense) -> bool:
    """A noun or verb that needs an ending is a word all the same."""
    needs_more = sense.lemma.endswith(AFFIX_MARKS) and not sense.pos
    return needs_more or sense.lemma.startswith(AFFIX_MARKS)


def _equivalents(sense: WrittenSense) -> list[str]:
    stated = [word for text in sense.equivalents for word in alternatives(text)]
    if sense.definition and not sense.turned_round:
        return stated + equivalents_in(sense.definition)
    return stated


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    """The first spelling of each, in order."""
    first: dict[str, str] = {}
    for text in filter(None, texts):
        first.setdefault(text.casefold(), text)
    return tuple(first.values())
