import Verified.Connect4.Strategy

/-! A section of a proof file for Connect 4, and the theorem that its claim is true. -/
namespace Verified.Connect4
open Board Reader

namespace Grid
variable {W : Type} [Word W] (g : Grid W)

/-- Reads and plays this many moves. It gives their columns, and the node after them. -/
@[specialize] def readMoves : (count : Nat) → Node W → Reader (List Nat × Node W)
  | 0, n => pure ([], n)
  | count + 1, n => do
    let x ← below g.width "a column"
    require (!n.isWon && !g.isEmpty (g.landing n x)) "a move of the claim is illegal"
    let rest ← readMoves count (g.place n (g.landing n x))
    pure (x :: rest.1, rest.2)

/-- Checks a section after its board's size. What one player scores the other loses, so the upper bound is a
strategy for the waiter. -/
@[specialize] def check : Reader Claim := do
  let count ← below 128 "the number of moves"
  let (columns, n) ← g.readMoves count g.start
  let lower ← signed
  let upper ← signed
  require (-64 ≤ lower && lower ≤ upper && upper ≤ 64) "the claimed scores are out of range"
  let facts ← g.moverScores (g.replies lower n.left g.width) n lower #[]
  if n.isWon ∨ n.left = 0 then do
    require (g.glance n ≤ upper) "the game has ended otherwise"
    pure ⟨g.toBoard, columns, lower, upper⟩
  else do
    let rule ← below 4 "a rule"
    let _ ← g.waiterScores (g.replies (-upper) n.left g.width) n (-upper) rule facts
    pure ⟨g.toBoard, columns, lower, upper⟩

variable {g}

theorem readMoves_ensures {count : Nat} {n : Node W} {p : Position} (shows : g.Shows n p) :
    (g.readMoves count n).Ensures fun (columns, n) => ∃ q, g.after p columns = some q ∧ g.Shows n q := by
  induction count generalizing n p with
  | zero => exact .pure ⟨p, rfl, shows⟩
  | succ count ih =>
    refine below_ensures.bind fun x column => .require fun legal => ?_
    simp only [Bool.and_eq_true, Bool.not_eq_true', isEmpty_eq_false, shows.landing column] at legal
    have on : ¬HasLine p.waiter := by simp [← shows.isWon, legal.1]
    have ⟨c, found⟩ := Option.isSome_iff_exists.1 <|
      (List.find?_isSome (xs := g.moves p) (p := (·.x = (x : Int)))).2
        (by simpa [mem_moves, on] using legal.2)
    have next := shows.place on column (mem_moves.1 (List.mem_of_find?_eq_some found)).2
      (by simpa using List.find?_some found)
    exact (ih next).bind fun (_, _) rest => .pure (by simpa only [after, found, Option.bind_some] using rest)

theorem check_ensures : g.check.Ensures Claim.IsTrue := by
  refine .skip fun _ => (readMoves_ensures shows_start).bind fun (columns, n) ⟨p, played, shows⟩ =>
    .skip fun lower => .skip fun upper => .require fun _ =>
    (moverScores_prove (replies_defend _) shows #[] (by simp [Sound])).bind fun facts ⟨sound, least⟩ =>
    .ite (fun over => .require fun most => .pure ⟨p, played, least, ?_⟩) fun on => .skip fun rule => ?_
  · exact Int.le_trans (shows.le_glance over) (of_decide_eq_true most)
  · rw [not_or, shows.isWon] at on
    exact (waiterScores_defend (replies_defend _) rule n p shows on.1 on.2 facts sound).bind
      fun _ ⟨_, most⟩ => .pure ⟨p, played, least, by simpa using most⟩

end Grid

/-- Reads a board's size, and checks the rest in the narrowest word that holds it. -/
def checkClaim : Reader Claim := do
  let width ← below 17 "the width"
  let height ← below 128 "the height"
  if narrow : 0 < width * height ∧ width * (height + 1) ≤ 64 ∧ height + 2 < 64 then
    (Grid.of (W := UInt64) ⟨width, height⟩ ⟨narrow.2.1, narrow.2.2, by decide⟩).check
  else if wide : 0 < width * height ∧ width * (height + 1) ≤ 128 ∧ height + 2 < 256 then
    (Grid.of (W := Wide) ⟨width, height⟩ ⟨wide.2.1, wide.2.2, by decide⟩).check
  else reject s!"there is no board of {width}x{height}"

/-- A claim must say who wins, or that nobody does. -/
def Claim.namesWinner (claim : Claim) : Bool :=
  0 < claim.lower || claim.upper < 0 || (claim.lower == 0 && claim.upper == 0)

/-- A section, after its first byte. -/
def checkSection : Section Claim :=
  Section.after checkClaim fun claim =>
    Section.after (require claim.namesWinner "the claim names no winner") fun _ _ offset =>
      (#[claim], .ok () offset)

/-- Whatever the bytes are, a claim that the section gives is true. -/
theorem checkSection_ensures : checkSection.Ensures Claim.IsTrue := by
  refine Section.after_ensures (Q := Claim.IsTrue) (.skip fun _ => .skip fun _ => ?_) fun claim h =>
    Section.after_ensures .any fun _ _ => ⟨fun mem => Array.mem_singleton.1 mem ▸ h⟩
  split
  · exact Grid.check_ensures
  split
  · exact Grid.check_ensures
  · exact .reject

end Verified.Connect4
