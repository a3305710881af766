name: format_2
description: ''
seed: 0
datasets:
- {path: patients.csv, as: patients, label: outcome}
- name: crossing_planes
  as: crossing_planes
  params: {rows: 40}
algorithms:
- params: {}
  grid:
  - C: [0.5, 2]
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {}
  grid:
  - {}
  name: lstsvm
  label: lstsvm (denoised)
  steps:
  - name: denoise
    as: denoise
    params: {}
- params: {}
  grid:
  - shift: [0, 1]
  name: plugins/7736dd44/centroid.py:Centroid
  label: Centroid
  steps:
  - name: sklearn.decomposition:PCA
    as: pca
    params: {}
- {predictions: predictions/8e9f6fb1.csv, label: Theirs}
noise:
- kind: [gaussian]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [gaussian]
  share: [0.3]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 2
  inner_folds: 2
  repeats: 1
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, auc]
reference: LSTSVM
claims:
- kind: beats
  method: [LSTSVM]
  against: [Centroid]
- kind: level
  method: [LSTSVM]
  against: [Theirs]
  margin: 5.0
  noise:
    share: [0.3]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
