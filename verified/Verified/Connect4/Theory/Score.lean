import Verified.Connect4.Theory.Cells

/-! The positions that arise in play, and the few facts about min-max from which every rule follows. -/
namespace Verified.Connect4.Board
variable (b : Board) (p : Position)

/-- The cell is on the board and has no token. -/
def Empty (c : Cell) : Prop := b.Has c ∧ c ∉ p.mover ∧ c ∉ p.waiter

/-- The cell is the lowest empty one of its column. -/
def Playable (c : Cell) : Prop := b.Empty p c ∧ ∀ e, b.Empty p e → e.x = c.x → c.y ≤ e.y

/-- The cell is empty, and would complete a line of these tokens. -/
def Threat (tokens : List Cell) (c : Cell) : Prop := b.Empty p c ∧ HasLine (c :: tokens)

/-- How many cells are empty. -/
def left : Nat := (b.emptyCells p).length

/-- What holds of every position that arises in play. -/
structure Valid : Prop where
  mover_on : ∀ c ∈ p.mover, b.Has c
  waiter_on : ∀ c ∈ p.waiter, b.Has c
  disjoint : ∀ c ∈ p.mover, c ∉ p.waiter
  gravity : ∀ c e, b.Empty p c → b.Has e → c.Under e → b.Empty p e
  no_line : ¬HasLine p.mover

variable {b p} {c e : Cell}

@[simp, grind =] theorem place_mover : (p.place c).mover = p.waiter := rfl
@[simp, grind =] theorem place_waiter : (p.place c).waiter = c :: p.mover := rfl

@[simp, grind =] theorem empty_place : b.Empty (p.place c) e ↔ b.Empty p e ∧ e ≠ c := by
  grind [Empty]

theorem mem_emptyCells : c ∈ b.emptyCells p ↔ b.Empty p c := by simp [emptyCells, mem_cells, Empty]

theorem mem_moves : c ∈ b.moves p ↔ ¬HasLine p.waiter ∧ b.Playable p c := by
  unfold moves
  split <;> simp_all [mem_emptyCells, Playable]

theorem Playable.eq_of_under (h : b.Playable p c) (empty : b.Empty p e) (under : e.Under c) : e = c := by
  have := h.2 e empty under.1
  ext <;> grind

theorem Playable.unique (hc : b.Playable p c) (he : b.Playable p e) (column : e.x = c.x) : e = c :=
  hc.eq_of_under he.1 ⟨column, he.2 c hc.1 column.symm⟩

theorem Valid.playable_iff (valid : b.Valid p) : b.Playable p c ↔ b.Empty p c ∧ ¬b.Empty p (c - .up) := by
  refine and_congr_right fun empty => ⟨by grind, fun h e he _ => Int.not_lt.1 fun _ => h ?_⟩
  exact valid.gravity e _ he (by grind [Empty]) (by grind)

theorem valid_start : b.Valid ⟨[], []⟩ := by
  constructor <;> simp +contextual [Empty, HasLine]

theorem Valid.place (valid : b.Valid p) (on : ¬HasLine p.waiter) (move : b.Playable p c) :
    b.Valid (p.place c) where
  mover_on := valid.waiter_on
  waiter_on := by simpa using ⟨move.1.1, valid.mover_on⟩
  disjoint := by have := valid.disjoint; have := move.1; grind [Empty]
  gravity := by have := valid.gravity; have := @move.eq_of_under; grind
  no_line := on

theorem left_eq_count : b.left p = b.count (b.Empty p) := by
  simp only [left, emptyCells, count, ← List.countP_eq_length_filter]
  exact List.countP_congr (by simp +contextual [Empty, mem_cells])

theorem left_place (empty : b.Empty p c) : b.left p = b.left (p.place c) + 1 := by
  simpa only [left_eq_count] using count_remove empty.1 empty fun _ => empty_place

