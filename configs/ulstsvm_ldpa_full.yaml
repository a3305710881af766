description: >-
  LSTSVM and ULSTSVM on all 164,860 rows of LDPA, with a reduced kernel of 500 centres. Each person
  is left out in turn, and nothing is tuned.
dataset: {name: ldpa, as: one person out, groups: person}
algorithms:
  - {name: ulstsvm, label: ULSTSVM, params: {n_centers: 500, sigma: 1}, grid: {}}
  - {name: lstsvm, label: LSTSVM, params: {n_centers: 500, sigma: 1}, grid: {}}
  - name: lstsvm
    label: LSTSVM (balanced)
    params: {n_centers: 500, sigma: 1, class_weight: balanced}
    grid: {}
noise: {kind: gaussian, share: [0%, 40%]}
validation: {folds: 5}
metrics: [f1, accuracy, gmean]
reference: LSTSVM
claims:
  - text: On all rows of LDPA, at 40% noise, ULSTSVM has a higher F1 than LSTSVM
    kind: beats
    method: ULSTSVM
    against: LSTSVM
    noise: {share: 40%}
