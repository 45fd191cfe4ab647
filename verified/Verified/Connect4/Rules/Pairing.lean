import Verified.Connect4.Rules.Node
import Verified.Connect4.Theory.Pairing

/-!
The rule "pairing", on words. `pairsOff` tests all that the argument needs of the three sets of cells, so
nothing has to be proved about how `pairingScores` finds them.
-/
namespace Verified.Connect4.Grid
open Board
variable {W : Type} [Word W] (g : Grid W) (n : Node W) (spares joined claims : W)

/-- The stops, and the cells above them. -/
@[inline] def closed : W := g.upwards (claims ∩ n.waiterThreats)

/-- The spares that are not in a joined pair. -/
@[inline] def free : W := (spares \ joined) \ g.beyond .right joined

/-- Each empty cell that is not closed has one partner. -/
@[inline] def pairsOff (closed : W) : Bool :=
  g.isEmpty (spares \ g.playable n) &&
  g.isEmpty (joined \ (spares ∩ g.before .right (spares \ joined))) &&
  g.size (g.free spares joined) % 2 == 0 &&
  g.isEmpty (claims \ (g.empty n ∩ g.beyond .up ((g.empty n \ claims) \ spares))) &&
  g.isEmpty (g.empty n \ (closed ∪ claims ∪ spares ∪ g.before .up claims))

/-- The first cells of the conceded lines in one direction that lie above no claimed line. -/
@[inline] def unstopped (claimed conceded : W) (d : Direction) : W :=
  g.lineStarts d conceded \ g.upwards (g.lineStarts d claimed)

/-- The mover can complete no line. Only a level line can hold a joined pair. -/
@[inline] def stopsEveryLine (claimed conceded : W) : Bool :=
  g.isEmpty <| overDirections fun
    | .right => g.unstopped claimed conceded .right \
        (joined ∪ g.before .right (joined ∪ g.before .right joined))
    | d => g.unstopped claimed conceded d

/-- The pairing with these spares, joined spares and claims gives the waiter `goal`. -/
@[inline] def pairingReaches (goal : Int) : Bool :=
  let closed := g.closed n claims
  let claimed := n.waiter ∪ claims
  g.pairsOff n spares joined claims closed &&
  g.stopsEveryLine joined claimed (n.mover ∪ ((g.empty n \ closed) \ claims)) &&
  (goal ≤ 0 || g.hasLine (claimed ∩ g.lowered (2 * goal.toNat - 2) g.all) ||
    2 * goal.toNat ≤ g.size (closed ∪ g.before .up closed))

/-- Adds the columns in `set` to `done`, where the lowest bit stands for `column`. -/
@[specialize] def columnsIn (set : Nat) (column done : W) : W :=
  if set = 0 then done
  else columnsIn (set / 2) (g.beyond .right column) (if set % 2 = 1 then done ∪ column else done)

/-- Adds the upper cells of up to `k` pairs in each column to `done`, from the cells `lower` on. -/
@[specialize] def claimsFrom : (k : Nat) → (lower done : W) → W
  | 0, _, done => done
  | k + 1, lower, done => claimsFrom k (g.beyond .up (g.beyond .up lower)) (done ∪ g.beyond .up lower)

/-- The rule, for the two sets of columns that a file gives. -/
@[specialize] def pairingScores (spares joined : Nat) (goal : Int) : Bool :=
  let none := g.all \ g.all
  let spares := g.playable n ∩ g.columnsIn spares g.firstColumn none
  let joined := g.playable n ∩ g.columnsIn joined g.firstColumn none
  let claims := g.claimsFrom (g.height / 2) ((g.playable n \ spares) ∪ g.beyond .up spares) none
  g.pairingReaches n spares joined claims goal

/-- The pairing that three words stand for. -/
@[reducible] def pairing (p : Position) : Pairing := ⟨g.toBoard, p, g.Mem spares, g.Mem joined, g.Mem claims⟩

variable {g n spares joined claims} {p : Position} {c : Cell}

theorem Shows.closed (shows : g.Shows n p) (on : ¬HasLine p.waiter) :
    g.Mem (g.closed n claims) c ↔ (g.pairing spares joined claims p).Closed c := by
  simp only [Grid.closed, mem_upwards, mem_inter, shows.waiterThreats on, Pairing.Closed, Pairing.Stop]

