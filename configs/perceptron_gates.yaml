description: >-
  The logic gates. One neuron learns AND, OR and NOT, but XOR takes two layers. Truth tables are
  scored on their training rows. On XOR, the last network is the fixed construction "OR and not
  AND"; on the other gates it learns, like the one before it.
datasets:
  - and
  - or
  - not
  - {name: xor, algorithms: {"Two layers, preset on XOR": {params: {weights: xor}}}}
algorithms:
  - {name: perceptron, label: Perceptron}
  - {name: pocket, label: Pocket}
  - {name: two_layer_perceptron, label: "Two layers, learned"}
  - {name: two_layer_perceptron, label: "Two layers, preset on XOR"}
scale: none
metrics: [accuracy]
claims:
  - text: One neuron learns AND, OR and NOT.
    kind: scores
    method: [Perceptron, Pocket]
    datasets: [and, or, not]
    at_least: 100
    holds_on: every
  - text: One neuron errs on at least one row of XOR.
    kind: scores
    method: [Perceptron, Pocket]
    datasets: [xor]
    at_most: 75
  - text: Two layers get all of XOR right.
    kind: scores
    method: ["Two layers, learned", "Two layers, preset on XOR"]
    datasets: [xor]
    at_least: 100
