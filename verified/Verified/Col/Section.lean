import Verified.Col.Steps

/-! # A section about Col: a graph, facts about it, and the claims that follow from them -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {t : Table S} {facts : Array (Fact S)}

/-- The graph that claims print. -/
def Table.graph (t : Table S) : Graph := ⟨t.size, fun u v => has (t.row u) v⟩

/-- Adds a vertex with these neighbours. -/
@[specialize] def Table.push (t : Table S) (lower : S) : Table S :=
  let new : S := single t.size
  ⟨(t.rows.mapIdx fun u row => if has lower u then row ∪ new else row).push lower, t.vertices ∪ new⟩

theorem Table.push_represents {lower : S} (ht : t.Represents t.graph) (fits : t.size < capacity S)
    (inRange : ∀ v ∈ lower, v < t.size) : (t.push lower).Represents (t.push lower).graph := by
  have size : (t.push lower).size = t.size + 1 := by simp [push, Table.size]
  have old (u v) : v ∈ t.row u → u < t.size ∧ v < t.size ∧ u ≠ v ∧ u ∈ t.row v := fun mem =>
    have adj := (ht.row u v).mp mem
    ⟨adj.1, adj.2.1, adj.2.2.1, (ht.row v u).mpr adj.symm⟩
  have row (u v) : v ∈ (t.push lower).row u ↔ v ∈ t.row u ∨ u ∈ lower ∧ v = t.size ∨ v ∈ lower ∧ u = t.size := by
    have := inRange u
    simp only [push, Table.row, Table.size] at this fits ⊢
    grind
  refine ⟨rfl, by simp only [graph]; omega, fun v => ?_, fun u v => ?_⟩
  · have : v ∈ t.vertices ↔ v < t.size := ht.vertices v
    simp only [graph, size]
    grind [push]
  · simp only [Graph.Adj, graph, has_iff, row, size]
    have := old u v; have := old v u
    clear old row
    grind

/-- Reads the lower neighbours of each of `n` vertices. -/
@[specialize] def readGraph (n : Nat) : Reader (Table S) :=
  times (fun t => do pure (t.push (← t.readSet))) n ⟨#[], ∅⟩

theorem readGraph_ensures {n : Nat} (fits : n ≤ capacity S) :
    (readGraph n : Reader (Table S)).Ensures fun t => t.Represents t.graph := by
  refine (times_ensures_counted (fun done (t : Table S) => t.Represents t.graph ∧ t.size = done)
    ⟨?_, rfl⟩ fun _ _ t ⟨ht, size⟩ => ?_).mono fun _ h => h.1
  · constructor <;> simp [Table.graph, Table.size, Table.row, Graph.Adj]
  · exact (Table.readSet_ensures ht).bind fun _ inRange =>
      .pure ⟨Table.push_represents ht (by omega) inRange, by simpa [Table.push, Table.size] using size⟩

/-- The tokens and the reserved vertices of each player. -/
structure Placed (S : Type) where
  tokens : Player → S
  reserved : Player → S

namespace Placed

@[inline] def position (p : Placed S) : Position := ⟨(toList <| p.tokens ·), (toList <| p.reserved ·)⟩

@[inline] def barred (p : Placed S) (t : Table S) (player : Player) : S :=
  p.tokens player.other ∪ t.beside (p.tokens player) ∪ p.reserved player.other

@[specialize] def legal (p : Placed S) (t : Table S) (player : Player) : S :=
  (t.vertices \ p.tokens player) \ p.barred t player

theorem legal_eq {G : Graph} (p : Placed S) (ht : t.Represents G) (player : Player) :
    (· ∈ p.legal t player) = p.position.Legal G player := by
  ext v
  simp only [legal, barred, position, Position.Legal, mem_diff, mem_union, ht.vertices, Table.mem_beside ht,
    mem_toList]
  grind

end Placed

/-- Reads who wins, or the value. I win a game that is at least 0 if I move second, and one that is at least
star if I move first. -/
@[specialize] def readResult (facts : Array (Fact S)) (legal : Player → S) (toMove : Player) :
    Reader (Player × Option ColValue) := do
  let kind ← below 3 "the kind of a claim"
  if kind == 2 then
    let value ← least facts (legal .p1) (legal .p2)
    let negative ← least facts (legal .p2) (legal .p1)
    require (negative.value = -value.value) "the bounds on a value do not meet"
    pure (if value.reaches (.zero (.p1 == toMove)) then .p1 else .p2,
      lowestTerms value.star value.value.number 48)
  else
    let winner := if kind == 0 then Player.p1 else .p2
    let bound ← least facts (legal winner) (legal winner.other)
    require (bound.reaches (.zero (winner == toMove))) "the fact does not make that player win"
    pure (winner, none)

