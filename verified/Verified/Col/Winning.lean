import Verified.Col.Bound

/-! # From bounds to winners and values, as the statement defines them -/

namespace Verified.Col

open Value

variable {G : Graph} {p : Position} {me they : Player} {y : Value}

theorem legal_play_self (v : Nat) : (p.play me v).Legal G me = beyond G (p.Legal G me) v := by
  ext u; cases me <;> simp [Position.Legal, Position.play, Player.other] <;> grind

theorem legal_play_other (v : Nat) (h : they ≠ me) :
    (p.play me v).Legal G they = without (p.Legal G they) v := by
  ext u; cases me <;> cases they <;> simp [Position.Legal, Position.play, Player.other] at h ⊢ <;> grind

theorem legal_empty : Position.empty.Legal G me = (· < G.size) := by
  ext; simp [Position.Legal, Position.empty]

/-- I win a game that is at least 0 if I move second, and one that exceeds 0 if I move first. -/
theorem wins_of_bound (A B : Nat → Prop) (mine : p.Legal G me = A) (theirs : p.Legal G me.other = B) :
    (Bound G A B ⟨0, false⟩ → Wins G me me.other p) ∧ (Exceeds G A B ⟨0, false⟩ → Wins G me me p) := by
  have differ : me.other ≠ me := by cases me <;> decide
  induction A, B using move_induction G generalizing p with
  | step A B afterMine afterTheirs =>
    subst mine theirs
    refine ⟨fun h => .afterEveryMove fun w legal => ?_, fun h => ?_⟩
    · exact (afterTheirs w legal.1 legal (legal_play_other w differ.symm) (legal_play_self w)).2
        ((bound_iff.mp h).2 w legal.1 legal)
    · rcases exceeds_iff.mp h with ⟨v, inRange, legal, h⟩ | ⟨r, isRight, _⟩
      · exact .bySomeMove v legal
          ((afterMine v inRange legal (legal_play_self v) (legal_play_other v differ)).1 h)
      · exact (not_isLeft_integer (x := 0) (by omega) rfl isRight).elim

theorem Bound.wins {toMove : Player} (h : Bound G (p.Legal G me) (p.Legal G me.other) ⟨0, me == toMove⟩) :
    Wins G me toMove p := by
  have ⟨second, first⟩ := wins_of_bound (G := G) (p := p) (me := me) _ _ rfl rfl
  cases me <;> cases toMove
  · exact first (h.exceeds (by simp [le_def]))
  · exact second h
  · exact second h
  · exact first (h.exceeds (by simp [le_def]))

/-- The statement's game tree is whole once it is as deep as there are vertices to take. -/
theorem game_eq_tree {depth : Nat} (deep : room G (p.Legal G .p1) (p.Legal G .p2) ≤ depth) :
    p.game G depth = tree G (p.Legal G .p1) (p.Legal G .p2) := by
  induction depth generalizing p with
  | zero =>
    rw [tree_eq, Position.game]
    simp only [room, Nat.le_zero, List.countP_eq_zero] at deep
    simp
    grind
  | succ depth ih =>
    rw [tree_eq, Position.game]
    simp only [Game.mk.injEq, List.map_inj_left, List.mem_filter, decide_eq_true_eq]
    constructor <;> intro v ⟨_, legal⟩
    · have := @ih (p.play .p1 v)
      rw [legal_play_self, legal_play_other v (by decide)] at this
      exact this (Nat.le_of_lt_succ (Nat.lt_of_lt_of_le (room_lt legal.1 (.inl legal) (by grind)) deep))
    · have := @ih (p.play .p2 v)
      rw [legal_play_self, legal_play_other v (by decide)] at this
      exact this (Nat.le_of_lt_succ (Nat.lt_of_lt_of_le (room_lt legal.1 (.inr legal) (by grind)) deep))

theorem Bound.hasValue {value : ColValue} (same : value.game = y.game)
    (lower : Bound G (p.Legal G .p1) (p.Legal G .p2) y)
    (upper : Bound G (p.Legal G .p2) (p.Legal G .p1) (-y)) : p.HasValue G value := by
  rw [Position.HasValue, same, game_eq_tree (Nat.le_trans List.countP_le_length (by simp))]
  exact ⟨Classical.byContradiction fun h => exceeds_iff_swapped.mp h upper, lower⟩

/-- The number in lowest terms. -/
def lowestTerms (star : Bool) (m : Int) : (e : Nat) → ColValue
  | 0 => ⟨m, 0, star⟩
  | e + 1 => if m % 2 = 0 then lowestTerms star (m / 2) e else ⟨m, e + 1, star⟩

theorem game_lowestTerms (star : Bool) (m : Int) (e : Nat) :
    (lowestTerms star m e).game = ColValue.game ⟨m, e, star⟩ := by
  fun_induction lowestTerms star m e with
  | case2 m e even ih => rw [ih]; simp [ColValue.game, Game.number, even]
  | _ => rfl

/-- On an empty graph, a bound of at least star makes P1 win, and one of at least 0 makes P2 win. -/
theorem Bound.wins_empty {winner : Player} (h : Bound G (· < G.size) (· < G.size) ⟨0, winner == .p1⟩) :
    Wins G winner .p1 .empty := Bound.wins (by rwa [legal_empty, legal_empty])

theorem Bound.value_empty {star : Bool} (h : Bound G (· < G.size) (· < G.size) ⟨0, star⟩) :
    Position.empty.HasValue G ⟨0, 0, star⟩ :=
  Bound.hasValue (y := ⟨0, star⟩) (game_lowestTerms star 0 48) (by rwa [legal_empty, legal_empty])
    (by rwa [legal_empty, legal_empty])

end Verified.Col
