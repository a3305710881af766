description: >-
  Does the order of the batches matter? Each pair of data sets has the same batches and the same test
  rows, forwards and backwards. In the first pair the batches are alike; in the second they hold six,
  eight and ten digits.
datasets:
  - {name: optdigits, as: alike, batches: {count: 4, sizes: 200, test: 2000}}
  - name: optdigits
    as: alike, reversed
    batches: {count: 4, sizes: 200, test: 2000, order: reversed}
  - name: optdigits
    as: growing
    batches:
      classes: &growing [[0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5, 6, 7], all]
      per_class: 50
      test: 2000
  - name: optdigits
    as: growing, reversed
    batches: {classes: *growing, per_class: 50, test: 2000, order: reversed}
algorithms:
  - {name: learnpp, label: Learn++}
  - {name: learnpp_mt, label: MT}
  - {name: retrained, label: Retrained}
  - {name: newest_batch, label: Newest batch}
validation: {repeats: {until_decided: 20}}
reference: Learn++
claims:
  - text: Order moves the final accuracy by under 2 points when the batches are alike
    kind: same
    about: these_data
    method: [Learn++, MT]
    datasets: ["alike", "alike, reversed"]
    margin: 2
  - text: Order moves Learn++ by under 2 points when the batches differ in classes
    kind: same
    about: these_data
    method: Learn++
    datasets: ["growing", "growing, reversed"]
    margin: 2
  - text: Order moves MT by under 2 points when the batches differ in classes
    kind: same
    about: these_data
    method: MT
    datasets: ["growing", "growing, reversed"]
    margin: 2
