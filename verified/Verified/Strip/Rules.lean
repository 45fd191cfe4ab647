import Verified.Strip.Sum

/-! # The rules that close a goal: Sum, All and Pairing -/

namespace Verified.Strips

open Col Reader VertexSet Layout

variable {S : Type} [VertexSet S] {c : Context S} {task : Task S} {size : Nat}

/-! ## Sum -/

/-- The first and the last site of a sum in a run of its goal. -/
structure Span where
  run : Run
  first : Nat
  last : Nat

/-- Finds the sites of each run. -/
def Marks.spans (marks : Marks) (runs : List Run) : Reader (List Span) := do
  let spans := runs.map fun run =>
    let sites := (List.range' run.start (run.stop - run.start)).filter fun k => (marks.at k).isSite
    Span.mk run (sites.headD run.stop) (sites.getLastD run.stop)
  require (spans.all fun span => span.first < span.run.stop) "a sum does not grow with its goal"
  pure spans

theorem Marks.spans_ensures {marks : Marks} {runs : List Run} : (marks.spans runs).Ensures fun spans =>
    ∀ r ∈ runs, ∃ first last, ⟨r, first, last⟩ ∈ spans ∧ r.Has first ∧ r.Has last ∧
      marks.at first ≠ .blocked ∧ marks.at last ≠ .blocked ∧ first ≤ last := by
  refine .require fun found => .pure fun r mem => ⟨_, _, List.mem_map.2 ⟨r, mem, rfl⟩, ?_⟩
  have found := of_decide_eq_true (List.all_eq_true.1 found _ (List.mem_map_of_mem mem))
  dsimp only at found
  generalize eq : (List.range' r.start (r.stop - r.start)).filter _ = sites at found ⊢
  have ascending : sites.Pairwise (· < ·) := eq ▸ (List.pairwise_lt_range' ..).filter _
  have site k (mem : k ∈ sites) : r.Has k ∧ marks.at k ≠ .blocked := by
    simp only [← eq, List.mem_filter, List.mem_range'_1] at mem
    exact ⟨by omega, fun blocked => by simp [blocked, Mark.isSite] at mem⟩
  match sites with
  | [] => exact absurd found (Nat.lt_irrefl _)
  | first :: rest =>
    rw [List.getLastD_cons]
    have last := List.getLastD_mem_cons (l := rest) (a := first)
    refine ⟨(site _ (.head _)).1, (site _ last).1, (site _ (.head _)).2, (site _ last).2, ?_⟩
    exact (List.mem_cons.1 last).elim (Nat.le_of_eq ·.symm)
      fun later => Nat.le_of_lt (List.rel_of_pairwise_cons ascending later)

/-- The goal is at least a sum that has all their vertices, and grows with each of its runs. -/
@[specialize] def bySum (c : Context S) (task : Task S) : Reader Unit := do
  let sum ← PartSum.read c task
  require (within task.goal.fact.theirs sum.fact.theirs) "a sum leaves out a vertex of theirs"
  require (sum.fact.least.reaches task.goal.fact.least) "a sum falls short of its goal"
  let _ ← sum.marks.spans task.goal.runs
  pure ()

theorem PartSum.Holds.whole {sum : PartSum S} {goal : Lemma S} (h : sum.Holds c.strip goal size)
    (valid : goal.Valid c) (whole : ∀ v ∈ goal.fact.theirs, v ∈ sum.fact.theirs)
    (sites : ∀ r ∈ goal.runs, ∃ k, r.Has k ∧ sum.marks.at k ≠ .blocked) :
    (goal.pattern c.strip).HoldsBelow c.strip sum.fact.least.value size :=
  valid.pattern.by_sum h.grows (fun _ mem => ⟨mem.1, whole _ mem.2⟩) sites

theorem bySum_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c) :
    (bySum c task).Ensures fun _ => task.goal.HoldsBelow c (size + 1) :=
  (PartSum.read_ensures assumes valid).bind fun _ sum => .require fun whole => .require fun reaches =>
  Marks.spans_ensures.bind fun _ spans => .pure <|
    (sum.whole valid (within_iff.1 whole) fun r mem =>
      have ⟨first, _, _, has, _, site, _⟩ := spans r mem; ⟨first, has, site⟩).weaken
        (Worth.reaches_iff.1 reaches)

/-! ## All -/

/-- What the premises so far leave to be shown. -/
structure Open (S : Type) where
  moves : S
  needsLeft : Bool

/-- Reads a premise. It counts for the moves that it refutes, if it may grow beside them. -/
@[specialize] def premise (c : Context S) (task : Task S) (left : Open S) : Reader (Open S) := do
  let goal := task.goal
  let sum ← PartSum.read c task
  let spans ← sum.marks.spans goal.runs
  let lasts v := match c.strip.name goal.length v with
    | .unit t _ => spans.all fun span => span.run.Flanks goal.step span.first span.last t
    | .extra _ => true
  let answered := filter lasts (refuted (c.members.get goal.length) goal.fact sum.fact ∩ left.moves)
  pure ⟨left.moves \ answered, left.needsLeft && !beatsLeftOption goal.fact sum.fact⟩

/-- The rule of all moves, with sums as its premises, and with no dominated moves. -/
@[specialize] def byAll (c : Context S) (task : Task S) : Reader Unit := do
  let goal := task.goal
  require (!goal.fact.least.star) "the rule of all moves gives only numbers"
  require (goal.runs.all fun r => r.start + goal.step ≤ r.stop) "a run is shorter than its step"
  let left ← list (premise c task) ⟨goal.fact.theirs, goal.fact.least.hasLeftOption⟩
  require (!left.needsLeft) "no premise beats the left option of the bound"
  require (isEmpty left.moves) s!"the move on vertex {lowest left.moves} is not refuted"
  pure ()

/-- All that is not open has been shown. -/
structure Open.Holds (left : Open S) (s : Layout) (goal : Lemma S) (size : Nat) : Prop where
  moves : ∀ w, (goal.pattern s).theirs w → s.number goal.length w ∉ left.moves →
    (goal.pattern s).Answers s goal.fact.least.value.number size w
  option : ∀ l, leftOption goal.fact.least.value.number = some l → ¬ left.needsLeft →
    (goal.pattern s).HoldsBelow s ⟨l, true⟩ size

theorem premise_ensures {left : Open S} (assumes : Assumes c task.lemmas task.proved size)
    (valid : task.goal.Valid c) (h : left.Holds c.strip task.goal (size + 1)) :
    (premise c task left).Ensures (·.Holds c.strip task.goal (size + 1)) := by
  refine (PartSum.read_ensures assumes valid).bind fun sum holds =>
    Marks.spans_ensures.bind fun spans sites =>
    .pure ⟨fun w move closed => ?_, fun l some closed => ?_⟩
  · by_cases before : c.strip.number task.goal.length w ∈ left.moves
    case neg => exact h.moves w move before
    simp only [mem_diff, before, true_and, Classical.not_not] at closed
    have ⟨answered, lasts⟩ := of_mem_filter closed
    have refutes := (mem_inter.1 answered).1
    have ⟨_, notMine, barred, reaches⟩ := of_mem_refuted (c.represents valid.short) refutes
    refine ⟨_, _, _, _, holds.grows, ⟨(notMine ·.2), fun v mem out => ?_,
      reaches.imp_right fun ⟨whole, le⟩ => ⟨fun _ mem => ⟨mem.1, whole _ mem.2⟩, le⟩⟩, fun r mem => ?_⟩
    · exact (barred _ mem.2 (out ⟨mem.1, ·⟩)).imp (number_inj mem.1 move.1).1
        (adj_number valid.pattern.admits mem.1 move.1).1
    · obtain ⟨first, last, span, hasFirst, hasLast, isFirst, isLast, le⟩ := sites r mem
      refine ⟨first, last, hasFirst, hasLast, isFirst, isLast, le, fun t v eq => ?_⟩
      rw [name_number move.1, eq] at lasts
      exact of_decide_eq_true (List.all_eq_true.1 lasts _ span)
  · by_cases beats : beatsLeftOption task.goal.fact sum.fact
    · have ⟨whole, le⟩ := of_beatsLeftOption beats some
      exact (holds.whole valid whole fun r mem =>
        have ⟨first, _, _, has, _, site, _⟩ := sites r mem; ⟨first, has, site⟩).weaken le
    · exact h.option l some (by simpa [beats] using closed)

theorem byAll_ensures (assumes : Assumes c task.lemmas task.proved size) (valid : task.goal.Valid c) :
    (byAll c task).Ensures fun _ => task.goal.HoldsBelow c (size + 1) := by
  refine .require fun isNumber => .require fun long =>
    (list_ensures (·.Holds c.strip task.goal (size + 1))
      ⟨fun _ move out => absurd move.2 out, fun _ some no => absurd (Worth.hasLeftOption_of some) no⟩
      fun _ => premise_ensures assumes valid).bind fun _ h =>
    .require fun noLeft => .require fun noMove => .pure ?_
  refine (valid.pattern.by_all (fun r mem => of_decide_eq_true (List.all_eq_true.1 long r mem))
    (fun w move => h.moves w move (isEmpty_iff.1 noMove _))
    fun l some => h.option l some (by simpa using noLeft)).weaken (.inr ⟨rfl, ?_⟩)
  simpa using isNumber

/-! ## Pairing -/

/-- A pairing that keeps each unit, turns a ring by one unit, or turns the row round. -/
@[specialize] def byPairing (c : Context S) (goal : Lemma S) : Reader Unit := do
  let n := goal.length
  let laying ← Laying.read c.strip n
  let moves (f : Nat → Nat) := (List.range n).all fun k => laying.unit n k == f k
  let lasts := moves id || c.strip.isRing && moves (fun k => (k + 1) % n) ||
    goal.step % 2 == 0 && moves (n - 1 - ·)
  require (goal.runs.isEmpty || n ≥ 6 && lasts) "the pairing does not grow with its goal"
  paired (c.members.get n) (laying.images c.strip n n)
  require (goal.isWhole c && Worth.zero.reaches goal.fact.least) "a pairing shows only 0"
  pure ()

theorem byPairing_ensures {goal : Lemma S} (valid : goal.Valid c) :
    (byPairing c goal).Ensures fun _ => goal.HoldsBelow c size := by
  refine Laying.read_ensures.bind fun laying laid => .require fun lasts =>
    (paired_ensures (c.represents valid.short)).bind fun _ ⟨pairing, copy⟩ => .require fun whole => .pure ?_
  have pairs := laid.pairs valid.pattern.admits pairing copy
  simp only [Bool.and_eq_true, Worth.reaches_iff, Worth.value_zero] at whole
  refine (valid.pattern.by_pairing (fun x has => (valid.of_isWhole whole.1 x has).1)
    fun e growth => ?_).weaken
    whole.2
  simp only [Bool.or_eq_true, Bool.and_eq_true, List.all_eq_true, List.mem_range, beq_iff_eq,
    decide_eq_true_eq, List.isEmpty_iff] at lasts
  rcases lasts with none | ⟨long, (form | ⟨ring, form⟩) | ⟨even, form⟩⟩
  · rw [growth.eq_zero none]; exact ⟨_, pairs⟩
  · exact pairs.keep long form _
  · refine pairs.turn long ring (fun k lt => ?_) _
    have := Laying.succeeds_mod (Nat.zero_lt_of_lt lt) k
    rwa [Nat.mod_eq_of_lt lt, ← form k lt] at this
  · obtain ⟨half, eq⟩ :=
      Nat.dvd_trans (Nat.dvd_of_mod_eq_zero even) (growth.dvd (goal.pattern c.strip).length)
    exact eq ▸ pairs.mirror long form half

end Verified.Strips
