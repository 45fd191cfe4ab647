import Verified.Connect4.Theory.Score

/-! What the next two tokens tell about the score. -/
namespace Verified.Connect4.Board
variable {b : Board} {p : Position} {c : Cell}

/-- Nobody does better than to win with their next token. -/
theorem score_range (on : ¬HasLine p.waiter) :
    -(b.left p / 2 : Int) ≤ b.score p ∧ b.score p ≤ (b.left p + 1) / 2 := by
  induction p using b.play_induction with | _ p ih
  by_cases full : b.left p = 0
  · simp [score_full on full, full]
  have ⟨c, move, best, _⟩ := exists_best (b := b) on (by omega)
  have := left_place move.1
  by_cases won : HasLine (p.place c).waiter
  · have := score_won (b := b) won
    omega
  · have := ih (p.place c) (by omega) won
    omega

/-- A playable threat wins with the next token. -/
theorem score_of_threat (on : ¬HasLine p.waiter) (move : b.Playable p c) (wins : HasLine (c :: p.mover)) :
    (b.left p + 1) / 2 ≤ b.score p := by
  have := le_score on move
  have := score_won (b := b) (p := p.place c) wins
  have := left_place move.1
  omega

/-- After a move that leaves the waiter no playable threat, the waiter's next chance is the fourth token. -/
theorem score_of_safe_move (on : ¬HasLine p.waiter) (move : b.Playable p c)
    (safe : ∀ e, b.Playable (p.place c) e → ¬HasLine (e :: p.waiter)) :
    -((b.left p - 2) / 2 : Nat) ≤ b.score p := by
  have := le_score on move
  have := left_place move.1
  suffices b.score (p.place c) ≤ ((b.left p - 2) / 2 : Nat) by omega
  by_cases won : HasLine (p.place c).waiter
  · have := score_won (b := b) won
    omega
  refine score_le won (by omega) fun e reply => ?_
  have := score_range (b := b) (p := (p.place c).place e) (safe e reply)
  have := left_place reply.1
  omega

/-- A move makes only the cell above it playable. -/
theorem Valid.playable_place {e : Cell} (valid : b.Valid p) (on : ¬HasLine p.waiter) (move : b.Playable p c)
    (reply : b.Playable (p.place c) e) : (b.Playable p e ∧ e ≠ c) ∨ e = c + .up := by
  rw [(valid.place on move).playable_iff] at reply
  grind [valid.playable_iff, Cell.sub_add_cancel e .up]

end Verified.Connect4.Board
