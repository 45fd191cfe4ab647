import Verified.Col.Winning
import Verified.Col.VertexSet
import Verified.Col.Worth

/-! # The rules that ordinary steps and theorems share -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {G H : Graph}

/-- A graph, as the neighbours of each vertex. -/
structure Table (S : Type) where
  rows : Array S
  vertices : S

namespace Table

@[inline] def ofRows (rows : Array S) : Table S := ⟨rows, range rows.size⟩
@[inline] def size (t : Table S) : Nat := t.rows.size
@[inline] def row (t : Table S) (v : Nat) : S := if h : v < t.rows.size then t.rows[v] else ∅

structure Represents (t : Table S) (G : Graph) : Prop where
  size : t.size = G.size
  fits : G.size ≤ capacity S
  vertices : ∀ v, v ∈ t.vertices ↔ v < G.size
  row : ∀ u v, v ∈ t.row u ↔ G.Adj u v

@[inline] def readSet (t : Table S) : Reader S := read t.size t.vertices

theorem readSet_ensures {t : Table S} (ht : t.Represents G) :
    t.readSet.Ensures fun s => ∀ v ∈ s, v < G.size :=
  read_ensures.mono fun _ h v mem => (ht.vertices v).mp (h v mem)

/-- The vertices with a neighbour in `s`. -/
@[inline] def beside (t : Table S) (s : S) : S := unionOf t.row s

/-- The vertices of `among` that are, or are adjacent to, each vertex of `s`. -/
@[inline] def aroundAll (t : Table S) (s among : S) : S :=
  fold (fun common v => insert (t.row v) v ∩ common) among s

@[inline] def readVertex (t : Table S) : Reader Nat := below t.size "a vertex"

variable {t : Table S} {s among : S} {v : Nat}

theorem readVertex_ensures (ht : t.Represents G) : t.readVertex.Ensures (· < G.size) :=
  ht.size ▸ below_ensures

theorem mem_beside (ht : t.Represents G) : v ∈ t.beside s ↔ ∃ u ∈ s, G.Adj u v := by simp [beside, ht.row]

theorem mem_aroundAll (ht : t.Represents G) :
    v ∈ t.aroundAll s among ↔ v ∈ among ∧ ∀ u ∈ s, u = v ∨ G.Adj u v := by
  have (l : List Nat) (fits : ∀ u ∈ l, u < capacity S) :
      v ∈ l.foldl (fun common v => insert (t.row v) v ∩ common) among ↔
        v ∈ among ∧ ∀ u ∈ l, u = v ∨ G.Adj u v := by
    have := ht.row
    induction l generalizing among <;> grind
  simp [aroundAll, fold_eq, this (toList s) fun _ mem => lt_capacity (mem_toList.mp mem)]

end Table

/-- The game in which I may play on `mine` and they on `theirs` is worth at least `least` to me. -/
structure Fact (S : Type) where
  mine : S
  theirs : S
  least : Worth

structure Fact.Holds (fact : Fact S) (G : Graph) : Prop where
  inRange : ∀ v, v ∈ fact.mine ∨ v ∈ fact.theirs → v < G.size
  bound : Bound G (· ∈ fact.mine) (· ∈ fact.theirs) fact.least.value

/-- The bound of an earlier fact, which must hold for the position `(mine, theirs)` too. -/
@[inline] def least (facts : Array (Fact S)) (mine theirs : S) : Reader Worth := do
  let fact ← reference facts
  require (within fact.mine mine && within theirs fact.theirs) "a fact is about another position"
  pure fact.least

theorem least_ensures {facts : Array (Fact S)} {mine theirs : S} (hold : ∀ fact ∈ facts, fact.Holds G) :
    (least facts mine theirs).Ensures fun w => Bound G (· ∈ mine) (· ∈ theirs) w.value := by
  refine reference_ensures.bind fun fact mem => .require fun h => .pure ?_
  simp only [Bool.and_eq_true, within_iff] at h
  exact (hold fact mem).bound.mono (fun v _ => h.1 v) fun v _ => h.2 v

@[inline] def add (t : Table S) (sum part : Fact S) : Reader (Fact S) := do
  -- A loop that named `sum` would put it on the heap.
  let ⟨mine, theirs, least⟩ := sum
  require (disjoint (part.mine ∪ part.theirs) (mine ∪ theirs)) "the parts of a sum overlap"
  require (isEmpty mine || all (fun v => disjoint (t.row v) mine) part.mine)
    "an edge of mine joins two parts of a sum"
  pure ⟨mine ∪ part.mine, theirs ∪ part.theirs, ← least.plus part.least⟩

