import Verified.Col.Words

/-! # Sets of up to 128 vertices -/

namespace Verified.Col

open VertexSet

/-- The vertices below 64, and those from 64 on. -/
structure TwoWords where
  low : UInt64
  high : UInt64

/-- One vertex. With a branch in it, each use would put the two words on the heap. -/
@[always_inline, inline] def TwoWords.single (v : Nat) : TwoWords :=
  let isHigh := v.toUInt64 >>> 6
  ⟨(1 - isHigh) <<< v.toUInt64, isHigh <<< v.toUInt64⟩

theorem TwoWords.single_words : ∀ v < 128,
    (single v).low = (if v < 64 then VertexSet.single v else ∅) ∧
      (single v).high = if v < 64 then ∅ else VertexSet.single (v - 64) := by decide +kernel

@[always_inline] instance : VertexSet TwoWords where
  capacity := 128
  has s v := if v < 64 then has s.low v else has s.high (v - 64)
  empty := ⟨∅, ∅⟩
  single := .single
  union s t := ⟨s.low ∪ t.low, s.high ∪ t.high⟩
  inter s t := ⟨s.low ∩ t.low, s.high ∩ t.high⟩
  diff s t := ⟨s.low \ t.low, s.high \ t.high⟩
  isEmpty s := isEmpty (s.low ∪ s.high)
  lowest s := if isEmpty s.low then lowest s.high + 64 else lowest s.low
  ofByte first b := if first < 64 then ⟨ofByte first b, ∅⟩ else ⟨∅, ofByte (first - 64) b⟩
  has_empty := by simp
  has_single u v h := by simp only [TwoWords.single_words u h]; have := capacity_word; grind
  has_union s t v := by split <;> exact has_union ..
  has_inter s t v := by split <;> exact has_inter ..
  has_diff s t v := by split <;> exact has_diff ..
  isEmpty_eq s := by
    simp only [isEmpty_iff, mem_union]
    refine ⟨by simp_all, fun none v => ?_⟩
    have := none v
    have := none (v + 64)
    have := @lt_capacity _ _ s.low v
    have := capacity_word
    grind
  has_lowest s h := by
    by_cases low : isEmpty s.low
    · have := lowest_mem (s := s.high) fun high => Bool.eq_false_iff.1 h <|
        isEmpty_iff.2 fun v mem => (mem_union.1 mem).elim (isEmpty_iff.1 low v) (isEmpty_iff.1 high v)
      rw [if_pos low, if_neg (by omega), Nat.add_sub_cancel]; exact this.1
    · have := lowest_mem low
      rw [if_neg low, if_pos (capacity_word ▸ this.2)]; exact this.1
  lt_of_has s v := by
    have := @lt_capacity _ _ s.high (v - 64)
    have := capacity_word
    grind

end Verified.Col
