import Verified.Connect4.Bits.Word
import Verified.Connect4.Theory.Cells

/-!
Sets of cells as words, column by column from the bottom left. A spare bit above each column keeps a shift
from joining two columns. A bit that stands for no cell may hold anything, since each operation masks it.
-/
namespace Verified.Connect4
open Word

variable {W : Type} [Word W]

@[always_inline] scoped instance : Inter W := ⟨inter⟩
@[always_inline] scoped instance : Union W := ⟨union⟩
@[always_inline] scoped instance : SDiff W := ⟨diff⟩

/-- The `directions`, as names that the compiler can tell apart. -/
inductive Direction | up | falling | right | rising

/-- From one cell of a line to the next. -/
@[simp] def Direction.offset : Direction → Cell
  | up => .up | falling => ⟨1, -1⟩ | right => .right | rising => ⟨1, 1⟩

theorem mem_directions {d : Cell} : d ∈ directions ↔ ∃ named : Direction, named.offset = d := by
  refine ⟨fun h => ?_, fun ⟨named, h⟩ => by cases named <;> simp [← h, directions]⟩
  simp only [directions, List.mem_cons, List.not_mem_nil, or_false] at h
  rcases h with rfl | rfl | rfl | rfl
  · exact ⟨.up, rfl⟩
  · exact ⟨.falling, rfl⟩
  · exact ⟨.right, rfl⟩
  · exact ⟨.rising, rfl⟩

namespace Board
variable (b : Board)

/-- The bit of a cell. -/
def index (c : Cell) : Int := c.x * (b.height + 1) + c.y

/-- The board's bits and its longest step fit in a word. -/
def Fits (W : Type) [Word W] : Prop :=
  b.width * (b.height + 1) ≤ size W ∧ b.height + 2 < reach W ∧ reach W < 2 ^ 64

/-- The set of one cell. -/
@[inline] def single (c : Cell) : W := shiftUp one (b.index c).toNat.toUInt64

variable {b} {c e : Cell}

theorem index_add : b.index (c + e) = b.index c + b.index e := by grind [index]

theorem index_sub : b.index (c - e) = b.index c - b.index e := by grind [index]

theorem index_range (fits : b.Fits W) (on : b.Has c) : 0 ≤ b.index c ∧ b.index c < size W := by
  have := Int.mul_nonneg on.1 (show (0 : Int) ≤ b.height + 1 by omega)
  have := Int.mul_le_mul_of_nonneg_right (show c.x + 1 ≤ b.width from on.2.1)
    (show (0 : Int) ≤ b.height + 1 by omega)
  have := Int.ofNat_le.2 fits.1
  grind [index]

/-- A cell shares its bit with no other, even one row off the board. -/
theorem eq_of_index (on : b.Has c) (near : -1 ≤ e.y ∧ e.y ≤ b.height) (h : b.index c = b.index e) :
    c = e := by
  have stride : (0 : Int) ≤ b.height + 1 := by omega
  have := fun h : c.x + 1 ≤ e.x => Int.mul_le_mul_of_nonneg_right h stride
  have := fun h : e.x + 1 ≤ c.x => Int.mul_le_mul_of_nonneg_right h stride
  have column : c.x = e.x := by simp only [index, Int.add_mul, Has] at *; omega
  exact Cell.ext column (by simpa [index, column] using h)

theorem bit_single (fits : b.Fits W) (on : b.Has c) {i : Int} : Bit (b.single c : W) i ↔ i = b.index c := by
  have := index_range fits on
  have := size_le_reach (W := W)
  have := fits.2.2
  have exact : (b.index c).toNat.toUInt64.toNat = (b.index c).toNat := by simp; omega
  rw [single, bit_shiftUp (by omega), bit_one]
  omega

end Board

/-- A board whose sets of cells are words. -/
structure Grid (W : Type) [Word W] extends Board where
  /-- How many bits apart the columns are. -/
  stride : UInt64
  /-- The halves of `all`. -/
  (allLow allHigh : UInt64)
  singles : List W
  fits : toBoard.Fits W
  stride_eq : stride.toNat = height + 1
  bit_all : ∀ i, Bit (ofHalves allLow allHigh : W) i ↔ ∃ c, toBoard.Has c ∧ i = toBoard.index c
  singles_eq : singles = toBoard.cells.map toBoard.single

