description: >-
  Learn++ on the two data sets of its 2001 paper, against retraining on all data so far and against
  the newest batch alone. The set-ups and the published figures are second-hand: they come from a
  student replication by Cao, Liang and Xu. An error goal does not carry over from one network
  implementation to another, so the bands are 5 points either way.
datasets:
  - name: optdigits
    batches:
      count: 6
      sizes: 200
      published:
        - algorithm: Learn++
          accuracy: [0.82, 0.85, 0.90, 0.92, 0.92, 0.93]
          source: &second_hand >-
            Polikar et al. (2001), second-hand: read, to about 1 point, from a bar chart in the
            replication by Cao, Liang and Xu. The paper itself was not available.
  - name: vehicle
    batches:
      count: 3
      sizes: 210
      published:
        - {algorithm: Learn++, accuracy: [0.78, 0.80, 0.83], source: *second_hand}
algorithms:
  - {name: learnpp, label: Learn++, params: {n_estimators: 30}}
  - {name: learnpp, label: Learn++ (with replacement), params: {n_estimators: 30, bootstrap: true}}
  - {name: learnpp_boost, label: AdaBoost hybrid, params: {n_estimators: 30}}
  - {name: retrained, label: Retrained network}
  - name: retrained
    label: Retrained network (300 epochs)  # not stopped early, as a weak learner is
    params: {estimator: {name: tanh_network, params: {error_goal: 0}}}
  - name: retrained
    label: Retrained ensemble
    params: {estimator: {name: learnpp, params: {n_estimators: 30, n_batches: 1}}}
  - {name: newest_batch, label: Newest batch}
validation: {repeats: {until_decided: 80}}
reference: Learn++
claims:
  - text: Learn++ comes within 5 points of the published 93% on optdigits
    kind: scores
    about: these_data
    method: Learn++
    datasets: optdigits
    at_least: 88
    at_most: 98
  - text: Learn++ comes within 5 points of the published 83% on vehicle
    kind: scores
    about: these_data
    method: Learn++
    datasets: vehicle
    at_least: 78
    at_most: 88
  - &gains
    text: On optdigits, Learn++ gains from later batches
    kind: changes
    about: these_data
    method: Learn++
    datasets: optdigits
    at_least: 0
  - <<: *gains
    text: On vehicle, Learn++ gains from later batches
    datasets: vehicle
  - &newest
    text: On optdigits, Learn++ beats a network trained on the newest batch alone
    kind: beats
    about: these_data
    method: Learn++
    datasets: optdigits
    against: Newest batch
  - <<: *newest
    text: On vehicle, Learn++ beats a network trained on the newest batch alone
    datasets: vehicle
  - &forgets
    text: On optdigits, Learn++ forgets little, at most 5 points
    kind: scores
    about: these_data
    method: Learn++
    datasets: optdigits
    metric: forgetting
    at_most: 5
  - <<: *forgets
    text: On vehicle, Learn++ forgets little, at most 5 points
    datasets: vehicle
  - &retraining
    text: On optdigits, Learn++ is within 2 points of retraining on all data
    kind: level
    about: these_data
    method: Learn++
    datasets: optdigits
    against: [Retrained network, Retrained network (300 epochs), Retrained ensemble]
    margin: 2
  - <<: *retraining
    text: On vehicle, Learn++ is within 2 points of retraining on all data
    datasets: vehicle
  - text: On optdigits, Learn++ takes less time than retraining one network after each batch
    kind: faster
    about: these_data
    method: Learn++
    datasets: optdigits
    against: [Retrained network, Retrained network (300 epochs)]
  - text: On optdigits, Learn++ takes less time than retraining an ensemble after each batch
    kind: faster
    about: these_data
    method: Learn++
    datasets: optdigits
    against: Retrained ensemble
  - text: On optdigits, Learn++ needs less storage than a retrained model with all its rows
    kind: beats
    about: these_data
    method: Learn++
    datasets: optdigits
    against: [Retrained network, Retrained ensemble]
    metric: model_bytes
