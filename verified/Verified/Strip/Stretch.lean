/-!
# Repeating units

A longer member arises from a shorter one when some units are repeated. We describe that by the function
`e` for which `e k` new units come before the first copy of unit `k`. So the copies of unit `k` are the units
from `k + e k` to `k + e (k + 1)`, and a member of length `n` becomes one of length `n + e n`.
-/

namespace Verified.Strips

/-- `e` repeats units of a member of length `n`, but neither the first nor the last. -/
structure Stretch (n : Nat) (e : Nat → Nat) : Prop where
  zero : e 0 = 0
  mono : ∀ j k, j ≤ k → e j ≤ e k
  inner : ∀ k, e k < e (k + 1) → 0 < k ∧ k + 1 < n

/-- The unit of which this unit of the longer member is a copy. -/
def origin (e : Nat → Nat) : Nat → Nat
  | 0 => 0
  | K + 1 => if K < origin e K + e (origin e K + 1) then origin e K else origin e K + 1

namespace Stretch
variable {n : Nat} {e : Nat → Nat} (h : Stretch n e)
include h

theorem le_succ (k : Nat) : e k ≤ e (k + 1) := h.mono _ _ (Nat.le_succ k)

theorem origin_spec (K : Nat) : origin e K + e (origin e K) ≤ K ∧ K ≤ origin e K + e (origin e K + 1) := by
  induction K with
  | zero => simp [origin, h.zero]
  | succ K ih =>
    have := h.le_succ (origin e K + 1)
    rw [origin]; split <;> omega

theorem origin_eq {K k : Nat} (first : k + e k ≤ K) (last : K ≤ k + e (k + 1)) : origin e K = k := by
  have := h.origin_spec K
  have := h.mono (k + 1) (origin e K)
  have := h.mono (origin e K + 1) k
  omega

theorem origin_lt (K k : Nat) : origin e K < k ↔ K < k + e k := by
  have := h.origin_spec K
  have := h.mono k (origin e K)
  have := h.mono (origin e K + 1) k
  omega

theorem origin_first (k : Nat) : origin e (k + e k) = k :=
  h.origin_eq (Nat.le_refl _) (by have := h.le_succ k; omega)

theorem is_first (K : Nat) : K = 0 ↔ origin e K = 0 := by
  have := h.origin_lt K 1
  have := h.inner 0
  have := h.zero
  simp only [Nat.zero_add] at *
  omega

theorem is_last (K : Nat) : K + 1 = n + e n ↔ origin e K + 1 = n := by
  have := h.origin_spec K
  have := h.inner (origin e K)
  have := h.mono n (origin e K)
  have := h.mono n (origin e K + 1)
  have := h.mono (origin e K + 1) n
  omega

end Stretch

end Verified.Strips
