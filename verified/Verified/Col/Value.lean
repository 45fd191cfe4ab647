import Verified.Statement

/-! # The bounds that positions are compared with -/

namespace Verified.Col

/-- The number 1, in the units of a `Value`. -/
notation "ONE" => (281474976710656 : Int)

/-- `number / 2^48`, or that plus star. -/
@[ext] structure Value where
  number : Int
  star : Bool
  deriving DecidableEq

instance : Add Value := ⟨fun a b => ⟨a.number + b.number, a.star != b.star⟩⟩
instance : Neg Value := ⟨fun a => ⟨-a.number, a.star⟩⟩

/-- The order of games. Star is neither at least nor at most 0. -/
instance : LE Value := ⟨fun a b => a.number < b.number ∨ a.number = b.number ∧ a.star = b.star⟩

namespace Value

@[simp, grind =] theorem add_number (a b : Value) : (a + b).number = a.number + b.number := rfl
@[simp, grind =] theorem add_star (a b : Value) : (a + b).star = (a.star != b.star) := rfl
@[simp, grind =] theorem neg_number (a : Value) : (-a).number = -a.number := rfl
@[simp, grind =] theorem neg_star (a : Value) : (-a).star = a.star := rfl

@[grind =] theorem le_def (a b : Value) :
    a ≤ b ↔ a.number < b.number ∨ a.number = b.number ∧ a.star = b.star := .rfl

theorem le_refl (a : Value) : a ≤ a := by grind
theorem le_trans {a b c : Value} : a ≤ b → b ≤ c → a ≤ c := by grind
theorem add_le_add_iff {a b c : Value} : a + b ≤ a + c ↔ b ≤ c := by simp [le_def]
theorem add_comm (a b : Value) : a + b = b + a := by ext <;> grind

end Value

/-- The left option of the number `m / 2^e`, in the same units. No integer up to 0 has one. -/
def leftOptionAt (m : Int) : (e : Nat) → Option Int
  | 0 => if m > 0 then some (m - 1) else none
  | e + 1 => if m % 2 = 0 then (leftOptionAt (m / 2) e).map (2 * ·) else some (m - 1)

/-- The left option of the number `x / 2^48`. -/
@[irreducible] def leftOption (x : Int) : Option Int := leftOptionAt x 48

end Verified.Col
