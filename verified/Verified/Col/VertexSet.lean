import Verified.Input

/-! # Sets of vertices -/

namespace Verified.Col

/-- A type of sets of the numbers below `capacity`. -/
class VertexSet (S : Type) where
  capacity : Nat
  has : S → Nat → Bool
  empty : S
  single : Nat → S
  union : S → S → S
  inter : S → S → S
  diff : S → S → S
  isEmpty : S → Bool
  /-- The least member. The proofs need only that it is a member. -/
  lowest : S → Nat
  /-- The bits of a byte, as the numbers from `first` on, which is a multiple of 8. -/
  ofByte : (first : Nat) → UInt8 → S
  has_empty : ∀ v, has empty v = false
  has_single : ∀ u v, u < capacity → (has (single u) v ↔ v = u)
  has_union : ∀ s t v, has (union s t) v = (has s v || has t v)
  has_inter : ∀ s t v, has (inter s t) v = (has s v && has t v)
  has_diff : ∀ s t v, has (diff s t) v = (has s v && !has t v)
  isEmpty_eq : ∀ s, isEmpty s ↔ ∀ v, has s v = false
  has_lowest : ∀ s, isEmpty s = false → has s (lowest s)
  lt_of_has : ∀ s v, has s v → v < capacity

namespace VertexSet

variable {S : Type} [VertexSet S] {σ : Type} {s t : S} {u v : Nat}

scoped instance : Membership Nat S := ⟨fun s v => has s v = true⟩
@[always_inline] scoped instance : EmptyCollection S := ⟨empty⟩
@[always_inline] scoped instance : Union S := ⟨union⟩
@[always_inline] scoped instance : Inter S := ⟨inter⟩
@[always_inline] scoped instance : SDiff S := ⟨diff⟩

@[inline] def insert (s : S) (v : Nat) : S := s ∪ single v
@[inline] def within (s t : S) : Bool := isEmpty (s \ t)
@[inline] def disjoint (s t : S) : Bool := isEmpty (s ∩ t)
@[inline] def same (s t : S) : Bool := within s t && within t s

@[simp, grind =] theorem has_iff : has s v = true ↔ v ∈ s := .rfl
@[simp] theorem has_eq_false : has s v = false ↔ v ∉ s := by simp [← has_iff]
@[simp, grind .] theorem not_mem_empty : v ∉ (∅ : S) := has_eq_false.mp (has_empty v)
@[simp, grind =] theorem mem_single (h : u < capacity S) : v ∈ (single u : S) ↔ v = u := has_single u v h

@[simp, grind =] theorem mem_union : v ∈ s ∪ t ↔ v ∈ s ∨ v ∈ t := by
  show has (union s t) v = true ↔ _
  simp [has_union]

@[simp, grind =] theorem mem_inter : v ∈ s ∩ t ↔ v ∈ s ∧ v ∈ t := by
  show has (inter s t) v = true ↔ _
  simp [has_inter]

@[simp, grind =] theorem mem_diff : v ∈ s \ t ↔ v ∈ s ∧ v ∉ t := by
  show has (diff s t) v = true ↔ _
  simp [has_diff]

@[simp, grind =] theorem mem_insert (h : u < capacity S) : v ∈ insert s u ↔ v ∈ s ∨ v = u := by
  simp [insert, h]

theorem lt_capacity (h : v ∈ s) : v < capacity S := lt_of_has s v h
@[simp] theorem isEmpty_iff : isEmpty s = true ↔ ∀ v, v ∉ s := by simp [isEmpty_eq]
@[simp] theorem within_iff : within s t = true ↔ ∀ v ∈ s, v ∈ t := by simp [within]
@[simp] theorem disjoint_iff : disjoint s t = true ↔ ∀ v ∈ s, v ∉ t := by simp [disjoint]
@[simp] theorem same_iff : same s t = true ↔ ∀ v, v ∈ s ↔ v ∈ t := by simp [same]; grind

theorem countP_lt {p q : Nat → Bool} {l : List Nat} (imp : ∀ v ∈ l, p v → q v) (mem : v ∈ l) (yes : q v)
    (no : ¬ p v) : l.countP p < l.countP q := by
  induction l with
  | nil => cases mem
  | cons a l ih =>
    have := List.countP_mono_left (l := l) (p := p) (q := q) (by grind)
    grind

/-- What each loop over a set makes smaller. -/
def measure (s : S) : Nat := (List.range (capacity S)).countP (has s)

theorem measure_rest (h : ¬ isEmpty s) : measure (s \ single (lowest s)) < measure s := by
  have mem : lowest s ∈ s := has_lowest s (Bool.eq_false_iff.mpr h)
  have := lt_capacity mem
  exact countP_lt (v := lowest s) (by grind) (by grind) mem (by grind)

/-- Goes through the members in ascending order. -/
@[specialize] def fold (f : σ → Nat → σ) (state : σ) (s : S) : σ :=
  if _h : isEmpty s then state else let v := lowest s; fold f (f state v) (s \ single v)
termination_by measure s
decreasing_by exact measure_rest _h

