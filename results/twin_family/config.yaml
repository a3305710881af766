name: twin_family
description: The first twin SVMs and an ordinary SVM, with the RBF kernel and the ULSTSVM paper's grids, on the ten UCI sets without noise.
seed: 0
noise:
- {kind: none, share: 0.0, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 1
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1, auc]
batches: null
reference: SVM
time_limit: null
datasets:
- {name: hepatitis, as: hepatitis}
- {name: wpbc, as: wpbc}
- {name: bupa, as: bupa}
- {name: heart, as: heart}
- {name: sonar, as: sonar}
- {name: votes, as: votes}
- {name: australian, as: australian}
- {name: german, as: german}
- {name: breast, as: breast}
- {name: pima, as: pima}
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
- name: gepsvm
  label: GEPSVM
  denoise: false
  params: {}
  grid:
  - ridge: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0,
      8.0, 16.0, 32.0, 64.0, 128.0]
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
- name: ptsvm
  label: PTSVM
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
- name: rtwsvm
  label: R-TWSVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    radius: [0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: ulstsvm
  label: ULSTSVM
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: tsvc
  label: TSVC
  denoise: false
  params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
claims:
- kind: level
  method: [TWSVM]
  against: [SVM]
  margin: 2.0
- kind: level
  method: [LSTSVM]
  against: [TWSVM]
  margin: 2.0
