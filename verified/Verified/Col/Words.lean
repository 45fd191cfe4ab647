import Verified.Col.Bits
import Verified.Col.VertexSet

/-! # Sets of up to 64 vertices -/

namespace Verified.Col

@[always_inline] instance : VertexSet UInt64 where
  capacity := 64
  has := hasBit
  empty := 0
  insert s v := s ||| 1 <<< v.toUInt64
  insertByte s first b := s ||| b.toUInt64 <<< first.toUInt64
  union s t := s ||| t
  inter s t := s &&& t
  diff s t := s &&& ~~~t
  within s t := s &&& ~~~t == 0
  disjoint s t := s &&& t == 0
  lowest := lowestBit
  rest := laterBits
  toList := bits 0
  fold f state s := foldBits f state 0 s
  allInBoth p s t := allBits p 0 (s &&& t)
  has_empty := by simp
  has_insert s u v lt := by rw [hasBit_or, Bool.or_eq_true, hasBit_single lt]
  has_union := by simp
  has_inter := by simp
  has_diff _ _ _ := hasBit_andNot
  within_eq s t := by simp [eq_zero_iff, hasBit_andNot, -hasBit_and]
  disjoint_eq s t := by simp [eq_zero_iff]
  has_lowest s v h := (lowestBit_spec fun zero => by simp [zero] at h).1
  has_rest s v h := hasBit_laterBits fun zero => by simp [zero] at h
  has_toList s v := by have := @lt_of_hasBit s v; simp only [mem_bits, UInt8.toNat_zero]; grind
  nodup_toList _ := nodup_bits
  fold_eq f state _ := foldBits_eq f state
  allInBoth_eq p _ _ := allBits_eq p
  lt_of_has _ _ := lt_of_hasBit

end Verified.Col
