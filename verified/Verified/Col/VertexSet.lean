import Verified.Input

/-! # Sets of vertices -/

namespace Verified.Col

/-- A type of sets of the numbers below `capacity`. Tests and loops are among its operations, since building
a set of several words takes an allocation. -/
class VertexSet (S : Type) where
  capacity : Nat
  has : S → Nat → Bool
  empty : S
  insert : S → Nat → S
  /-- Adds the bits of a byte, as the numbers from `first` on, which is a multiple of 8. -/
  insertByte : S → (first : Nat) → UInt8 → S
  union : S → S → S
  inter : S → S → S
  diff : S → S → S
  within : S → S → Bool
  disjoint : S → S → Bool
  /-- The least member. The proofs need only that it is a member. -/
  lowest : S → Nat
  /-- The set without its least member. -/
  rest : S → S
  /-- The members in ascending order. -/
  toList : S → List Nat
  fold : {σ : Type} → (f : σ → Nat → σ) → (state : σ) → (s : S) → σ
  /-- Whether each member of both sets has the property. -/
  allInBoth : (Nat → Bool) → S → S → Bool
  has_empty : ∀ v, has empty v = false
  has_insert : ∀ s u v, u < capacity → (has (insert s u) v ↔ has s v ∨ v = u)
  has_union : ∀ s t v, has (union s t) v = (has s v || has t v)
  has_inter : ∀ s t v, has (inter s t) v = (has s v && has t v)
  has_diff : ∀ s t v, has (diff s t) v = (has s v && !has t v)
  within_eq : ∀ s t, within s t ↔ ∀ v, has s v → has t v
  disjoint_eq : ∀ s t, disjoint s t ↔ ∀ v, has s v → ¬ has t v
  has_lowest : ∀ s v, has s v → has s (lowest s)
  has_rest : ∀ s v, has s (lowest s) → (has (rest s) v ↔ has s v ∧ v ≠ lowest s)
  has_toList : ∀ s v, v ∈ toList s ↔ has s v
  nodup_toList : ∀ s, (toList s).Nodup
  fold_eq : ∀ {σ : Type} (f : σ → Nat → σ) state s, fold f state s = (toList s).foldl f state
  allInBoth_eq : ∀ p s t, allInBoth p s t = (toList (inter s t)).all p
  lt_of_has : ∀ s v, has s v → v < capacity

namespace VertexSet

variable {S : Type} [VertexSet S] {σ : Type} {s t : S} {u v : Nat}

scoped instance : Membership Nat S := ⟨fun s v => has s v = true⟩
@[always_inline] scoped instance : EmptyCollection S := ⟨empty⟩
@[always_inline] scoped instance : Union S := ⟨union⟩
@[always_inline] scoped instance : Inter S := ⟨inter⟩
@[always_inline] scoped instance : SDiff S := ⟨diff⟩

@[inline] def single (v : Nat) : S := insert ∅ v
@[inline] def isEmpty (s : S) : Bool := disjoint s s
@[inline] def all (p : Nat → Bool) (s : S) : Bool := allInBoth p s s

@[simp, grind =] theorem has_iff : has s v = true ↔ v ∈ s := .rfl
@[simp] theorem has_eq_false : has s v = false ↔ v ∉ s := by simp [← has_iff]
@[simp, grind .] theorem not_mem_empty : v ∉ (∅ : S) := has_eq_false.mp (has_empty v)

@[simp, grind =] theorem mem_union : v ∈ s ∪ t ↔ v ∈ s ∨ v ∈ t := by
  show has (union s t) v = true ↔ _
  simp [has_union]

@[simp, grind =] theorem mem_inter : v ∈ s ∩ t ↔ v ∈ s ∧ v ∈ t := by
  show has (inter s t) v = true ↔ _
  simp [has_inter]

@[simp, grind =] theorem mem_diff : v ∈ s \ t ↔ v ∈ s ∧ v ∉ t := by
  show has (diff s t) v = true ↔ _
  simp [has_diff]

@[simp, grind =] theorem mem_insert (h : u < capacity S) : v ∈ insert s u ↔ v ∈ s ∨ v = u :=
  has_insert s u v h

@[simp, grind =] theorem mem_single (h : u < capacity S) : v ∈ (single u : S) ↔ v = u := by simp [single, h]
@[simp, grind =] theorem mem_toList : v ∈ toList s ↔ v ∈ s := has_toList s v
theorem lt_capacity (h : v ∈ s) : v < capacity S := lt_of_has s v h
@[simp] theorem within_iff : within s t = true ↔ ∀ v ∈ s, v ∈ t := within_eq s t
@[simp] theorem disjoint_iff : disjoint s t = true ↔ ∀ v ∈ s, v ∉ t := disjoint_eq s t
@[simp] theorem isEmpty_iff : isEmpty s = true ↔ ∀ v, v ∉ s := by simp [isEmpty]

@[simp] theorem allInBoth_iff {p : Nat → Bool} : allInBoth p s t = true ↔ ∀ v, v ∈ s ∧ v ∈ t → p v := by
  rw [show allInBoth p s t = (toList (s ∩ t)).all p from allInBoth_eq p s t]
  simp only [List.all_eq_true, mem_toList, mem_inter]

@[simp] theorem all_iff {p : Nat → Bool} : all p s = true ↔ ∀ v ∈ s, p v := by simp [all]

theorem lowest_mem (h : ¬ isEmpty s) : lowest s ∈ s :=
  have ⟨v, mem⟩ : ∃ v, v ∈ s := by simpa using h
  has_lowest s v mem

