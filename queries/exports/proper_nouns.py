"""Which words of a title keep their capitals when a bibliography style puts it in lower case."""

import re

from kg.loader.text.folding import fold, word_set

WORD = re.compile(r"[^\W_]+")
# Those that a title in title case and no abstract would otherwise hide. None is also an ordinary word.
_NAMES = word_set(
    "abelian alzheimer banach bayes bayesian bellman bernoulli bernstein bethe boltzmann boolean borel bose bregman "
    "brownian carlo cartesian cauchy chebyshev chernoff cholesky coulomb crohn darwin darwinian dirac dirichlet "
    "doppler einstein euclidean euler eulerian fermi feynman fourier freud frobenius gabor galerkin galois gauss "
    "gaussian gibbs grassmann hamilton hamiltonian hastings hausdorff hebbian hegel hermite hermitian hessian higgs "
    "hilbert hodgkin hoeffding hopfield hubble huntington ising jacobi jacobian kalman kant kantian keynesian "
    "kolmogorov krylov kullback lagrange lagrangian langevin laplace laplacian leibler lipschitz lorentz lyapunov "
    "mahalanobis markov markovian marx marxist maxwell mendelian monte nash navier neumann newton newtonian nystrom "
    "pareto parkinson pearson planck poisson rademacher raman rayleigh renyi reynolds riemann riemannian schrodinger "
    "shakespeare shannon shapley sobolev stein stokes thompson turing viterbi voronoi wasserstein wiener wishart "
    "africa african america american antarctic antarctica arctic asia asian atlantic australia australian "
    "brazil brazilian britain british canada canadian china chinese danish denmark dutch egypt england english "
    "ethiopia europe european finland finnish france french german germany greece greek india indian indonesia iran "
    "ireland irish israel italian italy japan japanese kenya korea korean latin london mediterranean mexican mexico "
    "netherlands nigeria norway norwegian pakistan poland portugal portuguese russia russian scotland soviet spain "
    "spanish sweden swedish swiss switzerland taiwan turkish ukraine zealand arabic christian islam islamic jewish "
    "muslim arabidopsis drosophila escherichia salmonella staphylococcus streptococcus"
)
_SENTENCE_START = re.compile(r"(?:^|[.:?!–—] |[\"“‘(\[])\W*[^\W_]+")
_SPELT_OUT_ACRONYM = re.compile(r"(?:[A-Z][\w-]* (?:of |and |for )?){1,8}\([A-Za-z-]*[A-Z]s?\)")


def capitalised_words(title: str, abstract: str) -> set[str]:
    words = {word for word in WORD.findall(title) if not word.islower() and word.lower() != word}
    if title.isupper() and " " in title:  # here only the abstract can tell an acronym
        return words.intersection(WORD.findall(abstract)) - {"A"}
    inner = WORD.findall(_SENTENCE_START.sub(" ", title))
    long = [word for word in inner if len(word) > 4]
    is_sentence_case = 2 * sum(word.islower() for word in long) >= max(len(long), 1)
    kept = {
        word
        for word in words
        if word[1:].lower() != word[1:]
        or (len(word.rstrip("0123456789")) == 1 and (word != "A" or _names_an_a(title)))
        or fold(word) in _NAMES
        or (is_sentence_case and word in inner)
    }
    # Reading the abstract takes most of an export's time, and few words leave a reason to.
    if (unsure := {word for word in words - kept if word in abstract}) and title not in abstract:
        shown = set(WORD.findall(_SENTENCE_START.sub(" ", _SPELT_OUT_ACRONYM.sub(" ", abstract))))
        kept |= {word for word in unsure & shown if word.lower() not in shown}
    return kept


def _names_an_a(title: str) -> bool:
    return bool(re.search(r"(?i:vitamin|hepatitis|influenza|type|group|class|part|phase) A\b|\w A(?:[^\w ]|$)", title))
