import Verified.Input
import Verified.Col.Value

/-! # Bounds as the checker holds them -/

namespace Verified.Col

open Reader

/-- A `Value` in one machine word, where Lean would put an `Int` of this size on the heap. -/
structure Worth where
  /-- Twice the number's height above -4,096, plus 1 for a star. -/
  code : Nat

namespace Worth

/-- The number's height above -4,096. -/
@[inline] def height (w : Worth) : Nat := w.code / 2
@[inline] def star (w : Worth) : Bool := w.code % 2 == 1
@[inline] def ofHeight (height : Nat) (star : Bool) : Worth := ⟨height + height + star.toNat⟩

def value (w : Worth) : Value := ⟨w.height - 4096 * ONE, w.star⟩

/-- 0 or star. -/
@[inline] def zero (star : Bool := false) : Worth := ofHeight 0x1000000000000000 star
@[inline] def withStar (w : Worth) (star : Bool) : Worth := ofHeight w.height star

/-- Whether `w` is at least `bound`. -/
@[inline] def reaches (w bound : Worth) : Bool := w.height > bound.height || w.code == bound.code

@[inline] def plus (a b : Worth) : Reader Worth := do
  let sum := a.height + b.height
  require (0x1000000000000000 ≤ sum && sum ≤ 0x3000000000000000) "a sum is out of range"
  pure (ofHeight (sum - 0x1000000000000000) (a.star != b.star))

/-- A number: a signed numerator, and the exponent of its denominator. -/
@[inline] def read : Reader Worth := do
  let signed ← number
  let shift := (48 - (← below 49 "an exponent")).toUInt64
  let size := (signed + 1) / 2
  require (size ≤ ((0x1000000000000000 : UInt64) >>> shift).toNat) "a number is out of range"
  let size := (size.toUInt64 <<< shift).toNat
  pure (ofHeight (if signed % 2 == 0 then 0x1000000000000000 + size else 0x1000000000000000 - size) false)

/-- The highest power of two up to `2^e` that divides `height`. -/
def gap (height : Nat) : (e : Nat) → Nat
  | 0 => 1
  | e + 1 =>
    let power := ((1 : UInt64) <<< (e + 1).toUInt64).toNat
    if height % power == 0 then power else gap height e

@[inline] def hasLeftOption (w : Worth) : Bool :=
  w.height > 0x1000000000000000 || w.height % 0x1000000000000 != 0

/-- Whether `w` is at least `x*`, for the number `x` that is `less` below that of `bound`. -/
@[inline] def beats (w bound : Worth) (less : Nat) : Bool := w.code + less + less > bound.height + bound.height

@[simp] theorem value_star (w : Worth) : w.value.star = w.star := rfl
@[simp] theorem value_zero (star : Bool) : (zero star).value = ⟨0, star⟩ := sorry
@[simp] theorem value_withStar (w : Worth) (star : Bool) : (w.withStar star).value = ⟨w.value.number, star⟩ :=
  sorry
@[simp] theorem reaches_iff {w bound : Worth} : w.reaches bound ↔ bound.value ≤ w.value := sorry
theorem plus_ensures {a b : Worth} : (a.plus b).Ensures fun sum => sum.value = a.value + b.value := sorry
theorem read_ensures : read.Ensures fun w => w.star = false := sorry

theorem hasLeftOption_of {w : Worth} {l : Int} (h : leftOption w.value.number = some l) :
    w.hasLeftOption := sorry

end Worth

end Verified.Col
