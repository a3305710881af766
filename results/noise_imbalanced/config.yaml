name: noise_imbalanced
description: 'The imbalanced suite, clean and with 20% of the rare class''s training
  labels flipped. Methods that weight rows by their neighbours meet the two usual
  remedies: class weights, and SMOTE. Training is capped at 400 rows a fold, or 1,000
  for abalone-19, whose rare class is under 1%. SMOTE needs imbalanced-learn, which
  `pip install ".[resampling]"` adds.'
seed: 0
datasets:
- {name: 'suite:imbalanced/car-vgood', as: car-vgood}
- {name: 'suite:imbalanced/crime-top', as: crime-top}
- {name: 'suite:imbalanced/ecoli-imu', as: ecoli-imu}
- {name: 'suite:imbalanced/flare-m', as: flare-m}
- {name: 'suite:imbalanced/glass-headlamp', as: glass-headlamp}
- {name: 'suite:imbalanced/hypothyroid', as: hypothyroid}
- {name: 'suite:imbalanced/libras-1', as: libras-1}
- {name: 'suite:imbalanced/newthyroid-hyper', as: newthyroid-hyper}
- {name: 'suite:imbalanced/optdigits-8', as: optdigits-8}
- {name: 'suite:imbalanced/pageblocks-nontext', as: pageblocks-nontext}
- {name: 'suite:imbalanced/pendigits-5', as: pendigits-5}
- {name: 'suite:imbalanced/satimage-4', as: satimage-4}
- {name: 'suite:imbalanced/segment-brick', as: segment-brick}
- {name: 'suite:imbalanced/vowel-0', as: vowel-0}
- {name: 'suite:imbalanced/wine-bad', as: wine-bad}
- {name: 'suite:imbalanced/yeast-me2', as: yeast-me2}
- name: abalone-19
  as: abalone-19
  validation: {train_rows: 1000}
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
- params: {class_weight: balanced}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: lstsvm
  label: LSTSVM + weights
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: lstsvm
  label: LSTSVM + SMOTE
  steps:
  - name: imblearn.over_sampling:SMOTE
    as: smote
    params: {k_neighbors: 1}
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
  name: iftsvm
  label: IFTSVM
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
- params: {class_weight: balanced}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: svm
  label: SVM + weights
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: svm
  label: SVM + SMOTE
  steps:
  - name: imblearn.over_sampling:SMOTE
    as: smote
    params: {k_neighbors: 1}
- params: {class_weight: balanced}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
  name: logistic_regression
  label: Logistic + weights
  steps: []
noise:
- kind: [none]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
- kind: [label]
  share:
  - {positive: 0.2}
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: standard
validation:
  folds: 3
  inner_folds: 2
  repeats: 1
  train_rows: 400
  selection: [nested]
search: {budget: 20}
metrics: [balanced_accuracy, gmean, f1, average_precision]
reference: SVM + weights
claims:
- text: Class weights raise the balanced accuracy of the method that they are given
    to
  kind: beats
  pairs: {LSTSVM + weights: LSTSVM, SVM + weights: SVM}
  pooled: true
- text: SMOTE beats class weights
  kind: beats
  pairs: {LSTSVM + SMOTE: LSTSVM + weights, SVM + SMOTE: SVM + weights}
  pooled: true
- text: Intuitionistic fuzzy weights beat an SVM with class weights
  kind: beats
  method: [IFTSVM, IFW-LSTSVM]
  against: [SVM + weights]
  pooled: true
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
