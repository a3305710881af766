description: >-
  Figure 2 of the ULSTSVM paper (Liu, Xiao and Liu 2024), repeated with new folds and new noise until
  each conclusion is decided for these ten sets. To afford the repeats it takes four noisy shares,
  five folds and 30 settings of the paper's grids.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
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
noise: {kind: gaussian, share: [0%, 20%, 60%, 100%]}
validation: {folds: 5, inner_folds: 3, repeats: {until_decided: 20}}
search: {budget: 30}
metrics: [accuracy, f1]
reference: ULSTSVM
claims:
  - text: "Conclusion 4: every method loses accuracy as the noisy share rises"
    kind: falls
    about: these_data
  - text: "Conclusion 5: from 20% to 100% noise ULSTSVM is above LSTSVM"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: LSTSVM
    noise: {share: [20%, 60%, 100%]}
  - text: "Conclusion 6: over the sweep ULSTSVM is above R-TWSVM and TSVC on most sets"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    pooled: true
    holds_on: most
