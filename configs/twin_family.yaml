description: >-
  The first twin SVMs and an ordinary SVM, with the RBF kernel and the ULSTSVM paper's grids, on
  the ten UCI sets without noise.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - {name: svm, label: SVM, grid: &grid {sigma: 10^-7..10^7, C: 2^-7..2^7}}
  - {name: gepsvm, label: GEPSVM, grid: {sigma: 10^-7..10^7, ridge: 2^-7..2^7}}
  - {name: twsvm, label: TWSVM, grid: *grid}
  - {name: lstsvm, label: LSTSVM, grid: *grid}
  - {name: ptsvm, label: PTSVM, grid: *grid}
  - {name: lsptsvm, label: LSPTSVM, grid: *grid}
  - name: rtwsvm
    label: R-TWSVM
    grid: {sigma: 10^-7..10^7, C: 2^-7..2^7, radius: 0..0.1 step 0.01}
  - {name: ulstsvm, label: ULSTSVM, grid: *grid}
  - {name: tsvc, label: TSVC, grid: *grid}
metrics: [accuracy, f1, auc]
reference: SVM
claims:
  - {kind: level, method: TWSVM, against: SVM, margin: 2}
  - {kind: level, method: LSTSVM, against: TWSVM, margin: 2}
