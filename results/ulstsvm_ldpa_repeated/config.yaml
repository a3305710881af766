name: ulstsvm_ldpa_repeated
description: 'Figure 1 of the ULSTSVM paper (Liu, Xiao and Liu 2024): F1 on LDPA,
  with no noise added, repeated until each conclusion is decided for this file. In
  each of five random folds the four methods train on the same 1,000 rows. Random
  folds, as in the paper, put near copies of a row on both sides.'
seed: 0
datasets:
- {name: ldpa, as: random folds}
algorithms:
- params: {kernel: rbf, delta_scale: 1}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: ulstsvm
  label: ULSTSVM
  steps: []
- params: {kernel: rbf}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {kernel: rbf}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    radius: [0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: rtwsvm
  label: R-TWSVM
  steps: []
- params: {kernel: rbf}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    delta_scale: [0.01, 0.1, 1]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: tsvc
  label: TSVC
  steps: []
noise:
- kind: [none]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 5
  inner_folds: 3
  repeats: {until_decided: 20}
  train_rows: 1000
  selection: [nested]
search: {budget: 30}
metrics: [f1, accuracy]
reference: ULSTSVM
left_out: []
claims:
- text: 'Conclusion 3a: on LDPA ULSTSVM has the highest F1'
  kind: first
  method: [ULSTSVM]
  about: these_data
- text: 'Conclusion 3b: on LDPA it is level with R-TWSVM and TSVC (within 2 points)'
  kind: level
  method: [ULSTSVM]
  against: [R-TWSVM, TSVC]
  about: these_data
  margin: 2.0
- text: 'Conclusion 3c: on LDPA LSTSVM has the lowest F1'
  kind: last
  method: [LSTSVM]
  about: these_data
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
