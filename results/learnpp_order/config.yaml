name: learnpp_order
description: Does the order of the batches matter? Each pair of data sets has the
  same batches and the same test rows, forwards and backwards. In the first pair the
  batches are alike; in the second they hold six, eight and ten digits.
seed: 0
datasets:
- name: optdigits
  as: alike
  batches: {count: 4, sizes: 200, test: 2000}
- name: optdigits
  as: alike, reversed
  batches: {count: 4, sizes: 200, test: 2000, order: reversed}
- name: optdigits
  as: growing
  batches:
    per_class: 50
    classes:
    - ['0', '1', '2', '3', '4', '5']
    - ['0', '1', '2', '3', '4', '5', '6', '7']
    - all
    test: 2000
- name: optdigits
  as: growing, reversed
  batches:
    per_class: 50
    classes:
    - ['0', '1', '2', '3', '4', '5']
    - ['0', '1', '2', '3', '4', '5', '6', '7']
    - all
    test: 2000
    order: reversed
algorithms:
- params: {}
  grid:
  - {}
  name: learnpp
  label: Learn++
  steps: []
- params: {}
  grid:
  - {}
  name: learnpp_mt
  label: MT
  steps: []
- params: {}
  grid:
  - {}
  name: retrained
  label: Retrained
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
  repeats: {until_decided: 20}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: Learn++
claims:
- text: Order moves the final accuracy by under 2 points when the batches are alike
  kind: same
  method: [Learn++, MT]
  about: these_data
  margin: 2.0
  datasets: [alike, 'alike, reversed']
- text: Order moves Learn++ by under 2 points when the batches differ in classes
  kind: same
  method: [Learn++]
  about: these_data
  margin: 2.0
  datasets: [growing, 'growing, reversed']
- text: Order moves MT by under 2 points when the batches differ in classes
  kind: same
  method: [MT]
  about: these_data
  margin: 2.0
  datasets: [growing, 'growing, reversed']
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
