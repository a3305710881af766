name: learnpp_rings
description: A small incremental run that needs no download. Of five concentric rings,
  three are there from the start; the fourth arrives with batch 3 and the second with
  batch 5. The test rows hold all five. The schedule is recalled from the Learn++
  paper, and no published figures were available.
seed: 0
datasets:
- {name: rings, as: rings}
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
  name: learnpp_mt2
  label: MT2
  steps: []
- params: {}
  grid:
  - {}
  name: learnpp_dynamic
  label: Dynamic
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
batches:
  count: null
  sizes: null
  per_class: 50
  classes:
  - ['1', '3', '5']
  - ['1', '3', '5']
  - ['1', '3', '4', '5']
  - ['1', '3', '4', '5']
  - all
  - all
  test: 500
  order: given
  stream: false
  tracked: 12
  published: []
reference: Learn++
claims:
- text: MT ends at least 8 points above Learn++ when classes are added
  kind: beats
  method: [MT]
  against: [Learn++]
  about: these_data
  margin: 8.0
- text: MT2 and dynamic voting also end above Learn++
  kind: beats
  method: [MT2, Dynamic]
  against: [Learn++]
  about: these_data
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
