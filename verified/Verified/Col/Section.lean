import Verified.Col.Steps
import Verified.Col.TwoWords
import Verified.Col.Wide
import Verified.Col.Words
import Verified.Progress

/-! # A section about Col: a graph, facts about it, and the claims that follow from them -/

namespace Verified.Col

open Reader VertexSet

variable {S : Type} [VertexSet S] {t : Table S} {facts : Array (Fact S)}

/-- Each edge counts in one direction, so that printing a column of graph6 reads just one row. -/
@[inline] def Table.edge (t : Table S) (u v : Nat) : Bool := u < v && has (t.row v) u

/-- The graph that claims print. -/
def Table.graph (t : Table S) : Graph := ⟨t.size, fun u v => t.edge u v⟩

/-- All claims of a section hold the same copy of this function, by which the printer knows their graph. -/
abbrev Table.SharedEdge (t : Table S) := {edge // edge = t.edge}

/-- Adds a vertex with these neighbours. -/
@[specialize] def Table.push (t : Table S) (lower : S) : Table S :=
  let ⟨rows, vertices⟩ := t
  let new := rows.size
  ⟨(fold (fun rows u => rows.modify u (insert · new)) rows lower).push lower, insert vertices new⟩

/-- The same, row by row. -/
theorem Table.push_eq (lower : S) : t.push lower =
    ⟨(t.rows.mapIdx fun u row => if has lower u then insert row t.size else row).push lower,
      insert t.vertices t.size⟩ := by
  have (f : S → S) (l : List Nat) (nodup : l.Nodup) (rows : Array S) :
      l.foldl (fun rows u => rows.modify u f) rows =
        rows.mapIdx fun u row => if u ∈ l then f row else row := by
    induction l generalizing rows with
    | nil => ext <;> simp
    | cons a l ih => rw [List.foldl_cons, ih nodup.of_cons]; ext <;> grind
  simp only [push, fold_eq, this _ _ (nodup_toList lower), Table.size, has_toList]

theorem Table.push_represents {lower : S} (ht : t.Represents t.graph) (fits : t.size < capacity S)
    (inRange : ∀ v ∈ lower, v < t.size) : (t.push lower).Represents (t.push lower).graph := by
  have size : (t.push lower).size = t.size + 1 := by simp [push_eq, Table.size]
  have old (u v) : v ∈ t.row u → u < t.size ∧ v < t.size ∧ u ≠ v ∧ u ∈ t.row v := fun mem =>
    have adj := (ht.row u v).mp mem
    ⟨adj.1, adj.2.1, adj.2.2.1, (ht.row v u).mpr adj.symm⟩
  have row (u v) : v ∈ (t.push lower).row u ↔
      v ∈ t.row u ∨ u ∈ lower ∧ v = t.size ∨ v ∈ lower ∧ u = t.size := by
    have := inRange u
    simp only [push_eq, Table.row, Table.size] at this fits ⊢
    simp only [Array.size_push, Array.size_mapIdx, Array.getElem_push, Array.getElem_mapIdx]
    grind
  refine ⟨rfl, by simp only [graph]; omega, fun v => ?_, fun u v => ?_⟩
  · have : v ∈ t.vertices ↔ v < t.size := ht.vertices v
    simp only [graph, size]
    grind [push_eq]
  · simp only [Graph.Adj, graph, edge, Bool.and_eq_true, decide_eq_true_eq, has_iff, row, size]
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
      .pure ⟨Table.push_represents ht (by omega) inRange, by simpa [Table.push_eq, Table.size] using size⟩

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
    split <;> rename_i h <;> rw [Worth.reaches_iff, Worth.value_zero] at h
    · exact (lower.weaken h).wins
    · refine Bound.wins (me := .p2) (upper.weaken ?_)
      have : (Player.p2 == toMove) = !(Player.p1 == toMove) := by cases toMove <;> rfl
      rw [this]
      generalize (Player.p1 == toMove) = first at h
      cases first <;> simp [Value.le_def] at h ⊢ <;> grind
  · rw [isLegal, isLegal] at bound
    rw [Worth.reaches_iff, Worth.value_zero] at wins
    exact (bound.weaken wins).wins

@[specialize] def readClaim (t : Table S) (edge : t.SharedEdge) (facts : Array (Fact S)) :
    Reader ColClaim := do
  let readEachPlayer : Reader (Player → S) := do
    let first ← t.readSet
    let second ← t.readSet
    pure fun | .p1 => first | .p2 => second
  let p : Placed S := ⟨← readEachPlayer, ← readEachPlayer⟩
  let toMove := if (← below 2 "the player to move") == 0 then Player.p1 else .p2
  require ([Player.p1, .p2].all fun player => disjoint (p.tokens player) (p.barred t player))
    "the tokens break the rules"
  let result ← readResult facts (p.legal t) toMove
  pure ⟨t.size, edge, p.position, toMove, result.1, result.2⟩

theorem readClaim_ensures {edge : t.SharedEdge} (ht : t.Represents t.graph)
    (hold : ∀ fact ∈ facts, fact.Holds t.graph) : (readClaim t edge facts).Ensures ColClaim.IsTrue := by
  obtain ⟨_, rfl⟩ := edge
  exact .skip fun _ => .skip fun _ => .skip fun _ => .require fun _ =>
    (readResult_ensures hold (Placed.legal_eq _ ht)).bind fun _ h => .pure h

/-- Reads steps up to the end of the section, or up to one that is wrong or cut short. -/
@[specialize] def readSteps (t : Table S) (edge : t.SharedEdge) (bytes : ByteArray) :
    (rounds : Nat) → Array (Fact S) → Array ColClaim → Nat → Progress (Array (Fact S)) ColClaim
  | 0, facts, claims, start => ⟨claims, facts, start, .rejected "the file ends too soon" bytes.size⟩
  | rounds + 1, facts, claims, start =>
    match byte bytes start with
    | .rejected cause offset => ⟨claims, facts, start, .rejected cause offset⟩
    | .ok kind offset =>
      if kind == 0 then ⟨claims, facts, start, .ok () offset⟩
      else if kind == 6 then
        match readClaim t edge facts bytes offset with
        | .ok claim offset => readSteps t edge bytes rounds facts (claims.push claim) offset
        | .rejected cause offset => ⟨claims, facts, start, .rejected cause offset⟩
      else
        match step t kind facts bytes offset with
        | .ok change offset => readSteps t edge bytes rounds (change.apply facts) claims offset
        | .rejected cause offset => ⟨claims, facts, start, .rejected cause offset⟩

theorem readSteps_sound {edge} {bytes : ByteArray} {rounds start : Nat} {claims : Array ColClaim}
    (ht : t.Represents t.graph) (hold : ∀ fact ∈ facts, fact.Holds t.graph) (old : ∀ c ∈ claims, c.IsTrue) :
    (readSteps t edge bytes rounds facts claims start).Sound (∀ fact ∈ ·, fact.Holds t.graph)
      ColClaim.IsTrue := by
  fun_induction readSteps t edge bytes rounds facts claims start
  case case4 ok ih => exact ih hold (by have := (readClaim_ensures ht hold).of_ok ok; grind)
  case case6 ok ih => exact ih ((step_holds ht hold).of_ok ok) old
  all_goals exact ⟨hold, old⟩

/-- A section that has been begun: its graph, and the facts so far. -/
inductive Begun
  | narrow (t : Table UInt64) (edge : t.SharedEdge) (facts : Array (Fact UInt64))
  | double (t : Table TwoWords) (edge : t.SharedEdge) (facts : Array (Fact TwoWords))
  | wide (t : Table Wide) (edge : t.SharedEdge) (facts : Array (Fact Wide))

def Begun.Sound : Begun → Prop
  | narrow t _ facts | double t _ facts | wide t _ facts =>
    t.Represents t.graph ∧ ∀ fact ∈ facts, fact.Holds t.graph

def begin : Reader Begun := do
  let n ← below 1025 "the number of vertices"
  if n ≤ 64 then let t ← readGraph n; pure (.narrow t ⟨t.edge, rfl⟩ #[])
  else if n ≤ 128 then let t ← readGraph n; pure (.double t ⟨t.edge, rfl⟩ #[])
  else let t ← readGraph n; pure (.wide t ⟨t.edge, rfl⟩ #[])

theorem begin_ensures : begin.Ensures Begun.Sound :=
  below_ensures.bind fun _ lt =>
    .ite (fun fits => (readGraph_ensures fits).bind fun _ ht => .pure ⟨ht, by simp⟩) fun _ =>
    .ite (fun fits => (readGraph_ensures fits).bind fun _ ht => .pure ⟨ht, by simp⟩) fun _ =>
      (readGraph_ensures (Nat.le_of_lt_succ lt)).bind fun _ ht => .pure ⟨ht, by simp⟩

def Begun.resume (bytes : ByteArray) (start : Nat) : Begun → Progress Begun ColClaim
  | narrow t edge facts => (readSteps t edge bytes bytes.size facts #[] start).map (narrow t edge) id
  | double t edge facts => (readSteps t edge bytes bytes.size facts #[] start).map (double t edge) id
  | wide t edge facts => (readSteps t edge bytes bytes.size facts #[] start).map (wide t edge) id

theorem Begun.resume_sound {bytes : ByteArray} {start : Nat} {begun : Begun} (h : begun.Sound) :
    (begun.resume bytes start).Sound Begun.Sound ColClaim.IsTrue := by
  cases begun <;> exact (readSteps_sound h.1 h.2 (by simp)).map (fun _ hold => ⟨h.1, hold⟩) fun _ => id

end Verified.Col