theorem readResult_ensures {G : Graph} {p : Position} {legal : Player → S} {toMove : Player}
    (hold : ∀ fact ∈ facts, fact.Holds G) (isLegal : ∀ player, (· ∈ legal player) = p.Legal G player) :
    (readResult facts legal toMove).Ensures fun result =>
      Wins G result.1 toMove p ∧ ∀ value ∈ result.2, p.HasValue G value := by
  refine .skip fun kind => .ite (fun _ => (least_ensures hold).bind fun value lower =>
    (least_ensures hold).bind fun _ upper => .require fun meet => .pure ?_) fun _ =>
    (least_ensures hold).bind fun _ bound => .require fun wins => .pure ⟨?_, by simp⟩
  · rw [isLegal, isLegal] at lower upper
    rw [of_decide_eq_true meet] at upper
    refine ⟨?_, fun _ eq => Option.some.inj eq ▸ Bound.hasValue (game_lowestTerms _ _ _) lower upper⟩
    simp only [Worth.reaches_iff, Worth.value_zero]
    split
    next wins => exact (lower.weaken wins).wins
    next loses =>
      refine Bound.wins (me := .p2) (upper.weaken ?_)
      have : (Player.p2 == toMove) = !(Player.p1 == toMove) := by cases toMove <;> rfl
      generalize value.value = y, (Player.p1 == toMove) = first at *
      cases first <;> grind
  · rw [isLegal, isLegal] at bound
    rw [Worth.reaches_iff, Worth.value_zero] at wins
    exact (bound.weaken wins).wins

@[specialize] def readClaim (t : Table S) (facts : Array (Fact S)) : Reader ColClaim := do
  let readEachPlayer : Reader (Player → S) := do
    let first ← t.readSet
    let second ← t.readSet
    pure fun | .p1 => first | .p2 => second
  let p : Placed S := ⟨← readEachPlayer, ← readEachPlayer⟩
  let toMove := if (← below 2 "the player to move") == 0 then Player.p1 else .p2
  require ([Player.p1, .p2].all fun player => disjoint (p.tokens player) (p.barred t player))
    "the tokens break the rules"
  let result ← readResult facts (p.legal t) toMove
  pure ⟨t.size, fun u v => has (t.row u) v, p.position, toMove, result.1, result.2⟩

theorem readClaim_ensures (ht : t.Represents t.graph) (hold : ∀ fact ∈ facts, fact.Holds t.graph) :
    (readClaim t facts).Ensures ColClaim.IsTrue :=
  .skip fun _ => .skip fun _ => .skip fun _ => .require fun _ =>
    (readResult_ensures hold (Placed.legal_eq _ ht)).bind fun _ h => .pure h

@[specialize] def checkGraph (S : Type) [VertexSet S] (n : Nat) : Section ColClaim :=
  .after (readGraph n) fun t : Table S => .steps (state := #[]) fun facts => do
    let kind ← byte
    if kind == 0 then pure .done
    else if kind == 6 then pure (.claim facts (← readClaim t facts))
    else pure (.next (← step t kind facts))

theorem checkGraph_ensures {n : Nat} (fits : n ≤ capacity S) : (checkGraph S n).Ensures ColClaim.IsTrue :=
  Section.after_ensures (readGraph_ensures fits) fun t ht =>
    Section.steps_ensures (fun facts : Array (Fact S) => ∀ fact ∈ facts, fact.Holds t.graph) (by simp)
      fun _ hold => .skip fun _ => .ite (fun _ => .pure trivial) fun _ =>
        .ite (fun _ => (readClaim_ensures ht hold).bind fun _ h => .pure ⟨hold, h⟩) fun _ =>
          (step_holds ht hold).bind fun _ hold => .pure hold

def check : Section ColClaim :=
  .after (below 1025 "the number of vertices") fun n =>
    if n ≤ 64 then checkGraph UInt64 n else checkGraph Wide n

theorem check_ensures : check.Ensures ColClaim.IsTrue := by
  refine Section.after_ensures below_ensures fun n lt => ?_
  split
  · exact checkGraph_ensures ‹_›
  · exact checkGraph_ensures (Nat.le_of_lt_succ lt)

end Verified.Col
