name: ulstsvm_ldpa_full
description: LSTSVM and ULSTSVM on all 164,860 rows of LDPA, with a reduced kernel
  of 500 centres. Each person is left out in turn, and nothing is tuned.
seed: 0
noise:
- {kind: gaussian, share: 0.0, scale: 1.0, on_test: false}
- {kind: gaussian, share: 0.4, scale: 1.0, on_test: false}
scale: standard
validation:
  folds: 5
  inner_folds: 3
  repeats: 1
  train_rows: null
  selection: [nested]
search: {budget: 30}
metrics: [f1, accuracy, gmean]
batches: null
reference: LSTSVM
time_limit: null
datasets:
- {name: ldpa, as: one person out, groups: person}
algorithms:
- name: ulstsvm
  label: ULSTSVM
  denoise: false
  params: {n_centers: 500, sigma: 1}
  grid:
  - {}
- name: lstsvm
  label: LSTSVM
  denoise: false
  params: {n_centers: 500, sigma: 1}
  grid:
  - {}
- name: lstsvm
  label: LSTSVM (balanced)
  denoise: false
  params: {n_centers: 500, sigma: 1, class_weight: balanced}
  grid:
  - {}
claims:
- text: On all rows of LDPA, at 40% noise, ULSTSVM has a higher F1 than LSTSVM
  kind: beats
  method: [ULSTSVM]
  against: [LSTSVM]
  noise:
    share: [0.4]
