import Verified.Col.Rules
import Verified.Strip.Numbering

/-! # Reading a strip, and building its members -/

namespace Verified.Strips

open Col Reader VertexSet

/-- Reads a list of edges whose ends are below `ends`. -/
def readEdges (ends : Nat) (allowsLoops := false) :
    Reader (List {edge : Nat × Nat // edge.1 < ends ∧ edge.2 < ends}) := do
  let push (edges : Array _) := do
    let edge := (← number, ← number)
    require (edge.1 != edge.2 || allowsLoops) "the strip has a loop"
    if h : edge.1 < ends ∧ edge.2 < ends then pure (edges.push ⟨edge, h⟩)
    else reject "an edge's end is out of range"
  pure (← times push (← below (ends * ends + 1) "the number of edges") #[]).toList

def Layout.read : Reader Layout := do
  let width := (← below 1024 "the width").succ
  let isRing := (← below 2 "a switch") == 1
  let inside := (← readEdges width).unattach
  let next ← readEdges width (allowsLoops := true)
  let first := (← readEdges (width + 26)).unattach
  let last := (← readEdges (width + 26)).unattach
  let every := (← readEdges (width + 26)).unattach
  let strip : Strip := { width, isRing, inside, next := next.unattach, first, last, every }
  pure ⟨strip, _, rfl, Nat.succ_pos _, fun _ mem => (List.mem_unattach.1 mem).1⟩

/-- The edges of the member of length `n`. -/
def Layout.edges (s : Layout) (n : Nat) : List (Nat × Nat) :=
  let letters := s.letters
  let vertex k a := if a < s.width then k * s.width + a else n * s.width + letters.idxOf a
  let join k k' (edges : List (Nat × Nat)) := edges.map fun (a, b) => (vertex k a, vertex k' b)
  (List.range n).flatMap fun k =>
    join k k (s.inside ++ s.every ++ (if k = 0 then s.first else []) ++ if k + 1 = n then s.last else []) ++
      if k + 1 < n then join k (k + 1) s.next else if s.isRing then join k 0 s.next else []

theorem Layout.mem_edges {s : Layout} {n u v : Nat} : (u, v) ∈ s.edges n ↔ (s.member n).edge u v := by
  simp only [edges, ← Strip.vertex.eq_1, List.mem_flatMap, List.mem_range, Strip.member]
  refine exists_congr fun k => and_congr_right fun _ => ?_
  generalize s.vertex n = vertex
  by_cases inner : k + 1 < n
  · simp [inner, show k + 1 ≠ n by omega]; grind
  · simp [show k + 1 = n by omega]; grind

variable {S : Type} [VertexSet S]

/-- Joins two different vertices. -/
@[inline] def join (rows : Array S) (edge : Nat × Nat) : Array S :=
  if edge.1 < rows.size ∧ edge.2 < rows.size ∧ edge.1 ≠ edge.2 then
    (rows.modify edge.1 (insert · edge.2)).modify edge.2 (insert · edge.1)
  else rows

theorem join_spec {size : Nat} (fits : size ≤ capacity S) (edges : List (Nat × Nat)) (rows : Array S)
    (eq : rows.size = size) : (edges.foldl join rows).size = size ∧ ∀ u v,
      v ∈ (edges.foldl join rows).getD u ∅ ↔ v ∈ rows.getD u ∅ ∨
        u < size ∧ v < size ∧ u ≠ v ∧ ((u, v) ∈ edges ∨ (v, u) ∈ edges) := by
  induction edges generalizing rows with
  | nil => simpa
  | cons edge edges ih =>
    obtain ⟨a, b⟩ := edge
    have ⟨same, mem⟩ := ih (join rows (a, b)) (by unfold join; split <;> simp [eq])
    refine ⟨same, fun u v => ?_⟩
    have one : v ∈ (join rows (a, b)).getD u ∅ ↔ v ∈ rows.getD u ∅ ∨
        u < size ∧ v < size ∧ u ≠ v ∧ (u = a ∧ v = b ∨ v = a ∧ u = b) := by
      clear ih same mem
      unfold join; split
      · by_cases lt : u < rows.size
        · simp only [Array.getD, Array.size_modify, lt, dite_true, Array.getInternal_eq_getElem,
            Array.getElem_modify]
          grind
        · simp [Array.getD, lt]; omega
      · grind
    rw [List.foldl_cons, mem, one]
    simp only [List.mem_cons, Prod.mk.injEq]
    clear ih same mem one
    grind

/-- The member of length `n`. -/
@[specialize] def Layout.table (s : Layout) (n : Nat) : Table S :=
  .ofRows ((s.edges n).foldl join (Array.replicate (s.size n) ∅))

theorem Layout.table_represents {s : Layout} {n : Nat} (fits : s.size n ≤ capacity S) :
    (s.table n : Table S).Represents (s.member n) := by
  have ⟨size, mem⟩ := join_spec fits (s.edges n) (Array.replicate (s.size n) ∅) Array.size_replicate
  refine ⟨size.trans size_member.symm, size_member ▸ fits, fun v => ?_, fun u v => (mem u v).trans ?_⟩
  · simp only [table, Table.ofRows, size, mem_range fits, size_member]
  · have : v ∉ (Array.replicate (s.size n) (∅ : S)).getD u ∅ := by unfold Array.getD; split <;> simp
    simp only [this, false_or, mem_edges, Graph.Adj, size_member]

/-- Members of a strip, each built when it is first needed. -/
structure Members (S : Type) [VertexSet S] (s : Layout) where
  tables : Array (Thunk (Table S))
  tables_eq : ∀ n (h : n < tables.size), tables[n].get = s.table n

@[inline] def Members.upTo (s : Layout) (longest : Nat) : Members S s :=
  ⟨.ofFn fun n : Fin (longest + 1) => .mk fun _ => s.table n, fun _ _ => by rw [Array.getElem_ofFn]; rfl⟩

@[inline] def Members.get {s : Layout} (members : Members S s) (n : Nat) : Table S :=
  if h : n < members.tables.size then members.tables[n].get else s.table n

theorem Members.represents {s : Layout} (members : Members S s) {n : Nat} (fits : s.size n ≤ capacity S) :
    (members.get n).Represents (s.member n) := by
  simpa only [get, members.tables_eq, dite_eq_ite, ite_self] using Layout.table_represents fits

/-- What stays the same through a section. -/
structure Context (S : Type) [VertexSet S] where
  strip : Layout
  longest : Nat
  fits : strip.size longest ≤ capacity S
  members : Members S strip

namespace Context
variable (c : Context S) {n : Nat}

theorem holds (le : n ≤ c.longest) : c.strip.size n ≤ capacity S := Nat.le_trans (Layout.size_mono le) c.fits

theorem represents (le : n ≤ c.longest) : (c.members.get n).Represents (c.strip.member n) :=
  c.members.represents (c.holds le)

/-- Reads the length of a member. -/
@[inline] def readLength : Reader Nat := do
  let n ← below (c.longest + 1) "a length"
  require (n ≥ if c.strip.isRing then 3 else 1) s!"the strip has no member of length {n}"
  pure n

theorem readLength_ensures : c.readLength.Ensures fun n => n ≤ c.longest ∧ c.strip.shape.Admits n :=
  below_ensures.bind fun n _ => .require fun _ => .pure (by grind [Shape.Admits, Layout.shape])

end Context

end Verified.Strips
