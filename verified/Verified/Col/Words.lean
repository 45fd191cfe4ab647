import Verified.Col.VertexSet

/-! # Sets of vertices as bits -/

namespace Verified.Col

/-- The place of the only bit of a word, by the top six bits of its product with a de Bruijn sequence. -/
def bitPlaces : ByteArray :=
  (List.range 64).foldl (init := ⟨Array.replicate 64 0⟩) fun places bit =>
    places.set! ((0x03f79d71b4cb0a89 : UInt64) <<< bit.toUInt64 >>> 58).toNat bit.toUInt8

@[inline] def hasBit (word : UInt64) (v : Nat) : Bool := v < 64 && word >>> v.toUInt64 &&& 1 != 0

theorem hasBit_eq (word : UInt64) (v : Nat) : hasBit word v = word.toBitVec.getLsbD v := sorry

@[always_inline] instance : VertexSet UInt64 where
  capacity := 64
  has := hasBit
  empty := 0
  single v := 1 <<< v.toUInt64
  union s t := s ||| t
  inter s t := s &&& t
  diff s t := s &&& ~~~t
  isEmpty s := s == 0
  lowest s :=
    let guess := (bitPlaces.get! (((s &&& (0 - s)) * 0x03f79d71b4cb0a89) >>> 58).toNat).toNat
    if hasBit s guess then guess else s.toNat.log2
  ofByte first b := b.toUInt64 <<< first.toUInt64
  has_empty := sorry
  has_single := sorry
  has_union := sorry
  has_inter := sorry
  has_diff := sorry
  isEmpty_eq := sorry
  has_lowest := sorry
  lt_of_has := sorry

/-- A set of up to 1,024 vertices. -/
structure Wide where
  bits : Nat
  fits : bits < 2 ^ 1024

instance : VertexSet Wide where
  capacity := 1024
  has s v := s.bits.testBit v
  empty := ⟨0, sorry⟩
  single v := if v < 1024 then ⟨1 <<< v, sorry⟩ else ⟨0, sorry⟩
  union s t := ⟨s.bits ||| t.bits, sorry⟩
  inter s t := ⟨s.bits &&& t.bits, sorry⟩
  diff s t := ⟨s.bits ^^^ (s.bits &&& t.bits), sorry⟩
  isEmpty s := s.bits == 0
  lowest s := (s.bits ^^^ (s.bits - 1)).log2
  ofByte first b := if first ≤ 1016 then ⟨b.toNat <<< first, sorry⟩ else ⟨0, sorry⟩
  has_empty := sorry
  has_single := sorry
  has_union := sorry
  has_inter := sorry
  has_diff := sorry
  isEmpty_eq := sorry
  has_lowest := sorry
  lt_of_has := sorry

theorem capacity_word : VertexSet.capacity UInt64 = 64 := rfl
theorem capacity_wide : VertexSet.capacity Wide = 1024 := rfl

end Verified.Col
