import Verified.Connect4.Rules.Future
import Verified.Connect4.Rules.Pairing
import Verified.Input

/-!
Reads a strategy and plays it against every reply. The player who follows it, the prover, must score at least
a goal. The functions that take `replies` are inlined into it, so that the checker is one recursive function.
-/
namespace Verified.Connect4
open Board Reader

/-- The waiter scores at least `goal` against these tokens. -/
structure Fact (W : Type) where
  (moverLow moverHigh waiterLow waiterHigh : UInt64)
  left : Nat
  goal : Int

/-- Reads some steps, and adds their facts to those that it is given. -/
abbrev Steps (W : Type) := Array (Fact W) → Reader (Array (Fact W))

/-- How many bytes have been read. -/
@[inline] def bytesRead : Reader Nat := fun _ offset => .ok offset offset

namespace Grid
variable {W : Type} [Word W] (g : Grid W)

/-- The node that a fact is about. -/
@[inline] def recall (fact : Fact W) : Node W :=
  g.node (Word.ofHalves fact.moverLow fact.moverHigh) (Word.ofHalves fact.waiterLow fact.waiterHigh) fact.left

/-- The rules that need no further move. -/
@[specialize] def byRule (n : Node W) (goal : Int) (rule : Nat) (facts : Array (Fact W)) : Reader Bool :=
  if rule = 1 then do
    let fact ← reference facts
    pure (goal ≤ fact.goal && g.isAlike n (g.recall fact))
  else if rule = 2 then do
    let sets := (1 <<< g.width.toUInt64 : UInt64).toNat
    let spares ← below sets "a set of columns"
    let joined ← below sets "a set of columns"
    pure (g.pairingScores n spares joined goal)
  else pure (goal ≤ 0 && g.hasNoLineLeft n)

/-- Why a rule is refused. -/
def shortOf (goal : Int) (rule : Nat) : String :=
  let name := ["replies", "earlier position", "pairing", "no line left"].getD rule ""
  s!"the rule '{name}' does not give a score of {goal}"

/-- The opponent is to move, in a game that is not over. -/
@[inline] def waiterScores (replies : Node W → Steps W) (n : Node W) (goal : Int) (rule : Nat) : Steps W :=
  fun facts =>
  if rule = 0 then do
    let start ← bytesRead
    let facts ← replies n facts
    let stop ← bytesRead
    pure (if start < stop then facts.push ⟨n.moverLow, n.moverHigh, n.waiterLow, n.waiterHigh, n.left, goal⟩
      else facts)
  else do
    let reaches ← g.byRule n goal rule facts
    require reaches (shortOf goal rule)
    pure facts

/-- The prover is to move, and one move is enough. A glance has counted any move that ends the game. -/
@[inline] def moverScores (replies : Node W → Steps W) (n : Node W) (goal : Int) : Steps W := fun facts =>
  if goal ≤ g.glance n then pure facts
  else do
    let step ← below (4 * g.width) "a move"
    let cell := g.landing n (step / 4)
    require (!n.isWon && !g.isEmpty cell) "a move is illegal"
    let next := g.place n cell
    require (!next.isWon && next.left != 0) "the game ends with less than the goal"
    g.waiterScores replies next goal (step % 4) facts

/-- Tries the opponent's moves in the last `todo` columns. `depth` starts as the number of empty cells, so it
never runs out. -/
@[specialize] def replies (goal : Int) (depth todo : Nat) (n : Node W) : Steps W := fun facts =>
  match depth, todo with
  | 0, _ => reject "the game is too long"
  | _, 0 => pure facts
  | depth + 1, todo + 1 =>
    let cell := g.landing n (g.width - (todo + 1))
    if g.isEmpty cell then replies goal (depth + 1) todo n facts
    else do
      let facts ← g.moverScores (fun next => replies goal depth g.width next) (g.place n cell) goal facts
      replies goal (depth + 1) todo n facts
termination_by (depth, todo)

/-- Every fact is true. -/
def Sound (facts : Array (Fact W)) : Prop :=
  ∀ fact ∈ facts, ∃ p, g.Shows (g.recall fact) p ∧ g.score p ≤ -fact.goal

/-- From true facts, the steps make true facts, and show `P`. -/
def Prove (steps : Steps W) (P : Prop) : Prop :=
  ∀ facts, g.Sound facts → (steps facts).Ensures fun facts => g.Sound facts ∧ P

/-- The steps show that the waiter scores `goal`, in any game that is not over. -/
def Defend (steps : Node W → Steps W) (goal : Int) : Prop :=
  ∀ n p, g.Shows n p → ¬HasLine p.waiter → n.left ≠ 0 → g.Prove (steps n) (g.score p ≤ -goal)

variable {g} {n : Node W} {p : Position} {goal : Int}

