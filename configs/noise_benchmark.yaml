description: >-
  Which methods really resist noise? The twin and SVM families meet AveragedLSSVM and the usual rivals
  on the binary suite: clean, with 20% of the training labels flipped, and with rounded Gaussian noise
  on 40% of the training rows. Each has its default grid and the same budget, on five inner folds.
  CatBoost also runs untuned. A fold trains on two thirds of a set, up to 500 rows. AveragedLSSVM is
  linsep's own method. Its first design saw about half of this suite, and its last was chosen on 18 of
  the sets, so its claims are also judged on the other 17 alone. To add your method, write
  `extends: noise_benchmark`.
seed: 2027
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
  - name: tpmsvm
    label: Pin-TPMSVM
    grid:
      sigma: 2^-3..2^5 step 0.5 * scale
      nu: 0.1..0.9 step 0.1
      tau: [0, 0.05, 0.1, 0.2, 0.5, 1]
  - {name: svm, label: SVM}
  - {name: pinsvm, label: Pin-SVM}
  - {name: fsvm, label: FSVM}
  - {name: rescaledhingesvm, label: Rescaled hinge}
  - {name: tsvc, label: TSVC}
  - {name: lssvm, label: LS-SVM}
  - {name: rvfl, label: RVFL}
  - {name: averagedlssvm, label: AveragedLSSVM}
  - {name: random_forest, label: Random forest}
  - {name: extra_trees, label: Extra trees}
  - {name: gradient_boosting, label: Gradient boosting}
  - {name: catboost, label: CatBoost, grid: {}}
  - {name: catboost, label: Tuned CatBoost}
  - {name: logistic_regression, label: Logistic regression}
  - {name: knn, label: k-NN}
noise:
  - none
  - {kind: label, share: 20%}
  - {kind: gaussian, share: 40%, rounded: true}
validation: {folds: 3, inner_folds: 5, train_rows: 500}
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
  - &under_flips
    text: AveragedLSSVM beats the tuned SVM, the forest and CatBoost, tuned or not, when labels are flipped
    kind: beats
    method: AveragedLSSVM
    against: [SVM, Random forest, CatBoost, Tuned CatBoost]
    noise: {kind: label}
  - <<: *under_flips
    text: The same, on the 17 sets that its last design was not chosen on
    datasets: &held_out [
      australian, breast, cmc-use, crime-high, fertility, german, haberman, hepatitis, ilpd,
      ljubljana, musk, promoters, spambase, splice-junction, vehicle-car, votes, wine-good,
    ]
  - &overall
    text: AveragedLSSVM beats those four over all three settings
    kind: beats
    method: AveragedLSSVM
    against: [SVM, Random forest, CatBoost, Tuned CatBoost]
    pooled: true
  - <<: *overall
    text: The same over all three settings, on those 17 sets
    datasets: *held_out
