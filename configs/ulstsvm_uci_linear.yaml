description: >-
  The ULSTSVM paper's Table 1 experiment with the linear kernel. The paper states its conclusions
  for the RBF kernel; here they are put to the linear forms.
datasets: [hepatitis, wpbc, bupa, heart, sonar, votes, australian, german, breast, pima]
algorithms:
  - name: ulstsvm
    label: ULSTSVM
    params: {kernel: linear, delta_scale: 1}
    grid: {C: 2^-7..2^7}
  - name: lstsvm
    label: LSTSVM
    params: {kernel: linear}
    grid: {C: 2^-7..2^7}
  - name: rtwsvm
    label: R-TWSVM
    params: {kernel: linear}
    grid: {C: 2^-7..2^7, radius: 0..0.1 step 0.01}
  - name: tsvc
    label: TSVC
    params: {kernel: linear}
    # The paper gives no δ for TSVC, so it is tuned.
    grid: {C: 2^-7..2^7, delta_scale: [0.01, 0.1, 1]}
noise: {kind: gaussian, share: 40%}
validation: {folds: 10, repeats: 5, inner_folds: 3, selection: [nested, best_on_test]}
search: {budget: 45}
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
