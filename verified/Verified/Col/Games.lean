import Verified.Statement

/-! # Conway's order is a preorder, and negation reverses it -/

namespace Verified.Game

def left : Game → List Game | mk options _ => options
def right : Game → List Game | mk _ options => options

variable {g h k option : Game}

theorem le_iff : g.Le h ↔ (∀ l ∈ g.left, ¬ h.Le l) ∧ ∀ r ∈ h.right, ¬ r.Le g := by
  cases g; cases h; rw [Le]; rfl

theorem left_smaller (mem : option ∈ g.left) : sizeOf option < sizeOf g := by
  cases g; have := List.sizeOf_lt_of_mem mem; simp [left] at *; omega

theorem right_smaller (mem : option ∈ g.right) : sizeOf option < sizeOf g := by
  cases g; have := List.sizeOf_lt_of_mem mem; simp [right] at *; omega

theorem le_refl (g : Game) : g.Le g :=
  le_iff.mpr
    ⟨fun l mem le => have := left_smaller mem; (le_iff.mp le).1 l mem (le_refl l),
      fun r mem le => have := right_smaller mem; (le_iff.mp le).2 r mem (le_refl r)⟩
termination_by sizeOf g

theorem Le.trans {g h k : Game} (gh : g.Le h) (hk : h.Le k) : g.Le k :=
  le_iff.mpr
    ⟨fun l mem kl => have := left_smaller mem; (le_iff.mp gh).1 l mem (Le.trans hk kl),
      fun r mem rg => have := right_smaller mem; (le_iff.mp hk).2 r mem (Le.trans rg gh)⟩
termination_by sizeOf g + sizeOf h + sizeOf k

/-- The game in which the players have changed places. -/
def neg : Game → Game
  | mk left right => mk (right.map neg) (left.map neg)

@[simp] theorem left_neg : g.neg.left = g.right.map neg := by cases g; simp [neg, left, right]
@[simp] theorem right_neg : g.neg.right = g.left.map neg := by cases g; simp [neg, left, right]

theorem neg_le_neg {g h : Game} : g.neg.Le h.neg ↔ h.Le g := by
  have lefts (l) (mem : l ∈ h.left) := have := left_smaller mem; @neg_le_neg l g
  have rights (r) (mem : r ∈ g.right) := have := right_smaller mem; @neg_le_neg h r
  rw [le_iff, @le_iff h g]
  simp only [left_neg, right_neg, List.forall_mem_map]
  grind
termination_by sizeOf g + sizeOf h

end Verified.Game
