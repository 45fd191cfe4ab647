import Verified.Col.Sums

/-! # Why the rules of copies, of all moves and of pairings are right -/

namespace Verified.Col

open Value

/-- `f` copies the position `(A, B)` from `H` to `G`, where I have no more edges and they no fewer. -/
structure IsCopy (H G : Graph) (f : Nat → Nat) (A B : Nat → Prop) : Prop where
  inRange : ∀ v, A v ∨ B v → v < H.size ∧ f v < G.size
  injective : ∀ u v, A u ∨ B u → A v ∨ B v → f u = f v → u = v
  mine : ∀ u v, A u → A v → G.Adj (f u) (f v) → H.Adj u v
  theirs : ∀ u v, B u → B v → H.Adj u v → G.Adj (f u) (f v)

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

variable {G H : Graph} {A B A' B' : Nat → Prop} {y z : Value} {x : Int} {f : Nat → Nat} {u w : Nat}

theorem Bound.copy (h : Bound H A B y) (copy : IsCopy H G f A B) :
    Bound G (fun w => ∃ v, A v ∧ f v = w) (fun w => ∃ v, B v ∧ f v = w) y := by
  have ⟨g, back⟩ : ∃ g : Nat → Nat, ∀ w, (∃ v, B v ∧ f v = w) → B (g w) ∧ f (g w) = w :=
    ⟨fun w => Classical.epsilon fun v => B v ∧ f v = w, fun _ => Classical.epsilon_spec⟩
  obtain ⟨inRange, injective, mine, theirs⟩ := copy
  refine Game.Le.trans h (Follows.le (f := f) (g := g) ⟨by grind, fun w _ h => ?_, fun _ _ w _ _ h => ?_,
    by grind, fun u _ v _ hu hv => ?_⟩)
  · have := back w h; clear back; grind
  · have := back w h; clear back; grind
  · have := back u hu; have := back v hv; clear back; grind

/-- The rule of all moves. -/
theorem Bound.all (moves : ∀ w < G.size, B w → Answered G A B x w)
    (left : ∀ l, leftOption x = some l → Bound G A B ⟨l, true⟩) : Bound G A B ⟨x, false⟩ :=
  bound_iff.mpr
    ⟨fun l h => (left l.number (by grind [IsLeft])).exceeds (by grind [IsLeft]),
      fun w inRange move => Bound.exceeds (moves w inRange move) (by grind)⟩

theorem not_isLeft_integer {l : Value} (h : x ≤ 0) (whole : x % ONE = 0) : ¬ IsLeft l ⟨x, false⟩ := by
  simp [IsLeft, leftOption_integer h whole]

theorem Bound.empty : Bound G A (fun _ => False) ⟨0, false⟩ :=
  .all (by simp) (by simp [leftOption_integer])

/-- A vertex that only I may take is worth 1. -/
theorem Bound.privateVertex (inRange : w < G.size) : Bound G (· = w) (fun _ => False) ⟨ONE, false⟩ := by
  refine bound_iff.mpr ⟨fun l h => exceeds_iff.mpr (.inl ⟨w, inRange, rfl, ?_⟩), by simp⟩
  have := @leftOption_le l.number ONE (by grind [IsLeft]) 48 (by omega) (by omega)
  exact (Bound.empty.mono (fun _ _ => id) (by simp)).weaken (by grind [IsLeft])

/-- A clique that only they may play on is worth at least -1. -/
theorem Bound.clique (h : ∀ u v, B u → B v → u ≠ v → G.Adj u v) : Bound G A B ⟨-ONE, false⟩ :=
  .all (fun _ _ _ => (Bound.empty.mono (fun _ _ => id) (by grind)).weaken (by grind))
    (by simp [leftOption_integer])

