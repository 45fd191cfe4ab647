import Verified.Strip.AtLeast
import Verified.Strip.Sites
import Verified.Strip.Size

/-!
# Why the rules of theorems are sound

Each rule is checked on the shortest instance of its goal. Here it is shown to hold for all instances, as one
step of an induction on their size.
-/

namespace Verified.Strips

open Col

/-- Each instance of `P` that is smaller than `size` is worth at least `y`. -/
def Pattern.HoldsBelow (P : Pattern) (s : Layout) (y : Value) (size : Nat) : Prop :=
  ∀ e, P.Growth e → Smaller (copies e P.mine) (copies e P.theirs) size →
    AtLeast s (P.length + e P.length) (copies e P.mine) (copies e P.theirs) y

/-- `(A, B) ≥ y` lies within the goal `P`. It holds as the goal grows at its sites, while that stays smaller
than `size`. -/
structure Grows (s : Layout) (P : Pattern) (size : Nat) (A B : Region) (y : Value) (IsSite : Nat → Prop) :
    Prop where
  mine : ∀ x, A x → P.mine x
  theirs : ∀ x, B x → P.theirs x
  bound : ∀ e, P.Growth e → (∀ k, e k < e (k + 1) → IsSite k) →
    Smaller (copies e P.mine) (copies e P.theirs) size →
      AtLeast s (P.length + e P.length) (copies e A) (copies e B) y

/-- The vertices that either player has. -/
abbrev Pattern.vertices (P : Pattern) : Region := fun x => P.mine x ∨ P.theirs x

/-- The part `Q` keeps up if the goal grows at unit `k` by multiples of `step`: at most one unit with
vertices lies there, and that may be repeated so often. -/
def Pattern.KeepsUp (Q : Pattern) (p : Placement) (step k : Nat) : Prop :=
  ∀ j, Occupies Q.vertices j → p.unit j = k →
    (Q.step ∣ step ∧ ∃ r ∈ Q.runs, r.Has j) ∧ ∀ j', Occupies Q.vertices j' → p.unit j' = k → j' = j

