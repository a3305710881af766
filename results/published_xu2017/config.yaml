name: published_xu2017
description: 'The rescaled hinge loss''s paper (Xu, Cao, Hu and Principe 2017, Pattern
  Recognition 63:139), beside its Tables 4 and 5. As there: ten folds, 0, 15 and 30%
  of the training labels flipped, and η chosen from five values. Unlike there: inner
  folds choose the parameters, where the paper holds out 30% of the training rows;
  the grids are linsep''s, since it states none; every row starts with the same weight;
  and Spambase trains on 1,000 of its rows, which costs it accuracy. The paper''s
  other six sets are not in the catalogue.'
seed: 0
datasets:
- {name: australian, as: australian}
- {name: pima, as: pima}
- {name: german, as: german}
- name: spambase
  as: spambase
  validation: {train_rows: 1000}
algorithms:
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: svm
  label: SVM (linear)
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    eta: [0.0, 0.2, 0.5, 1.0, 2.0, 3.0]
  name: rescaledhingesvm
  label: Rescaled (linear)
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: svm
  label: SVM (RBF)
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    eta: [0.0, 0.2, 0.5, 1.0, 2.0, 3.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: rescaledhingesvm
  label: Rescaled (RBF)
  steps: []
noise:
- kind: [label]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [label]
  share: [0.15]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [label]
  share: [0.3]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 10
  inner_folds: 2
  repeats: {until_decided: 10}
  selection: [nested]
search: {budget: 20}
metrics: [accuracy]
left_out: []
claims:
- text: The paper's main claim, that the rescaled hinge beats the SVM when labels
    are flipped
  kind: beats
  pairs: {Rescaled (linear): SVM (linear), Rescaled (RBF): SVM (RBF)}
  about: these_data
  noise:
    share: [0.15, 0.3]
  pooled: true
- text: The same, on other sets like these
  kind: beats
  pairs: {Rescaled (linear): SVM (linear), Rescaled (RBF): SVM (RBF)}
  about: other_sets
  noise:
    share: [0.15, 0.3]
  pooled: true
significance: 0.05
published:
- source: Xu et al. 2017, Table 4
  metric: accuracy
  noise: {share: 0.0, kind: null, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (linear): {value: 85.38, sd: 4.9}
      Rescaled (linear): {value: 85.67, sd: 4.76}
    pima:
      SVM (linear): {value: 77.1, sd: 6.88}
      Rescaled (linear): {value: 77.87, sd: 6.58}
    german:
      SVM (linear): {value: 74.6, sd: 4.48}
      Rescaled (linear): {value: 75.6, sd: 5.64}
    spambase:
      SVM (linear): {value: 92.85, sd: 1.58}
      Rescaled (linear): {value: 93.3, sd: 1.49}
- source: Xu et al. 2017, Table 4
  metric: accuracy
  noise: {share: 0.15, kind: label, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (linear): {value: 85.52, sd: 4.52}
      Rescaled (linear): {value: 85.52, sd: 4.52}
    pima:
      SVM (linear): {value: 76.18, sd: 5.66}
      Rescaled (linear): {value: 77.09, sd: 6.29}
    german:
      SVM (linear): {value: 73.8, sd: 2.62}
      Rescaled (linear): {value: 74.7, sd: 3.83}
    spambase:
      SVM (linear): {value: 88.78, sd: 2.01}
      Rescaled (linear): {value: 92.26, sd: 1.06}
- source: Xu et al. 2017, Table 4
  metric: accuracy
  noise: {share: 0.3, kind: label, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (linear): {value: 83.61, sd: 4.52}
      Rescaled (linear): {value: 83.61, sd: 4.52}
    pima:
      SVM (linear): {value: 72.55, sd: 5.68}
      Rescaled (linear): {value: 73.59, sd: 6.12}
    german:
      SVM (linear): {value: 69.5, sd: 3.5}
      Rescaled (linear): {value: 71.9, sd: 4.79}
    spambase:
      SVM (linear): {value: 84.26, sd: 2.02}
      Rescaled (linear): {value: 89.22, sd: 2.41}
- source: Xu et al. 2017, Table 5
  metric: accuracy
  noise: {share: 0.0, kind: null, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (RBF): {value: 84.5, sd: 4.79}
      Rescaled (RBF): {value: 86.09, sd: 3.54}
    pima:
      SVM (RBF): {value: 76.83, sd: 6.78}
      Rescaled (RBF): {value: 77.35, sd: 5.55}
    german:
      SVM (RBF): {value: 75.8, sd: 3.08}
      Rescaled (RBF): {value: 76.4, sd: 3.44}
    spambase:
      SVM (RBF): {value: 93.46, sd: 1.11}
      Rescaled (RBF): {value: 93.28, sd: 1.2}
- source: Xu et al. 2017, Table 5
  metric: accuracy
  noise: {share: 0.15, kind: label, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (RBF): {value: 83.92, sd: 5.35}
      Rescaled (RBF): {value: 85.66, sd: 5.24}
    pima:
      SVM (RBF): {value: 76.45, sd: 7.84}
      Rescaled (RBF): {value: 77.6, sd: 6.37}
    german:
      SVM (RBF): {value: 73.9, sd: 3.51}
      Rescaled (RBF): {value: 75.6, sd: 3.83}
    spambase:
      SVM (RBF): {value: 91.61, sd: 1.15}
      Rescaled (RBF): {value: 92.52, sd: 1.06}
- source: Xu et al. 2017, Table 5
  metric: accuracy
  noise: {share: 0.3, kind: label, scale: null, on_test: null, rounded: null}
  scores:
    australian:
      SVM (RBF): {value: 80.58, sd: 6.26}
      Rescaled (RBF): {value: 84.34, sd: 3.64}
    pima:
      SVM (RBF): {value: 71.49, sd: 6.23}
      Rescaled (RBF): {value: 73.97, sd: 5.3}
    german:
      SVM (RBF): {value: 70.7, sd: 3.95}
      Rescaled (RBF): {value: 71.6, sd: 5.13}
    spambase:
      SVM (RBF): {value: 88.98, sd: 2.07}
      Rescaled (RBF): {value: 90.39, sd: 1.71}
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
