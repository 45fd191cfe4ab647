import Verified.Connect4.Theory.Score

/-! The rule "pairing": the waiter pairs off the empty cells, and answers each move within its pair. -/
namespace Verified.Connect4

/-- A way to pair off the empty cells of the position `start`. -/
structure Pairing where
  board : Board
  start : Position
  /-- The playable cells that are paired with each other. -/
  Spare : Cell → Prop
  /-- The spares that are paired with their right neighbour. -/
  Joined : Cell → Prop
  /-- The cells that are paired with the one under them, and so go to the waiter. -/
  Claim : Cell → Prop

namespace Pairing
open Board
variable (P : Pairing)

/-- A claim that wins for the waiter. -/
def Stop (c : Cell) : Prop := P.Claim c ∧ P.board.Threat P.start P.start.waiter c

/-- The cell is a stop or lies above one. -/
def Closed (c : Cell) : Prop := P.board.Has c ∧ ∃ s, P.Stop s ∧ s.Under c

/-- A spare that may be paired with any other such. -/
def Free (c : Cell) : Prop := P.Spare c ∧ ¬P.Joined c ∧ ¬P.Joined (c - .right)

/-- The cells that the waiter has, or gets if they are played. -/
def Claimed (c : Cell) : Prop := c ∈ P.start.waiter ∨ P.Claim c

/-- The cells that the mover has or may get. -/
def Conceded (c : Cell) : Prop := c ∈ P.start.mover ∨ (P.board.Empty P.start c ∧ ¬P.Closed c ∧ ¬P.Claim c)

/-- The conditions of the rule. -/
structure Applies : Prop where
  spare : ∀ c, P.Spare c → P.board.Playable P.start c
  joined : ∀ c, P.Joined c → P.Spare c ∧ P.Spare (c + .right) ∧ ¬P.Joined (c + .right)
  even : P.board.count P.Free % 2 = 0
  claim : ∀ c, P.Claim c →
    P.board.Empty P.start c ∧ P.board.Empty P.start (c - .up) ∧ ¬P.Claim (c - .up) ∧ ¬P.Spare (c - .up)
  paired : ∀ c, P.board.Empty P.start c → P.Closed c ∨ P.Claim c ∨ P.Spare c ∨ P.Claim (c + .up)
  lines : ∀ c, ∀ d ∈ directions, (∀ e ∈ line c d, P.Conceded e) →
    (∃ s : Cell, s.Under c ∧ ∀ e ∈ line s d, P.Claimed e) ∨
    ∃ j, P.Joined j ∧ j ∈ line c d ∧ j + .right ∈ line c d

/-- What holds after each of the waiter's answers, while the game goes on. -/
structure Kept (p : Position) : Prop where
  valid : P.board.Valid p
  on : ¬HasLine p.waiter
  empty : ∀ c, P.board.Empty p c → P.board.Empty P.start c
  mover : ∀ c ∈ p.mover, P.Conceded c
  waiter : ∀ c ∈ P.start.waiter, c ∈ p.waiter
  claimed : ∀ c, P.Claim c → c ∈ p.waiter ∨ P.board.Empty p c
  claim : ∀ c, P.Claim c → (P.board.Empty p c ↔ P.board.Empty p (c - .up))
  joined : ∀ c, P.Joined c → (P.board.Empty p c ↔ P.board.Empty p (c + .right))
  split : ∀ c, P.Joined c → ¬(c ∈ p.mover ∧ c + .right ∈ p.mover)
  even : P.board.count (fun c => P.Free c ∧ P.board.Empty p c) % 2 = 0

/-- The waiter may answer `c` with `r`. -/
def Answers (c r : Cell) : Prop :=
  (P.Claim r ∧ r = c + .up) ∨ (P.Joined c ∧ r = c + .right) ∨ (P.Joined r ∧ c = r + .right) ∨
    (P.Free c ∧ P.Free r)

variable {P} {p : Position} {c r : Cell}

theorem Applies.spare_not_claim (rule : P.Applies) (spare : P.Spare c) : ¬P.Claim c := fun claim => by
  have := (rule.spare c spare).2 _ (rule.claim c claim).2.1
  grind

theorem Applies.kept_start (rule : P.Applies) (valid : P.board.Valid P.start) (on : ¬HasLine P.start.waiter) :
    P.Kept P.start where
  valid := valid
  on := on
  empty _ h := h
  mover _ h := .inl h
  waiter _ h := h
  claimed c h := .inr (rule.claim c h).1
  claim c h := by simp [rule.claim c h]
  joined c h := by simp [(rule.spare _ (rule.joined c h).1).1, (rule.spare _ (rule.joined c h).2.1).1]
  split c h both := (rule.spare _ (rule.joined c h).1).1.2.1 both.1
  even := count_congr (b := P.board) (T := P.Free) (fun c => and_iff_left_of_imp (rule.spare c ·.1 |>.1))
    ▸ rule.even