/-- A vertex that either may take is worth star. -/
theorem Bound.sharedVertex (inRange : w < G.size) : Bound G (· = w) (· = w) ⟨0, true⟩ := by
  have none {A B : Nat → Prop} (h : ∀ v, ¬ B v) : Bound G A B ⟨0, false⟩ :=
    Bound.empty.mono (fun _ _ => id) (by grind)
  refine bound_iff.mpr ⟨fun l h => exceeds_iff.mpr (.inl ⟨w, inRange, rfl, ?_⟩), fun _ _ _ => ?_⟩
  · exact (none (by grind)).weaken (by grind [IsLeft])
  · exact (none (by grind)).exceeds (by grind)

/-- A move on a private vertex costs them 1: by the rule of sums, for them. -/
theorem Bound.privateMove (h : Bound G A B y) (inRange : w < G.size) (move : B w) (notMine : ¬ A w) :
    Bound G A (beyond G B w) (y + ⟨ONE, false⟩) := by
  refine Classical.byContradiction fun wrong => ?_
  have rest : Exceeds G (beyond G B w) A (-(y + ⟨ONE, false⟩)) := exceeds_iff_swapped.mpr (by simpa)
  have sum := (Bound.privateVertex inRange).add_exceeds rest (by constructor <;> grind)
  exact exceeds_iff_swapped.mp (sum.mono (A' := B) (B' := A) (by grind) (by grind)) (h.weaken (by grind))

theorem Bound.answered (premise : Bound G A' B' y) (mine : ∀ v, A' v → A v) (inRange : w < G.size)
    (move : B w) (refutes : Refutes G B x A' B' y w) : Answered G A B x w := by
  obtain ⟨notMine, barred, reaches | ⟨whole, reaches⟩⟩ := refutes
  · exact (premise.mono (by grind) (by grind [Graph.Adj.symm])).weaken reaches
  · exact ((premise.privateMove inRange (whole w move) notMine).mono (by grind) (by grind)).weaken (by grind)

/-- Their move `w` is no better than `u` if both are shared or both private, and `w` is or is adjacent to
each neighbour of `u` that matters. For swap their names. -/
theorem Answered.dominated (h : Answered G A B x u) (inRange : u < G.size ∧ w < G.size) (moves : B u ∧ B w)
    (alike : A u ↔ A w) (around : ∀ v, G.Adj u v → B v ∨ A u ∧ A v → v = w ∨ G.Adj v w) :
    Answered G A B x w := by
  have := G.adj_comm
  have : ∀ v, ¬ G.Adj v v := by grind [Graph.Adj]
  let swap v := if v = u then w else if v = w then u else v
  refine Game.Le.trans h (Follows.le (f := swap) (g := swap) ?_)
  constructor <;> grind (splits := 20)

/-- I answer each move with its image, which is always still mine. -/
theorem Bound.pairing (h : IsPairing G f) : Bound G (· < G.size) (· < G.size) ⟨0, false⟩ := by
  suffices ∀ n A B, room G A B < n → (∀ v < G.size, B v → A (f v)) → Bound G A B ⟨0, false⟩ from
    this _ _ _ (Nat.lt_succ_self _) fun v lt _ => h.inRange v lt
  intro n
  induction n with
  | zero => omega
  | succ n ih =>
    intro A B small answers
    refine bound_iff.mpr ⟨fun l h => (not_isLeft_integer (by omega) rfl h).elim, fun w inRange move => ?_⟩
    have moved : f w ≠ w := by have := h.paired w inRange; grind [Graph.Adj]
    refine exceeds_iff.mpr (.inl ⟨f w, h.inRange w inRange, ⟨answers w inRange move, moved⟩, ih _ _ ?_ ?_⟩)
    · exact Nat.lt_of_lt_of_le (room_lt inRange (A := A) (.inr move) (by grind)) (by omega)
    · intro v lt ⟨⟨theirs, other, notBeside⟩, notAnswer⟩
      refine ⟨⟨answers v lt theirs, fun eq => ?_⟩, mt (h.injective v lt w inRange) other,
        mt (h.adj w inRange v lt) notBeside⟩
      rcases h.paired v lt with ⟨_, back⟩ | adj
      · exact notAnswer (eq ▸ back.symm)
      · exact notBeside (eq ▸ adj.symm)

end Verified.Col