theorem mem_rest (h : ¬ isEmpty s) : v ∈ rest s ↔ v ∈ s ∧ v ≠ lowest s := has_rest s v (lowest_mem h)

theorem countP_lt {p q : Nat → Bool} {l : List Nat} (imp : ∀ v ∈ l, p v → q v) (mem : v ∈ l) (yes : q v)
    (no : ¬ p v) : l.countP p < l.countP q := by
  induction l with
  | nil => cases mem
  | cons a l ih =>
    have := List.countP_mono_left (l := l) (p := p) (q := q) (by grind)
    grind

/-- What a loop by `lowest` and `rest` makes smaller. -/
def measure (s : S) : Nat := (List.range (capacity S)).countP (has s)

theorem measure_rest (h : ¬ isEmpty s) : measure (rest s) < measure s := by
  have mem := lowest_mem h
  have := lt_capacity mem
  have := fun v => mem_rest (v := v) h
  exact countP_lt (v := lowest s) (by grind) (by grind) mem (by grind)

/-- Reads something for each member, in ascending order. -/
@[inline] def readEach (f : σ → Nat → Reader σ) (state : σ) (s : S) : Reader σ := fun bytes offset =>
  fold (state := .ok state offset) (s := s) fun
    | .ok state offset, v => f state v bytes offset
    | rejected, _ => rejected

theorem fold_keeps {f : σ → Nat → σ} {state : σ} (I : σ → Prop) (start : I state)
    (keeps : ∀ state, ∀ v ∈ s, I state → I (f state v)) : I (fold f state s) := by
  rw [fold_eq]
  exact List.foldlRecOn _ _ start fun state h v mem => keeps state v (mem_toList.mp mem) h

@[inline] def count (s : S) : Nat := fold (fun n _ => n + 1) 0 s

/-- The union of `f v` for the members `v`. Lean reuses the memory of an operation's second set. -/
@[inline] def unionOf (f : Nat → S) (s : S) : S := fold (fun t v => f v ∪ t) ∅ s

@[simp] theorem mem_unionOf {f : Nat → S} : v ∈ unionOf f s ↔ ∃ u ∈ s, v ∈ f u := by
  have (l : List Nat) (t : S) : v ∈ l.foldl (fun t v => f v ∪ t) t ↔ v ∈ t ∨ ∃ u ∈ l, v ∈ f u := by
    induction l generalizing t <;> grind
  simp [unionOf, fold_eq, this]

/-- The members that have the property. -/
@[inline] def filter (p : Nat → Bool) (s : S) : S := fold (fun t v => if p v then insert t v else t) ∅ s

theorem of_mem_filter {p : Nat → Bool} : v ∈ filter p s → v ∈ s ∧ p v :=
  fold_keeps (fun t : S => v ∈ t → v ∈ s ∧ p v) (by simp) fun _ _ mem => by have := lt_capacity mem; grind

/-- The images of the members, in a set of any type. -/
@[inline] def image {T : Type} [VertexSet T] (f : Nat → Nat) (s : S) : T :=
  fold (fun t v => insert t (f v)) ∅ s

theorem mem_image {T : Type} [VertexSet T] {f : Nat → Nat} (fits : ∀ u ∈ s, f u < capacity T) :
    v ∈ (image f s : T) ↔ ∃ u ∈ s, f u = v := by
  have (l : List Nat) (fits : ∀ u ∈ l, f u < capacity T) (t : T) :
      v ∈ l.foldl (fun t v => insert t (f v)) t ↔ v ∈ t ∨ ∃ u ∈ l, f u = v := by
    induction l generalizing t <;> grind
  simp [image, fold_eq, this (toList s) (by simpa using fits)]

/-- The numbers below `n` that have the property. -/
@[specialize] def ofFn (p : Nat → Bool) : (n : Nat) → (start : S := ∅) → S
  | 0, s => s
  | n + 1, s => ofFn p n (if p n then insert s n else s)

theorem mem_ofFn {p : Nat → Bool} {n : Nat} (fits : n ≤ capacity S) : v ∈ (ofFn p n : S) ↔ v < n ∧ p v := by
  suffices ∀ s : S, v ∈ ofFn p n s ↔ v ∈ s ∨ v < n ∧ p v by simp [this]
  induction n with
  | zero => simp [ofFn]
  | succ n ih => intro s; rw [ofFn, ih (by omega)]; grind

/-- The numbers below `n`. -/
@[inline] def range (n : Nat) : S := ofFn (fun _ => true) n

theorem mem_range {n : Nat} (fits : n ≤ capacity S) : v ∈ (range n : S) ↔ v < n := by
  simp [range, mem_ofFn fits]

@[specialize] def readBytes (first : Nat) (s : S) : (count : Nat) → Reader S
  | 0 => pure s
  | count + 1 => do readBytes (first + 8) (insertByte s first (← Reader.byte)) count

/-- Reads a subset of `vertices`, the numbers below `n`: eight to a byte, the lowest first. -/
@[inline] def read (n : Nat) (vertices : S) : Reader S := do
  let s ← readBytes 0 ∅ ((n + 7) / 8)
  Reader.require (within s vertices) "a vertex is out of range"
  pure s

theorem read_ensures {n : Nat} {vertices : S} : (read n vertices).Ensures fun s => ∀ v ∈ s, v ∈ vertices :=
  .skip fun _ => .require fun h => .pure (within_iff.mp h)

end VertexSet

end Verified.Col
