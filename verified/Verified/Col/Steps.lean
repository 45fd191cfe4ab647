import Verified.Col.Fork
import Verified.Col.Pieces

/-! # Ordinary steps: each gives a fact that holds if the earlier ones do -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {G : Graph} {t : Table S} {facts : Array (Fact S)}

@[always_inline] instance : Flat (Fact S) S S Worth Unit :=
  ⟨fun mine theirs least _ => ⟨mine, theirs, least⟩,
    fun ⟨mine, theirs, least⟩ use => use mine theirs least (), fun _ _ => rfl⟩

@[specialize] def bySum (t : Table S) (facts : Array (Fact S)) : Reader (Fact S) :=
  pieces t fun start => listThen (fun sum => do add t sum (← reference facts)) start pure

theorem bySum_holds (ht : t.Represents G) (hold : ∀ fact ∈ facts, fact.Holds G) :
    (bySum t facts).Ensures (·.Holds G) :=
  pieces_ensures ht fun _ start => listThen_ensures (Fact.Holds · G) start
    (fun _ sum => reference_ensures.bind fun part mem => add_holds ht sum (hold part mem)) fun _ h => .pure h

/-- What the premises of an All have shown so far. -/
structure Shown (S : Type) where
  refuted : S
  needsLeft : Bool

@[always_inline] instance : Flat (Shown S) S Bool Unit Unit :=
  ⟨fun refuted needsLeft _ _ => ⟨refuted, needsLeft⟩,
    fun ⟨refuted, needsLeft⟩ use => use refuted needsLeft () (), fun _ _ => rfl⟩

/-- Their moves that are neither refuted, nor dominated by one that is. -/
@[inline] def unanswered (t : Table S) (mine theirs refuted : S) : S :=
  fold (state := theirs \ refuted) (s := refuted) fun rest u =>
    if isEmpty rest then rest
    else if has mine u then rest \ t.aroundAll (t.row u ∩ (mine ∪ theirs)) (rest ∩ mine)
    else rest \ t.aroundAll (t.row u ∩ theirs) (rest \ mine)

theorem answered_of_not_unanswered {mine theirs refuted : S} {x : Int} (ht : t.Represents G)
    (inRange : ∀ v ∈ theirs, v < G.size)
    (answered : ∀ u ∈ refuted, u ∈ theirs ∧ Answered G (· ∈ mine) (· ∈ theirs) x u) :
    ∀ w ∈ theirs, w ∉ unanswered t mine theirs refuted → Answered G (· ∈ mine) (· ∈ theirs) x w := by
  refine fold_keeps (fun rest : S => ∀ w ∈ theirs, w ∉ rest → Answered G _ _ x w) (by grind) ?_
  intro rest u mem old w move gone
  refine (Classical.em (w ∈ rest)).elim (fun was => ?_) (old w move)
  have ⟨theirs, h⟩ := answered u mem
  split at gone
  · contradiction
  split at gone <;> simp only [mem_diff, Table.mem_aroundAll ht, mem_inter, mem_union, ht.row] at gone <;>
    exact h.dominated ⟨inRange u theirs, inRange w move⟩ ⟨theirs, move⟩ (by grind) (by grind)

@[specialize] def byAll (t : Table S) (facts : Array (Fact S)) : Reader (Fact S) := do
  let mine ← t.readSet
  let theirs ← t.readSet
  let x ← Worth.read
  let readPremise (shown : Shown S) : Reader (Shown S) := do
    let premise ← reference facts
    require (within premise.mine mine) "a premise gives me a vertex that I do not have"
    pure ⟨shown.refuted ∪ refuted t ⟨mine, theirs, x⟩ premise,
      shown.needsLeft && !beatsLeftOption ⟨mine, theirs, x⟩ premise⟩
  listThen readPremise ⟨∅, x.hasLeftOption⟩ fun shown => do
    require (!shown.needsLeft) "no premise beats the left option of the bound"
    require (isEmpty (unanswered t mine theirs shown.refuted)) "a move is not refuted"
    pure ⟨mine, theirs, x⟩

