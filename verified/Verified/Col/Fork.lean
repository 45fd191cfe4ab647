import Verified.Col.Bound

/-! # Why the rule of forks is right -/

namespace Verified.Col

open Value

variable {G : Graph} {A B A' B' : Nat → Prop} {y : Value} {stem leaf other : Nat}

/-- `(A', B')` is worse than `(A, B)` by at most the integer `cost`, if they are `Related`, and each move
either keeps them so or settles the matter. -/
theorem Bound.shift (cost : Nat) (Related : (A B A' B' : Nat → Prop) → Prop)
    (mine : ∀ A B A' B', Related A B A' B' → ∀ v < G.size, A v →
      A' v ∧ Related (beyond G A v) (without B v) (beyond G A' v) (without B' v) ∨
        ∀ y, Bound G (beyond G A v) (without B v) y → Exceeds G A' B' (y + ⟨-cost * ONE, false⟩))
    (theirs : ∀ A B A' B', Related A B A' B' → ∀ w < G.size, B' w →
      B w ∧ Related (without A w) (beyond G B w) (without A' w) (beyond G B' w) ∨
        ∀ y, Bound G A B y → Exceeds G (without A' w) (beyond G B' w) (y + ⟨-cost * ONE, false⟩))
    (related : Related A B A' B') (h : Bound G A B y) : Bound G A' B' (y + ⟨-cost * ONE, false⟩) := by
  have noLeft (l) := @not_isLeft_integer (-cost * ONE) l (by omega) (by omega)
  generalize (⟨-cost * ONE, false⟩ : Value) = d at *
  suffices ∀ n y, sizeOf y.game < n →
      (Bound G A B y → Bound G A' B' (y + d)) ∧ (Exceeds G A B y → Exceeds G A' B' (y + d)) from
    (this _ y (Nat.lt_succ_self _)).1 h
  clear h
  induction A, B using move_induction G generalizing A' B' with
  | step A B afterMine afterTheirs =>
    intro n
    induction n with
    | zero => omega
    | succ n ih =>
      refine fun y small =>
        ⟨fun h => bound_iff.mpr ⟨fun c isLeft => ?_, fun w inRange move => ?_⟩, fun h => ?_⟩
      · rcases isLeft.of_add with ⟨l, isLeft, le⟩ | ⟨l, isLeft, _⟩
        · exact ((ih l (by have := isLeft.smaller; omega)).2 ((bound_iff.mp h).1 l isLeft)).weaken le
        · exact (noLeft l isLeft).elim
      · rcases theirs _ _ _ _ related w inRange move with ⟨move, related⟩ | settled
        · exact (afterTheirs w inRange move related _ y small).2 ((bound_iff.mp h).2 w inRange move)
        · exact settled y h
      · rcases exceeds_iff.mp h with ⟨v, inRange, move, h⟩ | ⟨r, isRight, h⟩
        · rcases mine _ _ _ _ related v inRange move with ⟨legal, related⟩ | settled
          · exact exceeds_iff.mpr (.inl ⟨v, inRange, legal, (afterMine v inRange move related _ y small).1 h⟩)
          · exact settled y h
        · refine ((ih r (by have := isRight.smaller; omega)).1 h).exceeds ?_
          rw [add_comm r, add_comm y, add_le_add_iff]
          exact isRight.not_le

/-- A private vertex is worth at most 1 to me. -/
theorem Bound.loseVertex (h : Bound G A B y) (isPrivate : ¬ B stem) :
    Bound G (without A stem) B (y + ⟨-ONE, false⟩) := by
  refine h.shift 1 (fun A B A' B' => ¬ B stem ∧ (∀ v, A v → v ≠ stem → A' v) ∧ ∀ v, B' v → B v) ?_
    (fun _ _ _ _ _ _ _ _ => .inl (by grind)) (by grind)
  intro A B A' B' related v _ move
  by_cases v = stem
  · exact .inr fun y h => (h.mono (by grind) (by grind)).exceeds (by grind)
  · exact .inl (by grind)

/-- Two new private vertices of theirs cost me 2, and then a common neighbour costs no more. If they take
one of the two, they lose the stem again. If they take the stem, they lose both, and I only lose the stem. -/
theorem Bound.fork (h : Bound G A B y) (newStem : ¬ B stem) (newLeaf : ¬ A leaf ∧ ¬ B leaf)
    (newOther : ¬ A other ∧ ¬ B other) (edges : G.Adj stem leaf ∧ G.Adj stem other) :
    Bound G A (fun v => B v ∨ v = stem ∨ v = leaf ∨ v = other) (y + ⟨-2 * ONE, false⟩) := by
  have := edges.1.symm
  have := edges.2.symm
  refine h.shift 2 (fun A B A' B' => A' = A ∧ ¬ B stem ∧ (¬ A leaf ∧ ¬ B leaf) ∧ (¬ A other ∧ ¬ B other) ∧
    ∀ v, B' v → B v ∨ v = stem ∨ v = leaf ∨ v = other) ?_ ?_ ⟨rfl, newStem, newLeaf, newOther, fun _ => id⟩
  all_goals clear h newStem newLeaf newOther; rintro _ B A B' ⟨rfl, newStem, newLeaf, newOther, only⟩ w _ move
  · exact .inl ⟨move, rfl, by grind⟩
  · have plusLeaf {y u} (new : ¬ A u ∧ ¬ B u) (h : Bound G A B y) :=
      h.add (Bound.clique (A := fun _ => False) (B := (· = u)) (by grind)) (by constructor <;> grind)
    rcases only w move with old | rfl | rfl | rfl
    · exact .inl ⟨old, rfl, by grind⟩
    · exact .inr fun y h => ((h.loseVertex newStem).mono (by grind) (by grind)).exceeds (by grind)
    · exact .inr fun y h => ((plusLeaf newOther h).mono (by grind) (by grind)).exceeds (by grind)
    · exact .inr fun y h => ((plusLeaf newLeaf h).mono (by grind) (by grind)).exceeds (by grind)

end Verified.Col
