name: learnpp_new_classes
description: Digits that come and go. The first schedule is that of the Learn++.UDNC
  paper; the second, which only adds classes, is ours. The test rows hold all ten
  digits throughout. Ensembles add five networks a batch unless their label says otherwise.
seed: 0
datasets:
- name: optdigits
  as: added and removed
  batches:
    per_class: 250
    classes:
    - ['1', '2', '5', '6', '9']
    - ['2', '3', '6', '7']
    - ['0', '3', '7', '8']
    - ['0', '1', '4', '5', '8', '9']
    test: 540
    published:
    - algorithm: UDNC
      accuracy: [0.486, 0.603, 0.787, 0.896]
      source: Ditzler, Muhlbaier and Polikar (2010), tables 4 and 5.
- name: optdigits
  as: only added
  batches:
    per_class: 50
    classes:
    - ['0', '1', '2', '3', '4', '5']
    - ['0', '1', '2', '3', '4', '5', '6', '7']
    - all
    test: 2000
algorithms:
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp
  label: Learn++
  steps: []
- params:
    n_estimators: 20
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp
  label: Learn++ (20 a batch)
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_mt
  label: MT
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_udnc
  label: UDNC
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20, error_goal: 0.3}
  grid:
  - {}
  name: learnpp_udnc
  label: UDNC (paper's goal)
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_dynamic
  label: Dynamic
  steps: []
- params:
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: retrained
  label: Retrained
  steps: []
- params:
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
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
- text: Plain Learn++ learns new classes, and passes the 61% that its first six digits
    allow
  kind: scores
  method: [Learn++]
  about: these_data
  at_least: 61.0
  datasets: [only added]
- text: MT ends at least 8 points above Learn++ when classes are added
  kind: beats
  method: [MT]
  against: [Learn++]
  about: these_data
  margin: 8.0
  datasets: [only added]
- text: MT needs fewer learners, since with 5 a batch it beats Learn++ with 20
  kind: beats
  method: [MT]
  against: [Learn++ (20 a batch)]
  about: these_data
  datasets: [only added]
- text: MT also beats Learn++ when classes are removed too
  kind: beats
  method: [MT]
  against: [Learn++]
  about: these_data
  datasets: [added and removed]
- text: UDNC ends within 5 points of its published 89.6%
  kind: scores
  method: [UDNC, UDNC (paper's goal)]
  about: these_data
  at_least: 84.6
  at_most: 94.6
  datasets: [added and removed]
- text: Learn++ forgets little, at most 5 points, when classes are removed
  kind: scores
  method: [Learn++]
  about: these_data
  at_most: 5.0
  metric: forgetting
  datasets: [added and removed]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