namespace Grid

/-- The grid of a board that fits. -/
@[specialize] def of (b : Board) (fits : b.Fits W) : Grid W :=
  let singles : List W := b.cells.map b.single
  let all := singles.foldr union (diff one one)
  { b with
    stride := (b.height + 1).toUInt64
    allLow := low all
    allHigh := high all
    singles, fits, singles_eq := rfl
    stride_eq := by have := fits.2; rw [Nat.toUInt64_eq, UInt64.toNat_ofNat']; omega
    bit_all i := by
      have union : ∀ l : List W, Bit (l.foldr union (diff one one)) i ↔ ∃ w ∈ l, Bit w i := fun l => by
        induction l <;> simp [bit_diff, bit_union, *]
      simp only [ofHalves_low_high, all, union, singles, List.mem_map, Board.mem_cells]
      exact ⟨fun ⟨_, ⟨c, on, same⟩, h⟩ => ⟨c, on, (Board.bit_single fits on).1 (same ▸ h)⟩,
        fun ⟨c, on, h⟩ => ⟨_, ⟨c, on, rfl⟩, (Board.bit_single fits on).2 h⟩⟩ }

variable (g : Grid W)

/-- Every cell. -/
@[inline] def all : W := ofHalves g.allLow g.allHigh

/-- The set `w` has the cell `c`. -/
def Mem (w : W) (c : Cell) : Prop := g.Has c ∧ Bit w (g.index c)

/-- How many bits apart the cells of a line are. -/
@[inline] def step : Direction → UInt64
  | .up => 1 | .falling => g.stride - 1 | .right => g.stride | .rising => g.stride + 1

/-- The cells just before those of `w`. -/
@[inline] def before (d : Direction) (w : W) : W := shiftDown (w ∩ g.all) (g.step d)

/-- The cells just beyond those of `w`. -/
@[inline] def beyond (d : Direction) (w : W) : W := shiftUp (w ∩ g.all) (g.step d)

/-- The set has no cell. -/
@[inline] def isEmpty (w : W) : Bool := isZero (w ∩ g.all)

/-- The set has at most one cell. -/
@[inline] def isAtMostOne (w : W) : Bool := hasAtMostOne (w ∩ g.all)

/-- The sets have the same cells. -/
@[inline] def same (v w : W) : Bool := g.isEmpty ((v \ w) ∪ (w \ v))

/-- The cells of column 0. -/
@[inline] def firstColumn : W := g.all \ g.beyond .right g.all

/-- The cells of a column of the board. -/
@[inline] def column (x : Nat) : W := shiftUp (g.firstColumn ∩ g.all) (x.toUInt64 * g.stride)

/-- How many cells the set has. -/
@[specialize] def size (w : W) : Nat :=
  if g.isEmpty w then 0 else g.singles.countP fun cell => !isZero (w ∩ cell)

variable {g} {v w : W} {c e : Cell} {d : Direction}

@[grind →] theorem Mem.on (h : g.Mem w c) : g.Has c := h.1

@[simp] theorem mem_inter : g.Mem (v ∩ w) c ↔ g.Mem v c ∧ g.Mem w c := by
  have : Bit (v ∩ w) (g.index c) ↔ _ := bit_inter
  grind [Mem]

@[simp] theorem mem_union : g.Mem (v ∪ w) c ↔ g.Mem v c ∨ g.Mem w c := by
  have : Bit (v ∪ w) (g.index c) ↔ _ := bit_union
  grind [Mem]

@[simp] theorem mem_diff : g.Mem (v \ w) c ↔ g.Mem v c ∧ ¬g.Mem w c := by
  have : Bit (v \ w) (g.index c) ↔ _ := bit_diff
  grind [Mem]

@[simp] theorem mem_all : g.Mem g.all c ↔ g.Has c :=
  and_iff_left_of_imp fun on => (g.bit_all _).2 ⟨c, on, rfl⟩

theorem bit_masked {i : Int} : Bit (w ∩ g.all) i ↔ ∃ c, g.Mem w c ∧ i = g.index c := by
  have : Bit (w ∩ g.all) i ↔ _ := bit_inter
  grind [Mem, all, g.bit_all i]

theorem bit_masked_index (near : -1 ≤ c.y ∧ c.y ≤ g.height) : Bit (w ∩ g.all) (g.index c) ↔ g.Mem w c :=
  bit_masked.trans ⟨fun ⟨_, mem, h⟩ => Board.eq_of_index mem.on near h.symm ▸ mem, fun mem => ⟨c, mem, rfl⟩⟩

theorem mem_shiftUp {n : UInt64} (short : n.toNat < reach W) (h : g.index e = n.toNat)
    (near : -1 ≤ e.y ∧ e.y ≤ 1) : g.Mem (shiftUp (w ∩ g.all) n) c ↔ g.Has c ∧ g.Mem w (c - e) := by
  refine and_congr_right fun on => ?_
  rw [bit_shiftUp short, ← h, ← Board.index_sub, bit_masked_index (by grind)]
  simp [Board.index_range g.fits on]

theorem step_spec (g : Grid W) (d : Direction) : (g.step d).toNat < reach W ∧
    g.index d.offset = (g.step d).toNat ∧ -1 ≤ d.offset.y ∧ d.offset.y ≤ 1 := by
  have := g.fits.2
  have := g.stride_eq
  cases d <;> simp [step, Board.index, UInt64.toNat_sub] <;> omega

@[simp] theorem mem_beyond : g.Mem (g.beyond d w) c ↔ g.Has c ∧ g.Mem w (c - d.offset) :=
  let ⟨short, h, near⟩ := g.step_spec d
  mem_shiftUp short h near

@[simp] theorem mem_before : g.Mem (g.before d w) c ↔ g.Has c ∧ g.Mem w (c + d.offset) := by
  have ⟨short, h, near⟩ := g.step_spec d
  refine and_congr_right fun on => ?_
  rw [before, bit_shiftDown short, ← h, ← Board.index_add, bit_masked_index (by grind)]
  simp [Board.index_range g.fits on]

@[simp] theorem isEmpty_iff : g.isEmpty w ↔ ∀ c, ¬g.Mem w c := by
  simp only [isEmpty, isZero_iff, bit_masked]
  exact ⟨fun h c mem => h _ ⟨c, mem, rfl⟩, fun h _ ⟨c, mem, _⟩ => h c mem⟩

@[simp] theorem isEmpty_eq_false : g.isEmpty w = false ↔ ∃ c, g.Mem w c := by
  simp [← Bool.not_eq_true]

theorem eq_of_isAtMostOne (h : g.isAtMostOne w) (hc : g.Mem w c) (he : g.Mem w e) : c = e :=
  Board.eq_of_index hc.on (by grind)
    (eq_of_hasAtMostOne h (bit_masked.2 ⟨c, hc, rfl⟩) (bit_masked.2 ⟨e, he, rfl⟩))

@[simp] theorem same_iff : g.same v w ↔ ∀ c, g.Mem v c ↔ g.Mem w c := by
  simp only [same, isEmpty_iff, mem_union, mem_diff]
  exact forall_congr' (by grind)

@[simp] theorem mem_firstColumn : g.Mem g.firstColumn c ↔ g.Has c ∧ c.x = 0 := by
  simp [firstColumn]
  grind

theorem mem_column {x : Nat} (h : x < g.width) : g.Mem (g.column x) c ↔ g.Has c ∧ c.x = x := by
  have := g.fits
  have := size_le_reach (W := W)
  have := Nat.mul_lt_mul_of_pos_right h (Nat.succ_pos g.height)
  have exact : (x.toUInt64 * g.stride).toNat = x * (g.height + 1) := by
    simp [g.stride_eq]
    grind [Board.Fits]
  rw [column, mem_shiftUp (e := ⟨x, 0⟩) (by grind [Board.Fits]) (by rw [exact]; simp [Board.index]) (by simp)]
  simp
  grind

theorem size_eq : g.size w = g.count (g.Mem w) := by
  unfold size
  split
  · simp_all [Board.count]
  · rw [g.singles_eq, List.countP_map]
    refine List.countP_congr fun c on => ?_
    have on := Board.mem_cells.1 on
    have : ∀ i, Bit (w ∩ g.single c) i ↔ _ := fun _ => bit_inter
    simp only [decide_eq_true_eq]
    simp [← Bool.not_eq_true, isZero_iff, this, Board.bit_single g.fits on, Mem, on]

end Grid
end Verified.Connect4