theorem byAll_holds (ht : t.Represents G) (hold : ∀ fact ∈ facts, fact.Holds G) :
    (byAll t facts).Ensures (·.Holds G) := by
  refine (Table.readSet_ensures ht).bind fun mine mineIn => (Table.readSet_ensures ht).bind
    fun theirs theirsIn => Worth.read_ensures.bind fun x noStar => ?_
  refine listThen_ensures (fun shown : Shown S =>
      (∀ u ∈ shown.refuted, u ∈ theirs ∧ Answered G (· ∈ mine) (· ∈ theirs) x.value.number u) ∧
      ∀ l, leftOption x.value.number = some l → shown.needsLeft ∨ Bound G (· ∈ mine) (· ∈ theirs) ⟨l, true⟩)
    ⟨by simp, fun _ left => .inl (Worth.hasLeftOption_of left)⟩ ?_ ?_
  · refine fun shown ⟨moves, lefts⟩ => reference_ensures.bind fun premise mem => .require fun less => .pure ?_
    have bound := (hold premise mem).bound
    rw [within_iff] at less
    refine ⟨fun u mem => (mem_union.mp mem).elim (moves u) fun mem => ?_, fun l left => ?_⟩
    · have ⟨move, refutes⟩ := of_mem_refuted ht mem
      exact ⟨move, bound.answered less (theirsIn u move) move refutes⟩
    · cases beats : beatsLeftOption ⟨mine, theirs, x⟩ premise
      · simpa using lefts l left
      · have ⟨whole, le⟩ := of_beatsLeftOption beats left
        exact .inr ((bound.mono (fun v _ => less v) fun v _ => whole v).weaken le)
  · refine fun shown ⟨moves, lefts⟩ => .require fun done => .require fun none => .pure ⟨by grind, ?_⟩
    show Bound G _ _ ⟨x.value.number, x.star⟩
    rw [noStar]
    exact .all (fun w _ move => answered_of_not_unanswered ht theirsIn moves w move (isEmpty_iff.mp none w))
      fun l left => (lefts l left).resolve_left (by simpa using done)

/-- Reads an image for each of the vertices, in ascending order. -/
@[specialize] def readImages (t : Table S) (vertices : S) : Reader (Array Nat) :=
  readEach (fun images v => do pure (images.setIfInBounds v (← t.readVertex))) (.replicate t.size 0) vertices

@[specialize] def byMap (t : Table S) (facts : Array (Fact S)) : Reader (Fact S) := do
  let fact ← reference facts
  copy t t fact (← readImages t (fact.mine ∪ fact.theirs))

theorem byMap_holds (ht : t.Represents G) (hold : ∀ fact ∈ facts, fact.Holds G) :
    (byMap t facts).Ensures (·.Holds G) :=
  reference_ensures.bind fun fact mem => .skip fun _ => copy_holds ht ht (hold fact mem)

@[specialize] def byFork (t : Table S) (facts : Array (Fact S)) : Reader (Fact S) := do
  let fact ← reference facts
  let stem ← newVertex t fact.theirs
  let leaf ← newVertex t (fact.mine ∪ fact.theirs)
  let other ← newVertex t (insert (fact.mine ∪ fact.theirs) leaf)
  require (has (t.row stem) leaf && has (t.row stem) other) "a fork lacks an edge"
  pure ⟨fact.mine, insert (insert (insert fact.theirs stem) leaf) other,
    ← fact.least.plus (← Worth.ofHalves (-4) false)⟩

theorem byFork_holds (ht : t.Represents G) (hold : ∀ fact ∈ facts, fact.Holds G) :
    (byFork t facts).Ensures (·.Holds G) := by
  refine reference_ensures.bind fun fact mem => (newVertex_ensures ht).bind fun stem _ =>
    (newVertex_ensures ht).bind fun leaf _ => (newVertex_ensures ht).bind fun other _ => .require fun edges =>
    Worth.ofHalves_ensures.bind fun _ two => Worth.plus_ensures.bind fun _ sum => .pure ?_
  simp only [Bool.and_eq_true, has_iff, ht.row] at edges
  have ⟨inRange, bound⟩ := hold fact mem
  refine ⟨by grind, ?_⟩
  simp only [sum, two]
  exact (bound.fork (by grind) (by grind) (by grind) edges).mono (fun _ _ => id) (by grind)

