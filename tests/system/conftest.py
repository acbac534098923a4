import httpx
import pytest

from pipeline import formats, sample
from tests.lmf_xml import fill
from wordnet_app.accounts.credentials import issue_token
from wordnet_app.sources.corpora import add_corpus


@pytest.fixture
def files(tmp_path):
    """The sample's wordnet and text."""
    return sample.write(tmp_path)


@pytest.fixture
def ready(project, files):
    """The project, with all that a run needs."""
    fill(project, formats.read([files[0]]))
    add_corpus(project, [files[1]])
    return project


@pytest.fixture
def api():
    def connect(server, user):
        headers = {"Authorization": f"Bearer {issue_token(user, 'test')}"}
        return httpx.Client(
            base_url=f"{server.url}/api/v1/projects/", headers=headers, timeout=120, trust_env=False
        )

    return connect
