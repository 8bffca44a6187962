"""Damaged certificates and proofs: the checker ends, and what it accepts is true.

UPTON_MUTATIONS=10000 tries that many certificates, and ten times as many bare proofs.
"""

import json
import os
import tracemalloc
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import numpy as np
import pytest
from pysat.solvers import Minisat22

import upton
from support.mutations import MANIFEST, NUMBERS, damage_tree, mutated
from upton import DAG, DG, Node, NodeSet, Path, Published, Truth, assume, claim, for_all, implies
from upton.core.kernel import forced
from upton.proofs.effects.evidence import digest
from upton.solver.certificates.lrat import ProofRejected, check_proof
from upton.solver.certificates.text import formula_numbers
from upton.solver.engines.budget import Budget
from upton.solver.engines.cadical import cadical
from upton.solver.engines.trace import steps_of

MUTATIONS = int(os.environ.get("UPTON_MUTATIONS", 400))
FIRST = int(os.environ.get("UPTON_FIRST_SEED", 0))


@claim(published=Published("folklore", proved_up_to=1))
def own_ancestor(g: DG, v: Node):
    return v <= g.ancestors(v)


@claim(uses=[own_ancestor])
def closed_sets(g: DG, s: NodeSet, v: Node):
    assume(for_all(NodeSet, lambda t: implies(t <= s, g.parents(t) <= s)), v <= s)
    return g.ancestors(v) <= s


@claim
def open_sets(g: DG, s: NodeSet, v: Node):
    assume(for_all(NodeSet, lambda t: implies(t <= s, g.children(t) <= s)), v <= s)
    return g.ancestors(v) <= s


@claim
def no_path(g: DAG, p: Path, flag: Truth):
    return flag | ~upton.is_path(g, p)


@claim
def two_cycles(g: DAG, u: Node, v: Node):
    assume(g.has_directed(u, v), g.has_directed(v, u))
    return u == v


CLAIMS = {x.name: x for x in (own_ancestor, closed_sets, open_sets, no_path, two_cycles)}


@cache
def truth(name, up_to):
    return upton.prove(CLAIMS[name], up_to=up_to, engine="sweep", symmetry=False)


def overstate(rng, manifest, files):
    """Another verdict, size or claim, with whatever else it takes to look right."""
    [stated], other = manifest["results"], rng.choice(list(CLAIMS))
    change = rng.choice(["verdict", "nodes", "claim", "cases", "edges"])
    if change == "verdict":
        stated["verdict"] = rng.choice(["holds", "refuted", "vacuous", "undecided"])
        values = stated["counterexample"] or (stated["witness"] or {}).get("values")
        stated.update(counterexample=values, witness={"nodes": stated["nodes"], "values": values})
    elif change == "nodes":
        stated["nodes"] += rng.choice([-1, 1])
    elif change == "claim":
        old, stated["claim"] = stated["claim"] + "/", other
        for named in (manifest["proofs"], files):
            named.update({key.replace(old, other + "/"): x for key, x in named.items()})
    elif change == "cases":
        proof = rng.choice(list(manifest["proofs"].values()))
        del proof["cases"][-1:]
        proof["cover"] = rng.choice([None, proof["cover"]])
    elif stated["counterexample"]:
        stated["counterexample"]["g"]["directed"].append(rng.choices(["v1", "v2"], k=2))


def judge_claims(outcome):
    for result in outcome.results:
        true = truth(result.claim.name, result.nodes)
        assert result.nodes == true.nodes <= 2
        if result.verdict == "undecided":
            assert true.verdict != "refuted"
        else:
            assert result.verdict == true.verdict
        assert result.verdict != "holds" or result.assumes == true.assumes
        assert not result.smallest or result.example.edges == true.example.edges


def reseal(rng, manifest, files):
    damage_tree(rng, manifest["evidence"])
    manifest["sha256"] = digest(manifest["evidence"])


def judge_effects(outcome):
    [result] = outcome.results
    effects = upton.possible_effects(result.graph, result.treatments, result.outcomes)
    true = {frozenset(upton.dags(effect.graph)) for effect in effects}
    assert {frozenset(upton.dags(g)) for g in result.outputs()} == true


def test_an_output_cannot_list_an_arrow_twice(tmp_path):
    upton.certify_effects("a -- m; m -- y; a -- y", "a", "y", out=tmp_path)
    manifest = json.loads((tmp_path / MANIFEST).read_text())
    manifest["evidence"]["outputs"][0]["arrows"] *= 3
    manifest["sha256"] = digest(manifest["evidence"])
    (tmp_path / MANIFEST).write_text(json.dumps(manifest))
    assert "twice" in upton.check(tmp_path).reason


def satisfiable(clauses):
    with Minisat22(bootstrap_with=[clause for clause in clauses if clause]) as solver:
        return [] not in clauses and solver.solve()


def clauses_of(text):
    """Variables are renumbered, as a damaged one can be huge."""
    clauses, small = [[]], {}
    for x in map(int, text.partition(b"\n")[2].split()):
        if x:
            clauses[-1].append(small.setdefault(abs(x), len(small) + 1) * (1 if x > 0 else -1))
        else:
            clauses.append([])
    return clauses[:-1]