variable {s : Layout} {P Q : Pattern} {p : Placement} {A B A' B' : Region} {y z : Value} {size : Nat}
  {e : Nat → Nat} {IsSite IsSite' : Nat → Prop} {r : Run}

/-! ## Sums of parts -/

/-- The growth of a part that goes with a growth of its goal. -/
theorem Pattern.Valid.inStep (goal : P.Valid s.shape) (part : Q.Valid s.shape) (inRow : p.InRow P.length)
    (h : P.Growth e) (keepsUp : ∀ k, e k < e (k + 1) → Q.KeepsUp p P.step k) :
    ∃ d, Q.Growth d ∧ InStep s.shape p Q.vertices Q.length P.length d e := by
  classical
  let more j := if Occupies Q.vertices j then e (p.unit j + 1) - e (p.unit j) else 0
  obtain ⟨d, zero, succ⟩ : ∃ d : Nat → Nat, d 0 = 0 ∧ ∀ j, d (j + 1) = d j + more j :=
    ⟨fun j => Nat.rec 0 (fun j before => before + more j) j, rfl, fun _ => rfl⟩
  have repeated j (lt : d j < d (j + 1)) : Occupies Q.vertices j ∧ e (p.unit j) < e (p.unit j + 1) := by
    simp only [succ, more] at lt; split at lt
    · exact ⟨‹_›, by omega⟩
    · omega
  have allowed j (lt : d j < d (j + 1)) := keepsUp _ (repeated j lt).2 j (repeated j lt).1 rfl
  have growth : Q.Growth d := by
    refine ⟨zero, fun j => succ j ▸ Nat.le_add_right _ _, fun j => ?_, fun j lt => (allowed j lt).1.2⟩
    induction j with
    | zero => rw [zero]; exact Nat.dvd_zero _
    | succ j ih =>
      refine succ j ▸ Nat.dvd_add ih ?_
      rcases Nat.lt_or_ge (d j) (d (j + 1)) with lt | _
      · simp only [more, if_pos (repeated j lt).1]
        exact Nat.dvd_trans (allowed j lt).1.1 (Nat.dvd_sub (h.dvd _) (h.dvd _))
      · rw [show more j = 0 by have := succ j; omega]; exact Nat.dvd_zero _
  refine ⟨d, growth, part.admits, goal.admits, part.stretch growth, goal.stretch h, inRow, fun j used => ?_,
    fun j j' _ used' same lt => ((allowed j lt).2 j' used' same.symm).symm⟩
  have := h.le_succ (p.unit j)
  simp only [succ, more, if_pos used]; omega

theorem Alike.hasTwin {runs : List Run} {j : Nat} (alike : Alike runs A) (mem : r ∈ runs) (has : r.Has j)
    (long : r.start + 2 ≤ r.stop) : HasTwin A j :=
  ⟨max r.start (j - 1), by omega, fun v hv =>
    ⟨alike r mem _ _ has (by omega) v hv, alike r mem _ _ has (by omega) v hv⟩⟩

/-- A part grows wherever it keeps up. It must hold at the goal's size, or else lack one of its vertices. -/
theorem Grows.part (goal : P.Valid s.shape) (part : Q.Valid s.shape) (inRow : p.InRow P.length)
    (fits : p.Fits s.shape Q.length P.length Q.mine Q.theirs)
    (mine : ∀ x, p.images Q.mine x → P.mine x) (theirs : ∀ x, p.images Q.theirs x → P.theirs x)
    (holds : Q.HoldsBelow s y (size + 1) ∨ Q.HoldsBelow s y size ∧
      ∃ x, P.mine x ∧ ¬ p.images Q.mine x ∨ P.theirs x ∧ ¬ p.images Q.theirs x) :
    Grows s P (size + 1) (p.images Q.mine) (p.images Q.theirs) y (Q.KeepsUp p P.step) := by
  refine ⟨mine, theirs, fun e h keepsUp smaller => ?_⟩
  obtain ⟨d, growth, inStep⟩ := goal.inStep part inRow h keepsUp
  have longer := fits.stretched inStep fun j repeated => by
    obtain ⟨r, mem, has⟩ := growth.inRun j repeated
    have long := (part.inner r mem).2.1
    exact ⟨part.alikeMine.hasTwin mem has long, part.alikeTheirs.hasTwin mem has long⟩
  have imageMine := inStep.images_copies fun _ => Or.inl
  have imageTheirs := inStep.images_copies fun _ => Or.inr
  rw [← imageMine, ← imageTheirs]
  refine AtLeast.copy ?_ (part.admits.add _) (goal.admits.add _) longer
  rcases holds with holds | ⟨holds, x, lacks⟩ <;> refine holds d growth (.of_images ?_ longer) <;>
    rw [imageMine, imageTheirs]
  · exact smaller.of_within (fun _ => mine _) fun _ => theirs _
  · obtain ⟨x, rfl⟩ := inStep.goal.project_onto x
    exact smaller.of_lacks (fun _ => mine _) (fun _ => theirs _) (x := x) lacks

theorem Grows.empty : Grows s P size (fun _ => False) (fun _ => False) ⟨0, false⟩ IsSite :=
  ⟨nofun, nofun, fun _ _ _ _ => Bound.empty⟩

/-- A sum grows where both of its terms do, and one of them has no vertex. -/
theorem Grows.add {IsBoth : Nat → Prop} (h : Grows s P size A B y IsSite)
    (h' : Grows s P size A' B' z IsSite') (goal : P.Valid s.shape)
    (disjoint : ∀ v, A v ∨ B v → A' v ∨ B' v → False)
    (noEdge : ∀ u v, A u → A' v → ¬ s.shape.Adj P.length u v)
    (sites : ∀ k, IsBoth k → IsSite k ∧ IsSite' k ∧ ¬ (Occupies A k ∧ Occupies A' k)) :
    Grows s P size (fun v => A v ∨ A' v) (fun v => B v ∨ B' v) (y + z) IsBoth := by
  refine ⟨fun x => (·.elim (h.mine x) (h'.mine x)), fun x => (·.elim (h.theirs x) (h'.theirs x)),
    fun e growth both smaller => ?_⟩
  have sites k repeated := sites k (both k repeated)
  refine (h.bound e growth (fun k lt => (sites k lt).1) smaller).add
    (h'.bound e growth (fun k lt => (sites k lt).2.1) smaller) (goal.admits.add _) (fun _ => disjoint _)
    fun u v hu hv adj => ?_
  rcases (goal.stretch growth).adj_project goal.admits adj with adj | ⟨k, a, b, eqU, eqV, repeated⟩
  · exact noEdge _ _ hu hv adj
  · exact (sites k repeated).2.2 ⟨⟨a, eqU ▸ hu⟩, ⟨b, eqV ▸ hv⟩⟩

/-! ## The rules -/

namespace Pattern

/-- Two descriptions of one instance. -/
theorem Valid.same_instance {e' : Nat → Nat} (valid : P.Valid s.shape) (h : P.Growth e) (h' : P.Growth e')
    (agree : Agree P.runs e e') : e P.length = e' P.length ∧
      copies e P.mine = copies e' P.mine ∧ copies e P.theirs = copies e' P.theirs :=
  ⟨valid.length_congr agree, valid.copies_congr h h' agree valid.alikeMine,
    valid.copies_congr h h' agree valid.alikeTheirs⟩

theorem HoldsBelow.weaken (h : P.HoldsBelow s y size) (le : z ≤ y) : P.HoldsBelow s z size :=
  fun e growth smaller => Bound.weaken (h e growth smaller) le

/-- A lemma holds with its runs longer. -/
theorem HoldsBelow.stretched (h : P.HoldsBelow s y size) (valid : P.Valid s.shape) (growth : P.Growth e) :
    (P.stretched e).HoldsBelow s y size := fun e' growth' => by
  have := h _ (valid.growth_andThen growth growth')
  rwa [valid.copies_andThen growth growth', valid.copies_andThen growth growth', andThen,
    ← Nat.add_assoc] at this

/-- Split: a run either does not grow, or grows by at least one step. -/
theorem Valid.by_split {others : List Run} (valid : P.Valid s.shape) (mem : r ∈ P.runs)
    (rest : ∀ r' ∈ P.runs, r' = r ∨ r' ∈ others) (fixed : HoldsBelow { P with runs := others } s y size)
    (longer : (P.stretched (bump r.start P.step)).HoldsBelow s y size) : P.HoldsBelow s y size := by
  intro e h
  by_cases grows : e r.start < e r.stop
  · obtain ⟨e', h', agree⟩ := valid.peel h mem grows
    have first := valid.growth_bump mem (Nat.dvd_refl _)
    obtain ⟨length, mine, theirs⟩ := valid.same_instance (valid.growth_andThen first h') h agree
    rw [← length, ← mine, ← theirs, valid.copies_andThen first h', valid.copies_andThen first h', andThen,
      ← Nat.add_assoc]
    exact longer e' h'
  · refine fixed e ⟨h.zero, h.le_succ, h.dvd, fun k repeated => ?_⟩
    obtain ⟨r', mem', has⟩ := h.inRun k repeated
    refine ⟨r', (rest r' mem').resolve_left ?_, has⟩
    rintro rfl
    have := h.mono r'.start k
    have := h.mono (k + 1) r'.stop
    omega

/-- Sum: the sum has all their vertices, and a site in each run. -/
theorem Valid.by_sum (valid : P.Valid s.shape) (sum : Grows s P size A B y IsSite)
    (whole : ∀ x, P.theirs x → B x) (sites : ∀ r ∈ P.runs, ∃ k, r.Has k ∧ IsSite k) :
    P.HoldsBelow s y size := fun e h => by
  obtain ⟨e', h', agree, atSites⟩ := valid.at_sites h sites
  obtain ⟨length, mine, theirs⟩ := valid.same_instance h h' agree
  rw [length, mine, theirs]
  exact fun smaller => (sum.bound e' h' atSites smaller).mono (fun _ => sum.mine _) fun _ => whole _

/-- A premise refutes their move `w`, and has sites in each run, which flank the move if it is in a unit. -/
def Answers (P : Pattern) (s : Layout) (x : Int) (size : Nat) (w : Vertex) : Prop :=
  ∃ A B y IsSite, Grows s P size A B y IsSite ∧ Counters s.shape P.length P.theirs x A B y w ∧
    ∀ r ∈ P.runs, ∃ first last, r.Has first ∧ r.Has last ∧ IsSite first ∧ IsSite last ∧ first ≤ last ∧
      ∀ t v, w = .unit t v → r.Flanks P.step first last t

/-- All: each move in an instance is one in the pattern, with all growth at the sites of its premise. -/
theorem Valid.by_all {x : Int} (valid : P.Valid s.shape) (long : ∀ r ∈ P.runs, r.start + P.step ≤ r.stop)
    (moves : ∀ w, P.theirs w → P.Answers s x size w)
    (left : ∀ l, leftOption x = some l → P.HoldsBelow s ⟨l, true⟩ size) : P.HoldsBelow s ⟨x, false⟩ size := by
  intro e h smaller
  refine .all (valid.admits.add _) (valid.stretched h).hasTheirs (fun w move => ?_)
    fun l some => left l some e h smaller
  obtain ⟨A, B, y, IsSite, e', sum, h', agree, counters, atSites, calm⟩ : ∃ A B y IsSite e',
      Grows s P size A B y IsSite ∧ P.Growth e' ∧ Agree P.runs e e' ∧
      Counters s.shape P.length P.theirs x A B y (project e' w) ∧ (∀ k, e' k < e' (k + 1) → IsSite k) ∧
      ∀ t v k, project e' w = .unit t v → e' k < e' (k + 1) → k + 2 ≤ t ∨ t + 2 ≤ k := by
    match w with
    | .extra _ =>
      obtain ⟨A, B, y, IsSite, sum, counters, sites⟩ := moves _ move
      obtain ⟨e', h', agree, atSites⟩ := valid.at_sites h (IsSite := IsSite) fun r mem =>
        have ⟨first, _, has, _, site, _⟩ := sites r mem; ⟨first, has, site⟩
      exact ⟨A, B, y, IsSite, e', sum, h', agree, counters, atSites, nofun⟩
    | .unit K v =>
      obtain ⟨t, alike, around⟩ := valid.around h long K
      obtain ⟨A, B, y, IsSite, sum, counters, sites⟩ := moves _ (alike v move)
      obtain ⟨e', h', agree, rfl, atSites⟩ := around IsSite fun r mem =>
        have ⟨first, last, a, b, c, d, le, flanks⟩ := sites r mem
        ⟨first, last, a, b, c, d, le, flanks t v rfl⟩
      exact ⟨A, B, y, IsSite, e', sum, h', agree, counters, fun k lt => (atSites k lt).1,
        fun _ _ k eq lt => (Vertex.unit.inj eq).1 ▸ (atSites k lt).2⟩
  obtain ⟨length, mine, theirs⟩ := valid.same_instance h h' agree
  rw [mine, theirs] at smaller
  rw [length, mine, theirs]
  exact ⟨_, _, y, sum.bound e' h' atSites smaller, fun _ => sum.mine _, counters.notMine,
    fun v mem out => (valid.stretch h').adj_of_project valid.admits calm (counters.barred _ mem out),
    counters.reaches.imp_right fun ⟨whole, le⟩ => ⟨fun _ => whole _, le⟩⟩

/-- Pairing: I have the whole member, and each longer one has a pairing. -/
theorem Valid.by_pairing (valid : P.Valid s.shape) (whole : ∀ x, s.shape.Has P.length x → P.mine x)
    (pairs : ∀ e, P.Growth e → ∃ q, Pairs s.shape (P.length + e P.length) q) :
    P.HoldsBelow s ⟨0, false⟩ size := fun e h _ =>
  have ⟨_, pairs⟩ := pairs e h
  (AtLeast.pairing (valid.admits.add _) pairs).mono
    (fun v has => whole _ (((valid.stretch h).has_project v).2 has)) (valid.stretched h).hasTheirs

/-- A bound that holds below every size holds for every instance. -/
theorem Valid.bound (valid : P.Valid s.shape) (holds : ∀ size, P.HoldsBelow s y size) (h : P.Growth e) :
    AtLeast s (P.length + e P.length) (copies e P.mine) (copies e P.theirs) y := by
  have all {n x} (has : s.shape.Has n x) : x ∈ (List.range (s.size n)).map (s.name n) :=
    List.mem_map.2 ⟨_, List.mem_range.2 (Layout.number_lt has), Layout.name_number has⟩
  obtain ⟨size, smaller⟩ := exists_smaller _ (fun x mem => all ((valid.stretched h).hasMine x mem))
    fun x mem => all ((valid.stretched h).hasTheirs x mem)
  exact holds size e h smaller

end Pattern

end Verified.Strips
