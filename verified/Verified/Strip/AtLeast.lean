import Verified.Col.Bound
import Verified.Strip.Numbering
import Verified.Strip.Pairing

/-! # The ordinary rules on a member, with its vertices named by their units -/

namespace Verified.Strips

open Col Layout

/-- On the member of length `n`, the position `(A, B)` is worth at least `y` to me. -/
def AtLeast (s : Layout) (n : Nat) (A B : Region) (y : Value) : Prop :=
  Bound (s.member n) (fun z => A (s.name n z)) (fun z => B (s.name n z)) y

/-- The premise `(A', B') ≥ y` refutes their move `w` in a goal `(_, B) ≥ x`. -/
structure Counters (S : Shape) (n : Nat) (B : Region) (x : Int) (A' B' : Region) (y : Value) (w : Vertex) :
    Prop where
  notMine : ¬ A' w
  barred : ∀ v, B v → ¬ B' v → v = w ∨ S.Adj n v w
  reaches : ⟨x, true⟩ ≤ y ∨ (∀ v, B v → B' v) ∧ ⟨x - ONE, true⟩ ≤ y

namespace AtLeast
variable {s : Layout} {m n : Nat} {A B A' B' : Region} {y z : Value} {x : Int} {p : Placement}

theorem mono (h : AtLeast s n A B y) (mine : ∀ v, A v → A' v) (theirs : ∀ v, B' v → B v) :
    AtLeast s n A' B' y :=
  Bound.mono h (fun _ _ => mine _) fun _ _ => theirs _

theorem add (h : AtLeast s n A B y) (h' : AtLeast s n A' B' z) (admits : s.shape.Admits n)
    (disjoint : ∀ v, A v ∨ B v → A' v ∨ B' v → False) (noEdge : ∀ u v, A u → A' v → ¬ s.shape.Adj n u v) :
    AtLeast s n (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) (y + z) :=
  Bound.add h h' ⟨fun _ => disjoint _, fun _ _ hu hv adj => noEdge _ _ hu hv ((adj_name admits).1 adj).2.2⟩

theorem copy (h : AtLeast s m A B y) (source : s.shape.Admits m) (target : s.shape.Admits n)
    (fits : p.Fits s.shape m n A B) : AtLeast s n (p.images A) (p.images B) y := by
  have isCopy : IsCopy (s.member m) (s.member n) (fun z => s.number n (p.image (s.name m z)))
      (fun z => A (s.name m z)) (fun z => B (s.name m z)) := by
    refine ⟨fun v mem => ?_, fun u v hu hv eq => ?_, fun u v hu hv => ?_, fun u v hu hv => ?_⟩
    · rw [size_member, size_member]; exact (fits.has _ mem).imp has_name.1 number_lt
    · exact name_inj.1 (fits.injective _ _ hu hv ((number_inj (fits.has _ hu).2 (fits.has _ hv).2).1 eq))
    · have ⟨hasU, imageU⟩ := fits.has _ (.inl hu)
      have ⟨hasV, imageV⟩ := fits.has _ (.inl hv)
      rw [adj_number target imageU imageV, adj_name source]
      exact fun adj => ⟨has_name.1 hasU, has_name.1 hasV, fits.mine _ _ hu hv adj⟩
    · rw [adj_number target (fits.has _ (.inr hu)).2 (fits.has _ (.inr hv)).2, adj_name source]
      exact fun adj => fits.theirs _ _ hu hv adj.2.2
  refine (Bound.copy h isCopy).mono ?_ ?_
  · rintro _ - ⟨v, mem, rfl⟩
    exact ⟨_, mem, (name_number (fits.has _ (.inl mem)).2).symm⟩
  · rintro w - ⟨v, mem, eq⟩
    refine ⟨s.number m v, ?_⟩
    rw [name_number (fits.has _ (.inr mem)).1, eq]; exact ⟨mem, number_name⟩

theorem all (admits : s.shape.Admits n) (has : ∀ v, B v → s.shape.Has n v)
    (moves : ∀ w, B w → ∃ A' B' y,
      AtLeast s n A' B' y ∧ (∀ v, A' v → A v) ∧ Counters s.shape n B x A' B' y w)
    (left : ∀ l, leftOption x = some l → AtLeast s n A B ⟨l, true⟩) : AtLeast s n A B ⟨x, false⟩ := by
  refine Bound.all (fun w inRange move => ?_) left
  obtain ⟨A', B', y, premise, mine, counters⟩ := moves _ move
  refine Bound.answered premise (fun _ => mine _) inRange move ⟨counters.notMine, fun v mem out => ?_,
    counters.reaches.imp_right fun ⟨whole, le⟩ => ⟨fun _ => whole _, le⟩⟩
  exact (counters.barred _ mem out).imp name_inj.1 fun adj =>
    (adj_name admits).2 ⟨has_name.1 (has _ mem), size_member ▸ inRange, adj⟩

theorem pairing (admits : s.shape.Admits n) (pairs : Pairs s.shape n p) :
    AtLeast s n (s.shape.Has n) (s.shape.Has n) ⟨0, false⟩ := by
  have has {z} (lt : z < (s.member n).size) : s.shape.Has n (s.name n z) := has_name.2 (size_member ▸ lt)
  have image {z} (lt : z < (s.member n).size) := pairs.has _ (has lt)
  refine (Bound.pairing (f := fun z => s.number n (p.image (s.name n z)))
    ⟨fun v lt => ?_, fun u hu v hv eq => ?_, fun u hu v hv adj => ?_, fun v lt => ?_⟩).mono
    (fun _ _ => has) fun _ lt _ => lt
  · rw [size_member]; exact number_lt (image lt)
  · exact name_inj.1 (pairs.injective _ _ (has hu) (has hv) ((number_inj (image hu) (image hv)).1 eq))
  · rw [adj_number admits (image hu) (image hv), pairs.adj _ _ (has hu) (has hv)] at adj
    simpa using (adj_number admits (has hu) (has hv)).2 adj
  · rcases pairs.paired _ (has lt) with ⟨moved, back⟩ | adj
    · exact .inl ⟨fun eq => moved (by rw [← name_number (image lt), eq]),
        by rw [name_number (image lt), back, number_name]⟩
    · right; simpa using (adj_number admits (has lt) (image lt)).2 adj

end AtLeast

end Verified.Strips
