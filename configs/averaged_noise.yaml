description: >-
  Does AveragedLSSVM, with nothing tuned, beat tuned rivals on small noisy data? The protocol is
  that of noise_benchmark. The sets are the 17 of the binary suite that were kept out of the
  method's development: every other one in alphabetical order, from the second.
datasets:
  - australian
  - breast
  - cmc-use
  - crime-high
  - fertility
  - german
  - haberman
  - hepatitis
  - ilpd
  - ljubljana
  - musk
  - {name: suite:binary/promoters, as: promoters}  # no numeric column, which only a suite allows
  - spambase
  - {name: suite:binary/splice-junction, as: splice-junction}  # no numeric column, which only a suite allows
  - vehicle-car
  - votes
  - wine-good
algorithms:
  - {name: averagedlssvm, label: AveragedLSSVM}
  - {name: svm, label: SVM}
  - {name: lssvm, label: LS-SVM}
  - {name: tbsvm, label: TBSVM}
  - {name: random_forest, label: Random forest}
  - {name: gradient_boosting, label: Gradient boosting}
  - {name: logistic_regression, label: Logistic regression}
noise:
  - none
  - {kind: label, share: 20%}
  - {kind: gaussian, share: 40%, rounded: true}
validation: {folds: 3, inner_folds: 2, train_rows: 200}
search: {budget: 30}
metrics: [accuracy, auc, log_loss]
reference: AveragedLSSVM
claims:
  - text: AveragedLSSVM beats every tuned rival, over the three noise settings
    kind: first
    method: AveragedLSSVM
    pooled: true
  - text: It beats every tuned rival when 20% of the labels are flipped
    kind: first
    method: AveragedLSSVM
    noise: {kind: label}
  - text: It leads the tuned SVM by at least 1.2 points, over the three noise settings
    kind: beats
    method: AveragedLSSVM
    against: SVM
    margin: 1.2
    pooled: true
  - text: It leads the tuned SVM by at least 1.9 points when labels are flipped
    kind: beats
    method: AveragedLSSVM
    against: SVM
    margin: 1.9
    noise: {kind: label}
  - text: It leads every tuned rival by at least 2 points when labels are flipped
    kind: first
    method: AveragedLSSVM
    margin: 2
    noise: {kind: label}
  - text: Its probabilities have a lower log loss than every rival's, on clean data
    kind: first
    method: AveragedLSSVM
    metric: log_loss
    noise: {kind: none}
