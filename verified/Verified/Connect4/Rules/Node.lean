import Verified.Connect4.Bits.Shapes
import Verified.Connect4.Theory.Glance

/-! Positions as words, moves in them, and the glance at the next two tokens. -/
namespace Verified.Connect4
open Board

/-- A position as the checker holds it: four sets of cells, each in two halves. See `Grid.Shows`. -/
structure Node (W : Type) where
  (moverLow moverHigh waiterLow waiterHigh : UInt64)
  (moverThreatsLow moverThreatsHigh waiterThreatsLow waiterThreatsHigh : UInt64)
  left : Nat
  isWon : Bool

namespace Node
open Word
variable {W : Type} [Word W] (n : Node W) (mover waiter moverThreats waiterThreats : W)
  (left : Nat) (isWon : Bool)

/-- From each player's tokens and threats, the number of empty cells, and whether the waiter has won. -/
@[inline] def of : Node W :=
  ⟨low mover, high mover, low waiter, high waiter,
    low moverThreats, high moverThreats, low waiterThreats, high waiterThreats, left, isWon⟩

@[inline] protected def mover : W := ofHalves n.moverLow n.moverHigh
@[inline] protected def waiter : W := ofHalves n.waiterLow n.waiterHigh
@[inline] protected def moverThreats : W := ofHalves n.moverThreatsLow n.moverThreatsHigh
@[inline] protected def waiterThreats : W := ofHalves n.waiterThreatsLow n.waiterThreatsHigh

@[simp] theorem fields_of : letI n := of mover waiter moverThreats waiterThreats left isWon
    n.mover = mover ∧ n.waiter = waiter ∧ n.moverThreats = moverThreats ∧ n.waiterThreats = waiterThreats ∧
      n.left = left ∧ n.isWon = isWon :=
  ⟨ofHalves_low_high, ofHalves_low_high, ofHalves_low_high, ofHalves_low_high, rfl, rfl⟩

end Node

namespace Grid
variable {W : Type} [Word W] (g : Grid W) (n : Node W)

/-- The node stands for the position `p`, which is valid. -/
structure Shows (p : Position) : Prop where
  valid : g.Valid p
  mover : ∀ c, g.Mem n.mover c ↔ c ∈ p.mover
  waiter : ∀ c, g.Mem n.waiter c ↔ c ∈ p.waiter
  moverThreats : ∀ c, g.Mem n.moverThreats c ↔ g.Threat p p.mover c
  waiterThreats : ¬HasLine p.waiter → ∀ c, g.Mem n.waiterThreats c ↔ g.Threat p p.waiter c
  left : n.left = g.left p
  isWon : n.isWon ↔ HasLine p.waiter

/-- The cells without a token. -/
@[inline] def empty : W := g.all \ (n.mover ∪ n.waiter)

/-- The lowest empty cell of each column. -/
@[inline] def playable : W := g.empty n \ g.beyond .up (g.empty n)

/-- The node of these tokens, which hold no line. -/
@[inline] def node (mover waiter : W) (left : Nat) : Node W :=
  let empty := g.all \ (mover ∪ waiter)
  .of mover waiter (g.completing mover ∩ empty) (g.completing waiter ∩ empty) left false

/-- The empty board. -/
@[specialize] def start : Node W := g.node (g.all \ g.all) (g.all \ g.all) (g.width * g.height)

/-- The playable cell of a column, or no cell if it is full. -/
@[inline] def landing (x : Nat) : W := g.playable n ∩ g.column x

/-- The node after a move on the one cell of `cell`. -/
@[inline] def place (cell : W) : Node W :=
  .of (mover := n.waiter) (waiter := n.mover ∪ cell) (moverThreats := n.waiterThreats \ cell)
    (waiterThreats := g.completing (n.mover ∪ cell) ∩ (g.empty n \ cell))
    (left := n.left - 1) (isWon := !g.isEmpty (n.moverThreats ∩ cell))

/-- Some move takes each of the waiter's playable threats, and lies under no threat of the waiter. -/
@[inline] def hasSafeMove : Bool :=
  let urgent := g.playable n ∩ n.waiterThreats
  let safe := g.playable n \ g.before .up n.waiterThreats
  if g.isEmpty urgent then !g.isEmpty safe else g.isAtMostOne urgent && !g.isEmpty (urgent ∩ safe)

/-- What the mover scores at least, by the next two tokens alone. It is exact if the game is over. -/
@[inline] def glance : Int :=
  if n.isWon then -(1 + n.left / 2 : Nat)
  else if !g.isEmpty (g.playable n ∩ n.moverThreats) then ((n.left + 1) / 2 : Nat)
  else if g.hasSafeMove n then -((n.left - 2) / 2 : Nat)
  else -(n.left / 2 : Nat)

variable {g n} {p : Position} {c : Cell} {x : Nat}

