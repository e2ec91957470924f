"""The experiments' results as a Markdown page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from scipy.stats import wilcoxon

from whichone.arrays import Floats
from whichone.learn.metrics import CUTOFFS
from whichone.papers.examples import SCHEMES
from whichone.papers.experiments import LEARNERS, SYSTEMS, Experiment, Results, System, scores
from whichone.papers.plots import BUDGET_FIGURE, TITLES, figure_name
from whichone.papers.trials import FITNESS_K

_SIGNIFICANT = 0.05
_KS = [f"@{k}" for k in CUTOFFS]
_RIVALS = [("SA", "Unity"), ("GA", "Unity"), ("SA", "GA")]
_COMPARISONS = [
    *(
        (System(a, learner), System(b, learner))
        for a, b in combinations(SCHEMES, 2)
        for learner in LEARNERS
    ),
    *((System(scheme, a), System(scheme, b)) for scheme in SCHEMES for a, b in _RIVALS),
]


def page(results: Results) -> str:
    blocks = [
        "# Results of the paper's experiments",
        "Written by `whichone experiment`. Scores are on the recogniser's output.",
        "## Attributes mentioned",
        _strata(results),
        "## Cross-validation",
        *_experiment(results, "cross-validation"),
        "## Development set",
        *_experiment(results, "development"),
        "## The anytime search's budget",
        "The whole resolver on the test set, with the development set's multiplicative SA weights.",
        f"![Scores by budget]({BUDGET_FIGURE})",
        _budgets(results),
    ]
    return "\n\n".join(blocks) + "\n"


def p_value(differences: Floats) -> float:
    """The two-tailed Wilcoxon signed-rank test, which leaves out the pairs that are equal."""
    rounded = differences.round(9)  # so that rounding errors neither make nor break ties
    return float(wilcoxon(rounded[rounded != 0]).pvalue) if rounded.any() else 1.0


def _strata(results: Results) -> str:
    counts = results.strata.values()
    rows = [
        [", ".join(stratum) or "not understood", *(str(count[stratum]) for count in counts)]
        for stratum in sorted(set().union(*counts))
    ]
    total = ["All", *(str(count.total()) for count in counts)]
    return _table(["Attributes", *results.strata], [*rows, total])


def _experiment(results: Results, name: str) -> list[str]:
    experiment, blocks = results.experiments[name], []
    for metric, title in TITLES.items():
        found = scores(experiment, metric)
        means = [[str(s), *(f"{x:.3f}" for x in found[s].mean(axis=0))] for s in SYSTEMS]
        tests = [
            [f"{first} - {second}", *map(_gain, (found[first] - found[second]).T)]
            for first, second in _COMPARISONS
        ]
        blocks += [
            f"### {title}",
            f"![{title} of each system]({figure_name(name, metric)})",
            _table(["System", *_KS], means),
            _table([f"Difference (Wilcoxon p; bold if at most {_SIGNIFICANT})", *_KS], tests),
        ]
    return [*blocks, "### Weights", _weights(experiment)]


def _gain(differences: Floats) -> str:
    p = p_value(differences)
    text = f"{differences.mean():+.3f} ({p:.2g})"
    return f"**{text}**" if p <= _SIGNIFICANT else text


def _weights(experiment: Experiment) -> str:
    rows = []
    for system in SYSTEMS:
        runs = [fold[system] for fold in experiment]
        attributes = _tally(run.scoring.attributes for run in runs)
        stages = _tally(run.scoring.stages for run in runs)
        fitness, seconds = np.mean([run.fitness for run in runs]), max(run.seconds for run in runs)
        rows.append([str(system), attributes, stages, f"{fitness:.3f}", f"{seconds:.2f}"])
    weights = ["Lexical, colour, size, location", "Text, parse, concept, grounding"]
    return _table(["System", *weights, f"Training NDCG@{FITNESS_K}", "Most CPU seconds"], rows)


def _tally(weights: Iterable[Sequence[float]]) -> str:
    counts = Counter(" ".join(f"{weight:g}" for weight in each) for each in weights)
    return "; ".join(f"`{text}`" + f" x{n}" * (n > 1) for text, n in counts.most_common())


def _budgets(results: Results) -> str:
    rows = []
    for budget, report in results.budgets.items():
        assert report.things is not None
        figures = (
            report.things.frecall["1"],
            report.things.frecall["3"],
            report.things.ndcg[str(FITNESS_K)],
        )
        time = f"{report.timing.median_ms:.1f}" if report.timing else ""
        rows.append([budget, *(f"{score:.3f}" for score in figures), time])
    return _table(["Iterations", "FRecall@1", "FRecall@3", f"NDCG@{FITNESS_K}", "Median ms"], rows)


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
