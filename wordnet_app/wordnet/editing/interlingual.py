"""A synset's interlingual id, and the definition that goes with a request for one."""

import re

from django.utils.translation import gettext as _

from pipeline.errors import InputError
from pipeline.wordnet.checks import defines_an_ili
from pipeline.wordnet.linking import Concept
from wordnet_app.history.changes import Editor
from wordnet_app.models import Synset
from wordnet_app.wordnet import pivoting
from wordnet_app.wordnet.editing.checks import clean_passage, names
from wordnet_app.wordnet.editing.passages import rewritten

REQUEST = "in"


def set_ili(editor: Editor, synset: Synset, ili: str, definition: str) -> None:
    """A fault that was imported does not hold up other edits, as long as it is left alone."""
    extra = dict(synset.extra)
    old = [extra.pop("ILIDefinition")] if "ILIDefinition" in extra else []
    old_text = clean_passage(old[0]["text"]) if old else ""
    if (clean_passage(ili), clean_passage(definition)) == (clean_passage(synset.ili), old_text):
        return
    ili = clean_passage(ili).lower()
    if ili == REQUEST and not defines_an_ili(definition):
        raise InputError(
            _(
                "A request for an interlingual id needs an English definition "
                "of 20 characters or five words."
            )
        )
    if ili not in ("", REQUEST, synset.ili):
        if not re.fullmatch(r"i[1-9][0-9]{0,8}", ili):
            raise InputError(_("An interlingual id looks like i46360. “in” asks for a new one."))
        if other := Synset.objects.filter(wordnet=editor.wordnet, ili=ili).exclude(ili="").first():
            message = _("“%(other)s” has %(ili)s already. Merge the two, or take it from that one.")
            raise InputError(message % (names(other=other) | {"ili": ili}))
    if ili != synset.ili:
        _follow_with_link(editor, synset, ili)
    for passage in rewritten(old, [definition]):
        extra["ILIDefinition"] = passage
    editor.update(synset, ili=ili, extra=extra)


def _follow_with_link(editor: Editor, synset: Synset, ili: str) -> None:
    """Else the page would show one concept, and an export name two."""
    concepts = Synset.objects.filter(wordnet=editor.project.pivot_id or 0).exclude(ili="")
    if ili != REQUEST and (concept := concepts.filter(ili=ili).first()):
        if concept.pk != synset.counterpart_id:
            pivoting.link_concept(editor, synset, concept)
    elif Concept.of(synset.concept or {}).ili not in ("", ili):
        pivoting.unlink_concept(editor, synset)
