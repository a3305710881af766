name: format_1
description: ''
seed: 0
noise:
- {kind: gaussian, share: 0.0, scale: 1.0, on_test: false}
- {kind: gaussian, share: 0.4, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 3
  inner_folds: 3
  repeats: 1
  train_rows: null
  selection: [nested, best_on_test]
search: {budget: 30}
metrics: [accuracy, f1]
batches: null
reference: SVM
time_limit: null
datasets:
- {name: hepatitis, as: hepatitis}
- {name: heart, as: heart}
algorithms:
- name: lstsvm
  label: LSTSVM
  denoise: false
  params: {}
  grid:
  - C: [0.5, 2]
    sigma: [4, 16]
- name: svm
  label: SVM
  denoise: false
  params: {}
  grid:
  - C: [0.5, 2]
    sigma: [4, 16]
claims:
- kind: level
  method: [LSTSVM]
  against: [SVM]
  margin: 5.0
