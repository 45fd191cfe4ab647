import Verified.Col.VertexSet

/-! # Sums and counts over the numbers below `n` -/

namespace Verified.Col

open Classical

def sumTo (f : Nat → Int) : Nat → Int
  | 0 => 0
  | n + 1 => sumTo f n + f n

/-- `x` if the condition holds, and else 0. -/
@[grind] noncomputable def given (condition : Prop) (x : Int := 1) : Int := if condition then x else 0

noncomputable def countTo (P : Nat → Prop) (n : Nat) : Int := sumTo (fun v => given (P v)) n

variable {f g : Nat → Int} {P Q R : Nat → Prop} {n a b c : Nat} {x : Int}

theorem sumTo_congr (h : ∀ v < n, f v = g v) : sumTo f n = sumTo g n := by induction n <;> grind [sumTo]
theorem sumTo_zero (h : ∀ v < n, f v = 0) : sumTo f n = 0 := by induction n <;> grind [sumTo]
theorem sumTo_nonneg (h : ∀ v < n, 0 ≤ f v) : 0 ≤ sumTo f n := by induction n <;> grind [sumTo]
theorem sumTo_nonpos (h : ∀ v < n, f v ≤ 0) : sumTo f n ≤ 0 := by induction n <;> grind [sumTo]
theorem sumTo_neg : sumTo (fun v => -f v) n = -sumTo f n := by induction n <;> grind [sumTo]
theorem sumTo_add : sumTo (fun v => f v + g v) n = sumTo f n + sumTo g n := by induction n <;> grind [sumTo]

theorem sumTo_parity (h : ∀ v < n, f v % 2 = g v % 2) : sumTo f n % 2 = sumTo g n % 2 := by
  induction n with
  | zero => rfl
  | succ n ih => have := ih (by grind); have := h n; simp only [sumTo]; omega

theorem sumTo_single : sumTo (fun v => given (v = a) x) n = given (a < n) x := by
  induction n <;> grind [sumTo]

/-- Two sums that differ in one term. -/
theorem sumTo_except (inRange : a < n) (h : ∀ v < n, f v = g v + given (v = a) x) :
    sumTo f n = sumTo g n + x := by
  rw [sumTo_congr h, sumTo_add, sumTo_single]; grind

theorem sumTo_swap (f : Nat → Nat → Int) (m : Nat) :
    sumTo (fun u => sumTo (f u) m) n = sumTo (fun v => sumTo (f · v) n) m := by
  induction n with
  | zero => exact (sumTo_zero fun _ _ => rfl).symm
  | succ n ih => simp only [sumTo, sumTo_add, ih]

theorem countTo_congr (h : ∀ v < n, P v ↔ Q v) : countTo P n = countTo Q n := sumTo_congr (by grind)
theorem countTo_zero (h : ∀ v < n, ¬ P v) : countTo P n = 0 := sumTo_zero (by grind)
theorem countTo_nonneg (P : Nat → Prop) (n : Nat) : 0 ≤ countTo P n := sumTo_nonneg (by grind)

theorem countTo_split (h : ∀ v < n, (P v ↔ Q v ∨ R v) ∧ ¬ (Q v ∧ R v)) :
    countTo P n = countTo Q n + countTo R n := by
  rw [countTo, countTo, countTo, ← sumTo_add]; exact sumTo_congr (by grind)

theorem countTo_mono (h : ∀ v < n, P v → Q v) : countTo P n ≤ countTo Q n := by
  have := @countTo_split Q P (fun v => Q v ∧ ¬ P v) n (by grind)
  have := countTo_nonneg (fun v => Q v ∧ ¬ P v) n
  omega

theorem countTo_remove (inRange : a < n) : countTo P n = countTo (fun v => P v ∧ v ≠ a) n + given (P a) :=
  sumTo_except inRange (by grind)

theorem countTo_pos (inRange : a < n) (h : P a) : 1 ≤ countTo P n := by
  have := @countTo_remove P n a inRange
  have := countTo_nonneg (fun v => P v ∧ v ≠ a) n
  grind

theorem countTo_le_one : countTo P n ≤ 1 ↔ ∀ a < n, ∀ b < n, P a → P b → a = b := by
  constructor
  · intro h a lt b lt' _ _
    have := @countTo_remove P n a lt
    have := @countTo_pos (fun v => P v ∧ v ≠ a) n b lt'
    grind
  · intro h
    by_cases some : ∃ a < n, P a
    · obtain ⟨a, lt, _⟩ := some
      rw [countTo_remove lt, countTo_zero (by grind)]; grind
    · rw [countTo_zero (by grind)]; omega

/-- Each edge has two ends. -/
theorem handshake {E : Nat → Nat → Prop} (symm : ∀ u v, E u v → E v u) (noLoop : ∀ v, ¬ E v v) :
    sumTo (fun v => countTo (E v) n) n % 2 = 0 := by
  induction n with
  | zero => rfl
  | succ n ih =>
    have : sumTo (fun v => given (E v n)) n = sumTo (fun v => given (E n v)) n := sumTo_congr (by grind)
    have : given (E n n) = 0 := by grind
    simp only [countTo, sumTo, sumTo_add] at ih ⊢
    omega

namespace VertexSet

variable {S : Type} [VertexSet S] {s : S}

@[inline] def sum (f : Nat → Nat) (s : S) : Nat := fold (fun total v => total + f v) 0 s

theorem sum_eq {f : Nat → Nat} (inRange : ∀ v ∈ s, v < n) :
    sum f s = sumTo (fun v => given (v ∈ s) (f v)) n := by
  suffices ∀ total : Nat, (fold (fun total v => total + f v) total s : Nat) =
      total + sumTo (fun v => given (v ∈ s) (f v)) n by simpa [sum] using this 0
  intro total
  fun_induction fold (fun total v => total + f v) total s with
  | case1 total s h => rw [sumTo_zero (by simp at h; grind)]; omega
  | case2 total s h v ih =>
    have := lowest_mem h
    rw [ih (by grind), @sumTo_except (fun v => given (v ∈ s) (f v))
      (fun u => given (u ∈ s \ single v) (f u)) n v (f v) (by grind) (by grind)]
    omega

theorem count_eq_countTo (inRange : ∀ v ∈ s, v < n) : count s = countTo (· ∈ s) n :=
  sum_eq (f := fun _ => 1) inRange

end VertexSet

end Verified.Col
