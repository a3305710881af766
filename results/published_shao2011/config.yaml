name: published_shao2011
description: 'The twin bounded SVM''s paper (Shao, Zhang, Wang and Deng 2011, IEEE
  TNN 22:962), beside its Tables I and II. As there: ten folds, the distance rule,
  and c, the ridge and γ = 1/2σ² from 2^-8 to 2^8. Unlike there: both planes share
  c and the ridge, and a budgeted search on inner folds chooses them, where the paper
  tunes on a tenth of the rows and then returns those to the data. It states no scaling,
  and these columns are standardised. Its WPBC keeps the column `time`, which gives
  the outcome away and is left out here. Its Heart-c is not in the catalogue, and
  it does not say how it makes two classes of CMC.'
seed: 0
datasets:
- {name: hepatitis, as: hepatitis}
- {name: bupa, as: bupa}
- {name: heart, as: heart}
- {name: votes, as: votes}
- {name: wpbc, as: wpbc}
- {name: sonar, as: sonar}
- {name: ionosphere, as: ionosphere}
- {name: australian, as: australian}
- {name: pima, as: pima}
algorithms:
- params: {kernel: linear}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
    ridge: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1,
      2, 4, 8, 16, 32, 64, 128, 256]
  name: tbsvm
  label: TBSVM (linear)
  steps: []
- params: {kernel: linear, ridge: 1.0e-06, decision: distance}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
  name: twsvm
  label: TWSVM (linear)
  steps: []
- params: {kernel: linear}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
  name: svm
  label: SVM (linear)
  steps: []
- params: {}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
    ridge: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1,
      2, 4, 8, 16, 32, 64, 128, 256]
    sigma: [0.04419417382415922, 0.0625, 0.08838834764831845, 0.125, 0.1767766952966369,
      0.25, 0.3535533905932738, 0.5, 0.7071067811865476, 1, 1.4142135623730951, 2,
      2.8284271247461903, 4, 5.656854249492381, 8, 11.313708498984761]
  name: tbsvm
  label: TBSVM (RBF)
  steps: []
- params: {ridge: 1.0e-06, decision: distance}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
    sigma: [0.04419417382415922, 0.0625, 0.08838834764831845, 0.125, 0.1767766952966369,
      0.25, 0.3535533905932738, 0.5, 0.7071067811865476, 1, 1.4142135623730951, 2,
      2.8284271247461903, 4, 5.656854249492381, 8, 11.313708498984761]
  name: twsvm
  label: TWSVM (RBF)
  steps: []
- params: {}
  grid:
  - C: [0.00390625, 0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2,
      4, 8, 16, 32, 64, 128, 256]
    sigma: [0.04419417382415922, 0.0625, 0.08838834764831845, 0.125, 0.1767766952966369,
      0.25, 0.3535533905932738, 0.5, 0.7071067811865476, 1, 1.4142135623730951, 2,
      2.8284271247461903, 4, 5.656854249492381, 8, 11.313708498984761]
  name: svm
  label: SVM (RBF)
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
  repeats: {until_decided: 10}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy]
claims:
- text: The paper's main claim, that TBSVM is more accurate than TWSVM
  kind: beats
  pairs: {TBSVM (linear): TWSVM (linear), TBSVM (RBF): TWSVM (RBF)}
  about: these_data
- text: The same, on other sets like these
  kind: beats
  pairs: {TBSVM (linear): TWSVM (linear), TBSVM (RBF): TWSVM (RBF)}
  about: other_sets
