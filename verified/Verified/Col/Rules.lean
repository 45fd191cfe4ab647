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
  fold (fun common v => common ∩ insert (t.row v) v) among s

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
    (least facts mine theirs).Ensures fun w => Bound G (· ∈ mine) (· ∈ theirs) w.value := sorry

@[inline] def add (t : Table S) (sum part : Fact S) : Reader (Fact S) := do
  require (disjoint (part.mine ∪ part.theirs) (sum.mine ∪ sum.theirs)) "the parts of a sum overlap"
  require (disjoint (t.beside part.mine) sum.mine) "an edge of mine joins two parts of a sum"
  pure ⟨sum.mine ∪ part.mine, sum.theirs ∪ part.theirs, ← sum.least.plus part.least⟩

theorem add_ensures {t : Table S} {sum part : Fact S} (ht : t.Represents G) :
    (add t sum part).Ensures fun new =>
      new.mine = sum.mine ∪ part.mine ∧ new.theirs = sum.theirs ∪ part.theirs ∧
      new.least.value = sum.least.value + part.least.value ∧
      Apart G (· ∈ sum.mine) (· ∈ sum.theirs) (· ∈ part.mine) (· ∈ part.theirs) := sorry

/-- Copies a fact from the graph `source` to `t`. Vertex `v` goes to `images.getD v 0`. -/
@[specialize] def copy (t source : Table S) (fact : Fact S) (images : Array Nat) : Reader (Fact S) := do
  let f v := images.getD v 0
  let vertices := fact.mine ∪ fact.theirs
  let _ ← readEach (state := (∅ : S)) (s := vertices) fun taken v => do
    require (f v < t.size && !has taken (f v)) "an image is used twice"
    pure (insert taken (f v))
  let mine : S := image f fact.mine
  let theirs : S := image f fact.theirs
  let keeps v :=
    let kept : S := image f (source.row v ∩ vertices)
    let found := t.row (f v)
    (!has fact.mine v || within (found ∩ mine) kept) && (!has fact.theirs v || within (kept ∩ theirs) found)
  require (all keeps vertices) "a map gives me an edge, or drops one of theirs"
  pure ⟨mine, theirs, fact.least⟩

theorem copy_ensures {t source : Table S} {fact : Fact S} {images : Array Nat} (ht : t.Represents G)
    (hs : source.Represents H) (inRange : ∀ v, v ∈ fact.mine ∨ v ∈ fact.theirs → v < H.size) :
    (copy t source fact images).Ensures fun new =>
      (∀ w, w ∈ new.mine ↔ ∃ v ∈ fact.mine, images.getD v 0 = w) ∧
      (∀ w, w ∈ new.theirs ↔ ∃ v ∈ fact.theirs, images.getD v 0 = w) ∧ new.least = fact.least ∧
      IsCopy H G (images.getD · 0) (· ∈ fact.mine) (· ∈ fact.theirs) := sorry

/-- Their moves in `goal` that `premise` refutes, given that it has no more of my vertices. -/
@[inline] def refuted (t : Table S) (goal premise : Fact S) : S :=
  let leftOut := goal.theirs \ premise.theirs
  if premise.least.beats goal.least (if isEmpty leftOut then 0x1000000000000 else 0) then
    t.aroundAll leftOut (goal.theirs \ premise.mine)
  else ∅

theorem of_mem_refuted {t : Table S} {goal premise : Fact S} {w : Nat} (ht : t.Represents G)
    (mem : w ∈ refuted t goal premise) :
    w ∈ goal.theirs ∧ Refutes G (· ∈ goal.theirs) goal.least.value.number (· ∈ premise.mine)
      (· ∈ premise.theirs) premise.least.value w := sorry

/-- Whether `premise` shows that `goal` is not at most the left option of its bound. -/
@[inline] def beatsLeftOption (goal premise : Fact S) : Bool :=
  within goal.theirs premise.theirs && premise.least.beats goal.least (Worth.gap goal.least.height 48)

theorem of_beatsLeftOption {goal premise : Fact S} {l : Int} (h : beatsLeftOption goal premise)
    (left : leftOption goal.least.value.number = some l) :
    (∀ v ∈ goal.theirs, v ∈ premise.theirs) ∧ ⟨l, true⟩ ≤ premise.least.value := sorry

/-- Checks that the images pair the whole graph. -/
@[specialize] def paired (t : Table S) (images : Array Nat) : Reader Unit := do
  let f v := images.getD v 0
  let _ ← copy t t ⟨t.vertices, t.vertices, .zero⟩ images
  require (all (fun v => f v != v && f (f v) == v || has (t.row v) (f v)) t.vertices) "a vertex is not paired"

theorem paired_ensures {t : Table S} {images : Array Nat} (ht : t.Represents G) :
    (paired t images).Ensures fun _ =>
      IsPairing G (images.getD · 0) ∧ IsCopy G G (images.getD · 0) (· < G.size) (· < G.size) := sorry

end Verified.Col
