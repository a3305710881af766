name: learnpp_uneven
description: 'Awkward batches of digits, in schedules of our own: tiny batches after
  a large one, a batch of one class, a class that is rare in every batch, and batches
  whose mix of digits is unlike the test rows''. Ensembles add five networks a batch.'
seed: 0
datasets:
- name: optdigits
  as: tiny batches
  batches:
    per_class: [200, 5, 5, 5]
    test: 2000
- name: optdigits
  as: one-class batch
  batches:
    sizes: [200, 200, 200]
    classes:
    - all
    - ['3']
    - all
    test: 2000
- name: optdigits
  as: rare class
  batches:
    classes:
    - {'0': 50, '1': 50, '2': 50, '3': 50, '4': 50, '5': 50, '6': 50, '7': 50, '8': 5,
      '9': 50}
    - {'0': 50, '1': 50, '2': 50, '3': 50, '4': 50, '5': 50, '6': 50, '7': 50, '8': 5,
      '9': 50}
    - {'0': 50, '1': 50, '2': 50, '3': 50, '4': 50, '5': 50, '6': 50, '7': 50, '8': 5,
      '9': 50}
    test: 2000
- name: optdigits
  as: unrepresentative
  batches:
    classes:
    - {'0': 50, '1': 50, '2': 50, '3': 5, '4': 5, '5': 5, '6': 5, '7': 5, '8': 5,
      '9': 5}
    - {'0': 5, '1': 5, '2': 5, '3': 50, '4': 50, '5': 50, '6': 5, '7': 5, '8': 5,
      '9': 5}
    - {'0': 5, '1': 5, '2': 5, '3': 5, '4': 5, '5': 5, '6': 50, '7': 50, '8': 50,
      '9': 50}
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
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
    one_class: learn
  grid:
  - {}
  name: learnpp
  label: Learn++ (never holds back)
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_mt2
  label: MT2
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
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_h
  label: H
  steps: []
- params:
    n_estimators: 5
    estimator:
      name: tanh_network
      params: {hidden_units: 20}
  grid:
  - {}
  name: learnpp_li
  label: Li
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
  repeats: {until_decided: 20}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: Learn++
claims:
- text: MT2 holds steady on tiny batches, losing at most 1 point
  kind: changes
  method: [MT2]
  about: these_data
  at_least: -1.0
  datasets: [tiny batches]
- text: MT2 ends above Learn++ after tiny batches
  kind: beats
  method: [MT2]
  against: [Learn++]
  about: these_data
  datasets: [tiny batches]
- text: A batch of one class, if learned as it comes, costs Learn++ over 20 points
  kind: changes
  method: [Learn++ (never holds back)]
  about: these_data
  at_most: -20.0
  datasets: [one-class batch]
  batch: 2
- text: H and Li's variant learn that batch and lose at most 5 points
  kind: changes
  method: [H, Li]
  about: these_data
  at_least: -5.0
  datasets: [one-class batch]
  batch: 2
- text: UDNC has a better F1 than Learn++ when a class is rare
  kind: beats
  method: [UDNC]
  against: [Learn++]
  about: these_data
  metric: f1
  datasets: [rare class]
- text: Li's variant copes with unrepresentative batches, and ends above Learn++
  kind: beats
  method: [Li]
  against: [Learn++]
  about: these_data
  datasets: [unrepresentative]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