theorem add_ensures {t : Table S} {sum part : Fact S} (ht : t.Represents G) :
    (add t sum part).Ensures fun new =>
      new.mine = sum.mine ∪ part.mine ∧ new.theirs = sum.theirs ∪ part.theirs ∧
      new.least.value = sum.least.value + part.least.value ∧
      Apart G (· ∈ sum.mine) (· ∈ sum.theirs) (· ∈ part.mine) (· ∈ part.theirs) := by
  refine .require fun disjoint => .require fun noEdge => Worth.plus_ensures.bind fun _ eq => .pure ?_
  simp only [Bool.or_eq_true, isEmpty_iff, all_iff, disjoint_iff, mem_union, ht.row] at disjoint noEdge
  exact ⟨rfl, rfl, eq, by grind, fun u v hu hv adj => noEdge.elim (· u hu) (· v hv u adj.symm hu)⟩

theorem add_holds {t : Table S} {sum part : Fact S} (ht : t.Represents G) (first : sum.Holds G)
    (second : part.Holds G) : (add t sum part).Ensures (·.Holds G) := by
  refine (add_ensures ht).mono fun new ⟨mine, theirs, least, apart⟩ => ⟨?_, ?_⟩
  · have := first.inRange; have := second.inRange; grind
  · simpa only [mine, theirs, least, mem_union] using first.bound.add second.bound apart

/-- Copies a fact from the graph `source` to `t`. Vertex `v` goes to `images.getD v 0`. -/
@[specialize] def copy (t source : Table S) (fact : Fact S) (images : Array Nat) : Reader (Fact S) := do
  let f v := images.getD v 0
  let vertices := fact.mine ∪ fact.theirs
  let origins := fold (fun origins v => origins.setIfInBounds (f v) v) (Array.replicate t.size 0) vertices
  let g w := origins.getD w 0
  let mine : S := image f fact.mine
  let isUndone v := f v < t.size && g (f v) == v
  let keeps v :=
    let had := source.row v
    let found := t.row (f v)
    isUndone v && (!has fact.mine v || allInBoth (fun w => has had (g w)) found mine) &&
      (!has fact.theirs v || allInBoth (fun u => has found (f u)) had fact.theirs)
  require (all keeps vertices)
    (if all isUndone vertices then "a map gives me an edge, or drops one of theirs"
    else "an image is used twice")
  pure ⟨mine, image f fact.theirs, fact.least⟩

