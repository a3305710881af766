name: ulstsvm_uci_linear
description: The ULSTSVM paper's Table 1 experiment with the linear kernel. The paper
  states its conclusions for the RBF kernel; here they are put to the linear forms.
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
- params: {kernel: linear, delta_scale: 1}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
  name: ulstsvm
  label: ULSTSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    radius: [0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]
  name: rtwsvm
  label: R-TWSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    delta_scale: [0.01, 0.1, 1]
  name: tsvc
  label: TSVC
  steps: []
noise:
- kind: [gaussian]
  share: [0.4]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 5
  selection: [nested, best_on_test]
search: {budget: 45}
metrics: [accuracy, f1]
reference: ULSTSVM
left_out: []
claims:
- text: 'Conclusion 1: at 40% noise ULSTSVM is more accurate than LSTSVM'
  kind: beats
  method: [ULSTSVM]
  against: [LSTSVM]
  noise:
    share: [0.4]
- text: Conclusion 1, with 'clearly' read as at least 1 point
  kind: beats
  method: [ULSTSVM]
  against: [LSTSVM]
  margin: 1.0
  noise:
    share: [0.4]
- text: 'Conclusion 2: ULSTSVM is level with R-TWSVM and TSVC on most sets (within
    2 points)'
  kind: level
  method: [ULSTSVM]
  against: [R-TWSVM, TSVC]
  margin: 2.0
  noise:
    share: [0.4]
  holds_on: most
- text: 'Conclusion 7: ULSTSVM trains faster than R-TWSVM and TSVC on every set'
  kind: faster
  method: [ULSTSVM]
  against: [R-TWSVM, TSVC]
  holds_on: every
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