@[specialize] def byPairing (t : Table S) : Reader (Fact S) := do
  paired t (← readImages t t.vertices)
  pure ⟨t.vertices, t.vertices, .zero⟩

theorem byPairing_holds (ht : t.Represents G) : (byPairing t).Ensures (·.Holds G) :=
  .skip fun _ => (paired_ensures ht).bind fun _ ⟨pairing, _⟩ =>
    .pure ⟨by simp [ht.vertices], by simpa [ht.vertices] using Bound.pairing pairing⟩

/-- What a step does to the facts. -/
inductive Change (S : Type)
  | add (fact : Fact S)
  /-- Drops a fact, and puts the latest in its place. -/
  | forget (index : Nat)

@[inline] def Change.apply (facts : Array (Fact S)) : Change S → Array (Fact S)
  | add fact => facts.push fact
  | forget index => if h : index < facts.size then (facts.swap index (facts.size - 1)).pop else facts

/-- Reads the rest of a step that is neither the end nor a step 6. -/
@[inline] def step (t : Table S) (kind : UInt8) (facts : Array (Fact S)) : Reader (Change S) :=
  if kind == 7 then do pure (.forget (facts.size - 1 - (← below facts.size "a reference to a step"))) else do
    let fact ←
      (if kind == 1 then bySum t facts else if kind == 2 then byAll t facts
      else if kind == 3 then byMap t facts else if kind == 4 then byFork t facts
      else if kind == 5 then byPairing t else reject s!"Col has no step {kind}" : Reader (Fact S))
    pure (.add fact)

theorem step_holds {kind : UInt8} (ht : t.Represents G) (hold : ∀ fact ∈ facts, fact.Holds G) :
    (step t kind facts).Ensures fun change => ∀ fact ∈ change.apply facts, fact.Holds G := by
  refine .ite (fun _ => .skip fun _ => .pure fun fact mem => hold fact ?_) fun _ =>
    .bind (P := (·.Holds G))
      (.ite (fun _ => bySum_holds ht hold) fun _ => .ite (fun _ => byAll_holds ht hold) fun _ =>
        .ite (fun _ => byMap_holds ht hold) fun _ => .ite (fun _ => byFork_holds ht hold) fun _ =>
          .ite (fun _ => byPairing_holds ht) fun _ => .reject)
      fun _ _ => .pure (by grind [Change.apply])
  simp only [Change.apply] at mem
  split at mem
  · obtain ⟨i, _, rfl⟩ := Array.getElem_of_mem mem
    grind
  · exact mem

/-- Reads steps up to a zero byte. `conclude` reads the rest of each step 6, which adds no fact. -/
@[specialize] def steps {σ : Type} (t : Table S) (conclude : Array (Fact S) → σ → Reader σ) (state : σ) :
    Reader σ :=
  loop (state := (#[], state)) fun (facts, state) => do
    let kind ← byte
    if kind == 0 then pure (.inr state)
    else if kind == 6 then pure (.inl (facts, ← conclude facts state))
    else pure (.inl ((← step t kind facts).apply facts, state))

theorem steps_ensures {σ : Type} {t : Table S} {conclude : Array (Fact S) → σ → Reader σ} {state : σ}
    (ht : t.Represents G) (I : σ → Prop) (start : I state)
    (keeps : ∀ facts s, (∀ fact ∈ facts, fact.Holds G) → I s → (conclude facts s).Ensures I) :
    (steps t conclude state).Ensures I :=
  loop_ensures (fun s : Array (Fact S) × σ => (∀ fact ∈ s.1, fact.Holds G) ∧ I s.2) ⟨by simp, start⟩
    fun _ ⟨hold, h⟩ => .skip fun _ => .ite (fun _ => .pure h) fun _ =>
      .ite (fun _ => (keeps _ _ hold h).bind fun _ h => .pure ⟨hold, h⟩) fun _ =>
        (step_holds ht hold).bind fun _ hold => .pure ⟨hold, h⟩

end Verified.Col
