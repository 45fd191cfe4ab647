/-! # The bits of a machine word, and loops over them -/

namespace Verified.Col

variable {σ : Type} {word : UInt64} {index : UInt8} {v : Nat}

@[inline] def hasBit (word : UInt64) (v : Nat) : Bool := v < 64 && (word >>> v.toUInt64) &&& 1 != 0

theorem hasBit_eq (word : UInt64) (v : Nat) : hasBit word v = word.toBitVec.getLsbD v := by
  by_cases h : v < 64
  · have : v % 64 = v := by omega
    rw [Bool.eq_iff_iff]
    simp [hasBit, h, ← UInt64.toNat_inj, BitVec.getLsbD, Nat.testBit, this, -BitVec.getLsbD_eq_getElem]
  · simp [hasBit, h, BitVec.getLsbD_of_ge _ _ (Nat.le_of_not_lt h)]

theorem lt_of_hasBit (h : hasBit word v) : v < 64 := by simp_all [hasBit]

theorem eq_of_hasBit {a b : UInt64} (h : ∀ v, hasBit a v = hasBit b v) : a = b :=
  UInt64.eq_of_toBitVec_eq (BitVec.eq_of_getLsbD_eq fun v _ => by simpa only [hasBit_eq] using h v)

@[simp] theorem hasBit_zero : hasBit 0 v = false := by simp [hasBit_eq]

@[simp] theorem hasBit_or {a b : UInt64} : hasBit (a ||| b) v = (hasBit a v || hasBit b v) := by
  simp [hasBit_eq]

@[simp] theorem hasBit_and {a b : UInt64} : hasBit (a &&& b) v = (hasBit a v && hasBit b v) := by
  simp [hasBit_eq]

theorem hasBit_andNot {a b : UInt64} : hasBit (a &&& ~~~b) v = (hasBit a v && !hasBit b v) := by
  simp [hasBit_eq]; grind

theorem hasBit_single {u : Nat} (lt : u < 64) : hasBit (1 <<< u.toUInt64) v ↔ v = u := by
  have : u % 64 = u := by omega
  simp [hasBit_eq, this]
  omega

theorem eq_zero_iff : word = 0 ↔ ∀ v, hasBit word v = false :=
  ⟨by simp +contextual, fun h => eq_of_hasBit (by simp [h])⟩

/-! ## The lowest bit -/

/-- The top six bits of the product with a de Bruijn sequence. They differ for each word with one bit. -/
@[inline] def bitKey (word : UInt64) : Nat := ((word * 0x03f79d71b4cb0a89) >>> 58).toNat

/-- The place of a word's only bit, by its key. -/
def bitPlaces : ByteArray := ⟨#[
  0, 1, 48, 2, 57, 49, 28, 3, 61, 58, 50, 42, 38, 29, 17, 4, 62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30,
  24, 18, 12, 5, 63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11, 46, 26, 40, 15, 34, 20, 31,
  10, 25, 14, 19, 9, 13, 8, 7, 6]⟩

theorem bitKey_lt : bitKey word < bitPlaces.size := by
  have := (word * 0x03f79d71b4cb0a89).toNat_lt
  rw [bitKey, UInt64.toNat_shiftRight]
  show UInt64.toNat _ >>> (58 : Nat) < 64
  omega