/-- Rules 1 to 3 are sound. -/
theorem byRule_ensures {rule : Nat} {facts : Array (Fact W)} (shows : g.Shows n p) (on : ¬HasLine p.waiter)
    (sound : g.Sound facts) : (g.byRule n goal rule facts).Ensures (· = true → g.score p ≤ -goal) := by
  refine .ite (fun _ => reference_ensures.bind fun fact mem => .pure fun h => ?_) fun _ =>
    .ite (fun _ => .skip fun _ => .skip fun _ => .pure (shows.score_of_pairingReaches on)) fun _ =>
    .pure fun h => ?_
  all_goals simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  · have ⟨q, earlier, _⟩ := sound fact mem
    have := score_of_isAlike shows earlier on (mt earlier.isWon.2 Bool.false_ne_true) h.2
    omega
  · have := shows.score_of_hasNoLineLeft on h.2
    omega

theorem waiterScores_defend {steps : Node W → Steps W} (h : g.Defend steps goal) (rule : Nat) :
    g.Defend (g.waiterScores steps · goal rule) goal := by
  refine fun n p shows on room facts sound => .ite (fun _ => ?_) fun _ =>
    (byRule_ensures shows on sound).bind fun _ score => .require fun reaches => .pure ⟨sound, score reaches⟩
  refine .skip fun _ => (h n p shows on room facts sound).bind fun facts ⟨sound, score⟩ =>
    .skip fun _ => .pure ⟨?_, score⟩
  split
  · refine fun fact mem => (Array.mem_push.1 mem).elim (sound fact) fun new => ⟨p, ?_⟩
    rw [new, shows.left]
    exact ⟨shows_node shows.valid on shows.mover shows.waiter, score⟩
  · exact sound

theorem moverScores_prove {steps : Node W → Steps W} (h : g.Defend steps goal) (shows : g.Shows n p) :
    g.Prove (g.moverScores steps n goal) (goal ≤ g.score p) := by
  refine fun facts sound => .ite (fun enough => .pure ⟨sound, Int.le_trans enough shows.glance_le⟩) fun _ =>
    below_ensures.bind fun step _ => .require fun legal => .require fun goesOn => ?_
  have column : step / 4 < g.width := by omega
  simp only [Bool.and_eq_true, Bool.not_eq_true', isEmpty_eq_false, shows.landing column, bne_iff_ne]
    at legal goesOn
  have on : ¬HasLine p.waiter := by simp [← shows.isWon, legal.1]
  have ⟨c, move, same⟩ := legal.2
  have next := shows.place on column move same
  have := le_score on move
  exact (waiterScores_defend h _ _ _ next (mt next.isWon.2 (by simp [goesOn.1])) goesOn.2 facts sound).mono
    fun _ ⟨sound, _⟩ => ⟨sound, by omega⟩

/-- A strategy that is accepted reaches its goal. -/
theorem replies_defend (depth : Nat) : g.Defend (g.replies goal depth g.width) goal := by
  induction depth with
  | zero => exact fun _ _ _ _ _ _ _ => by unfold replies; exact .reject
  | succ depth deeper =>
  intro n p shows on room
  suffices ∀ todo ≤ g.width, g.Prove (g.replies goal (depth + 1) todo n)
      (∀ c, g.Playable p c → g.width - todo ≤ c.x → goal ≤ g.score (p.place c)) from
    fun facts sound => (this _ (Nat.le_refl _) facts sound).mono fun _ ⟨sound, all⟩ =>
      ⟨sound, score_le on (fun full => (room (shows.left ▸ full)).elim) fun c move =>
        Int.neg_le_neg (all c move (by have := move.1.1.1; omega))⟩
  intro todo
  induction todo with
  | zero =>
    intro _ facts sound
    unfold replies
    exact .pure ⟨sound, fun c move _ => by have := move.1.1.2.1; omega⟩
  | succ todo later =>
    intro _ facts sound
    have column : g.width - (todo + 1) < g.width := by omega
    have rest facts (sound : g.Sound facts)
        (here : ∀ c, g.Playable p c → c.x = (g.width - (todo + 1) : Nat) → goal ≤ g.score (p.place c)) :=
      (later (by omega) facts sound).mono (Q := fun facts => g.Sound facts ∧
          ∀ c, g.Playable p c → g.width - (todo + 1 : Nat) ≤ c.x → goal ≤ g.score (p.place c))
        fun _ ⟨sound, all⟩ => ⟨sound, fun c move _ => by have := here c move; have := all c move; omega⟩
    unfold replies
    refine .ite (fun full => rest facts sound fun c move same => ?_) fun legal => ?_
    · exact (isEmpty_iff.1 full c ((shows.landing column).2 ⟨move, same⟩)).elim
    · simp only [Bool.not_eq_true, isEmpty_eq_false, shows.landing column] at legal
      have ⟨c, move, same⟩ := legal
      exact (moverScores_prove deeper (shows.place on column move same) facts sound).bind
        fun facts ⟨sound, score⟩ => rest facts sound fun e other _ => move.unique other (by omega) ▸ score

end Grid
end Verified.Connect4