theorem stopsEveryLine_spec {claimed conceded : W} (h : g.stopsEveryLine joined claimed conceded) {d : Cell}
    (hd : d ∈ directions) (all : ∀ e ∈ line c d, g.Mem conceded e) :
    (∃ s : Cell, s.Under c ∧ ∀ e ∈ line s d, g.Mem claimed e) ∨
      ∃ j, g.Mem joined j ∧ j ∈ line c d ∧ j + .right ∈ line c d := by
  obtain ⟨d, rfl⟩ := mem_directions.1 hd
  refine Classical.or_iff_not_imp_left.2 fun none => ?_
  have unstopped : g.Mem (g.unstopped claimed conceded d) c := by
    simp only [unstopped, mem_diff, mem_upwards, mem_lineStarts]
    exact ⟨all, fun ⟨_, s, line, under⟩ => none ⟨s, under, line⟩⟩
  have h := fun mem => isEmpty_iff.1 h c (mem_overDirections.2 ⟨d, mem⟩)
  cases d
  case right =>
    have := Classical.not_not.1 fun outside => h (mem_diff.2 ⟨unstopped, outside⟩)
    simp only [mem_union, mem_before] at this
    rcases this with mem | ⟨_, mem | ⟨_, mem⟩⟩ <;> exact ⟨_, mem, by simp [line]⟩
  all_goals exact (h unstopped).elim

theorem Shows.applies (shows : g.Shows n p) (on : ¬HasLine p.waiter)
    (pairs : g.pairsOff n spares joined claims (g.closed n claims))
    (lines : g.stopsEveryLine joined (n.waiter ∪ claims)
      (n.mover ∪ ((g.empty n \ g.closed n claims) \ claims))) :
    (g.pairing spares joined claims p).Applies := by
  have closed := @Shows.closed W _ g n spares joined claims p (shows := shows) (on := on)
  simp only [pairsOff, Bool.and_eq_true, beq_iff_eq, isEmpty_iff, mem_diff, mem_inter, mem_union, mem_before,
    mem_beyond, shows.playable, shows.empty, size_eq, closed, Direction.offset] at pairs
  obtain ⟨⟨⟨⟨spare, join⟩, even⟩, claim⟩, paired⟩ := pairs
  refine ⟨fun c => ?_, fun c => ?_, ?_, fun c => ?_, fun c => ?_, fun c d hd all => ?_⟩
  · grind only [spare c]
  · grind only [join c]
  · refine (congrArg (· % 2) (count_congr fun c => ?_)).trans even
    simp [free, Pairing.Free]
    grind only [→ Mem.on]
  · grind only [claim c]
  · grind only [paired c]
  · simpa only [mem_union, shows.waiter, Pairing.Claimed] using stopsEveryLine_spec lines hd (c := c)
      (by simpa only [mem_union, mem_diff, shows.mover, shows.empty, closed, Pairing.Conceded, and_assoc]
        using all)

/-- The rule "pairing" is sound. -/
theorem Shows.score_of_pairingReaches (shows : g.Shows n p) (on : ¬HasLine p.waiter) {goal : Int}
    (h : g.pairingReaches n spares joined claims goal) : g.score p ≤ -goal := by
  simp only [pairingReaches, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
  have rule := shows.applies on h.1.1 h.1.2
  refine (rule.kept_start shows.valid on).score_le rule fun q kept => ?_
  rcases h.2 with (draw | byLine) | byStops
  · omega
  · have := kept.room_by_line (k := 2 * goal.toNat - 2) <| (hasLine_iff.1 byLine).mono fun c mem =>
      have ⟨claimed, low⟩ := mem_inter.1 mem
      ⟨(mem_union.1 claimed).imp_left (shows.waiter c).1, (mem_lowered low).on.2.2.2⟩
    omega
  · have := Nat.le_trans (count_mono (S := g.Mem (g.closed n claims ∪ g.before .up (g.closed n claims)))
      (by simp [shows.closed (spares := spares) (joined := joined) on])) kept.room_by_stops
    rw [size_eq] at byStops
    dsimp only at *
    omega

end Verified.Connect4.Grid
