import Verified.Col.Value

/-! # What a fact means, and the rules by which facts follow from others -/

namespace Verified

theorem Graph.Adj.symm {G : Graph} {u v : Nat} (h : G.Adj u v) : G.Adj v u := by grind [Graph.Adj]

namespace Col

/-- The game in which I may play on `A` and they on `B` is worth at least `y` to me. Numbers that are no
vertices of `G` do not count. -/
def Bound (G : Graph) (A B : Nat → Prop) (y : Value) : Prop := sorry

/-- `f` copies the position `(A, B)` from `H` to `G`, where I have no more edges and they no fewer. -/
structure IsCopy (H G : Graph) (f : Nat → Nat) (A B : Nat → Prop) : Prop where
  inRange : ∀ v, A v ∨ B v → v < H.size ∧ f v < G.size
  injective : ∀ u v, A u ∨ B u → A v ∨ B v → f u = f v → u = v
  mine : ∀ u v, A u → A v → G.Adj (f u) (f v) → H.Adj u v
  theirs : ∀ u v, B u → B v → H.Adj u v → G.Adj (f u) (f v)

/-- Two positions have no vertex in common, and no edge joins my vertices in one to mine in the other. -/
structure Apart (G : Graph) (A B A' B' : Nat → Prop) : Prop where
  disjoint : ∀ v, A v ∨ B v → A' v ∨ B' v → False
  noEdge : ∀ u v, A u → A' v → ¬ G.Adj u v

/-- The premise `(A', B') ≥ y` refutes their move `w` in a goal `(_, B) ≥ x`. -/
structure Refutes (G : Graph) (B : Nat → Prop) (x : Int) (A' B' : Nat → Prop) (y : Value) (w : Nat) :
    Prop where
  notMine : ¬ A' w
  barred : ∀ v, B v → ¬ B' v → v = w ∨ G.Adj v w
  reaches : ⟨x, true⟩ ≤ y ∨ (∀ v, B v → B' v) ∧ ⟨x - ONE, true⟩ ≤ y

/-- `f` is an automorphism that swaps each vertex with another, or maps it to a neighbour. -/
structure IsPairing (G : Graph) (f : Nat → Nat) : Prop where
  inRange : ∀ v < G.size, f v < G.size
  injective : ∀ u < G.size, ∀ v < G.size, f u = f v → u = v
  adj : ∀ u < G.size, ∀ v < G.size, G.Adj (f u) (f v) → G.Adj u v
  paired : ∀ v < G.size, f v ≠ v ∧ f (f v) = v ∨ G.Adj v (f v)

/-- Their move `w` leaves me at least `x*`. -/
def Answered (G : Graph) (A B : Nat → Prop) (x : Int) (w : Nat) : Prop :=
  Bound G (fun v => A v ∧ v ≠ w) (fun v => B v ∧ v ≠ w ∧ ¬ G.Adj w v) ⟨x, true⟩

variable {G H : Graph} {A B A' B' : Nat → Prop} {y z : Value} {x : Int} {f : Nat → Nat}

theorem Bound.empty : Bound G A (fun _ => False) ⟨0, false⟩ := sorry

theorem Bound.mono (h : Bound G A B y) (mine : ∀ v < G.size, A v → A' v)
    (theirs : ∀ v < G.size, B' v → B v) : Bound G A' B' y := sorry

theorem Bound.weaken (h : Bound G A B y) (le : z ≤ y) : Bound G A B z := sorry

theorem Bound.copy (h : Bound H A B y) (copy : IsCopy H G f A B) :
    Bound G (fun w => ∃ v, A v ∧ f v = w) (fun w => ∃ v, B v ∧ f v = w) y := sorry

theorem Bound.add (h : Bound G A B y) (h' : Bound G A' B' z) (apart : Apart G A B A' B') :
    Bound G (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) (y + z) := sorry

theorem Bound.answered {w : Nat} (premise : Bound G A' B' y) (mine : ∀ v, A' v → A v) (inRange : w < G.size)
    (move : B w) (refutes : Refutes G B x A' B' y w) : Answered G A B x w := sorry

/-- The rule of all moves. -/
theorem Bound.all (moves : ∀ w < G.size, B w → Answered G A B x w)
    (left : ∀ l, leftOption x = some l → Bound G A B ⟨l, true⟩) : Bound G A B ⟨x, false⟩ := sorry

theorem Bound.pairing (h : IsPairing G f) : Bound G (· < G.size) (· < G.size) ⟨0, false⟩ := sorry

/-- On an empty graph, a bound of at least star makes P1 win, and one of at least 0 makes P2 win. -/
theorem Bound.wins_empty {winner : Player} (h : Bound G (· < G.size) (· < G.size) ⟨0, winner == .p1⟩) :
    Wins G winner .p1 .empty := sorry

theorem Bound.value_empty {star : Bool} (h : Bound G (· < G.size) (· < G.size) ⟨0, star⟩) :
    Position.empty.HasValue G ⟨0, 0, star⟩ := sorry

end Verified.Col
