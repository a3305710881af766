name: learnpp_weak
description: Learners that are right less than half the time. A tree of depth 2 can
  name only four of the ten digits. Plain Learn++ must discard every such tree, and
  stops with nothing learned, so it has no column here. The schedule is that of the
  Learn++ paper; the learner is our choice.
seed: 0
datasets:
- {name: optdigits, as: optdigits}
algorithms:
- params:
    n_estimators: 10
    estimator:
      name: sklearn.tree:DecisionTreeClassifier
      params: {max_depth: 2}
  grid:
  - {}
  name: learnpp_h
  label: H
  steps: []
- params:
    estimator:
      name: sklearn.tree:DecisionTreeClassifier
      params: {max_depth: 2}
  grid:
  - {}
  name: retrained
  label: Retrained tree
  steps: []
noise:
- kind: [none]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: {until_decided: 20}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
batches:
  count: 6
  sizes: 200
  per_class: null
  classes: null
  test: null
  order: given
  stream: false
  tracked: 12
  published: []
reference: Retrained tree
claims:
- text: H helps when learners fall below 50%, and ends above that
  kind: scores
  method: [H]
  about: these_data
  at_least: 50.0
- text: H ends above the same tree retrained on all data
  kind: beats
  method: [H]
  against: [Retrained tree]
  about: these_data
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