theorem copy_ensures {t source : Table S} {fact : Fact S} {images : Array Nat} (ht : t.Represents G)
    (hs : source.Represents H) (inRange : ∀ v, v ∈ fact.mine ∨ v ∈ fact.theirs → v < H.size) :
    (copy t source fact images).Ensures fun new =>
      (∀ w, w ∈ new.mine ↔ ∃ v ∈ fact.mine, images.getD v 0 = w) ∧
      (∀ w, w ∈ new.theirs ↔ ∃ v ∈ fact.theirs, images.getD v 0 = w) ∧ new.least = fact.least ∧
      IsCopy H G (images.getD · 0) (· ∈ fact.mine) (· ∈ fact.theirs) := by
  unfold copy
  extract_lets f vertices origins g mine isUndone keeps
  show Ensures _ fun new : Fact S => (∀ w, w ∈ new.mine ↔ ∃ v ∈ fact.mine, f v = w) ∧
    (∀ w, w ∈ new.theirs ↔ ∃ v ∈ fact.theirs, f v = w) ∧ _ ∧ IsCopy H G f _ _
  refine .require fun kept => .pure ?_
  simp only [keeps, isUndone, vertices, all_iff, allInBoth_iff, mem_union, Bool.and_eq_true, Bool.or_eq_true,
    Bool.not_eq_true', has_eq_false, has_iff, decide_eq_true_eq, beq_iff_eq, ht.size, ht.row, hs.row] at kept
  have undone v mem := (kept v mem).1.1
  have mem_part (s : S) (part : ∀ v ∈ s, v ∈ fact.mine ∨ v ∈ fact.theirs) (w) :
      w ∈ (image f s : S) ↔ ∃ v ∈ s, f v = w :=
    mem_image fun v mem => Nat.lt_of_lt_of_le (undone v (part v mem)).1 ht.fits
  have mem_mine := mem_part fact.mine fun _ => .inl
  have gains u (hu : u ∈ fact.mine) := (kept u (.inl hu)).1.2.resolve_left (· hu)
  have drops u (hu : u ∈ fact.theirs) := (kept u (.inr hu)).2.resolve_left (· hu)
  exact ⟨mem_mine, mem_part fact.theirs fun _ => .inr, rfl, fun v mem => ⟨inRange v mem, (undone v mem).1⟩,
    fun u v hu hv eq => by rw [← (undone u hu).2, eq, (undone v hv).2],
    fun u v hu hv adj => (undone v (.inl hv)).2 ▸ gains u hu (f v) ⟨adj, (mem_mine _).2 ⟨v, hv, rfl⟩⟩,
    fun u v hu hv adj => drops u hu v ⟨adj, hv⟩⟩

theorem copy_holds {t source : Table S} {fact : Fact S} {images : Array Nat} (ht : t.Represents G)
    (hs : source.Represents H) (h : fact.Holds H) : (copy t source fact images).Ensures (·.Holds G) := by
  refine (copy_ensures ht hs h.inRange).mono fun new ⟨mine, theirs, least, isCopy⟩ => ⟨?_, ?_⟩
  · simp only [mine, theirs]
    rintro _ (⟨v, mem, rfl⟩ | ⟨v, mem, rfl⟩)
    · exact (isCopy.inRange v (.inl mem)).2
    · exact (isCopy.inRange v (.inr mem)).2
  · simpa only [mine, theirs, least] using h.bound.copy isCopy

/-- Their moves in `goal` that `premise` refutes, given that it has no more of my vertices. -/
@[inline] def refuted (t : Table S) (goal premise : Fact S) : S :=
  let leftOut := goal.theirs \ premise.theirs
  if premise.least.beats goal.least (if isEmpty leftOut then Worth.unit else 0) then
    t.aroundAll leftOut (goal.theirs \ premise.mine)
  else ∅

theorem of_mem_refuted {t : Table S} {goal premise : Fact S} {w : Nat} (ht : t.Represents G)
    (mem : w ∈ refuted t goal premise) :
    w ∈ goal.theirs ∧ Refutes G (· ∈ goal.theirs) goal.least.value.number (· ∈ premise.mine)
      (· ∈ premise.theirs) premise.least.value w := by
  simp only [refuted] at mem
  generalize less : (if isEmpty (goal.theirs \ premise.theirs) then Worth.unit else 0) = amount at mem
  split at mem
  next beats =>
    rw [Worth.beats_iff] at beats
    simp only [Table.mem_aroundAll ht, mem_diff] at mem
    refine ⟨mem.1.1, mem.1.2, fun v a b => mem.2 v ⟨a, b⟩, ?_⟩
    split at less <;> subst less
    next whole => exact .inr ⟨by simpa using whole, beats⟩
    next => exact .inl (by simpa using beats)
  next => exact (not_mem_empty mem).elim

/-- Whether `premise` shows that `goal` is not at most the left option of its bound. -/
@[inline] def beatsLeftOption (goal premise : Fact S) : Bool :=
  within goal.theirs premise.theirs && premise.least.beats goal.least (Worth.gap goal.least.height 48)

theorem of_beatsLeftOption {goal premise : Fact S} {l : Int} (h : beatsLeftOption goal premise)
    (left : leftOption goal.least.value.number = some l) :
    (∀ v ∈ goal.theirs, v ∈ premise.theirs) ∧ ⟨l, true⟩ ≤ premise.least.value := by
  simp only [beatsLeftOption, Bool.and_eq_true, within_iff, Worth.beats_iff] at h
  have := Worth.leftOption_le_gap left
  exact ⟨h.1, Value.le_trans (by simp only [Value.le_def, and_true]; omega) h.2⟩

/-- Checks that the images pair the whole graph. -/
@[specialize] def paired (t : Table S) (images : Array Nat) : Reader Unit := do
  let f v := images.getD v 0
  let _ ← copy t t ⟨t.vertices, t.vertices, .zero⟩ images
  require (all (fun v => f v != v && f (f v) == v || has (t.row v) (f v)) t.vertices) "a vertex is not paired"
  pure ()

theorem paired_ensures {t : Table S} {images : Array Nat} (ht : t.Represents G) :
    (paired t images).Ensures fun _ =>
      IsPairing G (images.getD · 0) ∧ IsCopy G G (images.getD · 0) (· < G.size) (· < G.size) := by
  refine (copy_ensures ht ht (by simp [ht.vertices])).bind fun _ ⟨_, _, _, isCopy⟩ =>
    .require fun pairs => .pure ?_
  simp only [ht.vertices] at isCopy
  simp only [all_iff, Bool.or_eq_true, Bool.and_eq_true, bne_iff_ne, beq_iff_eq, has_iff, ht.row,
    ht.vertices] at pairs
  exact ⟨⟨fun v lt => (isCopy.inRange v (.inl lt)).2,
    fun u hu v hv => isCopy.injective u v (.inl hu) (.inl hv),
    fun u hu v hv => isCopy.mine u v hu hv, pairs⟩, isCopy⟩

end Verified.Col
