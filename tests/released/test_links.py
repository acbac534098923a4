from django.contrib.auth.models import User

from pipeline.wordnet.report import Report
from wordnet_app.history.reverting import revert
from wordnet_app.models import Synset
from wordnet_app.wordnet.pivots import drop_pivot, switch


def test_released_links_outlive_their_pivot(released):
    boats = released["boats"]
    own, pivot = Synset.objects.of(boats.wordnet_id), boats.pivot
    links = dict(own.exclude(counterpart=None).values_list("pk", "counterpart"))
    assert own.get(senses__entry__lemma="måke").concept["words"] == "gull"
    drop_pivot(boats)
    switch(boats, pivot, Report(), None)
    assert dict(own.exclude(counterpart=None).values_list("pk", "counterpart")) == links
    accepted = boats.decisions.get(candidate__lemma="måke").change
    revert(accepted, User.objects.get(username="owner"))
    assert not own.filter(senses__entry__lemma="måke").exists()