theorem shows_node {mover waiter : W} (valid : g.Valid p) (on : ¬HasLine p.waiter)
    (hm : ∀ c, g.Mem mover c ↔ c ∈ p.mover) (hw : ∀ c, g.Mem waiter c ↔ c ∈ p.waiter) :
    g.Shows (g.node mover waiter (g.left p)) p := by
  refine ⟨valid, by simpa [node], by simpa [node], fun c => ?_, fun _ c => ?_, rfl, by simpa [node]⟩
  all_goals
    have := mem_completing (c := c) hm valid.no_line
    have := mem_completing (c := c) hw on
    simp [node, Threat, Board.Empty, hm, hw]
    grind only

theorem shows_start : g.Shows g.start ⟨[], []⟩ := by
  rw [start, ← left_start]
  exact shows_node valid_start (by simp [HasLine]) (by simp) (by simp)

namespace Shows

theorem empty (shows : g.Shows n p) : g.Mem (g.empty n) c ↔ g.Empty p c := by
  simp [Grid.empty, Board.Empty, shows.mover, shows.waiter]

theorem playable (shows : g.Shows n p) : g.Mem (g.playable n) c ↔ g.Playable p c := by
  simp [Grid.playable, shows.empty, shows.valid.playable_iff]
  exact fun empty => by simp [empty.1]

theorem landing (shows : g.Shows n p) (h : x < g.width) :
    g.Mem (g.landing n x) c ↔ g.Playable p c ∧ c.x = x := by
  simp [Grid.landing, shows.playable, mem_column h]
  exact fun move _ => move.1.1

theorem place (shows : g.Shows n p) (on : ¬HasLine p.waiter) (h : x < g.width) (move : g.Playable p c)
    (column : c.x = x) : g.Shows (g.place n (g.landing n x)) (p.place c) := by
  have cell : ∀ e, g.Mem (g.landing n x) e ↔ e = c := fun e => (shows.landing h).trans
    ⟨fun ⟨other, same⟩ => move.unique other (by omega), fun same => same ▸ ⟨move, column⟩⟩
  have own : ∀ e, g.Mem (n.mover ∪ g.landing n x) e ↔ e ∈ c :: p.mover := by simp [cell, shows.mover, or_comm]
  refine ⟨shows.valid.place on move, ?_, ?_, fun e => ?_, fun on e => ?_, ?_, ?_⟩
  · simp [Grid.place, shows.waiter]
  · simpa [Grid.place] using own
  · simp [Grid.place, cell, shows.waiterThreats on, Threat, and_right_comm]
  · have := mem_completing (c := e) own on
    simp [Grid.place, cell, shows.empty, Threat]
    grind only [Board.Empty]
  · simp [Grid.place, shows.left, left_place move.1]
  · simp [Grid.place, cell, shows.moverThreats, Threat, move.1]

theorem safe_move (shows : g.Shows n p) (on : ¬HasLine p.waiter) (h : g.hasSafeMove n) :
    ∃ c, g.Playable p c ∧ ∀ e, g.Playable (p.place c) e → ¬HasLine (e :: p.waiter) := by
  have ⟨c, safe, blocks⟩ : ∃ c, g.Mem (g.playable n \ g.before .up n.waiterThreats) c ∧
      ∀ e, g.Mem (g.playable n ∩ n.waiterThreats) e → e = c := by
    simp only [hasSafeMove] at h
    split at h <;> simp only [Bool.and_eq_true, Bool.not_eq_true', isEmpty_eq_false] at h
    next calm => exact h.imp fun c safe => ⟨safe, fun e urgent => (isEmpty_iff.1 calm e urgent).elim⟩
    next => exact h.2.imp fun c both =>
      ⟨(mem_inter.1 both).2, fun e urgent => eq_of_isAtMostOne h.1 urgent (mem_inter.1 both).1⟩
  simp only [mem_diff, mem_inter, mem_before, shows.playable, shows.waiterThreats on] at safe blocks
  refine ⟨c, safe.1, fun e reply wins => ?_⟩
  have threat : g.Threat p p.waiter e := ⟨(empty_place.1 reply.1).1, wins⟩
  rcases shows.valid.playable_place on safe.1 reply with ⟨old, ne⟩ | rfl
  · exact ne (blocks e ⟨old, threat⟩)
  · exact safe.2 ⟨safe.1.1.1, threat⟩

/-- The glance is sound. -/
theorem glance_le (shows : g.Shows n p) : g.glance n ≤ g.score p := by
  simp only [glance, shows.isWon, shows.left]
  split
  next won => simp [score_won won]
  next on =>
  split
  next h =>
    obtain ⟨c, move, _, wins⟩ := by simpa [shows.playable, shows.moverThreats, Threat] using h
    exact score_of_threat on move wins
  split
  next h =>
    have ⟨c, move, safe⟩ := shows.safe_move on h
    exact score_of_safe_move on move safe
  exact (score_range on).1

/-- The glance is exact if the game is over. -/
theorem le_glance (shows : g.Shows n p) (over : n.isWon ∨ n.left = 0) : g.score p ≤ g.glance n := by
  simp only [glance, shows.isWon, shows.left] at over ⊢
  split
  next won => simp [score_won won]
  next on => simp [score_full on (over.resolve_left on), over.resolve_left on]

end Shows
end Grid
end Verified.Connect4
