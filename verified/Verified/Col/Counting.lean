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

theorem count_eq_countTo (inRange : ∀ v ∈ s, v < n) : count s = countTo (· ∈ s) n := by
  suffices ∀ l : List Nat, l.Nodup → (∀ v ∈ l, v < n) → l.length = countTo (· ∈ l) n by
    simpa [count, fold_eq] using this _ (nodup_toList s) (by simpa using inRange)
  intro l nodup inRange
  induction l with
  | nil => exact (countTo_zero (by simp)).symm
  | cons a l ih =>
    rw [countTo_remove (inRange a (.head _)), countTo_congr (Q := (· ∈ l)) (by grind)]
    grind

end VertexSet

end Verified.Col
