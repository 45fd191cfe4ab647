import Verified.Col.VertexSet

/-! # Sets of vertices as bits -/

namespace Verified.Col

/-- The place of the only bit of a word, by the top six bits of its product with a de Bruijn sequence. -/
def bitPlaces : ByteArray :=
  (List.range 64).foldl (init := ⟨Array.replicate 64 0⟩) fun places bit =>
    places.set! (((0x03f79d71b4cb0a89 : UInt64) <<< bit.toUInt64) >>> 58).toNat bit.toUInt8

@[inline] def hasBit (word : UInt64) (v : Nat) : Bool := v < 64 && (word >>> v.toUInt64) &&& 1 != 0

theorem hasBit_eq (word : UInt64) (v : Nat) : hasBit word v = word.toBitVec.getLsbD v := by
  by_cases h : v < 64
  · have : v % 64 = v := by omega
    rw [Bool.eq_iff_iff]
    simp [hasBit, h, ← UInt64.toNat_inj, BitVec.getLsbD, Nat.testBit, this, -BitVec.getLsbD_eq_getElem]
  · simp [hasBit, h, BitVec.getLsbD_of_ge _ _ (Nat.le_of_not_lt h)]

/-- The lowest bit. The table's answer is tested, so that nothing need be proved about the table. -/
@[inline] def lowestBit (word : UInt64) : Nat :=
  let guess := (bitPlaces.get! (((word &&& -word) * 0x03f79d71b4cb0a89) >>> 58).toNat).toNat
  if hasBit word guess then guess else word.log2.toNat

theorem hasBit_lowestBit {word : UInt64} (h : word ≠ 0) : hasBit word (lowestBit word) := by
  simp only [lowestBit]
  split
  · assumption
  · rw [hasBit_eq]; exact Nat.testBit_log2 fun zero => h (UInt64.toNat_inj.mp zero)

@[always_inline] instance : VertexSet UInt64 where
  capacity := 64
  has := hasBit
  empty := 0
  single v := 1 <<< v.toUInt64
  union s t := s ||| t
  inter s t := s &&& t
  diff s t := s &&& ~~~t
  isEmpty s := s == 0
  lowest := lowestBit
  ofByte first b := b.toUInt64 <<< first.toUInt64
  has_empty := by simp [hasBit_eq]
  has_single u v h := by
    have : u % 64 = u := by omega
    simp [hasBit_eq, this]
    omega
  has_union := by simp [hasBit_eq]
  has_inter := by simp [hasBit_eq]
  has_diff s t v := by simp [hasBit_eq]; grind
  isEmpty_eq s := by
    simp only [hasBit_eq, beq_iff_eq]
    exact ⟨by simp +contextual, fun h => UInt64.eq_of_toBitVec_eq (BitVec.eq_of_getLsbD_eq (by simp [h]))⟩
  has_lowest s h := hasBit_lowestBit (by simpa using h)
  lt_of_has s v := by simp +contextual [hasBit]

/-- A set of up to 1,024 vertices. -/
structure Wide where
  bits : Nat
  fits : ∀ v, bits.testBit v → v < 1024

instance : VertexSet Wide where
  capacity := 1024
  has s v := s.bits.testBit v
  empty := ⟨0, by simp⟩
  single v := if h : v < 1024 then ⟨1 <<< v, by simp [Nat.one_shiftLeft, Nat.testBit_two_pow, h]⟩ else ⟨0, by simp⟩
  union s t := ⟨s.bits ||| t.bits, by have := s.fits; have := t.fits; grind⟩
  inter s t := ⟨s.bits &&& t.bits, by have := s.fits; grind⟩
  diff s t := ⟨s.bits ^^^ (s.bits &&& t.bits), by have := s.fits; simp; grind⟩
  isEmpty s := s.bits == 0
  lowest s :=
    let guess := (s.bits ^^^ (s.bits - 1)).log2
    if s.bits.testBit guess then guess else s.bits.log2
  ofByte first b :=
    if h : first ≤ 1016 then
      ⟨b.toNat <<< first, fun v has => by
        have := @Nat.testBit_lt_two_pow b.toNat (v - first)
        have := @Nat.pow_le_pow_right 2 (by omega) 8 (v - first)
        have := b.toNat_lt
        grind⟩
    else ⟨0, by simp⟩
  has_empty := by simp
  has_single u v h := by simp [h, Nat.one_shiftLeft, Nat.testBit_two_pow, eq_comm (a := u)]
  has_union := by simp
  has_inter := by simp
  has_diff s t v := by simp; cases s.bits.testBit v <;> simp
  isEmpty_eq s := ⟨by simp +contextual, fun h => by simpa using Nat.eq_of_testBit_eq (y := 0) (by simpa using h)⟩
  has_lowest s h := by
    simp only
    split
    · assumption
    · exact Nat.testBit_log2 (by simpa using h)
  lt_of_has s := s.fits

theorem capacity_word : VertexSet.capacity UInt64 = 64 := rfl
theorem capacity_wide : VertexSet.capacity Wide = 1024 := rfl

end Verified.Col
