description: >-
  Figure 1 of the ULSTSVM paper (Liu, Xiao and Liu 2024): F1 on LDPA, with no noise added, repeated
  until each conclusion is decided for this file. In each of five random folds the four methods train
  on the same 1,000 rows. Random folds, as in the paper, put near copies of a row on both sides.
datasets: [{name: ldpa, as: random folds}]
algorithms:
  - name: ulstsvm
    label: ULSTSVM
    params: {kernel: rbf, delta_scale: 1}
    grid: {sigma: 10^-7..10^7, C: 2^-7..2^7}
  - name: lstsvm
    label: LSTSVM
    params: {kernel: rbf}
    grid: {sigma: 10^-7..10^7, C: 2^-7..2^7}
  - name: rtwsvm
    label: R-TWSVM
    params: {kernel: rbf}
    grid: {sigma: 10^-7..10^7, C: 2^-7..2^7, radius: 0..0.1 step 0.01}
  - name: tsvc
    label: TSVC
    params: {kernel: rbf}
    # The paper gives no δ for TSVC, so it is tuned.
    grid: {sigma: 10^-7..10^7, C: 2^-7..2^7, delta_scale: [0.01, 0.1, 1]}
validation: {folds: 5, inner_folds: 3, train_rows: 1000, repeats: {until_decided: 20}}
search: {budget: 30}
metrics: [f1, accuracy]
reference: ULSTSVM
claims:
  - text: "Conclusion 3a: on LDPA ULSTSVM has the highest F1"
    kind: first
    about: these_data
    method: ULSTSVM
  - text: "Conclusion 3b: on LDPA it is level with R-TWSVM and TSVC (within 2 points)"
    kind: level
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    margin: 2
  - text: "Conclusion 3c: on LDPA LSTSVM has the lowest F1"
    kind: last
    about: these_data
    method: LSTSVM