@[specialize] def all (p : Nat → Bool) (s : S) : Bool :=
  if _h : isEmpty s then true else let v := lowest s; p v && all p (s \ single v)
termination_by measure s
decreasing_by exact measure_rest _h

/-- The members in ascending order. -/
@[specialize] def toList (s : S) : List Nat :=
  if _h : isEmpty s then [] else lowest s :: toList (s \ single (lowest s))
termination_by measure s
decreasing_by exact measure_rest _h

/-- Reads something for each member, in ascending order. -/
@[specialize] def readEach (f : σ → Nat → Reader σ) (state : σ) (s : S) : Reader σ := fun bytes offset =>
  if _h : isEmpty s then .ok state offset else
    let v := lowest s
    match f state v bytes offset with
    | .ok state offset => readEach f state (s \ single v) bytes offset
    | .rejected cause offset => .rejected cause offset
termination_by measure s
decreasing_by exact measure_rest _h

theorem lowest_mem (h : ¬ isEmpty s) : lowest s ∈ s ∧ lowest s < capacity S :=
  have mem : lowest s ∈ s := has_lowest s (Bool.eq_false_iff.mpr h)
  ⟨mem, lt_capacity mem⟩

@[simp, grind =] theorem mem_toList : v ∈ toList s ↔ v ∈ s := by
  fun_induction toList s with
  | case1 s h => simp_all
  | case2 s h ih => have := lowest_mem h; grind

theorem fold_eq (f : σ → Nat → σ) (state : σ) (s : S) : fold f state s = (toList s).foldl f state := by
  fun_induction toList s generalizing state <;> rw [fold] <;> simp only [*] <;> simp [*]

theorem fold_keeps {f : σ → Nat → σ} {state : σ} (I : σ → Prop) (start : I state)
    (keeps : ∀ state, ∀ v ∈ s, I state → I (f state v)) : I (fold f state s) := by
  rw [fold_eq]
  exact List.foldlRecOn _ _ start fun state h v mem => keeps state v (mem_toList.mp mem) h

/-- The invariant may speak of the members that are done. -/
theorem readEach_ensures {f : σ → Nat → Reader σ} {state : σ} (I : List Nat → σ → Prop) (start : I [] state)
    (keeps : ∀ done state, ∀ v ∈ s, I done state → (f state v).Ensures (I (done ++ [v]))) :
    (readEach f state s).Ensures (I (toList s)) := by
  fun_induction toList s generalizing I state with
  | case1 s h => exact ⟨fun ok => by rw [readEach] at ok; simp only [h] at ok; cases ok; exact start⟩
  | case2 s h ih =>
    refine ⟨fun ok => ?_⟩
    rw [readEach] at ok
    simp only [dif_neg h] at ok
    split at ok
    · exact (ih (fun done => I (lowest s :: done)) ((keeps [] _ _ (lowest_mem h).1 start).of_ok ‹_›)
        fun done state v mem => keeps (lowest s :: done) state v (mem_diff.mp mem).1).of_ok ok
    · cases ok

@[simp] theorem all_iff {p : Nat → Bool} : all p s = true ↔ ∀ v ∈ s, p v := by
  fun_induction all p s with
  | case1 s h => simp_all
  | case2 s h _ ih => have := lowest_mem h; grind

@[inline] def count (s : S) : Nat := fold (fun n _ => n + 1) 0 s

/-- The union of `f v` for the members `v`. -/
@[inline] def unionOf {T : Type} [VertexSet T] (f : Nat → T) (s : S) : T := fold (fun t v => t ∪ f v) ∅ s

@[simp] theorem mem_unionOf {T : Type} [VertexSet T] {f : Nat → T} :
    v ∈ unionOf f s ↔ ∃ u ∈ s, v ∈ f u := by
  have (l : List Nat) (t : T) : v ∈ l.foldl (fun t v => t ∪ f v) t ↔ v ∈ t ∨ ∃ u ∈ l, v ∈ f u := by
    induction l generalizing t <;> simp [*, or_assoc]
  simp [unionOf, fold_eq, this]

/-- The images of the members, in a set of any type. -/
@[inline] def image {T : Type} [VertexSet T] (f : Nat → Nat) (s : S) : T := unionOf (fun v => single (f v)) s

theorem mem_image {T : Type} [VertexSet T] {f : Nat → Nat} (fits : ∀ u ∈ s, f u < capacity T) :
    v ∈ (image f s : T) ↔ ∃ u ∈ s, f u = v := by
  simp only [image, mem_unionOf]
  grind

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
  | count + 1 => do readBytes (first + 8) (s ∪ ofByte first (← Reader.byte)) count

/-- Reads a subset of `vertices`, the numbers below `n`: eight to a byte, the lowest first. -/
@[inline] def read (n : Nat) (vertices : S) : Reader S := do
  let s ← readBytes 0 ∅ ((n + 7) / 8)
  Reader.require (within s vertices) "a vertex is out of range"
  pure s

theorem read_ensures {n : Nat} {vertices : S} : (read n vertices).Ensures fun s => ∀ v ∈ s, v ∈ vertices :=
  .skip fun _ => .require fun h => .pure (within_iff.mp h)

end VertexSet

end Verified.Col
