import Verified.Connect4.Statement

/-! Cells, lines, and the number of cells in a set. A set of cells is a predicate. -/
namespace Verified.Connect4

attribute [ext] Cell

instance : Sub Cell := ⟨fun c d => ⟨c.x - d.x, c.y - d.y⟩⟩

namespace Cell

@[simp, grind =] theorem add_x (c d : Cell) : (c + d).x = c.x + d.x := rfl
@[simp, grind =] theorem add_y (c d : Cell) : (c + d).y = c.y + d.y := rfl
@[simp, grind =] theorem sub_x (c d : Cell) : (c - d).x = c.x - d.x := rfl
@[simp, grind =] theorem sub_y (c d : Cell) : (c - d).y = c.y - d.y := rfl
@[simp] theorem add_sub_cancel (c d : Cell) : c + d - d = c := by ext <;> simp
@[simp] theorem sub_add_cancel (c d : Cell) : c - d + d = c := by ext <;> simp

/-- The offset to the cell above. -/
abbrev up : Cell := ⟨0, 1⟩

/-- The offset to the cell on the right. -/
abbrev right : Cell := ⟨1, 0⟩

/-- `c` is `e`, or is lower in the same column. -/
@[grind] def Under (c e : Cell) : Prop := c.x = e.x ∧ c.y ≤ e.y

end Cell

/-- The cell is on the board. -/
@[grind] def Board.Has (b : Board) (c : Cell) : Prop := 0 ≤ c.x ∧ c.x < b.width ∧ 0 ≤ c.y ∧ c.y < b.height

theorem Board.mem_cells {b : Board} {c : Cell} : c ∈ b.cells ↔ b.Has c := by
  simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, Has]
  constructor
  · rintro ⟨x, _, y, _, rfl⟩
    simp; omega
  · exact fun _ => ⟨c.x.toNat, by omega, c.y.toNat, by omega, by ext <;> simp <;> omega⟩

theorem Board.nodup_cells (b : Board) : b.cells.Nodup := by
  simp only [cells, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => List.pairwise_lt_range.imp (by grind), List.pairwise_lt_range.imp (by grind)⟩

/-- Some line lies within the set. -/
def LineIn (S : Cell → Prop) : Prop := ∃ c, ∃ d ∈ directions, ∀ e ∈ line c d, S e

theorem LineIn.mono {S T : Cell → Prop} (h : LineIn S) (sub : ∀ c, S c → T c) : LineIn T :=
  let ⟨c, d, hd, all⟩ := h
  ⟨c, d, hd, fun e he => sub e (all e he)⟩

theorem hasLine_iff {tokens : List Cell} : HasLine tokens ↔ LineIn (· ∈ tokens) :=
  ⟨fun ⟨c, _, h⟩ => ⟨c, h⟩, fun ⟨c, d, hd, all⟩ => ⟨c, all c (by simp [line]), d, hd, all⟩⟩

theorem HasLine.mono {s t : List Cell} (h : HasLine s) (sub : ∀ c ∈ s, c ∈ t) : HasLine t :=
  hasLine_iff.2 ((hasLine_iff.1 h).mono sub)

open Classical in
/-- How many cells of the board are in the set. -/
noncomputable def Board.count (b : Board) (S : Cell → Prop) : Nat := b.cells.countP (S ·)

namespace Board
variable {b : Board} {S T : Cell → Prop} {c : Cell}

theorem count_mono (sub : ∀ c, S c → T c) : b.count S ≤ b.count T :=
  List.countP_mono_left (by simpa using fun c _ => sub c)

theorem count_congr (same : ∀ c, S c ↔ T c) : b.count S = b.count T :=
  congrArg _ (funext fun c => propext (same c))

theorem count_pos : 0 < b.count S ↔ ∃ c, b.Has c ∧ S c := by simp [count, mem_cells]

/-- Taking one cell out of a set. -/
theorem count_remove (on : b.Has c) (mem : S c) (rest : ∀ e, T e ↔ S e ∧ e ≠ c) :
    b.count S = b.count T + 1 := by
  have perm := List.perm_cons_erase (mem_cells.2 on)
  have others := fun e => b.nodup_cells.mem_erase_iff (a := e) (b := c)
  simp only [count, perm.countP_eq, List.countP_cons, mem, rest c]
  simpa using List.countP_congr (by grind)

/-- A set that has `k` cells of a column has at least `k` cells. -/
theorem le_count_of_column {x y : Int} (k : Nat)
    (column : ∀ c : Cell, c.x = x → y ≤ c.y → c.y < y + k → b.Has c ∧ S c) : k ≤ b.count S := by
  induction k generalizing S with
  | zero => omega
  | succ k ih =>
    have ⟨on, mem⟩ := column ⟨x, y + k⟩ rfl (by grind) (by grind)
    rw [count_remove on mem fun _ => Iff.rfl]
    exact Nat.succ_le_succ (ih (by grind))

end Board
end Verified.Connect4
