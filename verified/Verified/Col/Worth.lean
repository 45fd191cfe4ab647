import Verified.Input
import Verified.Col.Numbers

/-! # Bounds as the checker holds them -/

namespace Verified.Col

open Reader

/-- A `Value` in one machine word, where Lean would put an `Int` of this size on the heap. -/
structure Worth where
  /-- Twice the number's height above -4,096, plus 1 for a star. -/
  code : Nat

namespace Worth

/-- The number 1. Lean would parse a literal of this size each time that inlined code meets it. -/
@[noinline] def unit : Nat := 2 ^ 48

/-- The height of 0. -/
@[noinline] def origin : Nat := 2 ^ 60

/-- The number's height above -4,096. -/
@[inline] def height (w : Worth) : Nat := w.code / 2
@[inline] def star (w : Worth) : Bool := w.code % 2 == 1
@[inline] def ofHeight (height : Nat) (star : Bool) : Worth := ⟨height + height + star.toUInt8.toNat⟩

def value (w : Worth) : Value := ⟨w.height - 4096 * ONE, w.star⟩

/-- 0 or star. -/
@[inline] def zero (star : Bool := false) : Worth := ofHeight origin star
@[inline] def withStar (w : Worth) (star : Bool) : Worth := ofHeight w.height star

/-- Whether `w` is at least `bound`. -/
@[inline] def reaches (w bound : Worth) : Bool := w.height > bound.height || w.code == bound.code

@[inline] def plus (a b : Worth) : Reader Worth := do
  let sum := a.height + b.height
  require (origin ≤ sum && sum - origin ≤ origin + origin) "a sum is out of range"
  pure (ofHeight (sum - origin) (a.star != b.star))

/-- A number: a signed numerator, and the exponent of its denominator. -/
@[inline] def read : Reader Worth := do
  let signed ← number
  let shift := (48 - (← below 49 "an exponent")).toUInt64
  let size := (signed + 1) / 2
  require (size ≤ ((0x1000000000000000 : UInt64) >>> shift).toNat) "a number is out of range"
  let size := (size.toUInt64 <<< shift).toNat
  pure (ofHeight (if signed % 2 == 0 then origin + size else origin - size) false)

/-- The highest power of two up to `2^e` that divides `height`. -/
def gap (height : Nat) : (e : Nat) → Nat
  | 0 => 1
  | e + 1 =>
    let power := ((1 : UInt64) <<< (e + 1).toUInt64).toNat
    if height % power == 0 then power else gap height e

@[inline] def hasLeftOption (w : Worth) : Bool :=
  w.height > origin || w.height % unit != 0

/-- Whether `w` is at least `x*`, for the number `x` that is `less` below that of `bound`. -/
@[inline] def beats (w bound : Worth) (less : Nat) : Bool :=
  w.code + less + less > bound.height + bound.height

@[inline] def ofHalves (halves : Int) (star : Bool) : Reader Worth := do
  require (-8192 ≤ halves) "a sum is out of range"
  pure (ofHeight ((halves + 8192).toNat * (unit / 2)) star)

@[simp] theorem value_star (w : Worth) : w.value.star = w.star := rfl

theorem value_ofHeight (height : Nat) (star : Bool) :
    (ofHeight height star).value = ⟨height - 4096 * ONE, star⟩ := by
  cases star <;> simp [value, ofHeight, Worth.height, Worth.star, Bool.toUInt8] <;> omega

@[simp] theorem value_zero (star : Bool) : (zero star).value = ⟨0, star⟩ := value_ofHeight _ _

@[simp] theorem value_withStar (w : Worth) (star : Bool) : (w.withStar star).value = ⟨w.value.number, star⟩ :=
  value_ofHeight _ _

@[simp] theorem reaches_iff {w bound : Worth} : w.reaches bound ↔ bound.value ≤ w.value := by
  simp only [reaches, value, Value.le_def, star]
  grind [height]

theorem beats_iff {w bound : Worth} {less : Nat} :
    w.beats bound less ↔ ⟨bound.value.number - less, true⟩ ≤ w.value := by
  simp only [beats, value, Value.le_def, star]
  grind [height]

theorem plus_ensures {a b : Worth} : (a.plus b).Ensures fun sum => sum.value = a.value + b.value := by
  refine .require fun h => .pure ?_
  simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  rw [value_ofHeight]
  simp only [origin] at h ⊢
  ext
  · simp only [value, Value.add_number]; omega
  · rfl

theorem ofHalves_ensures {halves : Int} {star : Bool} :
    (ofHalves halves star).Ensures fun w => w.value = ⟨halves * 0x800000000000, star⟩ := by
  refine .require fun h => .pure ?_
  simp only [decide_eq_true_eq] at h
  rw [value_ofHeight, Value.mk.injEq]
  exact ⟨by simp only [unit]; omega, rfl⟩

theorem read_ensures : read.Ensures fun w => w.star = false :=
  .skip fun _ => .skip fun _ => .require fun _ => .pure (congrArg Value.star (value_ofHeight _ _))

theorem hasLeftOption_of {w : Worth} {l : Int} (h : leftOption w.value.number = some l) :
    w.hasLeftOption := by
  refine Classical.byContradiction fun none => ?_
  simp [hasLeftOption] at none
  simp only [origin, unit] at none
  rw [leftOption_integer (by simp only [value]; omega) (by simp only [value]; omega)] at h
  cases h

theorem gap_divides (height : Nat) {e : Nat} (small : e ≤ 48) :
    ∃ k ≤ 48, gap height e = 2 ^ k ∧ 2 ^ k ∣ height := by
  fun_induction gap height e with
  | case1 => exact ⟨0, by omega, rfl, by simp⟩
  | case2 e power divides =>
    have eq : ∀ k ≤ 48, ((1 : UInt64) <<< (k : Nat).toUInt64).toNat = 2 ^ k := by decide
    exact ⟨e + 1, small, eq _ small, eq _ small ▸ Nat.dvd_of_mod_eq_zero (beq_iff_eq.mp divides)⟩
  | case3 _ _ _ ih => exact ih (by omega)

theorem leftOption_le_gap {w : Worth} {l : Int} (h : leftOption w.value.number = some l) :
    l + gap w.height 48 ≤ w.value.number := by
  have ⟨k, small, eq, divides⟩ := gap_divides w.height (Nat.le_refl _)
  have limit : 2 ^ k ∣ 2 ^ 60 := Nat.pow_dvd_pow 2 (by omega)
  have both := Int.dvd_sub (Int.natCast_dvd_natCast.mpr divides) (Int.natCast_dvd_natCast.mpr limit)
  have := leftOption_le h small (by simpa [value] using both)
  simpa [eq] using this

end Worth

end Verified.Col
