import Verified.Connect4.Bits.Grid
import Verified.Connect4.Theory.Future

/-! Lines, columns and mirror images of sets of cells. Nothing here looks at a bit. -/
namespace Verified.Connect4.Grid
variable {W : Type} [Word W] (g : Grid W)

/-- The union of one set for each direction. -/
@[inline] def overDirections (f : Direction → W) : W :=
  inline (f .up) ∪ inline (f .falling) ∪ inline (f .right) ∪ inline (f .rising)

/-- The first cells of the lines in one direction that lie within `w`. -/
@[inline] def lineStarts (d : Direction) (w : W) : W := w ∩ g.before d (w ∩ g.before d (w ∩ g.before d w))

/-- Some line lies within `w`. -/
@[specialize] def hasLine (w : W) : Bool := !g.isEmpty (overDirections (g.lineStarts · w))

/-- The cells of the lines in one direction that lie within `w`. -/
@[inline] def inLinesAlong (d : Direction) (w : W) : W :=
  let starts := g.lineStarts d w
  starts ∪ g.beyond d (starts ∪ g.beyond d (starts ∪ g.beyond d starts))

/-- The cells of the lines that lie within `w`. -/
@[specialize] def inLines (w : W) : W := overDirections (g.inLinesAlong · w)

/-- The cells that make a line in one direction with three of `w`. -/
@[inline] def completingAlong (d : Direction) (w : W) : W :=
  let (ahead, behind) := (g.before d w, g.beyond d w)
  let (twoAhead, twoBehind) := (ahead ∩ g.before d ahead, behind ∩ g.beyond d behind)
  (twoAhead ∩ (behind ∪ g.before d twoAhead)) ∪ (twoBehind ∩ (ahead ∪ g.beyond d twoBehind))

/-- The cells that make a line with three of `w`. -/
@[inline] def completing (w : W) : W := overDirections (g.completingAlong · w)

/-- The cells of `w`, and up to `k` rows above each. -/
@[specialize] def smear : Nat → W → W
  | 0, w => w
  | k + 1, w => smear k (w ∪ g.beyond .up w)

/-- The cells of `w`, and all above them. -/
@[inline] def upwards (w : W) : W := if g.isEmpty w then w else g.smear g.height w

/-- The cells `k` rows under those of `w`. -/
@[specialize] def lowered : Nat → W → W
  | 0, w => w
  | k + 1, w => lowered k (g.before .up w)

/-- Moves the first `k` columns of `w`, one by one, in front of `done`. -/
@[specialize] def reverse : Nat → W → W → W
  | 0, _, done => done
  | k + 1, w, done => reverse k (g.before .right w) (g.beyond .right done ∪ (w ∩ g.firstColumn))

/-- The mirror image. -/
@[inline] def mirrored (w : W) : W := g.reverse g.width w (w \ w)

variable {g} {w : W} {c : Cell} {d : Direction}

@[simp] theorem mem_overDirections {f : Direction → W} : g.Mem (overDirections f) c ↔ ∃ d, g.Mem (f d) c := by
  simp only [overDirections, inline, mem_union]
  exact ⟨by grind, fun ⟨d, h⟩ => by cases d <;> simp [h]⟩

theorem mem_lineStarts : g.Mem (g.lineStarts d w) c ↔ ∀ e ∈ line c d.offset, g.Mem w e := by
  simp [lineStarts, line, -Direction.offset]
  grind only [→ Mem.on]

theorem hasLine_iff : g.hasLine w ↔ LineIn (g.Mem w) := by
  simp [hasLine, mem_lineStarts, LineIn, mem_directions, -Direction.offset]
  exact ⟨fun ⟨c, d, h⟩ => ⟨c, _, ⟨d, rfl⟩, h⟩, fun ⟨c, _, ⟨d, same⟩, h⟩ => ⟨c, d, same ▸ h⟩⟩

/-- The four lines through a cell in one direction. -/
theorem exists_line_through {d : Cell} {P : Cell → Prop} :
    (∃ s, c ∈ line s d ∧ P s) ↔ P c ∨ P (c - d) ∨ P (c - d - d) ∨ P (c - d - d - d) := by
  have back : ∀ c s : Cell, c = s + d ↔ c - d = s := fun c s => ⟨by simp +contextual, fun h => by simp [← h]⟩
  simp [line, back, or_and_right, exists_or]

theorem mem_inLinesAlong :
    g.Mem (g.inLinesAlong d w) c ↔ ∃ s, c ∈ line s d.offset ∧ ∀ e ∈ line s d.offset, g.Mem w e := by
  rw [exists_line_through]
  simp [inLinesAlong, mem_lineStarts, line, -Direction.offset]
  grind only [→ Mem.on]

theorem mem_inLines :
    g.Mem (g.inLines w) c ↔ ∃ s, ∃ d ∈ directions, c ∈ line s d ∧ ∀ e ∈ line s d, g.Mem w e := by
  simp only [inLines, mem_overDirections, mem_inLinesAlong, mem_directions]
  exact ⟨fun ⟨d, s, h⟩ => ⟨s, _, ⟨d, rfl⟩, h⟩, fun ⟨s, _, ⟨d, same⟩, h⟩ => ⟨d, s, same ▸ h⟩⟩

