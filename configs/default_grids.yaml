description: >-
  A rival that is left on a poor default grid loses for no fault of its own. This compares each
  default grid with a fine one made by hand for standardised data. Both get the default budget and
  the same folds, with 0 and 20% of the training labels flipped.
datasets: [hepatitis, iris, wpbc, heart, sonar, bupa, ionosphere, votes]
algorithms:
  - {name: lstsvm, label: LSTSVM default}
  - {name: lstsvm, label: LSTSVM hand-made, grid: &hand_made {C: 2^-7..2^7, sigma: 2^0..2^6}}
  - {name: svm, label: SVM default}
  - {name: svm, label: SVM hand-made, grid: *hand_made}
noise: {kind: label, share: [0, 20%]}
validation: {folds: 5, repeats: {until_decided: 40}}
metrics: [accuracy]
claims:
  - &loses_little
    text: LSTSVM's default grid loses at most 0.3 points to the hand-made one
    kind: beats
    about: these_data
    method: LSTSVM default
    against: LSTSVM hand-made
    margin: -0.3
    pooled: true
  - <<: *loses_little
    text: SVM's default grid loses at most 0.3 points to the hand-made one
    method: SVM default
    against: SVM hand-made