theorem left_start : b.left ⟨[], []⟩ = b.width * b.height := by
  simp [left, emptyCells, List.filter_eq_self.2, cells, List.map_const', List.sum_replicate_nat]

theorem left_pos : 0 < b.left p ↔ ∃ c, b.Empty p c := by
  simp [left, List.length_pos_iff_exists_mem, mem_emptyCells]

/-- A set of cells of the board has a lowest member under each of its members. -/
theorem exists_lowest {S : Cell → Prop} (on : ∀ c, S c → b.Has c) (mem : S c) :
    ∃ low, S low ∧ ∀ e, S e → e.x = low.x → low.y ≤ e.y := by
  induction h : c.y.toNat using Nat.strongRecOn generalizing c with | _ n ih
  refine Classical.byCases (p := ∃ e, S e ∧ e.y < c.y) (fun ⟨e, he, _⟩ => ?_) fun _ => ⟨c, mem, by grind⟩
  exact ih e.y.toNat (by have := on e he; grind) he rfl

theorem exists_playable (h : 0 < b.left p) : ∃ c, b.Playable p c :=
  let ⟨_, empty⟩ := left_pos.1 h
  exists_lowest (fun _ h => h.1) empty

/-- Induction over the rest of a game. -/
theorem play_induction (b : Board) {P : Position → Prop}
    (step : ∀ p, (∀ q, b.left q < b.left p → P q) → P p) (p : Position) : P p :=
  (measure b.left).wf.induction p step

theorem score_won (won : HasLine p.waiter) : b.score p = -(1 + b.left p / 2) := by
  unfold score minMax
  simp [won, left]

theorem score_full (on : ¬HasLine p.waiter) (full : b.left p = 0) : b.score p = 0 := by
  rw [score, ← left, full]
  simp [minMax, on]

/-- In a game that goes on, the score is that of a best move. -/
theorem exists_best (on : ¬HasLine p.waiter) (room : 0 < b.left p) :
    ∃ c, b.Playable p c ∧ b.score p = -b.score (p.place c) ∧
      ∀ e, b.Playable p e → -b.score (p.place e) ≤ b.score p := by
  have ⟨first, hfirst⟩ := exists_playable room
  have moves : ∀ c, c ∈ b.moves p ↔ b.Playable p c := by simp [mem_moves, on]
  have unfolded : b.score p = ((b.moves p).map fun c => -b.score (p.place c)).max?.getD 0 := by
    rw [score, ← left, left_place hfirst.1, minMax, if_neg on]
    refine congrArg (fun l : List Int => l.max?.getD 0) (List.map_congr_left fun c hc => ?_)
    have := left_place hfirst.1
    have := left_place ((moves c).1 hc).1
    rw [score, ← left, show b.left (p.place first) = b.left (p.place c) by omega]
  cases best : ((b.moves p).map fun c => -b.score (p.place c)).max? with
  | none => simp_all
  | some value =>
    have ⟨mem, most⟩ := List.max?_eq_some_iff.1 best
    have ⟨c, hc, same⟩ := List.mem_map.1 mem
    rw [unfolded, best]
    exact ⟨c, (moves c).1 hc, same.symm, fun e he => most _ (List.mem_map_of_mem ((moves e).2 he))⟩

/-- One move is enough for a lower bound. -/
theorem le_score (on : ¬HasLine p.waiter) (move : b.Playable p c) : -b.score (p.place c) ≤ b.score p :=
  let ⟨_, _, _, best⟩ := exists_best on (left_pos.2 ⟨c, move.1⟩)
  best c move

/-- An upper bound needs every move. -/
theorem score_le {bound : Int} (on : ¬HasLine p.waiter) (full : b.left p = 0 → 0 ≤ bound)
    (moves : ∀ c, b.Playable p c → -b.score (p.place c) ≤ bound) : b.score p ≤ bound := by
  by_cases h : b.left p = 0
  · exact score_full on h ▸ full h
  · have ⟨c, move, best, _⟩ := exists_best (b := b) on (by omega)
    exact best ▸ moves c move

end Verified.Connect4.Board
