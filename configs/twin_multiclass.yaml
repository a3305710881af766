description: >-
  More than two classes: one-against-one voting against the partial binary tree, with the RBF kernel.
  The digits are trained on a stratified subsample of 1,000 rows in each fold.
datasets:
  - iris
  - vehicle
  - {name: optdigits, validation: {train_rows: 1000}}
algorithms:
  - {name: svm, label: SVM, grid: &grid {sigma: 10^-7..10^7, C: 2^-7..2^7}}
  - {name: twsvm, label: TWSVM, grid: *grid}
  - {name: lstsvm, label: LSTSVM, grid: *grid}
  - {name: lsptsvm, label: LSPTSVM, grid: *grid}
  - {name: twin_tree, label: LSTSVM tree, params: {estimator: {name: lstsvm}}, grid: *grid}
validation: {folds: 5}
metrics: [accuracy, f1]
reference: SVM
claims:
  - text: The tree is level with one-against-one voting on every set (within 2 points)
    kind: level
    method: LSTSVM tree
    against: LSTSVM
    margin: 2
    holds_on: every
