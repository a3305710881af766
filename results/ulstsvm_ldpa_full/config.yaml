name: ulstsvm_ldpa_full
description: LSTSVM and ULSTSVM on all 164,860 rows of LDPA, with a reduced kernel
  of 500 centres. Each person is left out in turn, and nothing is tuned.
seed: 0
datasets:
- {name: ldpa, as: one person out, groups: person}
algorithms:
- params: {n_centers: 500, sigma: 1}
  grid:
  - {}
  name: ulstsvm
  label: ULSTSVM
  steps: []
- params: {n_centers: 500, sigma: 1}
  grid:
  - {}
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {n_centers: 500, sigma: 1, class_weight: balanced}
  grid:
  - {}
  name: lstsvm
  label: LSTSVM (balanced)
  steps: []
noise:
- kind: [gaussian]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [gaussian]
  share: [0.4]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 5
  inner_folds: 3
  repeats: 1
  selection: [nested]
search: {budget: 30}
metrics: [f1, accuracy, gmean]
reference: LSTSVM
claims:
- text: On all rows of LDPA, at 40% noise, ULSTSVM has a higher F1 than LSTSVM
  kind: beats
  method: [ULSTSVM]
  against: [LSTSVM]
  noise:
    share: [0.4]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
