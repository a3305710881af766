name: noise_multiclass
description: The multi-class suite, clean and with 20% of the training labels flipped.
  The twin and one-plane methods vote one class against one. Training is capped at
  300 rows a fold.
seed: 0
datasets:
- {name: 'suite:multiclass/car', as: car}
- {name: 'suite:multiclass/cmc', as: cmc}
- {name: 'suite:multiclass/dermatology', as: dermatology}
- {name: 'suite:multiclass/ecoli', as: ecoli}
- {name: 'suite:multiclass/glass', as: glass}
- {name: 'suite:multiclass/iris', as: iris}
- {name: 'suite:multiclass/libras', as: libras}
- {name: 'suite:multiclass/newthyroid', as: newthyroid}
- {name: 'suite:multiclass/optdigits', as: optdigits}
- {name: 'suite:multiclass/pageblocks', as: pageblocks}
- {name: 'suite:multiclass/pendigits', as: pendigits}
- {name: 'suite:multiclass/satimage', as: satimage}
- {name: 'suite:multiclass/segment', as: segment}
- {name: 'suite:multiclass/soybean', as: soybean}
- {name: 'suite:multiclass/splice', as: splice}
- {name: 'suite:multiclass/tae', as: tae}
- {name: 'suite:multiclass/vehicle', as: vehicle}
- {name: 'suite:multiclass/vowel', as: vowel}
- {name: 'suite:multiclass/wine', as: wine}
- {name: 'suite:multiclass/winered', as: winered}
- {name: 'suite:multiclass/yeast', as: yeast}
- {name: 'suite:multiclass/zoo', as: zoo}
algorithms:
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
    n_hidden: [3, 23, 43, 63, 83, 103, 123, 143, 163, 183, 203]
  name: rvfl
  label: RVFL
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
- kind: [label]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [label]
  share: [0.2]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 3
  inner_folds: 2
  repeats: 1
  train_rows: 300
  selection: [nested]
search: {budget: 20}
metrics: [accuracy, f1]
reference: SVM
claims:
- text: A twin SVM beats a tuned SVM on more than two classes
  kind: beats
  pairs: {LSTSVM: SVM, TWSVM: SVM}
  pooled: true
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
