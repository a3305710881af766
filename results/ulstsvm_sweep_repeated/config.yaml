name: ulstsvm_sweep_repeated
description: Figure 2 of the ULSTSVM paper (Liu, Xiao and Liu 2024), repeated with
  new folds and new noise until each conclusion is decided for these ten sets. To
  afford the repeats it takes four noisy shares, five folds and 30 settings of the
  paper's grids.
seed: 0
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
- kind: [gaussian]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [gaussian]
  share: [0.2]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [gaussian]
  share: [0.6]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [gaussian]
  share: [1.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 5
  inner_folds: 3
  repeats: {until_decided: 20}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: ULSTSVM
left_out: []
claims:
- {text: 'Conclusion 4: every method loses accuracy as the noisy share rises', kind: falls,
  about: these_data}
- text: 'Conclusion 5: from 20% to 100% noise ULSTSVM is above LSTSVM'
  kind: beats
  method: [ULSTSVM]
  against: [LSTSVM]
  about: these_data
  noise:
    share: [0.2, 0.6, 1.0]
- text: 'Conclusion 6: over the sweep ULSTSVM is above R-TWSVM and TSVC on most sets'
  kind: beats
  method: [ULSTSVM]
  against: [R-TWSVM, TSVC]
  about: these_data
  pooled: true
  holds_on: most
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
