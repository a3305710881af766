name: learnpp_paper
description: 'Learn++ on the two data sets of its 2001 paper, against retraining on
  all data so far and against the newest batch alone. The set-ups and the published
  figures are second-hand: they come from a student replication by Cao, Liang and
  Xu. An error goal does not carry over from one network implementation to another,
  so the bands are 5 points either way.'
seed: 0
datasets:
- name: optdigits
  as: optdigits
  batches:
    count: 6
    sizes: 200
    published:
    - algorithm: Learn++
      accuracy: [0.82, 0.85, 0.9, 0.92, 0.92, 0.93]
      source: 'Polikar et al. (2001), second-hand: read, to about 1 point, from a
        bar chart in the replication by Cao, Liang and Xu. The paper itself was not
        available.'
- name: vehicle
  as: vehicle
  batches:
    count: 3
    sizes: 210
    published:
    - algorithm: Learn++
      accuracy: [0.78, 0.8, 0.83]
      source: 'Polikar et al. (2001), second-hand: read, to about 1 point, from a
        bar chart in the replication by Cao, Liang and Xu. The paper itself was not
        available.'
algorithms:
- params: {n_estimators: 30}
  grid:
  - {}
  name: learnpp
  label: Learn++
  steps: []
- params: {n_estimators: 30, bootstrap: true}
  grid:
  - {}
  name: learnpp
  label: Learn++ (with replacement)
  steps: []
- params: {n_estimators: 30}
  grid:
  - {}
  name: learnpp_boost
  label: AdaBoost hybrid
  steps: []
- params: {}
  grid:
  - {}
  name: retrained
  label: Retrained network
  steps: []
- params:
    estimator:
      name: tanh_network
      params: {error_goal: 0}
  grid:
  - {}
  name: retrained
  label: Retrained network (300 epochs)
  steps: []
- params:
    estimator:
      name: learnpp
      params: {n_estimators: 30, n_batches: 1}
  grid:
  - {}
  name: retrained
  label: Retrained ensemble
  steps: []
- params: {}
  grid:
  - {}
  name: newest_batch
  label: Newest batch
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
  repeats: {until_decided: 80}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: Learn++
claims:
- text: Learn++ comes within 5 points of the published 93% on optdigits
  kind: scores
  method: [Learn++]
  about: these_data
  at_least: 88.0
  at_most: 98.0
  datasets: [optdigits]
- text: Learn++ comes within 5 points of the published 83% on vehicle
  kind: scores
  method: [Learn++]
  about: these_data
  at_least: 78.0
  at_most: 88.0
  datasets: [vehicle]
- text: On optdigits, Learn++ gains from later batches
  kind: changes
  method: [Learn++]
  about: these_data
  at_least: 0.0
  datasets: [optdigits]
- text: On vehicle, Learn++ gains from later batches
  kind: changes
  method: [Learn++]
  about: these_data
  at_least: 0.0
  datasets: [vehicle]
- text: On optdigits, Learn++ beats a network trained on the newest batch alone
  kind: beats
  method: [Learn++]
  against: [Newest batch]
  about: these_data
  datasets: [optdigits]
- text: On vehicle, Learn++ beats a network trained on the newest batch alone
  kind: beats
  method: [Learn++]
  against: [Newest batch]
  about: these_data
  datasets: [vehicle]
- text: On optdigits, Learn++ forgets little, at most 5 points
  kind: scores
  method: [Learn++]
  about: these_data
  at_most: 5.0
  metric: forgetting
  datasets: [optdigits]
- text: On vehicle, Learn++ forgets little, at most 5 points
  kind: scores
  method: [Learn++]
  about: these_data
  at_most: 5.0
  metric: forgetting
  datasets: [vehicle]
- text: On optdigits, Learn++ is within 2 points of retraining on all data
  kind: level
  method: [Learn++]
  against: [Retrained network, Retrained network (300 epochs), Retrained ensemble]
  about: these_data
  margin: 2.0
  datasets: [optdigits]
- text: On vehicle, Learn++ is within 2 points of retraining on all data
  kind: level
  method: [Learn++]
  against: [Retrained network, Retrained network (300 epochs), Retrained ensemble]
  about: these_data
  margin: 2.0
  datasets: [vehicle]
- text: On optdigits, Learn++ takes less time than retraining one network after each
    batch
  kind: faster
  method: [Learn++]
  against: [Retrained network, Retrained network (300 epochs)]
  about: these_data
  datasets: [optdigits]
- text: On optdigits, Learn++ takes less time than retraining an ensemble after each
    batch
  kind: faster
  method: [Learn++]
  against: [Retrained ensemble]
  about: these_data
  datasets: [optdigits]
- text: On optdigits, Learn++ needs less storage than a retrained model with all its
    rows
  kind: beats
  method: [Learn++]
  against: [Retrained network, Retrained ensemble]
  about: these_data
  metric: model_bytes
  datasets: [optdigits]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
