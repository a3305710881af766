description: >-
  Which methods really resist noise? The twin and SVM families meet four usual rivals on the binary
  suite: clean, with 20% of the training labels flipped, and with rounded Gaussian noise on 40% of
  the training rows. Each has its default grid and the same budget. Training is capped at 200 rows
  a fold, so this speaks of small data. To add your method, write `extends: noise_benchmark`.
datasets: [suite:binary]
algorithms:
  - {name: twsvm, label: TWSVM}
  - {name: tbsvm, label: TBSVM}
  - {name: pingtsvm, label: Pin-GTSVM}
  - {name: iftsvm, label: IFTSVM}
  - {name: knntsvm, label: KNN-TSVM}
  - {name: gbtsvm, label: GBTSVM}
  - {name: rtwsvm, label: R-TWSVM}
  - {name: lstsvm, label: LSTSVM}
  - {name: relstsvm, label: RELS-TSVM}
  - {name: ifwlstsvm, label: IFW-LSTSVM}
  - {name: gblstsvm, label: GBLSTSVM}
  - {name: boundedtsvm, label: Bounded TSVM}
  - {name: ulstsvm, label: ULSTSVM}
  - {name: tpmsvm, label: TPMSVM, params: {tau: 0}}
  - {name: tpmsvm, label: Pin-TPMSVM, params: {tau: 0.5}}
  - {name: svm, label: SVM}
  - {name: pinsvm, label: Pin-SVM}
  - {name: fsvm, label: FSVM}
  - {name: rescaledhingesvm, label: Rescaled hinge}
  - {name: tsvc, label: TSVC}
  - {name: lssvm, label: LS-SVM}
  - {name: rvfl, label: RVFL}
  - {name: random_forest, label: Random forest}
  - {name: gradient_boosting, label: Gradient boosting}
  - {name: logistic_regression, label: Logistic regression}
  - {name: knn, label: k-NN}
noise:
  - none
  - {kind: label, share: 20%}
  - {kind: gaussian, share: 40%, rounded: true}
validation: {folds: 3, inner_folds: 2, train_rows: 200}
search: {budget: 30}
metrics: [accuracy, auc]
reference: SVM
claims:
  - text: Each robust variant beats its plain parent when 20% of the labels are flipped
    kind: beats
    noise: {kind: label}
    pairs:
      TBSVM: TWSVM
      Pin-GTSVM: TWSVM
      IFTSVM: TWSVM
      KNN-TSVM: TWSVM
      GBTSVM: TWSVM
      R-TWSVM: TWSVM
      RELS-TSVM: LSTSVM
      IFW-LSTSVM: LSTSVM
      GBLSTSVM: LSTSVM
      Bounded TSVM: LSTSVM
      ULSTSVM: LSTSVM
      Pin-TPMSVM: TPMSVM
      Pin-SVM: SVM
      FSVM: SVM
      Rescaled hinge: SVM
      TSVC: SVM
  - text: The best twin SVM, named in advance as TBSVM, beats a tuned SVM
    kind: beats
    method: TBSVM
    against: SVM
    pooled: true
  - text: The best twin SVM, named in advance as TBSVM, beats a tuned random forest
    kind: beats
    method: TBSVM
    against: Random forest
    pooled: true
