"""Tasks here have imitated costs: no clock is read."""

import pytest

from linsep.execute import trial
from linsep.execute.cache import TaskResult
from linsep.execute.forecast import Forecast, in_starting_order
from tests.support import jobs_of, write, write_centroid

CONFIG = {
    "datasets": ["hepatitis", "heart", "pima", "german"],
    "algorithms": ["lstsvm", "svm", "sklearn.dummy:DummyClassifier"],
    "validation": {"folds": 5, "repeats": 3, "selection": ["nested", "best_on_test"]},
}
GROWTH = {"LSTSVM": (0.1, 3), "SVM": (5.0, 2)}


def cost(task, dataset, label, fits):
    scale, power = GROWTH.get(label.upper(), (0.001, 1))
    return fits * (0.001 + scale * ((task.train_rows or len(dataset.y)) / 1000) ** power)


def cost_of(job):
    return cost(job.task, job.dataset, job.label, job.fits)


def test_the_live_estimate_is_good_from_its_first_figure():
    jobs = in_starting_order(jobs_of(CONFIG))
    forecast, ratios = Forecast(jobs), []
    for done, job in enumerate(jobs[:-1], 1):
        forecast.add(job, cost_of(job))
        if (left := forecast.seconds_left(1)) is not None:
            ratios.append(left / sum(map(cost_of, jobs[done:])))
    assert len(ratios) > 0.9 * len(jobs)
    assert min(ratios) > 0.8 and max(ratios) < 1.25


def test_small_fits_tell_the_time_of_large_ones(monkeypatch):
    jobs, spent = jobs_of(CONFIG), []

    def imitated_map(_, do, kinds):
        for kind in kinds:

            def run(work, limit, job=kind[0][0]):
                spent.append(cost(work.task, work.dataset, job.label, job.fits))
                return TaskResult(seconds=spent[-1])

            yield kind, do(run, kind)

    monkeypatch.setattr(trial.Pool, "map", imitated_map)
    foretold = {k: s for _, each in trial.try_methods(jobs, 1) for k, s in each.seconds.items()}
    whole = sum(map(cost_of, jobs))
    assert sum(foretold.values()) == pytest.approx(whole, rel=0.3)
    assert sum(spent) < 0.01 * whole


@pytest.mark.parametrize("fixed", [1.0, 8.0])
def test_a_fixed_cost_is_not_taken_to_grow_with_the_rows(fixed):
    data = {"name": "clusters", "params": {"rows": 20_000, "features": 2}}
    jobs = jobs_of({"datasets": data, "algorithms": "sklearn.dummy:DummyClassifier"})

    def run(work, limit):
        return TaskResult(seconds=fixed * (1 + (work.task.train_rows or 20_000) / 20_000))

    foretold = trial._TrialRunner(run, [jobs]).trial().seconds
    assert foretold[jobs[0].key] == pytest.approx(2 * fixed, rel=0.3)


def test_a_dry_run_shows_a_slip_in_a_plug_in_and_else_the_time(cli):
    write("c.yaml", "{datasets: heart, algorithms: 'm.py:Centroid'}")
    write_centroid("m.py", "X.shapee")
    ended = cli("run", "c.yaml", "--dry-run")
    assert ended.status == 1
    assert "fails on heart. AttributeError" in ended.err and "m.py" in ended.err
    write_centroid("m.py", "assert len(X) > 100")  # fails only for want of rows
    ended = cli("run", "c.yaml", "--dry-run", "--jobs", "1")
    assert ended.status == 0
    assert "It would take about 0:" in ended.out and "(0 cached)" in ended.out
