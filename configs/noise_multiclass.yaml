description: >-
  The multi-class suite, clean and with 20% of the training labels flipped. The twin and one-plane
  methods vote one class against one. Training is capped at 300 rows a fold.
datasets: [suite:multiclass]
algorithms:
  - {name: lstsvm, label: LSTSVM}
  - {name: twsvm, label: TWSVM}
  - {name: svm, label: SVM}
  - {name: rvfl, label: RVFL}
  - {name: logistic_regression, label: Logistic regression}
  - {name: knn, label: k-NN}
noise: {kind: label, share: [0, 20%]}
validation: {folds: 3, inner_folds: 2, train_rows: 300}
search: {budget: 20}
metrics: [accuracy, f1]
reference: SVM
claims:
  - text: A twin SVM beats a tuned SVM on more than two classes
    kind: beats
    pairs: {LSTSVM: SVM, TWSVM: SVM}
    pooled: true