namespace Kept

/-- No stop has been played, since the game goes on. Nor has the cell under one. -/
theorem stop_empty (kept : P.Kept p) (stop : P.Stop c) : P.board.Empty p c ∧ P.board.Empty p (c - .up) := by
  have empty := (kept.claimed c stop.1).resolve_left fun taken =>
    kept.on (stop.2.2.mono (by have := kept.waiter; grind))
  exact ⟨empty, (kept.claim c stop.1).1 empty⟩

theorem move_not_claim (kept : P.Kept p) (move : P.board.Playable p c) : ¬P.Claim c := fun claim =>
  (kept.valid.playable_iff.1 move).2 ((kept.claim c claim).1 move.1)

theorem move_not_closed (kept : P.Kept p) (move : P.board.Playable p c) : ¬P.Closed c :=
  fun ⟨_, _, stop, under⟩ =>
    kept.move_not_claim move (move.eq_of_under (kept.stop_empty stop).1 under ▸ stop.1)

theorem move_conceded (kept : P.Kept p) (move : P.board.Playable p c) : ∀ e ∈ c :: p.mover, P.Conceded e :=
  List.forall_mem_cons.2
    ⟨.inr ⟨kept.empty c move.1, kept.move_not_closed move, kept.move_not_claim move⟩, kept.mover⟩

theorem move_split (kept : P.Kept p) (move : P.board.Playable p c) {j : Cell} (joined : P.Joined j) :
    ¬(j ∈ c :: p.mover ∧ j + .right ∈ c :: p.mover) := by
  have := kept.joined j joined
  have := kept.split j joined
  have := move.1
  grind [Board.Empty]

/-- The mover completes no line. -/
theorem move_no_line (kept : P.Kept p) (rule : P.Applies) (move : P.board.Playable p c) :
    ¬HasLine (c :: p.mover) := by
  intro ⟨first, _, d, hd, all⟩
  rcases rule.lines first d hd fun e he => kept.move_conceded move e (all e he) with
    ⟨s, under, claimed⟩ | ⟨j, joined, left, right⟩
  · -- Each cell of the claimed line is under a token, so the waiter has won already.
    refine kept.on (hasLine_iff.2 ⟨s, d, hd, fun e he => (claimed e he).elim (kept.waiter e) fun claim => ?_⟩)
    have ⟨f, hf, under⟩ : ∃ f ∈ line first d, e.Under f := by
      simp only [line, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left] at he ⊢
      grind
    refine (kept.claimed e claim).resolve_right fun empty => ?_
    rcases List.mem_cons.1 (all f hf) with rfl | token
    · exact kept.move_not_claim move (move.eq_of_under empty under ▸ claim)
    · exact (kept.valid.gravity e f empty (kept.valid.mover_on f token) under).2.1 token
  · exact kept.move_split move joined ⟨all _ left, all _ right⟩

/-- Every move has an answer. -/
theorem exists_answer (kept : P.Kept p) (rule : P.Applies) (move : P.board.Playable p c) :
    ∃ r, P.Answers c r ∧ P.board.Playable (p.place c) r := by
  have playable : ∀ r, P.Spare r → P.board.Empty p r → r ≠ c → P.board.Playable (p.place c) r :=
    fun r spare empty other => ⟨empty_place.2 ⟨empty, other⟩, fun e he =>
      (rule.spare r spare).2 e (kept.empty e (empty_place.1 he).1)⟩
  rcases rule.paired c (kept.empty c move.1) with closed | claim | spare | lower
  · exact (kept.move_not_closed move closed).elim
  · exact (kept.move_not_claim move claim).elim
  · by_cases left : P.Joined c
    · exact ⟨c + .right, by simp [Answers, left],
        playable _ (rule.joined c left).2.1 ((kept.joined c left).1 move.1) (by simp [Cell.ext_iff]; omega)⟩
    by_cases right : P.Joined (c - .right)
    · exact ⟨c - .right, by simp [Answers, right],
        playable _ (rule.joined _ right).1 ((kept.joined _ right).2 (by simpa using move.1)) (by grind)⟩
    have free : P.Free c := ⟨spare, left, right⟩
    have even := kept.even
    rw [count_remove move.1.1 ⟨free, move.1⟩ fun _ => Iff.rfl] at even
    have ⟨r, _, ⟨other, empty⟩, ne⟩ :=
      (count_pos (b := P.board) (S := fun e => (P.Free e ∧ P.board.Empty p e) ∧ e ≠ c)).1 (by omega)
    exact ⟨r, by simp [Answers, free, other], playable r other.1 empty ne⟩
  · refine ⟨c + .up, by simp [Answers, lower], (kept.valid.place kept.on move).playable_iff.2 ?_⟩
    have : P.board.Empty p (c + .up) := (kept.claim _ lower).2 (by simpa using move.1)
    simp [this, Cell.ext_iff]
    omega

