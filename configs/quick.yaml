description: >-
  A small tour of linsep. Three methods meet three small data sets, with 40% of the training rows
  made noisy.
datasets: [hepatitis, heart, sonar]
algorithms:
  - {name: ulstsvm, label: ULSTSVM}
  - {name: lstsvm, label: LSTSVM}
  - {name: svm, label: SVM}
noise: {kind: gaussian, share: 40%}
validation: {folds: 5, repeats: 3, selection: [nested, best_on_test]}
search: {budget: 15}
reference: SVM
claims:
  - {kind: beats, method: ULSTSVM, against: LSTSVM}
  - {kind: level, method: LSTSVM, against: SVM, margin: 5}
