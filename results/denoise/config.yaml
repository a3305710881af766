name: denoise
description: linsep's own denoiser around the RBF SVM, against that SVM alone, on
  ten UCI sets, clean and with 40% of the training rows noisy. The method was developed
  on other data and other seeds, and the two targets were set beforehand.
seed: 0
noise:
- {kind: gaussian, share: 0.0, scale: 1.0, on_test: false}
- {kind: gaussian, share: 0.4, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 10
  inner_folds: 3
  repeats: 5
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, f1]
batches: null
reference: Denoised SVM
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
  params: {kernel: rbf}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
- name: svm
  label: Denoised SVM
  denoise: true
  params: {kernel: rbf}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [1.0e-07, 1.0e-06, 1.0e-05, 0.0001, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0,
      1000.0, 10000.0, 100000.0, 1000000.0, 10000000.0]
claims:
- text: At 40% noise, denoising gains at least 0.8 points
  kind: beats
  method: [Denoised SVM]
  against: [SVM]
  margin: 0.8
  noise:
    share: [0.4]
- text: On clean data, denoising loses no more than 0.2 points
  kind: beats
  method: [Denoised SVM]
  against: [SVM]
  margin: -0.2
  noise:
    share: [0.0]
