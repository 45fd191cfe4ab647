import Verified.Col.Bits
import Verified.Col.VertexSet

/-! # Sets of up to 128 vertices -/

namespace Verified.Col

/-- The vertices below 64, and those from 64 on. -/
structure TwoWords where
  low : UInt64
  high : UInt64

namespace TwoWords

/-- Adds bits from `first` on, within one word. With a branch, each use would put the words on the heap. -/
@[always_inline, inline] def insertBits (s : TwoWords) (first : Nat) (bits : UInt64) : TwoWords :=
  let isHigh := -(first.toUInt64 >>> 6)
  let moved := bits <<< first.toUInt64
  ⟨s.low ||| moved &&& ~~~isHigh, s.high ||| moved &&& isHigh⟩

theorem insertBits_one (s : TwoWords) {v : Nat} (lt : v < 128) : s.insertBits v 1 =
    if v < 64 then ⟨s.low ||| 1 <<< v.toUInt64, s.high⟩ else ⟨s.low, s.high ||| 1 <<< (v - 64).toUInt64⟩ := by
  have words : ∀ v < 128, -((v : Nat).toUInt64 >>> 6) = (if v < 64 then 0 else ~~~0) ∧
      (64 ≤ v → (1 : UInt64) <<< v.toUInt64 = 1 <<< (v - 64).toUInt64) := by decide +kernel
  simp only [insertBits, (words v lt).1]
  split
  · simp
  · rw [(words v lt).2 (by omega)]; simp

@[always_inline, inline] def contains (s : TwoWords) (v : Nat) : Bool :=
  v < 128 && ((if v < 64 then s.low else s.high) >>> v.toUInt64) &&& 1 != 0

theorem contains_eq (s : TwoWords) (v : Nat) :
    s.contains v = if v < 64 then hasBit s.low v else hasBit s.high (v - 64) := by
  simp only [contains, hasBit]
  split
  · simp [*, show v < 128 by omega]
  · have : s.high >>> v.toUInt64 = s.high >>> (v - 64).toUInt64 := by
      simp [← UInt64.toNat_inj, show (v - 64) % 64 = v % 64 by omega]
    simp only [this, show v - 64 < 64 ↔ v < 128 by omega]

theorem forall_contains {P : Bool → Bool → Prop} (none : P false false) (s t : TwoWords) :
    (∀ v, P (s.contains v) (t.contains v)) ↔
      (∀ v, P (hasBit s.low v) (hasBit t.low v)) ∧ ∀ v, P (hasBit s.high v) (hasBit t.high v) := by
  simp only [contains_eq]
  refine ⟨fun h => ⟨fun v => ?_, fun v => ?_⟩, fun h v => by split; exact h.1 _; exact h.2 _⟩
  · by_cases lt : v < 64
    · simpa only [if_pos lt] using h v
    · simpa [hasBit, lt] using none
  · simpa only [if_neg (show ¬ v + 64 < 64 by omega), Nat.add_sub_cancel] using h (v + 64)

@[always_inline] instance : VertexSet TwoWords where
  capacity := 128
  has := contains
  empty := ⟨0, 0⟩
  insert s v := s.insertBits v 1
  insertByte s first b := s.insertBits first b.toUInt64
  union s t := ⟨s.low ||| t.low, s.high ||| t.high⟩
  inter s t := ⟨s.low &&& t.low, s.high &&& t.high⟩
  diff s t := ⟨s.low &&& ~~~t.low, s.high &&& ~~~t.high⟩
  within s t := s.low &&& ~~~t.low ||| s.high &&& ~~~t.high == 0
  disjoint s t := s.low &&& t.low ||| s.high &&& t.high == 0
  lowest s := if s.low = 0 then lowestBit s.high + 64 else lowestBit s.low
  rest s := ⟨laterBits s.low, if s.low = 0 then laterBits s.high else s.high⟩
  toList s := bits 0 s.low ++ bits 1 s.high
  fold f state s := foldBits f (foldBits f state 0 s.low) 1 s.high
  allInBoth p s t := allBits p 0 (s.low &&& t.low) && allBits p 1 (s.high &&& t.high)
  has_empty := by simp [contains_eq]
  has_insert s u v lt := by
    rw [insertBits_one s lt]
    split
    · have := @hasBit_single v u ‹_›
      simp only [contains_eq, hasBit_or]; grind only
    · have := @hasBit_single (v - 64) (u - 64) (by omega)
      simp only [contains_eq, hasBit_or]; grind only
  has_union s t v := by simp only [contains_eq]; split <;> exact hasBit_or
  has_inter s t v := by simp only [contains_eq]; split <;> exact hasBit_and
  has_diff s t v := by simp only [contains_eq]; split <;> exact hasBit_andNot
  within_eq s t := by
    rw [forall_contains (P := fun a b => a → b) id, beq_iff_eq, UInt64.or_eq_zero_iff]
    simp [eq_zero_iff, hasBit_andNot, -hasBit_and]
  disjoint_eq s t := by
    rw [forall_contains (P := fun a b => a → ¬ b) nofun, beq_iff_eq, UInt64.or_eq_zero_iff]
    simp [eq_zero_iff]
  has_lowest s v := by
    have := @lowestBit_spec s.low; have := @lowestBit_spec s.high
    have := @lt_of_hasBit s.low (lowestBit s.low)
    simp only [contains_eq]
    grind only [hasBit_zero]
  has_rest s v := by
    have := @hasBit_laterBits s.low v; have := @hasBit_laterBits s.high (v - 64)
    have := @lowestBit_spec s.low; have := @lt_of_hasBit s.low (lowestBit s.low)
    have : laterBits 0 = 0 := rfl
    simp only [contains_eq]
    grind only [hasBit_zero]
  has_toList s v := by
    have := @lt_of_hasBit s.high (v - 64)
    simp only [List.mem_append, mem_bits, contains_eq, UInt8.toNat_zero, UInt8.toNat_one]
    grind only
  nodup_toList s := List.nodup_append.mpr ⟨nodup_bits, nodup_bits, by simp [mem_bits]; omega⟩
  fold_eq := by simp [foldBits_eq]
  allInBoth_eq := by simp [allBits_eq]
  lt_of_has s v := by simp +contextual [contains]

end TwoWords

end Verified.Col
