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

theorem capacity_word : VertexSet.capacity UInt64 = 64 := rfl

open VertexSet

/-- A set of up to 1,024 vertices. Its words are fields, since an array would put each on the heap. -/
structure Wide where
  (w0 w1 w2 w3 w4 w5 w6 w7 w8 w9 w10 w11 w12 w13 w14 w15 : UInt64)

namespace Wide

@[inline] def word (s : Wide) : Nat → UInt64
  | 0 => s.w0 | 1 => s.w1 | 2 => s.w2 | 3 => s.w3 | 4 => s.w4 | 5 => s.w5 | 6 => s.w6 | 7 => s.w7
  | 8 => s.w8 | 9 => s.w9 | 10 => s.w10 | 11 => s.w11 | 12 => s.w12 | 13 => s.w13 | 14 => s.w14
  | 15 => s.w15 | _ => ∅

@[inline] def ofWords (f : Nat → UInt64) : Wide :=
  ⟨inline (f 0), inline (f 1), inline (f 2), inline (f 3), inline (f 4), inline (f 5), inline (f 6),
    inline (f 7), inline (f 8), inline (f 9), inline (f 10), inline (f 11), inline (f 12), inline (f 13),
    inline (f 14), inline (f 15)⟩

theorem word_ofWords (f : Nat → UInt64) (i : Nat) : (ofWords f).word i = if i < 16 then f i else ∅ := by
  fun_cases word (ofWords f) i <;> first | rfl | exact (if_neg (by simp only [imp_false] at *; omega)).symm

theorem word_beyond (s : Wide) {i : Nat} (h : ¬ i < 16) : s.word i = ∅ :=
  (word_ofWords s.word i).trans (if_neg h)

/-- The set with only one word that is not empty. -/
def only (index : Nat) (word : UInt64) : Wide := ofWords fun i => if i = index then word else ∅

def contains (s : Wide) (v : Nat) : Bool := has (s.word (v / 64)) (v % 64)
def or (s t : Wide) : Wide := ofWords fun i => s.word i ∪ t.word i
def and (s t : Wide) : Wide := ofWords fun i => s.word i ∩ t.word i
def andNot (s t : Wide) : Wide := ofWords fun i => s.word i \ t.word i

/-- The lowest vertex from word `i` on, or else 1,024. -/
def lowestFrom (s : Wide) (i : Nat) : Nat :=
  if i < 16 then if isEmpty (s.word i) then s.lowestFrom (i + 1) else 64 * i + lowest (s.word i) else 1024

theorem lt_of_contains {s : Wide} {v : Nat} (h : s.contains v) : v < 1024 :=
  Classical.byContradiction fun _ => by
    rw [contains, word_beyond s (by omega)] at h; exact not_mem_empty h

theorem lowestFrom_spec (s : Wide) (i : Nat) :
    s.contains (s.lowestFrom i) ∨ s.lowestFrom i = 1024 ∧ ∀ v, i ≤ v / 64 → ¬ s.contains v := by
  fun_induction lowestFrom s i with
  | case1 i _ empty ih =>
    refine ih.imp_right fun ⟨eq, later⟩ => ⟨eq, fun v _ => ?_⟩
    by_cases here : v / 64 = i
    · rw [contains, here]; exact isEmpty_iff.mp empty (v % 64)
    · exact later v (by omega)
  | case2 i _ nonempty =>
    have ⟨mem, (lt : _ < 64)⟩ := lowest_mem nonempty
    rw [contains, show (64 * i + lowest (s.word i)) / 64 = i by omega,
      show (64 * i + lowest (s.word i)) % 64 = lowest (s.word i) by omega]
    exact .inl mem
  | case3 i _ => exact .inr ⟨rfl, fun v _ h => by have := lt_of_contains h; omega⟩

end Wide

open Wide in
instance : VertexSet Wide where
  capacity := 1024
  has := contains
  empty := only 0 ∅
  single v := only (v / 64) (single (v % 64))
  union := Wide.or
  inter := Wide.and
  diff := andNot
  isEmpty s := s.lowestFrom 0 == 1024
  lowest s := s.lowestFrom 0
  ofByte first b := only (first / 64) (ofByte (first % 64) b)
  has_empty := by simp [contains, only, word_ofWords]
  has_single u v h := by have := capacity_word; simp only [contains, only, word_ofWords]; grind
  has_union s t v := by
    simp only [contains, Wide.or, word_ofWords]; split; exact has_union ..; simp [word_beyond, *]
  has_inter s t v := by
    simp only [contains, Wide.and, word_ofWords]; split; exact has_inter ..; simp [word_beyond, *]
  has_diff s t v := by
    simp only [contains, andNot, word_ofWords]; split; exact has_diff ..; simp [word_beyond, *]
  isEmpty_eq s := by have := s.lowestFrom_spec 0; have := @lt_of_contains s (s.lowestFrom 0); grind
  has_lowest s h := by have := s.lowestFrom_spec 0; grind
  lt_of_has _ _ := lt_of_contains

theorem capacity_wide : capacity Wide = 1024 := rfl

end Verified.Col
