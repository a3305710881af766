description: >-
  The linear twin methods on 1,000 to 1,000,000 rows of normally distributed clusters (NDC). Each
  fold is one timing; use --jobs 1 for steady times.
dataset: {name: ndc, params: {rows: 1250000, features: 32}}
algorithms:
  - {name: lstsvm, label: LSTSVM, params: &linear {kernel: linear}, grid: {}}
  - {name: ulstsvm, label: ULSTSVM, params: *linear, grid: {}}
  - {name: twsvm, label: TWSVM, params: *linear, grid: {}}
validation: {folds: 5, train_rows: [1000, 10000, 100000, 1000000]}
time_limit: 300
