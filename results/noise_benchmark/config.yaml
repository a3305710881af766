name: noise_benchmark
description: 'Which methods really resist noise? The twin and SVM families meet four
  usual rivals on the binary suite: clean, with 20% of the training labels flipped,
  and with rounded Gaussian noise on 40% of the training rows. Each has its default
  grid and the same budget. Training is capped at 200 rows a fold, so this speaks
  of small data. To add your method, write `extends: noise_benchmark`.'
seed: 0
datasets:
- {name: 'suite:binary/abalone-old', as: abalone-old}
- {name: 'suite:binary/australian', as: australian}
- {name: 'suite:binary/bands', as: bands}
- {name: 'suite:binary/breast', as: breast}
- {name: 'suite:binary/bupa', as: bupa}
- {name: 'suite:binary/cmc-use', as: cmc-use}
- {name: 'suite:binary/colic', as: colic}
- {name: 'suite:binary/crime-high', as: crime-high}
- {name: 'suite:binary/ecoli-cp', as: ecoli-cp}
- {name: 'suite:binary/fertility', as: fertility}
- {name: 'suite:binary/flare-any', as: flare-any}
- {name: 'suite:binary/german', as: german}
- {name: 'suite:binary/glass-window', as: glass-window}
- {name: 'suite:binary/haberman', as: haberman}
- {name: 'suite:binary/heart', as: heart}
- {name: 'suite:binary/hepatitis', as: hepatitis}
- {name: 'suite:binary/hypothyroid', as: hypothyroid}
- {name: 'suite:binary/ilpd', as: ilpd}
- {name: 'suite:binary/ionosphere', as: ionosphere}
- {name: 'suite:binary/ljubljana', as: ljubljana}
- {name: 'suite:binary/mammographic', as: mammographic}
- {name: 'suite:binary/musk', as: musk}
- {name: 'suite:binary/phishing', as: phishing}
- {name: 'suite:binary/promoters', as: promoters}
- {name: 'suite:binary/sonar', as: sonar}
- {name: 'suite:binary/spambase', as: spambase}
- {name: 'suite:binary/spectf', as: spectf}
- {name: 'suite:binary/splice-junction', as: splice-junction}
- {name: 'suite:binary/transfusion', as: transfusion}
- {name: 'suite:binary/vehicle-car', as: vehicle-car}
- {name: 'suite:binary/vertebral', as: vertebral}
- {name: 'suite:binary/votes', as: votes}
- {name: 'suite:binary/wdbc', as: wdbc}
- {name: 'suite:binary/wine-good', as: wine-good}
- {name: 'suite:binary/yeast-nuc', as: yeast-nuc}
algorithms:
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: twsvm
  label: TWSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    ridge: [0.0078125, 0.03125, 0.125, 0.5, 2.0, 8.0, 32.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: tbsvm
  label: TBSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
    tau: [0.05, 0.1, 0.2, 0.5, 1.0]
  name: pingtsvm
  label: Pin-GTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    ridge: [0.0078125, 0.03125, 0.125, 0.5, 2.0, 8.0, 32.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: iftsvm
  label: IFTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    n_neighbors: [2, 3, 5, 9, 15]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: knntsvm
  label: KNN-TSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    min_rows: [1, 2, 4]
    purity: [0.7, 0.8, 0.9, 0.95, 0.985]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: gbtsvm
  label: GBTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    radius: [0.0, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.09, 0.1]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: rtwsvm
  label: R-TWSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: lstsvm
  label: LSTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    energy: [0.5, 0.8, 1.0, 1.25, 2.0]
    ridge: [0.0078125, 0.03125, 0.125, 0.5, 2.0, 8.0, 32.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: relstsvm
  label: RELS-TSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    n_neighbors: [1, 2, 3, 4, 6]
    ridge: [0.0078125, 0.03125, 0.125, 0.5, 2.0, 8.0, 32.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: ifwlstsvm
  label: IFW-LSTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    min_rows: [1, 2, 4]
    purity: [0.7, 0.8, 0.9, 0.95, 0.985]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: gblstsvm
  label: GBLSTSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    a: [0.2, 0.5, 1.0, 2.0, 5.0]
    lam: [0.5, 1.0, 1.5]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: boundedtsvm
  label: Bounded TSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: ulstsvm
  label: ULSTSVM
  steps: []
- params: {tau: 0}
  grid:
  - nu: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: tpmsvm
  label: TPMSVM
  steps: []
- params: {tau: 0.5}
  grid:
  - nu: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: tpmsvm
  label: Pin-TPMSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: svm
  label: SVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
    tau: [0.05, 0.1, 0.2, 0.5, 1.0]
  name: pinsvm
  label: Pin-SVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: fsvm
  label: FSVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    eta: [0.2, 0.5, 1.0, 2.0, 3.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: rescaledhingesvm
  label: Rescaled hinge
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: tsvc
  label: TSVC
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: lssvm
  label: LS-SVM
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    n_hidden: [3, 23, 43, 63, 83, 103, 123, 143, 163, 183, 203]
  name: rvfl
  label: RVFL
  steps: []
- params: {}
  grid:
  - max_features: [0.5, sqrt]
    min_samples_leaf: [1, 5]
  name: random_forest
  label: Random forest
  steps: []
- params: {}
  grid:
  - max_depth: [1, 3, 6]
    max_iter: [10, 25, 50, 100, 200]
  name: gradient_boosting
  label: Gradient boosting
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: logistic_regression
  label: Logistic regression
  steps: []
- params: {}
  grid:
  - n_neighbors: [1, 3, 5, 7, 11, 15, 21, 31]
    weights: [distance, uniform]
  name: knn
  label: k-NN
  steps: []
noise:
- kind: [none]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [label]
  share: [0.2]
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
  folds: 3
  inner_folds: 2
  repeats: 1
  train_rows: 200
  selection: [nested]
search: {budget: 30}
metrics: [accuracy, auc]
reference: SVM
claims:
- text: Each robust variant beats its plain parent when 20% of the labels are flipped
  kind: beats
  pairs: {TBSVM: TWSVM, Pin-GTSVM: TWSVM, IFTSVM: TWSVM, KNN-TSVM: TWSVM, GBTSVM: TWSVM,
    R-TWSVM: TWSVM, RELS-TSVM: LSTSVM, IFW-LSTSVM: LSTSVM, GBLSTSVM: LSTSVM, Bounded TSVM: LSTSVM,
    ULSTSVM: LSTSVM, Pin-TPMSVM: TPMSVM, Pin-SVM: SVM, FSVM: SVM, Rescaled hinge: SVM,
    TSVC: SVM}
  noise:
    kind: [label]
- text: The best twin SVM, named in advance as TBSVM, beats a tuned SVM
  kind: beats
  method: [TBSVM]
  against: [SVM]
  pooled: true
- text: The best twin SVM, named in advance as TBSVM, beats a tuned random forest
  kind: beats
  method: [TBSVM]
  against: [Random forest]
  pooled: true
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
