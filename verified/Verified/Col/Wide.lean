import Verified.Col.Bits
import Verified.Col.VertexSet

/-! # Sets of up to 1,024 vertices -/

namespace Verified.Col

/-- The words are fields, since an array would put each on the heap. -/
structure Wide where
  (w0 w1 w2 w3 w4 w5 w6 w7 w8 w9 w10 w11 w12 w13 w14 w15 : UInt64)

namespace Wide

variable {s t : Wide} {i v : Nat}

@[inline] def word (s : Wide) : Nat → UInt64
  | 0 => s.w0 | 1 => s.w1 | 2 => s.w2 | 3 => s.w3 | 4 => s.w4 | 5 => s.w5 | 6 => s.w6 | 7 => s.w7
  | 8 => s.w8 | 9 => s.w9 | 10 => s.w10 | 11 => s.w11 | 12 => s.w12 | 13 => s.w13 | 14 => s.w14
  | 15 => s.w15 | _ => 0

/-- The same, for an index that is not known in advance. -/
@[noinline] def wordAt (s : Wide) (i : Nat) : UInt64 := s.word i

@[inline] def ofWords (f : Nat → UInt64) : Wide :=
  ⟨inline (f 0), inline (f 1), inline (f 2), inline (f 3), inline (f 4), inline (f 5), inline (f 6),
    inline (f 7), inline (f 8), inline (f 9), inline (f 10), inline (f 11), inline (f 12), inline (f 13),
    inline (f 14), inline (f 15)⟩

/-- The bits that some word has. -/
@[inline] def merged (s : Wide) : UInt64 :=
  s.w0 ||| s.w1 ||| s.w2 ||| s.w3 ||| s.w4 ||| s.w5 ||| s.w6 ||| s.w7 ||| s.w8 ||| s.w9 ||| s.w10 |||
    s.w11 ||| s.w12 ||| s.w13 ||| s.w14 ||| s.w15

theorem word_ofWords (f : Nat → UInt64) (i : Nat) : (ofWords f).word i = if i < 16 then f i else 0 := by
  fun_cases word (ofWords f) i <;> first | rfl | exact (if_neg (by simp only [imp_false] at *; omega)).symm

theorem word_beyond (s : Wide) (h : ¬ i < 16) : s.word i = 0 := (word_ofWords s.word i).trans (if_neg h)

theorem hasBit_merged : hasBit s.merged v ↔ ∃ i < 16, hasBit (s.word i) v := by
  simp only [Nat.exists_lt_succ_right, Nat.not_lt_zero, false_and, exists_false, false_or, merged, hasBit_or,
    Bool.or_eq_true, word]

def contains (s : Wide) (v : Nat) : Bool := hasBit (s.word (v / 64)) (v % 64)

/-- Adds some bits to one word. -/
def insertBits (s : Wide) (index : Nat) (bits : UInt64) : Wide :=
  match index with
  | 0 => { s with w0 := s.w0 ||| bits } | 1 => { s with w1 := s.w1 ||| bits }
  | 2 => { s with w2 := s.w2 ||| bits } | 3 => { s with w3 := s.w3 ||| bits }
  | 4 => { s with w4 := s.w4 ||| bits } | 5 => { s with w5 := s.w5 ||| bits }
  | 6 => { s with w6 := s.w6 ||| bits } | 7 => { s with w7 := s.w7 ||| bits }
  | 8 => { s with w8 := s.w8 ||| bits } | 9 => { s with w9 := s.w9 ||| bits }
  | 10 => { s with w10 := s.w10 ||| bits } | 11 => { s with w11 := s.w11 ||| bits }
  | 12 => { s with w12 := s.w12 ||| bits } | 13 => { s with w13 := s.w13 ||| bits }
  | 14 => { s with w14 := s.w14 ||| bits } | 15 => { s with w15 := s.w15 ||| bits }
  | _ => s

@[inline] def insert (s : Wide) (v : Nat) : Wide := s.insertBits (v / 64) (1 <<< (v % 64).toUInt64)
def or (s t : Wide) : Wide := ofWords fun i => s.word i ||| t.word i
def and (s t : Wide) : Wide := ofWords fun i => s.word i &&& t.word i
def andNot (s t : Wide) : Wide := ofWords fun i => s.word i &&& ~~~t.word i
def within (s t : Wide) : Bool := (inline (andNot s t)).merged == 0
def disjoint (s t : Wide) : Bool := (inline (and s t)).merged == 0

/-- A bit for each word that is not empty. -/
def filled (s : Wide) : UInt64 := merged <| ofWords fun i => (s.word i != 0).toUInt64 <<< i.toUInt64

def filledInBoth (s t : Wide) : UInt64 := inline (filled (inline (and s t)))

def lowest (s : Wide) : Nat := let i := lowestBit s.filled; 64 * i + lowestBit (s.wordAt i)
def toList (s : Wide) : List Nat := (bits 0 s.filled).flatMap fun i => bits i.toUInt8 (s.wordAt i)

theorem word_and : (and s t).word i = s.word i &&& t.word i := by
  rw [and, word_ofWords]; split; rfl; simp [word_beyond, *]

theorem contains_andNot : (andNot s t).contains v = (s.contains v && !t.contains v) := by
  simp only [contains, andNot, word_ofWords]; split; exact hasBit_andNot; simp [word_beyond, *]

theorem lt_of_contains (h : s.contains v) : v < 1024 :=
  Classical.byContradiction fun _ => by simp [contains, word_beyond s (show ¬ v / 64 < 16 by omega)] at h