def store(folder, files, before):
    for name in before.keys() - files.keys():
        (folder / name).unlink()
    for name, text in files.items() - before.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def originals(root):
    for name in list(CLAIMS)[1:]:
        upton.prove(CLAIMS[name], up_to=2, cases=2, jobs=1, out=root / name)
        yield root / name, overstate, judge_claims
    upton.certify_effects(
        "a -- m; m -- y; a -- y; z -> a; z -> m; z -> y", "a", "y", out=root / "e"
    )
    yield root / "e", reseal, judge_effects


def test_what_is_accepted_after_damage_is_true(tmp_path):
    tally, certificates = Counter(), list(originals(tmp_path))
    for place, (folder, restate, judge) in enumerate(certificates):
        paths = [folder / MANIFEST, *sorted(folder.rglob("*.cnf")), *sorted(folder.rglob("*.lrat"))]
        original = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        assert upton.check(folder, claims=CLAIMS.values()).valid
        files = original
        for seed in range(FIRST + place, FIRST + MUTATIONS, len(certificates)):
            files, before = mutated(Random(seed), original, restate), files
            store(folder, files, before)
            try:
                with forced(compiled=seed % 2 == 0):
                    outcome = upton.check(folder, claims=CLAIMS.values())
                assert outcome.valid or str(outcome).isprintable()
                if outcome.valid:
                    judge(outcome)
                if outcome.proofs_check:
                    assert not any(map(satisfiable, changed_formulas(files, original)))
            except Exception as error:
                error.add_note(f"seed {seed}, in {folder}")
                raise
            tally[outcome.proofs_check, outcome.valid] += 1
    print(tally)
    assert len(tally) == 3


def changed_formulas(files, original):
    """Those that the manifest lists."""
    for label, proof in json.loads(files[MANIFEST])["proofs"].items():
        names = [f"case-{i + 1}" for i in range(len(proof["cases"]))]
        for name in names + ["cover"] * bool(proof["cover"]):
            if (text := files[f"{label}/{name}.cnf"]) not in original.values():
                yield clauses_of(text)


def barely_refuted(rng):
    """Random clauses up to the first that leaves no solution, and the proof of that."""
    clauses = []
    while satisfiable(clauses):
        clauses.append([x * rng.choice([1, -1]) for x in rng.choices(range(1, 7), k=3)])
    with cadical(logging=True) as solver:
        solver.add(clauses)
        solver.solve(Budget())
        return clauses, np.concatenate([x.copy() for x in steps_of(solver.trace(), len(clauses))])


def accepts(clauses, steps, *, compiled):
    with forced(compiled=compiled), suppress(ProofRejected):
        check_proof(formula_numbers(clauses), [np.array(steps, np.int64)])
        return True
    return False


def test_no_damaged_proof_refutes_a_formula_with_a_solution():
    tally = Counter()
    for seed in range(FIRST, FIRST + MUTATIONS // 5):
        clauses, proof = barely_refuted(rng := Random(seed))
        assert accepts(clauses, proof, compiled=False)
        for _ in range(50):
            # Without its last clause the formula has a solution, and with another it may.
            weakened = [*clauses[:-1], [*clauses[-1][:2], rng.choice([1, -1]) * rng.randint(1, 6)]]
            steps = proof.tolist()
            for _ in range(rng.randint(0, 3)):
                at = rng.randrange(len(steps) + 1)
                new = rng.choice([rng.randint(-7, len(clauses) + 5), rng.choice(NUMBERS[:-1])])
                steps[at : at + rng.randint(0, 2)] = [new] * rng.randint(0, 1)
            accepted = accepts(weakened, steps, compiled=False)
            assert accepted == accepts(weakened, steps, compiled=True), seed
            assert not (accepted and satisfiable(weakened)), seed
            tally[accepted] += 1
    print(tally)
    assert len(tally) == 2


@pytest.fixture
def small(tmp_path):
    upton.prove(own_ancestor, up_to=1, out=tmp_path)
    return tmp_path


@pytest.mark.parametrize("variable", [2**27, -(2**27), 2**31, 2**62])
def test_a_small_file_takes_little_memory(small, variable):
    (small / "own-ancestor/1/case-1.cnf").write_text(f"p cnf 1 1\n{variable} 0\n")
    tracemalloc.start()
    try:
        assert not upton.check(small, claims=own_ancestor).proofs_check
        assert tracemalloc.get_traced_memory()[1] < 10**8
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("sign", ["- ", "-\n", "-0"])
def test_a_stray_sign_is_not_read_as_part_of_a_number(small, sign):
    path = small / "own-ancestor/1/case-1.cnf"
    path.write_text(path.read_text().replace("-", sign))
    assert not upton.check(small, claims=own_ancestor).proofs_check


def test_a_manifest_cannot_print_its_own_verdict(small, upton):
    manifest = json.loads((small / MANIFEST).read_text())
    manifest["results"][0]["claim"] = "\ud800\x1b[2J\nvalid\n"
    (small / MANIFEST).write_text(json.dumps(manifest))
    outcome = upton("check", small)
    assert outcome.status == 1
    assert outcome.out.removesuffix("\n").isprintable()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
@pytest.mark.parametrize("suffix", ["cnf", "lrat"])
def test_a_file_that_never_ends_is_not_read(small, suffix):
    path = small / f"own-ancestor/1/case-1.{suffix}"
    path.unlink()
    os.mkfifo(path)
    assert "not a file" in upton.check(small, claims=own_ancestor).reason
