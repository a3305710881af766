name: hyperplane_family
description: The perceptron family and Vapnik's hyperplanes, with their defaults,
  against a tuned linear SVM on the ten UCI sets. Few of these sets are separable,
  and on the others the four hard-margin methods all predict with the same soft-margin
  plane.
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
- params: {kernel: linear}
  grid:
  - C: [0.01, 0.1, 1]
  name: svm
  label: Linear SVM
  steps: []
- params: {average: false}
  grid:
  - {}
  name: perceptron
  label: Plain perceptron
  steps: []
- params: {}
  grid:
  - {}
  name: perceptron
  label: Perceptron
  steps: []
- params: {}
  grid:
  - {}
  name: two_layer_perceptron
  label: Two layers
  steps: []
- params: {}
  grid:
  - {}
  name: pocket
  label: Pocket
  steps: []
- params: {}
  grid:
  - {}
  name: maxover
  label: Maxover
  steps: []
- params: {}
  grid:
  - {}
  name: minover
  label: MinOver
  steps: []
- params: {}
  grid:
  - {}
  name: adatron
  label: AdaTron
  steps: []
- params: {}
  grid:
  - {}
  name: generalized_portrait
  label: Portrait
  steps: []
- params: {}
  grid:
  - {}
  name: optimal_hyperplane
  label: Optimal hyperplane
  steps: []
- params: {}
  grid:
  - {}
  name: pruned_hyperplane
  label: Pruned (11-2)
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
reference: Linear SVM
claims:
- text: Where classes overlap, the methods built for it beat the plain rule's last
    weights.
  kind: beats
  method: [Pocket, Maxover, Pruned (11-2)]
  against: [Plain perceptron]
- text: They come within two points of a soft-margin SVM.
  kind: level
  method: [Pocket, Maxover, Pruned (11-2)]
  against: [Linear SVM]
  margin: 2.0
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
