name: twin_planes
description: Points on two crossing lines. No single plane separates them, but a plane
  near each class does.
seed: 0
datasets:
- {name: crossing_planes, as: crossing_planes}
algorithms:
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: svm
  label: SVM
  steps: []
- params: {kernel: linear}
  grid:
  - ridge: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0,
      8.0, 16.0, 32.0, 64.0, 128.0]
  name: gepsvm
  label: GEPSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: twsvm
  label: TWSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: ptsvm
  label: PTSVM
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: lsptsvm
  label: LSPTSVM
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
  repeats: 1
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: SVM
claims:
- text: On crossing lines, every linear twin method beats a linear SVM
  kind: beats
  method: [GEPSVM, TWSVM, LSTSVM, PTSVM, LSPTSVM]
  against: [SVM]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
