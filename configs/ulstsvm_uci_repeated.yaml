description: >-
  Table 1 and Figure 3 of the ULSTSVM paper (Liu, Xiao and Liu 2024), repeated with new folds and new
  noise until each conclusion is decided for these ten sets. Each search tries 30 settings of the
  paper's grids. The margins that stand for the paper's words are ours.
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
validation: {folds: 10, inner_folds: 3, repeats: {until_decided: 20}}
search: {budget: 30}
metrics: [accuracy, f1]
reference: ULSTSVM
claims:
  - text: "Conclusion 1: at 40% noise ULSTSVM is more accurate than LSTSVM"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: LSTSVM
    noise: {share: 40%}
  - text: "Conclusion 1, with 'clearly' read as at least 1 point"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: LSTSVM
    margin: 1
    noise: {share: 40%}
  - text: "Conclusion 2: ULSTSVM is level with R-TWSVM and TSVC on most sets (within 2 points)"
    kind: level
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    margin: 2
    holds_on: most
    noise: {share: 40%}
  - text: "Conclusion 7: ULSTSVM trains faster than R-TWSVM and TSVC on every set"
    kind: faster
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    holds_on: every
