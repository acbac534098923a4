from pipeline.attach.cards import Place, Reason
from pipeline.audit.suspects import Suspect
from pipeline.questions import LinkSubject
from tests.browser.keys import press, ready
from wordnet_app.candidates.publishing import publish


def test_one_key_mends_a_suspect_and_another_lets_one_stand(
    visit, project, owner, synsets, assert_accessible
):
    def misplaced(name, parent, better):
        subject = LinkSubject(synsets[name].uid, synsets[parent].uid)
        mend = Place("hypernym", synsets[better].uid, 0.7, operation="replace")
        return Suspect("misplaced", subject, 0, [mend], [Reason("fits_elsewhere")]).question()

    links = [("dugout", "canoe", "boat"), ("dog", "animal", "fish"), ("ferry", "boat", "canoe")]
    publish(project.runs.create(), [misplaced(*link) for link in links], kinds=["misplaced"])
    page = visit(owner, "/p/demo/health/")
    page.get_by_role("link", name="Misplaced synsets").click()
    ready(page, "dugout")
    assert_accessible(page)
    press(page, "Enter", then="dog")
    press(page, "n", then="ferry")
    page.reload()
    assert synsets["dugout"].relations.get(kind="hypernym").target == synsets["boat"]
    assert project.candidates.get(lemma="dog").state == "unplaced"
