import Verified.Connect4.Rules.Node

/-! The rules "no line left" and "earlier position", on words. -/
namespace Verified.Connect4.Grid
open Board
variable {W : Type} [Word W] (g : Grid W) (n m : Node W)

/-- The cells that a game can reach. -/
@[inline] def reachable : W := g.empty n \ g.beyond .up (g.upwards (n.moverThreats ∩ n.waiterThreats))

/-- The mover's tokens and the reachable cells hold no line. -/
@[inline] def hasNoLineLeft : Bool := !g.hasLine (n.mover ∪ g.reachable n)

/-- What matters of a player's tokens and threats. -/
@[inline] def matters (tokens threats reachable : W) : W :=
  (threats ∩ reachable) ∪ (tokens ∩ g.inLines (tokens ∪ (reachable \ threats)))

/-- The nodes have the same future, once `image` is applied to that of `m`. -/
@[specialize] def hasSameFuture (image : W → W) : Bool :=
  n.left == m.left && g.same (g.empty n) (image (g.empty m)) &&
    let (here, there) := (g.reachable n, g.reachable m)
    g.same here (image there) &&
    g.same (g.matters n.mover n.moverThreats here) (image (g.matters m.mover m.moverThreats there)) &&
    g.same (g.matters n.waiter n.waiterThreats here) (image (g.matters m.waiter m.waiterThreats there))

/-- The nodes have the same future, or mirrored ones. -/
@[inline] def isAlike : Bool := g.hasSameFuture n m id || g.hasSameFuture n m g.mirrored

variable {g n m} {p q : Position} {c : Cell}

theorem Shows.reachable (shows : g.Shows n p) (on : ¬HasLine p.waiter) :
    g.Mem (g.reachable n) c ↔ g.Reachable p c := by
  simp only [Grid.reachable, mem_diff, mem_beyond, mem_upwards, mem_inter, shows.empty, shows.moverThreats,
    shows.waiterThreats on, Direction.offset]
  refine and_congr_right fun empty => ⟨fun h e under both => h ⟨empty.1, ?_, e, both, under⟩, by grind only⟩
  have := both.1.1.1
  have := empty.1
  grind

/-- The rule "no line left" is sound. -/
theorem Shows.score_of_hasNoLineLeft (shows : g.Shows n p) (on : ¬HasLine p.waiter) (h : g.hasNoLineLeft n) :
    g.score p ≤ 0 := by
  refine (score_of_no_line on).1 fun line => ?_
  have : g.hasLine (n.mover ∪ g.reachable n) :=
    hasLine_iff.2 (line.mono (by simp [shows.mover, shows.reachable on]))
  simp [hasNoLineLeft, this] at h

theorem Shows.matters (shows : g.Shows n p) (on : ¬HasLine p.waiter) :
    (g.Mem (g.matters n.mover n.moverThreats (g.reachable n)) c ↔ g.Matters p p.mover c) ∧
    (g.Mem (g.matters n.waiter n.waiterThreats (g.reachable n)) c ↔ g.Matters p p.waiter c) := by
  simp only [Grid.matters, Matters, mem_union, mem_inter, mem_diff, mem_inLines, shows.reachable on,
    shows.mover, shows.waiter, shows.moverThreats, shows.waiterThreats on, and_self]

/-- The rule "earlier position" is sound. -/
theorem score_of_isAlike (hn : g.Shows n p) (hm : g.Shows m q) (hp : ¬HasLine p.waiter)
    (hq : ¬HasLine q.waiter) (h : g.isAlike n m) : g.score p = g.score q := by
  have same {image σ} (mem : ∀ w c, g.Mem (image w) c ↔ g.Mem w (σ c)) (h : g.hasSameFuture n m image) :
      g.SameFuture σ p q := by
    simp only [hasSameFuture, Bool.and_eq_true, beq_iff_eq, same_iff, mem, hn.left, hm.left, hn.empty,
      hm.empty, hn.reachable hp, hm.reachable hq, hn.matters hp, hm.matters hq] at h
    exact ⟨h.1.1, h.1.2, h.2.1.1, h.2.1.2, h.2.2⟩
  rcases Bool.or_eq_true_iff.1 h with h | h
  · exact (same (σ := id) (fun _ _ => .rfl) h).score_eq .id
  · exact (same (fun _ _ => mem_mirrored) h).score_eq g.symmetry_mirror

end Verified.Connect4.Grid
