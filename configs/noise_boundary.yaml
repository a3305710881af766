description: >-
  Wrong labels in real data are seldom uniform. Here 20% of the training labels are flipped, those
  near the class boundary more often. The methods, folds and search are those of noise_benchmark. The
  sets are the 17 of its suite on which AveragedLSSVM's last design was not chosen.
extends: noise_benchmark
datasets: [
  australian, breast, cmc-use, crime-high, fertility, german, haberman, hepatitis, ilpd,
  ljubljana, musk, promoters, spambase, splice-junction, vehicle-car, votes, wine-good,
]
noise: {kind: boundary_label, share: 20%}
claims:
  - text: Each robust variant beats its plain parent when labels near the boundary are flipped
    kind: beats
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
  - text: AveragedLSSVM beats the tuned SVM, the forest and CatBoost, tuned or not
    kind: beats
    method: AveragedLSSVM
    against: [SVM, Random forest, CatBoost, Tuned CatBoost]
