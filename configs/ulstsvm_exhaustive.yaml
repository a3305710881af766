description: >-
  The ULSTSVM paper's sweep with every setting of its grids and 10 repeats, for a cluster. Run it with
  --scheduler; --dry-run counts its work.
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
noise: {kind: gaussian, share: [0%, 20%, 40%, 60%, 80%, 100%]}
validation: {folds: 10, repeats: 10, inner_folds: 3, selection: [nested, best_on_test]}
search: {budget: all}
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
  - text: "Conclusion 4: every method loses accuracy as the noisy share rises"
    kind: falls
    about: these_data
  - text: "Conclusion 5: from 20% to 100% noise ULSTSVM is above LSTSVM"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: LSTSVM
    noise: {share: [20%, 40%, 60%, 80%, 100%]}
  - text: "Conclusion 6: over the sweep ULSTSVM is above R-TWSVM and TSVC on most sets"
    kind: beats
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    pooled: true
    holds_on: most
  - text: "Conclusion 7: ULSTSVM trains faster than R-TWSVM and TSVC on every set"
    kind: faster
    about: these_data
    method: ULSTSVM
    against: [R-TWSVM, TSVC]
    holds_on: every