theorem mem_completingAlong (on : g.Has c) : g.Mem (g.completingAlong d w) c ↔
    ∃ s, c ∈ line s d.offset ∧ ∀ e ∈ line s d.offset, e = c ∨ g.Mem w e := by
  have nonzero : d.offset.x ≠ 0 ∨ d.offset.y ≠ 0 := by cases d <;> simp
  have others : ∀ e ∈ [c + d.offset, c + d.offset + d.offset, c + d.offset + d.offset + d.offset,
      c - d.offset, c - d.offset - d.offset, c - d.offset - d.offset - d.offset], e ≠ c := by
    simp [Cell.ext_iff, -Direction.offset]
    omega
  simp only [List.forall_mem_cons] at others
  rw [exists_line_through]
  simp [completingAlong, line, on, others, -Direction.offset]
  clear others nonzero
  grind (splits := 30) only [→ Mem.on]

theorem mem_completing {tokens : List Cell} (mem : ∀ c, g.Mem w c ↔ c ∈ tokens) (none : ¬HasLine tokens)
    (on : g.Has c) : g.Mem (g.completing w) c ↔ HasLine (c :: tokens) := by
  simp only [completing, mem_overDirections, mem_completingAlong on, mem, Connect4.hasLine_iff, LineIn,
    mem_directions, List.mem_cons] at none ⊢
  refine ⟨fun ⟨d, s, _, all⟩ => ⟨s, _, ⟨d, rfl⟩, all⟩, ?_⟩
  rintro ⟨s, _, ⟨d, rfl⟩, all⟩
  refine ⟨d, s, Classical.byContradiction fun outside => none ⟨s, _, ⟨d, rfl⟩, fun e he => ?_⟩, all⟩
  exact (all e he).resolve_left fun same => outside (same ▸ he)

theorem mem_smear {k : Nat} :
    g.Mem (g.smear k w) c ↔ g.Has c ∧ ∃ s, g.Mem w s ∧ s.Under c ∧ c.y ≤ s.y + k := by
  induction k generalizing w with
  | zero =>
    exact ⟨fun h => ⟨h.on, c, h, by grind⟩, fun ⟨_, s, h, _⟩ => (show s = c by ext <;> grind) ▸ h⟩
  | succ k ih =>
    simp only [smear, ih, mem_union, mem_beyond, Direction.offset]
    refine and_congr_right fun on => ⟨?_, fun ⟨s, mem, _⟩ => ?_⟩
    · rintro ⟨s, mem | ⟨_, mem⟩, _⟩ <;> exact ⟨_, mem, by grind⟩
    · by_cases c.y = s.y
      · exact ⟨s, .inl mem, by grind⟩
      · exact ⟨s + .up, .inr ⟨by grind, by simpa⟩, by grind⟩

@[simp] theorem mem_upwards : g.Mem (g.upwards w) c ↔ g.Has c ∧ ∃ s, g.Mem w s ∧ s.Under c := by
  unfold upwards
  split
  · simp_all
  · exact mem_smear.trans (and_congr_right fun _ => exists_congr (by grind))

theorem mem_lowered {k : Nat} (h : g.Mem (g.lowered k w) c) : g.Mem w ⟨c.x, c.y + k⟩ := by
  induction k generalizing w with
  | zero => simpa [lowered] using h
  | succ k ih =>
    have := (mem_before.1 (ih h)).2
    rwa [show (⟨c.x, c.y + k⟩ + Direction.up.offset : Cell) = ⟨c.x, c.y + (k + 1 : Nat)⟩ by
      ext <;> simp; omega] at this

theorem mem_reverse {k : Nat} {done : W} {x y : Int} (on : g.Has ⟨x, y⟩) :
    g.Mem (g.reverse k w done) ⟨x, y⟩ ↔ (x < k ∧ g.Mem w ⟨k - 1 - x, y⟩) ∨ g.Mem done ⟨x - k, y⟩ := by
  induction k generalizing w done with
  | zero => simp [reverse]; grind
  | succ k ih =>
    have add : ∀ x, (⟨x, y⟩ + .right : Cell) = ⟨x + 1, y⟩ := fun _ => by ext <;> simp
    have sub : ∀ x, (⟨x, y⟩ - .right : Cell) = ⟨x - 1, y⟩ := fun _ => by ext <;> simp
    simp only [reverse, ih, mem_before, mem_union, mem_beyond, mem_inter, mem_firstColumn, Direction.offset,
      add, sub, show (k + 1 : Nat) - 1 - x = k - 1 - x + 1 by omega,
      show x - (k + 1 : Nat) = x - k - 1 by omega]
    clear ih add sub
    by_cases h : x = k
    · simp [h, show (k : Int) - 1 - k + 1 = 0 by omega]
      grind
    · grind

@[simp] theorem mem_mirrored : g.Mem (g.mirrored w) c ↔ g.Mem w (g.mirror c) := by
  by_cases on : g.Has c
  · exact (mem_reverse on).trans (by simp [Board.mirror, on.2.1])
  · exact iff_of_false (mt Mem.on on) fun h => by have := h.on; grind [Board.mirror]

end Verified.Connect4.Grid
