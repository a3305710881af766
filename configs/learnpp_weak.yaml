description: >-
  Learners that are right less than half the time. A tree of depth 2 can name only four of the ten
  digits. Plain Learn++ must discard every such tree, and stops with nothing learned, so it has no
  column here. The schedule is that of the Learn++ paper; the learner is our choice.
dataset: optdigits
batches: {count: 6, sizes: 200}
algorithms:
  - name: learnpp_h
    label: H
    params:
      n_estimators: 10
      estimator: &tree {name: "sklearn.tree:DecisionTreeClassifier", params: {max_depth: 2}}
  - {name: retrained, label: Retrained tree, params: {estimator: *tree}}
validation: {repeats: {until_decided: 20}}
reference: Retrained tree
claims:
  - text: H helps when learners fall below 50%, and ends above that
    kind: scores
    about: these_data
    method: H
    at_least: 50
  - text: H ends above the same tree retrained on all data
    kind: beats
    about: these_data
    method: H
    against: Retrained tree
