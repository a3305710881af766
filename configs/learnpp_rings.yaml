description: >-
  A small incremental run that needs no download. Of five concentric rings, three are there from the
  start; the fourth arrives with batch 3 and the second with batch 5. The test rows hold all five.
  The schedule is recalled from the Learn++ paper, and no published figures were available.
dataset: rings
batches:
  classes: [[1, 3, 5], [1, 3, 5], [1, 3, 4, 5], [1, 3, 4, 5], all, all]
  per_class: 50
  test: 500
algorithms:
  - {name: learnpp, label: Learn++}
  - {name: learnpp_mt, label: MT}
  - {name: learnpp_mt2, label: MT2}
  - {name: learnpp_dynamic, label: Dynamic}
  - {name: retrained, label: Retrained}
  - {name: newest_batch, label: Newest batch}
validation: {repeats: {until_decided: 20}}
reference: Learn++
claims:
  - text: MT ends at least 8 points above Learn++ when classes are added
    kind: beats
    about: these_data
    method: MT
    against: Learn++
    margin: 8
  - text: MT2 and dynamic voting also end above Learn++
    kind: beats
    about: these_data
    method: [MT2, Dynamic]
    against: Learn++
