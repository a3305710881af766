name: learnpp_drift
description: Learn++.NSE on a shifting hyperplane. The class is x1 + x2 < θ, and θ
  is 4, 7, 4 and 7 for 50 batches of 1000 rows each. 5% of the labels are flipped,
  in the test rows too, so 95% is the most that any method can expect. Ditzler and
  Polikar report a mean of 94.98% for NSE, but on a version with added class imbalance,
  so the figures do not compare directly.
seed: 0
noise:
- {kind: label, share: 0.05, scale: 1.0, on_test: true}
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 3
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
batches:
  count: null
  sizes: 1000
  per_class: null
  classes: null
  test: null
  order: given
  stream: true
  tracked: 4
  published: []
reference: Newest tree
time_limit: null
datasets:
- name: shifting_plane
  params: {flip: 0}
  as: shifting_plane
algorithms:
- name: learnpp_nse
  label: NSE
  denoise: false
  params:
    estimator:
      name: sklearn.tree:DecisionTreeClassifier
      params: {}
  grid:
  - {}
- name: newest_batch
  label: Newest tree
  denoise: false
  params:
    estimator:
      name: sklearn.tree:DecisionTreeClassifier
      params: {}
  grid:
  - {}
- name: sklearn.naive_bayes:GaussianNB
  label: Naive Bayes on all so far
  denoise: false
  params: {}
  grid:
  - {}
claims:
- text: Over the whole stream, NSE beats the newest tree alone
  kind: beats
  method: [NSE]
  against: [Newest tree]
  batch: mean
- text: It also beats a learner that never forgets
  kind: beats
  method: [NSE]
  against: [Naive Bayes on all so far]
  batch: mean
