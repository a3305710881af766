description: >-
  Awkward batches of digits, in schedules of our own: tiny batches after a large one, a batch of one
  class, a class that is rare in every batch, and batches whose mix of digits is unlike the test
  rows'. Ensembles add five networks a batch.
datasets:
  - {name: optdigits, as: tiny batches, batches: {per_class: [200, 5, 5, 5], test: 2000}}
  - name: optdigits
    as: one-class batch
    batches: {classes: [all, [3], all], sizes: [200, 200, 200], test: 2000}
  - name: optdigits
    as: rare class
    batches:
      classes:
        - &rare {0: 50, 1: 50, 2: 50, 3: 50, 4: 50, 5: 50, 6: 50, 7: 50, 8: 5, 9: 50}
        - *rare
        - *rare
      test: 2000
  - name: optdigits
    as: unrepresentative
    batches:
      classes:
        - {0: 50, 1: 50, 2: 50, 3: 5, 4: 5, 5: 5, 6: 5, 7: 5, 8: 5, 9: 5}
        - {0: 5, 1: 5, 2: 5, 3: 50, 4: 50, 5: 50, 6: 5, 7: 5, 8: 5, 9: 5}
        - {0: 5, 1: 5, 2: 5, 3: 5, 4: 5, 5: 5, 6: 50, 7: 50, 8: 50, 9: 50}
      test: 2000
algorithms:
  - name: learnpp
    label: Learn++
    params: &small {n_estimators: 5, estimator: &network {name: tanh_network, params: {hidden_units: 20}}}
  - name: learnpp
    label: Learn++ (never holds back)
    params: {n_estimators: 5, estimator: *network, one_class: learn}
  - {name: learnpp_mt2, label: MT2, params: *small}
  - {name: learnpp_udnc, label: UDNC, params: *small}
  - {name: learnpp_h, label: H, params: *small}
  - {name: learnpp_li, label: Li, params: *small}
  - {name: retrained, label: Retrained, params: {estimator: *network}}
  - {name: newest_batch, label: Newest batch, params: {estimator: *network}}
validation: {repeats: {until_decided: 20}}
reference: Learn++
claims:
  - text: MT2 holds steady on tiny batches, losing at most 1 point
    kind: changes
    about: these_data
    method: MT2
    datasets: tiny batches
    at_least: -1
  - text: MT2 ends above Learn++ after tiny batches
    kind: beats
    about: these_data
    method: MT2
    against: Learn++
    datasets: tiny batches
  - text: A batch of one class, if learned as it comes, costs Learn++ over 20 points
    kind: changes
    about: these_data
    method: Learn++ (never holds back)
    datasets: one-class batch
    batch: 2
    at_most: -20
  - text: H and Li's variant learn that batch and lose at most 5 points
    kind: changes
    about: these_data
    method: [H, Li]
    datasets: one-class batch
    batch: 2
    at_least: -5
  - text: UDNC has a better F1 than Learn++ when a class is rare
    kind: beats
    about: these_data
    method: UDNC
    against: Learn++
    metric: f1
    datasets: rare class
  - text: Li's variant copes with unrepresentative batches, and ends above Learn++
    kind: beats
    about: these_data
    method: Li
    against: Learn++
    datasets: unrepresentative