significance: 0.05
published:
- source: Shao et al. 2011, Table I
  metric: accuracy
  noise: {share: 0.0, kind: null, scale: null, on_test: null, rounded: null}
  scores:
    hepatitis:
      TBSVM (linear): {value: 83.23, sd: 5.94}
      TWSVM (linear): {value: 82.89, sd: 6.3}
      SVM (linear): {value: 84.13, sd: 5.58}
    bupa:
      TBSVM (linear): {value: 70.12, sd: 7.94}
      TWSVM (linear): {value: 66.4, sd: 7.74}
      SVM (linear): {value: 67.78, sd: 5.51}
    heart:
      TBSVM (linear): {value: 85.27, sd: 4.95}
      TWSVM (linear): {value: 84.44, sd: 6.8}
      SVM (linear): {value: 83.12, sd: 5.41}
    votes:
      TBSVM (linear): {value: 96.33, sd: 4.62}
      TWSVM (linear): {value: 95.85, sd: 2.75}
      SVM (linear): {value: 95.8, sd: 2.65}
    wpbc:
      TBSVM (linear): {value: 84.14, sd: 3.33}
      TWSVM (linear): {value: 83.68, sd: 5.73}
      SVM (linear): {value: 83.3, sd: 4.53}
    sonar:
      TBSVM (linear): {value: 78.94, sd: 5.54}
      TWSVM (linear): {value: 77.0, sd: 6.1}
      SVM (linear): {value: 80.13, sd: 5.43}
    ionosphere:
      TBSVM (linear): {value: 89.68, sd: 6.74}
      TWSVM (linear): {value: 88.48, sd: 5.74}
      SVM (linear): {value: 88.2, sd: 4.51}
    australian:
      TBSVM (linear): {value: 86.7, sd: 5.47}
      TWSVM (linear): {value: 85.94, sd: 5.84}
      SVM (linear): {value: 88.51, sd: 4.85}
    pima:
      TBSVM (linear): {value: 76.86, sd: 3.28}
      TWSVM (linear): {value: 73.8, sd: 4.97}
      SVM (linear): {value: 77.34, sd: 4.37}
- source: Shao et al. 2011, Table II
  metric: accuracy
  noise: {share: 0.0, kind: null, scale: null, on_test: null, rounded: null}
  scores:
    hepatitis:
      TBSVM (RBF): {value: 84.52, sd: 5.23}
      TWSVM (RBF): {value: 83.39, sd: 7.31}
      SVM (RBF): {value: 84.13, sd: 6.25}
    bupa:
      TBSVM (RBF): {value: 73.04, sd: 5.55}
      TWSVM (RBF): {value: 67.83, sd: 6.49}
      SVM (RBF): {value: 68.32, sd: 7.2}
    heart:
      TBSVM (RBF): {value: 86.3, sd: 5.24}
      TWSVM (RBF): {value: 82.96, sd: 4.67}
      SVM (RBF): {value: 83.33, sd: 9.11}
    votes:
      TBSVM (RBF): {value: 96.4, sd: 4.57}
      TWSVM (RBF): {value: 94.91, sd: 4.37}
      SVM (RBF): {value: 95.64, sd: 7.23}
    wpbc:
      TBSVM (RBF): {value: 82.47, sd: 3.18}
      TWSVM (RBF): {value: 81.28, sd: 5.92}
      SVM (RBF): {value: 80.18, sd: 6.9}
    sonar:
      TBSVM (RBF): {value: 90.0, sd: 7.5}
      TWSVM (RBF): {value: 89.64, sd: 6.11}
      SVM (RBF): {value: 88.93, sd: 10.43}
    ionosphere:
      TBSVM (RBF): {value: 87.75, sd: 3.34}
      TWSVM (RBF): {value: 87.46, sd: 3.4}
      SVM (RBF): {value: 90.2, sd: 4.51}
    australian:
      TBSVM (RBF): {value: 76.32, sd: 4.51}
      TWSVM (RBF): {value: 75.8, sd: 4.91}
      SVM (RBF): {value: 85.51, sd: 4.85}
    pima:
      TBSVM (RBF): {value: 77.86, sd: 6.84}
      TWSVM (RBF): {value: 73.74, sd: 5.2}
      SVM (RBF): {value: 76.09, sd: 3.58}
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
