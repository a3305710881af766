name: learnpp_paper
description: 'Learn++ on the two data sets of its 2001 paper, against retraining on
  all data so far and against the newest batch alone. The set-ups and the published
  figures are second-hand: they come from a student replication by Cao, Liang and
  Xu. An error goal does not carry over from one network implementation to another,
  so the bands are 5 points either way.'
seed: 0
noise:
- {kind: none, share: 0.0, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 5
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
batches: null
reference: Learn++
time_limit: null
datasets:
- name: optdigits
  batches:
    count: 6
    sizes: 200
    published:
    - algorithm: Learn++
      accuracy: [0.82, 0.85, 0.9, 0.92, 0.92, 0.93]
      source: 'Polikar et al. (2001), second-hand: read, to about 1 point, from a
        bar chart in the replication by Cao, Liang and Xu. The paper itself was not
        available.'
  as: optdigits
- name: vehicle
  batches:
    count: 3
    sizes: 210
    published:
    - algorithm: Learn++
      accuracy: [0.78, 0.8, 0.83]
      source: 'Polikar et al. (2001), second-hand: read, to about 1 point, from a
        bar chart in the replication by Cao, Liang and Xu. The paper itself was not
        available.'
  as: vehicle
algorithms:
- name: learnpp
  label: Learn++
  denoise: false
  params: {n_estimators: 30}
  grid:
  - {}
- name: learnpp
  label: Learn++ (with replacement)
  denoise: false
  params: {n_estimators: 30, bootstrap: true}
  grid:
  - {}
- name: learnpp_boost
  label: AdaBoost hybrid
  denoise: false
  params: {n_estimators: 30}
  grid:
  - {}
- name: retrained
  label: Retrained network
  denoise: false
  params: {}
  grid:
  - {}
- name: retrained
  label: Retrained network (300 epochs)
  denoise: false
  params:
    estimator:
      name: tanh_network
      params: {error_goal: 0}
  grid:
  - {}
- name: retrained
  label: Retrained ensemble
  denoise: false
  params:
    estimator:
      name: learnpp
      params: {n_estimators: 30, n_batches: 1}
  grid:
  - {}
- name: newest_batch
  label: Newest batch
  denoise: false
  params: {}
  grid:
  - {}
claims:
- text: Learn++ reaches about 92% on optdigits after six batches
  kind: scores
  method: [Learn++]
  at_least: 87.0
  at_most: 97.0
  datasets: [optdigits]
- text: Learn++ reaches about 80% on vehicle after three batches
  kind: scores
  method: [Learn++]
  at_least: 75.0
  at_most: 85.0
  datasets: [vehicle]
- text: On optdigits, Learn++ gains from later batches
  kind: changes
  method: [Learn++]
  at_least: 0.0
  datasets: [optdigits]
- text: On vehicle, Learn++ gains from later batches
  kind: changes
  method: [Learn++]
  at_least: 0.0
  datasets: [vehicle]
- text: On optdigits, Learn++ beats a network trained on the newest batch alone
  kind: beats
  method: [Learn++]
  against: [Newest batch]
  datasets: [optdigits]
- text: On vehicle, Learn++ beats a network trained on the newest batch alone
  kind: beats
  method: [Learn++]
  against: [Newest batch]
  datasets: [vehicle]
- text: On optdigits, Learn++ forgets little, at most 5 points
  kind: scores
  method: [Learn++]
  at_most: 5.0
  metric: forgetting
  datasets: [optdigits]
- text: On vehicle, Learn++ forgets little, at most 5 points
  kind: scores
  method: [Learn++]
  at_most: 5.0
  metric: forgetting
  datasets: [vehicle]
- text: On optdigits, Learn++ is within 2 points of the same network retrained on
    all data
  kind: level
  method: [Learn++]
  against: [Retrained network]
  margin: 2.0
  datasets: [optdigits]
- text: On optdigits, Learn++ takes less time than retraining one network after each
    batch
  kind: faster
  method: [Learn++]
  against: [Retrained network, Retrained network (300 epochs)]
  datasets: [optdigits]
- text: On optdigits, Learn++ takes less time than retraining an ensemble after each
    batch
  kind: faster
  method: [Learn++]
  against: [Retrained ensemble]
  datasets: [optdigits]
- text: On optdigits, Learn++ needs less storage than a retrained model with all its
    rows
  kind: beats
  method: [Learn++]
  against: [Retrained network, Retrained ensemble]
  metric: model_bytes
  datasets: [optdigits]
