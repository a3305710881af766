name: default_grids
description: A rival that is left on a poor default grid loses for no fault of its
  own. This compares each default grid with a fine one made by hand for standardised
  data. Both get the default budget and the same folds, with 0 and 20% of the training
  labels flipped.
seed: 0
datasets:
- {name: hepatitis, as: hepatitis}
- {name: iris, as: iris}
- {name: wpbc, as: wpbc}
- {name: heart, as: heart}
- {name: sonar, as: sonar}
- {name: bupa, as: bupa}
- {name: ionosphere, as: ionosphere}
- {name: votes, as: votes}
algorithms:
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: lstsvm
  label: LSTSVM default
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1, 2, 4, 8, 16, 32, 64]
  name: lstsvm
  label: LSTSVM hand-made
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0,
      16.0, 32.0, 64.0, 128.0]
    sigma: [0.125*scale, 0.177*scale, 0.25*scale, 0.354*scale, 0.5*scale, 0.707*scale,
      scale, 1.41*scale, 2*scale, 2.83*scale, 4*scale, 5.66*scale, 8*scale, 11.3*scale,
      16*scale, 22.6*scale, 32*scale]
  name: svm
  label: SVM default
  steps: []
- params: {}
  grid:
  - C: [0.0078125, 0.015625, 0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 32,
      64, 128]
    sigma: [1, 2, 4, 8, 16, 32, 64]
  name: svm
  label: SVM hand-made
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
  folds: 5
  inner_folds: 3
  repeats: {until_decided: 40}
  selection: [nested]
search: {budget: 30}
metrics: [accuracy]
left_out: []
claims:
- text: LSTSVM's default grid loses at most 0.3 points to the hand-made one
  kind: beats
  method: [LSTSVM default]
  against: [LSTSVM hand-made]
  about: these_data
  margin: -0.3
  pooled: true
- text: SVM's default grid loses at most 0.3 points to the hand-made one
  kind: beats
  method: [SVM default]
  against: [SVM hand-made]
  about: these_data
  margin: -0.3
  pooled: true
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
  noise: null
