description: >-
  The perceptron family and Vapnik's hyperplanes, with their defaults, against a tuned linear SVM
  on the ten UCI sets. Few of these sets are separable, and on the others the four hard-margin
  methods all predict with the same soft-margin plane.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: Linear SVM, params: {kernel: linear}, grid: {C: [0.01, 0.1, 1]}}
  - {name: perceptron, label: Plain perceptron, params: {average: false}}
  - {name: perceptron, label: Perceptron}
  - {name: two_layer_perceptron, label: Two layers}
  - {name: pocket, label: Pocket}
  - {name: maxover, label: Maxover}
  - {name: minover, label: MinOver}
  - {name: adatron, label: AdaTron}
  - {name: generalized_portrait, label: Portrait}
  - {name: optimal_hyperplane, label: Optimal hyperplane}
  - {name: pruned_hyperplane, label: Pruned (11-2)}
reference: Linear SVM
claims:
  - text: Where classes overlap, the methods built for it beat the plain rule's last weights.
    kind: beats
    method: [Pocket, Maxover, Pruned (11-2)]
    against: Plain perceptron
  - text: They come within two points of a soft-margin SVM.
    kind: level
    method: [Pocket, Maxover, Pruned (11-2)]
    against: Linear SVM
    margin: 2
