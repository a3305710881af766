description: >-
  The linear twin methods on 100,000 and 1,000,000 rows of normally distributed clusters. The table
  of training times shows how each grows; use --jobs 1 for steady times.
datasets:
  - {name: clusters, as: "100,000 rows", params: {rows: 100000, features: 32}}
  - {name: clusters, as: "1,000,000 rows", params: {rows: 1000000, features: 32}}
algorithms:
  - {name: lstsvm, label: LSTSVM, params: &linear {kernel: linear}, grid: {}}
  - {name: ulstsvm, label: ULSTSVM, params: *linear, grid: {}}
  - {name: twsvm, label: TWSVM, params: *linear, grid: {}}
validation: {folds: 3}
