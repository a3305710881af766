name: twin_multiclass
description: 'More than two classes: one-against-one voting against the partial binary
  tree, with the RBF kernel. The digits are trained on a stratified subsample of 1,000
  rows in each fold.'
seed: 0
noise:
- {kind: none, share: 0.0, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 5
  inner_folds: 3
  repeats: 1
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
batches: null
reference: SVM
time_limit: null
datasets:
- {name: iris, as: iris}
- {name: vehicle, as: vehicle}
- name: optdigits
  validation: {train_rows: 1000}
  as: optdigits
algorithms:
- name: svm
  label: SVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: twsvm
  label: TWSVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: lstsvm
  label: LSTSVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: lsptsvm
  label: LSPTSVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: twin_tree
  label: LSTSVM tree
  denoise: false
  params:
    estimator:
      name: lstsvm
      params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
claims:
- text: The tree is level with one-against-one voting on every set (within 2 points)
  kind: level
  method: [LSTSVM tree]
  against: [LSTSVM]
  margin: 2.0
  holds_on: every