/-- An answer that does not win keeps the pairing. -/
theorem answer (kept : P.Kept p) (rule : P.Applies) (move : P.board.Playable p c) (answers : P.Answers c r)
    (reply : P.board.Playable (p.place c) r) (on : ¬HasLine (r :: p.waiter)) :
    P.Kept ((p.place c).place r) where
  valid := (kept.valid.place kept.on move).place (kept.move_no_line rule move) reply
  on := on
  empty e h := kept.empty e (by simp_all)
  mover := kept.move_conceded move
  waiter e h := List.mem_cons_of_mem _ (kept.waiter e h)
  claimed e h := by
    have := kept.claimed e h
    have := kept.move_not_claim move
    grind
  claim e h := by
    have := kept.claim e h
    have := kept.move_not_claim move
    have := (rule.claim e h).2.2
    have := mt (rule.spare_not_claim (c := e)) (not_not_intro h)
    have := rule.joined c
    have := rule.joined r
    have := Cell.sub_add_cancel e .up
    have := Cell.add_sub_cancel c .up
    grind [Answers, Free]
  joined e h := by
    have := kept.joined e h
    have ⟨left, right, _⟩ := rule.joined e h
    have := rule.spare_not_claim left
    have := rule.spare_not_claim right
    have := fun h => (rule.claim r h).2.2.2
    have := rule.joined c
    have := rule.joined r
    have := Cell.add_sub_cancel c .up
    have := fun e => Cell.add_sub_cancel e .right
    grind [Answers, Free]
  split _ := kept.move_split move
  even := by
    have even := kept.even
    have ⟨empty, ne⟩ := empty_place.1 reply.1
    have free : (P.Free c ∧ P.Free r) ∨ (¬P.Free c ∧ ¬P.Free r) := by
      have := fun h => (rule.claim r h).2.2.2
      have := rule.spare_not_claim (c := r)
      rcases answers with ⟨_, rfl⟩ | ⟨_, rfl⟩ | ⟨_, rfl⟩ | both <;> grind [Free, Cell.add_sub_cancel]
    rcases free with both | neither
    · rw [count_remove move.1.1 ⟨both.1, move.1⟩ fun _ => Iff.rfl,
        count_remove (T := fun e => P.Free e ∧ P.board.Empty ((p.place c).place r) e) empty.1
          ⟨⟨both.2, empty⟩, ne⟩ (by grind)] at even
      omega
    · rwa [count_congr (T := fun e => P.Free e ∧ P.board.Empty p e) (by grind)]

/-- The game ends with a draw or with an answer that wins. So if `2 * goal` cells are empty before every
move, the waiter scores `goal`. -/
theorem score_le (kept : P.Kept p) (rule : P.Applies) {goal : Int}
    (room : ∀ p, P.Kept p → 2 * goal ≤ P.board.left p) : P.board.score p ≤ -goal := by
  induction p using P.board.play_induction with | _ p ih
  have := room p kept
  refine Board.score_le kept.on (by omega) fun c move => ?_
  have ⟨r, answers, reply⟩ := kept.exists_answer rule move
  have := le_score (p := p.place c) (kept.move_no_line rule move) reply
  have := left_place move.1
  have := left_place reply.1
  by_cases won : HasLine ((p.place c).place r).waiter
  · have := score_won (b := P.board) won
    omega
  · have := ih _ (by omega) (kept.answer rule move answers reply won)
    omega

/-- Some cell of a claimed line is still empty, with the cell under it and the `k` rows above the line. -/
theorem room_by_line (kept : P.Kept p) {k : Nat}
    (h : LineIn fun c => P.Claimed c ∧ c.y + k < P.board.height) : k + 2 ≤ P.board.left p := by
  have ⟨e, claim, empty, low⟩ : ∃ e, P.Claim e ∧ P.board.Empty p e ∧ e.y + k < P.board.height :=
    Classical.byContradiction fun _ => kept.on <| hasLine_iff.2 <| h.mono fun c _ => by
      have := kept.claimed c
      have := kept.waiter c
      grind [Claimed]
  have lower := (kept.claim e claim).1 empty
  have := lower.1
  rw [left_eq_count]
  refine le_count_of_column (x := e.x) (y := e.y - 1) _ fun c _ _ _ => ?_
  have on : P.board.Has c := by grind
  exact ⟨on, kept.valid.gravity _ c lower on (by grind)⟩

/-- Each stop is still empty, with the cell under it and all above it. -/
theorem room_by_stops (kept : P.Kept p) :
    P.board.count (fun c => P.Closed c ∨ (P.board.Has c ∧ P.Closed (c + .up))) ≤ P.board.left p := by
  rw [left_eq_count]
  refine count_mono fun c h => ?_
  rcases h with ⟨on, s, stop, _⟩ | ⟨on, _, s, stop, _⟩ <;>
    exact kept.valid.gravity _ c (kept.stop_empty stop).2 on (by grind)

end Kept
end Pairing
end Verified.Connect4
