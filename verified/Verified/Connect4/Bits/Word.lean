/-! Words of 64 and of 128 bits, behind one interface. The checker is compiled once for each. -/
namespace Verified.Connect4

/-- A set of numbers from 0 to `size - 1`, and what its operations mean. -/
class Word (W : Type) where
  size : Nat
  /-- A shift is by fewer places than this. -/
  reach : Nat
  Bit : W → Int → Prop
  one : W
  (inter union diff : W → W → W)
  (shiftDown shiftUp : W → UInt64 → W)
  (isZero hasAtMostOne : W → Bool)
  /-- A field of type `W` lives on the heap, so structures that are made often hold the halves. -/
  ofHalves : UInt64 → UInt64 → W
  (low high : W → UInt64)
  ofHalves_low_high {w} : ofHalves (low w) (high w) = w
  size_le_reach : size ≤ reach
  bit_range {w i} : Bit w i → 0 ≤ i ∧ i < size
  bit_one {i} : Bit one i ↔ i = 0
  bit_inter {v w i} : Bit (inter v w) i ↔ Bit v i ∧ Bit w i
  bit_union {v w i} : Bit (union v w) i ↔ Bit v i ∨ Bit w i
  bit_diff {v w i} : Bit (diff v w) i ↔ Bit v i ∧ ¬Bit w i
  bit_shiftDown {w i} {n : UInt64} :
    n.toNat < reach → (Bit (shiftDown w n) i ↔ 0 ≤ i ∧ Bit w (i + n.toNat))
  bit_shiftUp {w i} {n : UInt64} :
    n.toNat < reach → (Bit (shiftUp w n) i ↔ i < size ∧ Bit w (i - n.toNat))
  isZero_iff {w} : isZero w ↔ ∀ i, ¬Bit w i
  eq_of_hasAtMostOne {w i j} : hasAtMostOne w → Bit w i → Bit w j → i = j

attribute [simp] Word.ofHalves_low_high

namespace Narrow

/-- Bit `i` of a machine word is set. -/
def Bit (w : UInt64) (i : Int) : Prop := 0 ≤ i ∧ w.toBitVec.getLsbD i.toNat

variable {v w n : UInt64} {i j : Int}

theorem bit_range (h : Bit w i) : 0 ≤ i ∧ i < 64 := by
  have := BitVec.lt_of_getLsbD h.2
  have := h.1
  omega

theorem bit_zero : ¬Bit 0 i := by simp [Bit]
theorem bit_one : Bit 1 i ↔ i = 0 := by simp [Bit]; omega
theorem bit_and : Bit (v &&& w) i ↔ Bit v i ∧ Bit w i := by simp [Bit]; grind
theorem bit_or : Bit (v ||| w) i ↔ Bit v i ∨ Bit w i := by simp [Bit]; grind

theorem bit_and_not : Bit (v &&& ~~~w) i ↔ Bit v i ∧ ¬Bit w i := by
  have := @BitVec.lt_of_getLsbD _ v.toBitVec i.toNat
  simp [Bit]; grind

theorem bit_shiftRight (h : n.toNat < 64) : Bit (w >>> n) i ↔ 0 ≤ i ∧ Bit w (i + n.toNat) := by
  refine and_congr_right fun _ => ?_
  simp [Bit, Nat.mod_eq_of_lt h, show (i + n.toNat).toNat = n.toNat + i.toNat by omega]
  omega

theorem bit_shiftLeft (h : n.toNat < 64) : Bit (w <<< n) i ↔ i < 64 ∧ Bit w (i - n.toNat) := by
  simp [Bit, Nat.mod_eq_of_lt h]
  grind

theorem eq_zero_iff : w = 0 ↔ ∀ i, ¬Bit w i := by
  refine ⟨fun h _ => h ▸ bit_zero, fun h => UInt64.eq_of_toBitVec_eq (BitVec.eq_of_getLsbD_eq fun i _ => ?_)⟩
  simpa [Bit] using h i

/-- Clearing the lowest bit leaves nothing only of a power of two. -/
theorem eq_of_and_pred (h : w &&& (w - 1) = 0) (hi : Bit w i) (hj : Bit w j) : i = j := by
  have nonzero : w.toNat ≠ 0 := fun zero => eq_zero_iff.1 (UInt64.toNat_inj.1 zero) i hi
  have cleared := congrArg UInt64.toNat h
  rw [UInt64.toNat_and, UInt64.toNat_sub_of_le _ _ (UInt64.le_iff_toNat_le.2 (by simp; omega))] at cleared
  have ⟨k, power⟩ := (Nat.and_sub_one_eq_zero_iff_isPowerOfTwo nonzero).1 cleared
  simp [Bit, BitVec.getLsbD, power, Nat.testBit_two_pow] at hi hj
  omega

end Narrow

@[always_inline] instance : Word UInt64 where
  size := 64
  reach := 64
  Bit := Narrow.Bit
  one := 1
  inter v w := v &&& w
  union v w := v ||| w
  diff v w := v &&& ~~~w
  shiftDown w n := w >>> n
  shiftUp w n := w <<< n
  isZero w := w == 0
  hasAtMostOne w := w &&& (w - 1) == 0
  ofHalves low _ := low
  low w := w
  high _ := 0
  ofHalves_low_high := rfl
  size_le_reach := by decide
  bit_range := Narrow.bit_range
  bit_one := Narrow.bit_one
  bit_inter := Narrow.bit_and
  bit_union := Narrow.bit_or
  bit_diff := Narrow.bit_and_not
  bit_shiftDown := Narrow.bit_shiftRight
  bit_shiftUp := Narrow.bit_shiftLeft
  isZero_iff := beq_iff_eq.trans Narrow.eq_zero_iff
  eq_of_hasAtMostOne h := Narrow.eq_of_and_pred (eq_of_beq h)

