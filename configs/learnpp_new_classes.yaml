description: >-
  Digits that come and go. The first schedule is that of the Learn++.UDNC paper; the second, which
  only adds classes, is ours. The test rows hold all ten digits throughout. Ensembles add five
  networks a batch unless their label says otherwise.
datasets:
  - name: optdigits
    as: added and removed
    batches:
      classes: [[1, 2, 5, 6, 9], [2, 3, 6, 7], [0, 3, 7, 8], [0, 1, 4, 5, 8, 9]]
      per_class: 250
      test: 540  # the paper's 60 a digit are more than the batches leave of some
      published:
        - algorithm: UDNC
          accuracy: [0.486, 0.603, 0.787, 0.896]
          source: Ditzler, Muhlbaier and Polikar (2010), tables 4 and 5.
  - name: optdigits
    as: only added
    batches:
      classes: [[0, 1, 2, 3, 4, 5], [0, 1, 2, 3, 4, 5, 6, 7], all]
      per_class: 50
      test: 2000
algorithms:
  - name: learnpp
    label: Learn++
    params: &small {n_estimators: 5, estimator: &network {name: tanh_network, params: {hidden_units: 20}}}
  - {name: learnpp, label: Learn++ (20 a batch), params: {n_estimators: 20, estimator: *network}}
  - {name: learnpp_mt, label: MT, params: *small}
  - {name: learnpp_udnc, label: UDNC, params: *small}
  - name: learnpp_udnc
    label: UDNC (paper's goal)
    # A mean squared error of 0.05 on five classes is about 0.3 of a uniform guess's.
    params:
      n_estimators: 5
      estimator: {name: tanh_network, params: {hidden_units: 20, error_goal: 0.3}}
  - {name: learnpp_dynamic, label: Dynamic, params: *small}
  - {name: retrained, label: Retrained, params: {estimator: *network}}
  - {name: newest_batch, label: Newest batch, params: {estimator: *network}}
validation: {repeats: {until_decided: 80}}
reference: Learn++
claims:
  - text: Plain Learn++ learns new classes, and passes the 61% that its first six digits allow
    kind: scores
    about: these_data
    method: Learn++
    datasets: only added
    at_least: 61
  - text: MT ends at least 8 points above Learn++ when classes are added
    kind: beats
    about: these_data
    method: MT
    against: Learn++
    margin: 8
    datasets: only added
  - text: MT needs fewer learners, since with 5 a batch it beats Learn++ with 20
    kind: beats
    about: these_data
    method: MT
    against: Learn++ (20 a batch)
    datasets: only added
  - text: MT also beats Learn++ when classes are removed too
    kind: beats
    about: these_data
    method: MT
    against: Learn++
    datasets: added and removed
  - text: UDNC ends within 5 points of its published 89.6%
    kind: scores
    about: these_data
    method: [UDNC, UDNC (paper's goal)]
    datasets: added and removed
    at_least: 84.6
    at_most: 94.6
  - text: Learn++ forgets little, at most 5 points, when classes are removed
    kind: scores
    about: these_data
    method: Learn++
    metric: forgetting
    datasets: added and removed
    at_most: 5
