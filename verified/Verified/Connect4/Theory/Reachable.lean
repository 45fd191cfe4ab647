import Verified.Connect4.Theory.Score

/-! The cells that a game can still reach, and the rule "no line left". -/
namespace Verified.Connect4.Board

/-- The cell is empty, and lies above no cell that is a threat of both players, where any game ends. -/
def Reachable (b : Board) (p : Position) (c : Cell) : Prop :=
  b.Empty p c ∧ ∀ e, e.Under (c - .up) → ¬(b.Threat p p.mover e ∧ b.Threat p p.waiter e)

variable {b : Board} {p : Position} {c e : Cell}

theorem Playable.reachable (move : b.Playable p c) : b.Reachable p c :=
  ⟨move.1, fun e under threats => by have := move.2 e threats.1.1; grind⟩

/-- While the game goes on, no cell becomes reachable. -/
theorem Reachable.of_place (h : b.Reachable (p.place c) e) (on : ¬HasLine (c :: p.mover)) :
    b.Reachable p e := by
  refine ⟨(empty_place.1 h.1).1, fun t under ⟨mover, waiter⟩ => h.2 t under ?_⟩
  have empty : b.Empty (p.place c) t := empty_place.2 ⟨mover.1, fun same => on (same ▸ mover.2)⟩
  exact ⟨⟨empty, waiter.2⟩, empty, mover.2.mono (by grind)⟩

/-- A player whose tokens and the reachable cells hold no line cannot win. -/
theorem score_of_no_line (on : ¬HasLine p.waiter) :
    (¬LineIn (fun c => c ∈ p.mover ∨ b.Reachable p c) → b.score p ≤ 0) ∧
    (¬LineIn (fun c => c ∈ p.waiter ∨ b.Reachable p c) → 0 ≤ b.score p) := by
  induction p using b.play_induction with | _ p ih
  by_cases full : b.left p = 0
  · simp [score_full on full]
  have ⟨c, move, best, _⟩ := exists_best (b := b) on (by omega)
  have := left_place move.1
  have := move.reachable
  by_cases won : HasLine (p.place c).waiter
  · have := score_won (b := b) won
    exact ⟨fun none => (none ((hasLine_iff.1 won).mono (by grind))).elim, by omega⟩
  have ⟨waiter, mover⟩ := ih (p.place c) (by omega) won
  have fewer := fun e (h : b.Reachable (p.place c) e) => h.of_place won
  refine ⟨fun none => ?_, fun none => ?_⟩
  · have := mover fun h => none (h.mono (by grind))
    omega
  · have := waiter fun h => none (h.mono (by grind))
    omega

end Verified.Connect4.Board