/-- A word of 128 bits. -/
structure Wide where
  (low high : UInt64)

namespace Wide
open Narrow

/-- Bit `i` is set. -/
def Bit (w : Wide) (i : Int) : Prop := Narrow.Bit w.low i ∨ Narrow.Bit w.high (i - 64)

/-- All bits if `n < 64`, and else none. A shift of a machine word takes `n` modulo 64. -/
@[inline] def ifShort (n : UInt64) : UInt64 := 0 - (decide (n < 64)).toUInt64

/-- A shift by any number of places. -/
@[inline] def down (w n : UInt64) : UInt64 := w >>> n &&& ifShort n

@[inline, inherit_doc down] def up (w n : UInt64) : UInt64 := w <<< n &&& ifShort n

theorem and_ifShort (w n : UInt64) : w &&& ifShort n = if n.toNat < 64 then w else 0 := by
  split <;> simp [ifShort, Bool.toUInt64, UInt64.lt_iff_toNat_lt, *]

theorem bit_down {w n : UInt64} {i : Int} :
    Narrow.Bit (down w n) i ↔ 0 ≤ i ∧ Narrow.Bit w (i + n.toNat) := by
  rw [down, and_ifShort]
  split
  · exact bit_shiftRight ‹_›
  · grind [bit_zero, → bit_range]

theorem bit_up {w n : UInt64} {i : Int} : Narrow.Bit (up w n) i ↔ i < 64 ∧ Narrow.Bit w (i - n.toNat) := by
  rw [up, and_ifShort]
  split
  · exact bit_shiftLeft ‹_›
  · grind [bit_zero, → bit_range]

/-- Of `64 - n` and `n - 64`, one that would be negative wraps around, and shifts all bits out. -/
@[inline] def shiftDown (w : Wide) (n : UInt64) : Wide :=
  ⟨down w.low n ||| up w.high (64 - n) ||| down w.high (n - 64), down w.high n⟩

@[inline, inherit_doc shiftDown] def shiftUp (w : Wide) (n : UInt64) : Wide :=
  ⟨up w.low n, up w.high n ||| down w.low (64 - n) ||| up w.low (n - 64)⟩

theorem distances {n : UInt64} (h : n.toNat < 256) :
    (if n.toNat ≤ 64 then ((64 - n).toNat : Int) = 64 - n.toNat else 256 < (64 - n).toNat) ∧
    (if 64 ≤ n.toNat then ((n - 64).toNat : Int) = n.toNat - 64 else 256 < (n - 64).toNat) := by
  simp only [UInt64.toNat_sub, UInt64.toNat_ofNat]
  constructor <;> split <;> omega

@[always_inline] instance : Word Wide where
  size := 128
  reach := 256
  Bit := Bit
  one := ⟨1, 0⟩
  inter v w := ⟨v.low &&& w.low, v.high &&& w.high⟩
  union v w := ⟨v.low ||| w.low, v.high ||| w.high⟩
  diff v w := ⟨v.low &&& ~~~w.low, v.high &&& ~~~w.high⟩
  shiftDown := shiftDown
  shiftUp := shiftUp
  isZero w := w.low ||| w.high == 0
  hasAtMostOne w :=
    (w.low == 0 && w.high &&& (w.high - 1) == 0) || (w.high == 0 && w.low &&& (w.low - 1) == 0)
  ofHalves := mk
  low := low
  high := high
  ofHalves_low_high := rfl
  size_le_reach := by decide
  bit_range := by grind [Bit, → bit_range]
  bit_one := by simp [Bit, bit_one, bit_zero]
  bit_inter := by simp only [Bit, bit_and]; grind [→ bit_range]
  bit_union := by simp only [Bit, bit_or]; grind
  bit_diff := by simp only [Bit, bit_and_not]; grind [→ bit_range]
  bit_shiftDown h := by
    have := distances h
    simp only [Bit, shiftDown, bit_or, bit_down, bit_up]
    generalize (64 - _ : UInt64).toNat = back, (_ - 64 : UInt64).toNat = on at *
    grind [→ bit_range]
  bit_shiftUp h := by
    have := distances h
    simp only [Bit, shiftUp, bit_or, bit_down, bit_up]
    generalize (64 - _ : UInt64).toNat = back, (_ - 64 : UInt64).toNat = on at *
    grind [→ bit_range]
  isZero_iff := by
    simp only [beq_iff_eq, eq_zero_iff, bit_or, Bit, not_or]
    exact ⟨fun h i => ⟨(h i).1, (h _).2⟩, fun h i => ⟨(h i).1, by simpa using (h (i + 64)).2⟩⟩
  eq_of_hasAtMostOne h hi hj := by
    simp only [Bool.or_eq_true, Bool.and_eq_true, beq_iff_eq] at h
    rcases h with ⟨zero, one⟩ | ⟨zero, one⟩ <;>
    · simp only [Bit, zero, bit_zero, false_or, or_false] at hi hj
      have := eq_of_and_pred one hi hj
      omega

end Wide
end Verified.Connect4
