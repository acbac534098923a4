"""Models are kept in the project's folder, and trained only when what is there will not do."""

from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np

from pipeline.attach import feedback, sampling
from pipeline.attach.cards import Verdict, Word
from pipeline.attach.feedback import Reviewed
from pipeline.attach.folds import Task
from pipeline.attach.maturity import is_narrow
from pipeline.attach.model import Model, learn
from pipeline.attach.ranker import Ranker
from pipeline.attach.sampling import COMMON_WORDS, RARE_WORDS, Budget
from pipeline.progress import Progress
from pipeline.release import release_digest
from pipeline.vectors import cache as files

# A model is trained again once the wordnet has grown or shrunk by this factor.
STALE = 1.5
# Added to each count, so that a few more links or glosses are not a large factor.
SIZE_SLACK = 20
# So many words of the other kind, common or rare, are worth training a second model for.
WORTH_A_MODEL = 100


class KeptModels:
    """Without `train`, what is kept serves however stale it is, and nothing is written."""

    def __init__(self, ranker: Ranker, folder: Path, progress: Progress, train: bool) -> None:
        self.ranker, self.folder, self.progress, self.train = ranker, folder, progress, train

    def budget_for(self, words: Sequence[Word]) -> Budget:
        """That of the model that suits these words. For a few, any that is kept will do."""
        context = self.ranker.context
        vocabulary, inventory = context.resources.vocabulary, context.inventory
        rows = vocabulary.rows([inventory.normalise(word.lemma) for word in words], inventory.pos)
        budgets = [COMMON_WORDS, RARE_WORDS]
        if (rows == len(vocabulary)).sum() > len(words) / 2:
            budgets.reverse()
        if len(words) < WORTH_A_MODEL or not self.train:
            budgets.sort(key=lambda budget: not self._path("model", Task.WORD, budget).exists())
        return budgets[0]

    def reviewed(self, task: Task, budget: Budget, verdicts: Sequence[Verdict]) -> Reviewed | None:
        """The model, taught by these verdicts; None where there is too little to learn from."""
        model, inventory = self.trained(task, budget), self.ranker.context.inventory
        if model is None:
            return None
        if not verdicts:
            return feedback.unreviewed(model, inventory)
        path = self._path("reviewed", task, budget)
        origin = _digest(model.networks[0]["output"].tobytes())
        taught = _digest(repr(verdicts).encode())
        kept = files.load(path) if path.exists() else {}
        if kept.get("origin") == origin and (kept["taught"] == taught or not self.train):
            return Reviewed.from_arrays(kept, inventory)
        if not self.train:
            return feedback.unreviewed(model, inventory)
        reviewed = feedback.learn_from(verdicts, task, self.ranker, model, self.progress)
        files.save(path, reviewed.as_arrays(inventory) | {"origin": origin, "taught": taught})
        return reviewed

    def trained(self, task: Task, budget: Budget = COMMON_WORDS) -> Model | None:
        """The model as the wordnet alone taught it."""
        taxonomy, context = self.ranker.taxonomy, self.ranker.context
        items = sampling.training_items(task, taxonomy)
        if len(items) < sampling.FEWEST_ITEMS or is_narrow(taxonomy, context):
            return None
        glossed = np.count_nonzero(context.glosses.sizes)
        size = np.array([len(items), taxonomy.parents.nnz, glossed]) + SIZE_SLACK
        path = self._path("model", task, budget)
        kept = files.load(path) if path.exists() else {}
        if kept and kept["names"].tolist() != self.ranker.feature_names:
            kept = {}
        is_fresh = kept and (abs(np.log(kept["size"] / size)) < np.log(STALE)).all()
        if is_fresh or (kept and not self.train):
            model = Model.from_arrays(kept)
        elif self.train:
            examples = self.ranker.examples(task, budget, self.progress)
            model = learn(examples, context.resources.settings.seed, self.progress)
            files.save(path, model.as_arrays() | {"size": size})
        else:
            return None
        return model if model.learned.any() else None

    def _path(self, kind: str, task: Task, budget: Budget) -> Path:
        context = self.ranker.context
        pos, inputs = context.inventory.pos, context.resources.fingerprint
        trained_on = budget if task is Task.WORD else task.value
        # A feature may keep its name and change its meaning, so a model is of one release alone.
        return files.entry(self.folder, kind, release_digest(), inputs, pos, trained_on)


def _digest(content: bytes) -> np.ndarray:
    return np.array(sha256(content).hexdigest())