/-- The place of the lowest bit. The remainder tells the C compiler that no later test of size is needed. -/
@[inline] def lowestBit (word : UInt64) : Nat := (bitPlaces[bitKey (word &&& -word)]'bitKey_lt % 64).toNat

/-- The word without its lowest bit. -/
@[inline] def laterBits (word : UInt64) : UInt64 := word &&& (word - 1)

theorem lowestBit_spec (h : word ≠ 0) :
    hasBit word (lowestBit word) ∧ word &&& -word = 1 <<< (lowestBit word).toUInt64 := by
  have ⟨k, has, least⟩ : ∃ k, hasBit word k ∧ ∀ j < k, hasBit word j = false := by
    have ⟨k, has⟩ : ∃ k, hasBit word k := by simpa [eq_zero_iff] using h
    induction k using Nat.strongRecOn with | _ k ih => grind
  have lt := lt_of_hasBit has
  have only : word &&& -word = 1 <<< k.toUInt64 := eq_of_hasBit fun v => by
    rw [Bool.eq_iff_iff, hasBit_single lt, hasBit_and, hasBit_eq (-word), UInt64.toBitVec_neg,
      BitVec.getLsbD_neg]
    simp only [← hasBit_eq]
    have := @lt_of_hasBit word v
    by_cases lower : ∃ j < v, hasBit word j <;> simp only [lower] <;> grind
  have table : ∀ k < 64, (bitPlaces[bitKey (1 <<< (k : Nat).toUInt64)]'bitKey_lt % 64).toNat = k := by
    decide +kernel
  simp only [lowestBit, only, table k lt, has, and_self]

theorem laterBits_eq (h : word ≠ 0) : laterBits word = word &&& ~~~(1 <<< (lowestBit word).toUInt64) := by
  have : word - 1 = ~~~(-word) := UInt64.eq_of_toBitVec_eq (BitVec.not_neg _).symm
  rw [← (lowestBit_spec h).2, laterBits, this]
  exact eq_of_hasBit fun v => by rw [hasBit_andNot, hasBit_andNot, hasBit_and]; grind

theorem hasBit_laterBits (h : word ≠ 0) : hasBit (laterBits word) v ↔ hasBit word v ∧ v ≠ lowestBit word := by
  have := @hasBit_single v _ (lt_of_hasBit (lowestBit_spec h).1)
  rw [laterBits_eq h, hasBit_andNot]
  grind

theorem laterBits_lt (h : word ≠ 0) : (laterBits word).toNat < word.toNat := by
  have : word.toNat ≠ 0 := fun zero => h (UInt64.toNat_inj.mp zero)
  have := word.toNat_lt
  rw [laterBits, UInt64.toNat_and, UInt64.toNat_sub]
  exact Nat.lt_of_le_of_lt Nat.and_le_right (by simp; omega)

/-! ## Loops. Bit `b` of the word with this `index` stands for the number `64 * index + b`. -/

def bits (index : UInt8) (word : UInt64) : List Nat :=
  if _h : word = 0 then [] else (64 * index.toNat + lowestBit word) :: bits index (laterBits word)
termination_by word.toNat
decreasing_by exact laterBits_lt _h

@[specialize] def foldBits (f : σ → Nat → σ) (state : σ) (index : UInt8) (word : UInt64) : σ :=
  if _h : word = 0 then state
  else foldBits f (f state (64 * index.toNat + lowestBit word)) index (laterBits word)
termination_by word.toNat
decreasing_by exact laterBits_lt _h

@[specialize] def allBits (p : Nat → Bool) (index : UInt8) (word : UInt64) : Bool :=
  if _h : word = 0 then true else p (64 * index.toNat + lowestBit word) && allBits p index (laterBits word)
termination_by word.toNat
decreasing_by exact laterBits_lt _h

theorem mem_bits : v ∈ bits index word ↔ v / 64 = index.toNat ∧ hasBit word (v % 64) := by
  fun_induction bits index word with
  | case1 => simp
  | case2 word h ih =>
    have has := (lowestBit_spec h).1
    have := lt_of_hasBit has
    rw [List.mem_cons, ih, hasBit_laterBits h]
    by_cases low : v % 64 = lowestBit word <;> simp [low, has] <;> omega

theorem nodup_bits : (bits index word).Nodup := by
  fun_induction bits index word with
  | case1 => simp
  | case2 word h ih =>
    have := lt_of_hasBit (lowestBit_spec h).1
    rw [List.nodup_cons, mem_bits, hasBit_laterBits h]
    exact ⟨by omega, ih⟩

theorem foldBits_eq (f : σ → Nat → σ) (state : σ) :
    foldBits f state index word = (bits index word).foldl f state := by
  fun_induction bits index word generalizing state <;> rw [foldBits] <;> simp [*]

theorem allBits_eq (p : Nat → Bool) : allBits p index word = (bits index word).all p := by
  fun_induction bits index word <;> rw [allBits] <;> simp [*]

end Verified.Col
