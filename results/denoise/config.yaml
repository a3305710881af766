name: denoise
description: 'linsep''s own denoiser around the RBF SVM, against that SVM alone, on
  ten UCI sets, clean and with 40% of the training rows noisy: once as simulated,
  and once rounded to each column''s own resolution. The method was developed on other
  data and other seeds.'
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
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: svm
  label: SVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000,
      10000, 100000, 1000000, 10000000]
  name: svm
  label: Denoised SVM
  steps:
  - name: denoise
    as: denoise
    params: {}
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
- kind: [gaussian]
  share: [0.4]
  scale: [1.0]
  on_test: [false]
  rounded: [true]
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 5
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
reference: Denoised SVM
left_out: []
claims:
- text: At 40% noise, denoising gains at least 0.8 points
  kind: beats
  method: [Denoised SVM]
  against: [SVM]
  margin: 0.8
  noise:
    share: [0.4]
    rounded: [false]
- text: It gains as much when the noisy values are rounded like the clean ones
  kind: beats
  method: [Denoised SVM]
  against: [SVM]
  margin: 0.8
  noise:
    share: [0.4]
    rounded: [true]
- text: On clean data, denoising loses no more than 0.2 points
  kind: beats
  method: [Denoised SVM]
  against: [SVM]
  margin: -0.2
  noise:
    share: [0.0]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
