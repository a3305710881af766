description: >-
  Table 1 and Figure 3 of the ULSTSVM paper (Liu, Xiao and Liu 2024). Four methods with the RBF
  kernel meet ten UCI sets, with 40% of the training rows made noisy. The paper's own numbers were
  not available, so its conclusions are judged, and the margins that stand for its words are ours.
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
noise: {kind: gaussian, share: 40%}
scale: standard
validation: {folds: 10, inner_folds: 3, selection: [nested, best_on_test]}
search: {budget: all}
metrics: [accuracy, f1]
reference: ULSTSVM
claims:
  - text: "Conclusion 1: at 40% noise ULSTSVM is more accurate than LSTSVM"
    kind: beats
    method: ULSTSVM
    against: LSTSVM
    noise: {share: 40%}
  - text: "Conclusion 1, with 'clearly' read as at least 1 point"
    kind: beats
    method: ULSTSVM
    against: LSTSVM
    margin: 1
    noise: {share: 40%}
  - text: "Conclusion 2: ULSTSVM is level with R-TWSVM and TSVC on most sets (within 2 points)"
    kind: level
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    margin: 2
    holds_on: most
    noise: {share: 40%}
  - text: "Conclusion 7: ULSTSVM trains faster than R-TWSVM and TSVC on every set"
    kind: faster
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    holds_on: every