theorem insertBits_eq {index : Nat} {bits : UInt64} (lt : index < 16) :
    s.insertBits index bits = ofWords fun i => if i = index then s.word i ||| bits else s.word i := by
  fun_cases insertBits s index bits <;> first | rfl | (simp only [imp_false] at *; omega)

theorem contains_insert {u : Nat} (lt : u < 1024) : (s.insert u).contains v ↔ s.contains v ∨ v = u := by
  have := @hasBit_single (v % 64) (u % 64) (by omega)
  have := @word_beyond (v / 64) s
  simp only [contains, insert, insertBits_eq (show u / 64 < 16 by omega), word_ofWords]
  grind only [hasBit_or, hasBit_zero]

theorem contains_mk {b : Nat} (lt : b < 64) : s.contains (64 * i + b) = hasBit (s.word i) b := by
  rw [contains, show (64 * i + b) / 64 = i by omega, show (64 * i + b) % 64 = b by omega]

theorem merged_eq_zero : s.merged = 0 ↔ ∀ v, s.contains v = false := by
  simp only [eq_zero_iff, ← Bool.not_eq_true, hasBit_merged]
  exact ⟨fun none v h => none _ ⟨_, by have := lt_of_contains h; omega, h⟩,
    fun none b ⟨i, _, h⟩ => none _ ((contains_mk (lt_of_hasBit h)).trans h)⟩

theorem hasBit_filled : hasBit s.filled i ↔ s.word i ≠ 0 := by
  have flag j (lt : j < 16) :
      hasBit ((s.word j != 0).toUInt64 <<< j.toUInt64) i ↔ s.word j ≠ 0 ∧ i = j := by
    by_cases zero : s.word j = 0
    · simp [zero, Bool.toUInt64]
    · rw [bne_iff_ne.mpr zero, Bool.toUInt64, if_pos rfl, hasBit_single (by omega)]; simp [zero]
  have := @word_beyond i s
  simp only [filled, hasBit_merged, word_ofWords]
  grind only

theorem mem_filled : i ∈ bits 0 s.filled ↔ i.toUInt8.toNat = i ∧ s.word i ≠ 0 := by
  have := @word_beyond i s
  simp only [mem_bits, hasBit_filled, UInt8.toNat_zero, Nat.toUInt8, UInt8.toNat_ofNat']
  grind only

theorem contains_lowest (h : s.contains v) : s.contains s.lowest := by
  have some : hasBit s.filled (v / 64) := hasBit_filled.mpr fun zero => by simp [contains, zero] at h
  have first := (lowestBit_spec (word := s.filled) fun zero => by simp [zero] at some).1
  have has := (lowestBit_spec (hasBit_filled.mp first)).1
  exact (contains_mk (lt_of_hasBit has)).trans has

instance : VertexSet Wide where
  capacity := 1024
  has := contains
  empty := ofWords fun _ => 0
  insert := insert
  insertByte s first b := if b = 0 then s else s.insertBits (first / 64) (b.toUInt64 <<< first.toUInt64)
  union := or
  inter := and
  diff := andNot
  within := within
  disjoint := disjoint
  lowest := lowest
  rest s := andNot s (insert (ofWords fun _ => 0) s.lowest)
  toList := toList
  fold f state s := foldBits (fun state i => foldBits f state i.toUInt8 (s.wordAt i)) state 0 s.filled
  allInBoth p s t := allBits (fun i => allBits p i.toUInt8 (s.wordAt i &&& t.wordAt i)) 0 (filledInBoth s t)
  has_empty := by simp [contains, word_ofWords]
  has_insert _ _ _ := contains_insert
  has_union s t v := by simp only [contains, or, word_ofWords]; split; exact hasBit_or; simp [word_beyond, *]
  has_inter := by simp [contains, word_and]
  has_diff _ _ _ := contains_andNot
  within_eq := by simp [within, inline, merged_eq_zero, contains_andNot]
  disjoint_eq := by simp [disjoint, inline, merged_eq_zero, contains, word_and]
  has_lowest _ _ := contains_lowest
  has_rest s v h := by
    have := @contains_insert (ofWords fun _ => 0) v _ (lt_of_contains h)
    have : contains (ofWords fun _ => 0) v = false := by simp [contains, word_ofWords]
    rw [contains_andNot]
    grind only
  has_toList s v := by
    simp only [toList, List.mem_flatMap, mem_filled]
    simp only [mem_bits, wordAt]
    refine ⟨fun ⟨i, ⟨small, _⟩, eq, has⟩ => by rwa [contains, eq, small], fun h => ?_⟩
    have small : (v / 64).toUInt8.toNat = v / 64 := by have := lt_of_contains h; simp; omega
    exact ⟨_, ⟨small, fun zero => by simp [contains, zero] at h⟩, small.symm, h⟩
  nodup_toList s := List.pairwise_flatMap.mpr ⟨fun _ _ => nodup_bits, nodup_bits.imp_of_mem
    fun hi hj _ _ hu _ hv => by
      have := (mem_filled.mp hi).1; have := (mem_filled.mp hj).1
      have := (mem_bits.mp hu).1; have := (mem_bits.mp hv).1
      omega⟩
  fold_eq := by simp only [toList, foldBits_eq, List.foldl_flatMap, implies_true]
  allInBoth_eq := by
    simp only [toList, allBits_eq, List.all_flatMap, filledInBoth, inline, wordAt, word_and, implies_true]
  lt_of_has _ _ := lt_of_contains

end Wide

end Verified.Col
