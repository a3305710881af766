name: perceptron_gates
description: The logic gates. One neuron learns AND, OR and NOT, but XOR takes two
  layers. Truth tables are scored on their training rows. On XOR, the last network
  is the fixed construction "OR and not AND"; on the other gates it learns, like the
  one before it.
seed: 0
datasets:
- {name: and, as: and}
- {name: or, as: or}
- {name: not, as: not}
- name: xor
  as: xor
  algorithms:
    Two layers, preset on XOR:
      params: {weights: xor}
      grid:
      - {}
algorithms:
- params: {}
  grid:
  - {}
  name: perceptron
  label: Perceptron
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
  name: two_layer_perceptron
  label: Two layers, learned
  steps: []
- params: {}
  grid:
  - {}
  name: two_layer_perceptron
  label: Two layers, preset on XOR
  steps: []
noise:
- kind: [none]
  share: [0.0]
  scale: [1.0]
  on_test: [false]
  rounded: [false]
scale: none
validation:
  folds: 10
  inner_folds: 3
  repeats: 1
  selection: [nested]
search: {budget: 30}
metrics: [accuracy]
claims:
- text: One neuron learns AND, OR and NOT.
  kind: scores
  method: [Perceptron, Pocket]
  at_least: 100.0
  datasets: [and, or, not]
  holds_on: every
- text: One neuron errs on at least one row of XOR.
  kind: scores
  method: [Perceptron, Pocket]
  at_most: 75.0
  datasets: [xor]
- text: Two layers get all of XOR right.
  kind: scores
  method: ['Two layers, learned', 'Two layers, preset on XOR']
  at_least: 100.0
  datasets: [xor]
significance: 0.05
published: []
report:
  decimals: 1
  constant_answer: true
  bands: null
  sensitivity: []
