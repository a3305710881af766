description: >-
  Learners that are right less than half the time. A tree of depth 2 can name only four of the ten
  digits, so Learn++ has to discard it, where Learn++.H repairs it. The schedule is that of the
  Learn++ paper; the learner is our choice.
dataset: optdigits
batches: {count: 6, sizes: 200}
algorithms:
  - name: learnpp
    label: Learn++
    params: &weak
      n_estimators: 10
      estimator: {name: "sklearn.tree:DecisionTreeClassifier", params: {max_depth: 2}}
  - {name: learnpp_h, label: H, params: *weak}
validation: {repeats: {until_decided: 20}}
reference: Learn++
claims:
  - text: H ends above Learn++ when the learners fall below 50%
    kind: beats
    about: these_data
    method: H
    against: Learn++
