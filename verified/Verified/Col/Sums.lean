import Verified.Col.Tree

/-! # Bounds add -/

namespace Verified.Col

open Value

/-- Two positions have no vertex in common, and no edge joins my vertices in one to mine in the other. -/
structure Apart (G : Graph) (A B A' B' : Nat → Prop) : Prop where
  disjoint : ∀ v, A v ∨ B v → A' v ∨ B' v → False
  noEdge : ∀ u v, A u → A' v → ¬ G.Adj u v

/-- `(C, D)` is no worse for me than the sum of `(A, B)` and `(A', B')`. -/
private structure Covers (G : Graph) (A B A' B' C D : Nat → Prop) : Prop where
  disjoint : ∀ v, A v ∨ B v → A' v ∨ B' v → False
  noEdge : ∀ u v, A u → A' v → ¬ G.Adj u v ∧ ¬ G.Adj v u
  mine : ∀ v, A v ∨ A' v → C v
  theirs : ∀ v, D v → B v ∨ B' v

variable {G : Graph} {A B A' B' C D : Nat → Prop} {y z : Value}

private theorem Covers.symm (h : Covers G A B A' B' C D) : Covers G A' B' A B C D := by
  cases h; constructor <;> grind

private theorem Covers.myMove {v : Nat} (h : Covers G A B A' B' C D) (move : A' v) :
    Covers G A B (beyond G A' v) (without B' v) (beyond G C v) (without D v) := by
  cases h; constructor <;> grind

private theorem Covers.theirMove {w : Nat} (h : Covers G A B A' B' C D) (move : B' w) :
    Covers G A B (without A' w) (beyond G B' w) (without C w) (beyond G D w) := by
  cases h; constructor <;> grind

/-- I answer in the part in which they have moved. -/
private theorem sum_upTo (n : Nat) (covers : Covers G A B A' B' C D) (first : Bound G A B y)
    (small : sizeOf (tree G A B) + sizeOf (tree G A' B') + sizeOf y.game + sizeOf z.game < n) :
    (Bound G A' B' z → Bound G C D (y + z)) ∧ (Exceeds G A' B' z → Exceeds G C D (y + z)) := by
  induction n generalizing A B A' B' C D y z with
  | zero => omega
  | succ n ih =>
    have afterMine (A B) := (@forall_left G A B _).mp fun _ => Game.left_smaller
    have afterTheirs (A B) := (@forall_right G A B _).mp fun _ => Game.right_smaller
    refine ⟨fun second => bound_iff.mpr ⟨fun c isLeft => ?_, fun w inRange move => ?_⟩, fun second => ?_⟩
    · rcases isLeft.of_add with ⟨l, h, le⟩ | ⟨l, h, le⟩ <;> have := h.smaller
      · exact ((ih covers.symm second (by omega)).2 ((bound_iff.mp first).1 l h)).weaken (add_comm l z ▸ le)
      · exact ((ih covers first (by omega)).2 ((bound_iff.mp second).1 l h)).weaken le
    · rcases covers.theirs w move with move | move
      · have := afterTheirs A B w inRange move
        rw [add_comm]
        exact (ih (covers.symm.theirMove move) second (by omega)).2 ((bound_iff.mp first).2 w inRange move)
      · have := afterTheirs A' B' w inRange move
        exact (ih (covers.theirMove move) first (by omega)).2 ((bound_iff.mp second).2 w inRange move)
    · rcases exceeds_iff.mp second with ⟨v, inRange, move, h⟩ | ⟨r, isRight, h⟩
      · have := afterMine A' B' v inRange move
        exact exceeds_iff.mpr
          (.inl ⟨v, inRange, covers.mine v (.inr move), (ih (covers.myMove move) first (by omega)).1 h⟩)
      · have := isRight.smaller
        exact ((ih covers first (by omega)).1 h).exceeds (mt add_le_add_iff.mp isRight.not_le)

private theorem Apart.covers (h : Apart G A B A' B') :
    Covers G A B A' B' (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) :=
  ⟨h.disjoint, fun u v a b => ⟨h.noEdge u v a b, fun e => h.noEdge u v a b e.symm⟩, fun _ => id, fun _ => id⟩

theorem Bound.add (h : Bound G A B y) (h' : Bound G A' B' z) (apart : Apart G A B A' B') :
    Bound G (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) (y + z) :=
  (sum_upTo _ apart.covers h (Nat.lt_succ_self _)).1 h'

theorem Bound.add_exceeds (h : Bound G A B y) (h' : Exceeds G A' B' z) (apart : Apart G A B A' B') :
    Exceeds G (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) (y + z) :=
  (sum_upTo _ apart.covers h (Nat.lt_succ_self _)).2 h'

end Verified.Col
