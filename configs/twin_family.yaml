description: >-
  The first twin SVMs and an ordinary SVM, with the RBF kernel and their default grids, on the ten
  UCI sets without noise.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: SVM}
  - {name: gepsvm, label: GEPSVM}
  - {name: twsvm, label: TWSVM}
  - {name: lstsvm, label: LSTSVM}
  - {name: ptsvm, label: PTSVM}
  - {name: lsptsvm, label: LSPTSVM}
  - {name: rtwsvm, label: R-TWSVM}
  - {name: ulstsvm, label: ULSTSVM}
  - {name: tsvc, label: TSVC}
metrics: [accuracy, f1, auc]
reference: SVM
claims:
  - {kind: level, method: TWSVM, against: SVM, margin: 2}
  - {kind: level, method: LSTSVM, against: TWSVM, margin: 2}
