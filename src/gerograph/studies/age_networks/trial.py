"""One set of labels: every network and control, under both protocols."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph.ml.evaluation import Estimate, evaluate
from gerograph.network.local import degrees
from gerograph.studies.age_networks import outcomes
from gerograph.studies.age_networks.inputs import Inputs, Task
from gerograph.studies.age_networks.outcomes import Outcome
from gerograph.studies.age_networks.plan import DEGREE, RANDOM
from gerograph.studies.age_networks.search import Choices, Search
from gerograph.training.baselines import baselines

NESTED, PAPER = "leak-free", "paper"


@dataclass(frozen=True)
class Trial:
    task: Task
    choices: Choices
    search: Search
    outcomes: dict[str, dict[str, Outcome]]  # by protocol, then by network or control
    random: pd.DataFrame
    estimates: dict[str, Estimate]  # of the leak-free scores, pooled over the folds

    def by_fold(self, protocol: str) -> dict[str, pd.DataFrame]:
        found = {name: outcome.by_fold for name, outcome in self.outcomes[protocol].items()}
        return found | {RANDOM: self.random}


def run_trial(inputs: Inputs, task: Task, search: Search) -> Trial:
    choices, results, seed = search.choices(), search.results, inputs.training.seed
    papers = {name: search.on_test_folds[model] for name, model in choices.papers.items()}
    nested = {
        name: outcomes.nested_outcome(
            task, [(results[m].margins, results[m].inner_margins[i]) for i, m in enumerate(models)]
        )
        for name, models in choices.by_fold.items()
    }
    entire = inputs.networks.unweighted("entire")
    degree = degrees(entire.snapshots[0])[entire.genes.get_indexer(inputs.scope.genes)]
    papers[DEGREE] = outcomes.papers_outcome(task, degree)
    nested[DEGREE] = outcomes.nested_outcome(task, [(degree, degree)] * len(task.folds))

    # Degree needs no model, so it is pooled as it is, like the other baselines.
    fame = baselines(inputs.scope)[0] | {DEGREE: degree}
    rankings = {name: outcome.margins for name, outcome in nested.items()}
    rankings |= {name: scores for name, scores in fame.items() if scores.any()}
    judged = task.labels.judged
    estimates = evaluate(
        {name: scores[judged] for name, scores in rankings.items()},
        task.labels.positive[judged],
        fame["publications"][judged],
        task.labels.groups[judged],
        np.random.default_rng(seed),
    )
    found = {NESTED: nested, PAPER: papers}
    return Trial(task, choices, search, found, outcomes.random_accuracy(task, seed), estimates)
