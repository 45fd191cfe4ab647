import Verified.Col.Numbers
import Verified.Col.VertexSet

/-! # The game on two sets of vertices, and how it compares with a value -/

namespace Verified

theorem Graph.Adj.symm {G : Graph} {u v : Nat} (h : G.Adj u v) : G.Adj v u := by grind [Graph.Adj]
theorem Graph.adj_comm (G : Graph) (u v : Nat) : G.Adj u v ↔ G.Adj v u := ⟨.symm, .symm⟩

namespace Col

open Classical Value

/-- What a move on `w` leaves the other player. -/
@[simp, grind] def without (A : Nat → Prop) (w v : Nat) : Prop := A v ∧ v ≠ w

/-- What a move on `w` leaves the player who made it. -/
@[simp, grind] def beyond (G : Graph) (A : Nat → Prop) (w v : Nat) : Prop := A v ∧ v ≠ w ∧ ¬ G.Adj w v

/-- How many vertices some player may take. -/
noncomputable def room (G : Graph) (A B : Nat → Prop) : Nat := (List.range G.size).countP fun v => A v ∨ B v

variable {G : Graph} {A B A' B' : Nat → Prop} {y z : Value} {v : Nat}

theorem room_lt (inRange : v < G.size) (was : A v ∨ B v) (left : ∀ u, A' u ∨ B' u → (A u ∨ B u) ∧ u ≠ v) :
    room G A' B' < room G A B :=
  VertexSet.countP_lt (v := v) (by grind) (by grind) (by grind) (by grind)

/-- The game in which Left may play on `A`, and Right on `B`. -/
noncomputable def tree (G : Graph) (A B : Nat → Prop) : Game :=
  .mk (((List.range G.size).filter (A ·)).attach.map fun ⟨v, _⟩ => tree G (beyond G A v) (without B v))
    (((List.range G.size).filter (B ·)).attach.map fun ⟨v, _⟩ => tree G (without A v) (beyond G B v))
termination_by room G A B
decreasing_by all_goals exact room_lt (v := v) (by grind) (by grind) (by grind)

theorem tree_eq : tree G A B =
    .mk (((List.range G.size).filter (A ·)).map fun v => tree G (beyond G A v) (without B v))
      (((List.range G.size).filter (B ·)).map fun v => tree G (without A v) (beyond G B v)) := by
  rw [tree]; simp

/-- Induction over the moves of both players. -/
theorem move_induction (G : Graph) {motive : (Nat → Prop) → (Nat → Prop) → Prop}
    (step : ∀ A B, (∀ v < G.size, A v → motive (beyond G A v) (without B v)) →
      (∀ v < G.size, B v → motive (without A v) (beyond G B v)) → motive A B) (A B : Nat → Prop) :
    motive A B :=
  step A B (fun v _ _ => move_induction G step _ _) fun v _ _ => move_induction G step _ _
termination_by room G A B
decreasing_by all_goals exact room_lt (v := v) (by grind) (by grind) (by grind)

theorem tree_swap (G : Graph) (A B : Nat → Prop) : tree G B A = (tree G A B).neg := by
  induction A, B using move_induction G with
  | step A B mine theirs =>
    rw [tree_eq, @tree_eq G A B]
    simp only [Game.neg, List.map_map, Game.mk.injEq, List.map_inj_left]
    grind

theorem forall_left {P : Game → Prop} :
    (∀ g ∈ (tree G A B).left, P g) ↔ ∀ v < G.size, A v → P (tree G (beyond G A v) (without B v)) := by
  rw [tree_eq]; simp only [Game.left, List.forall_mem_map]; simp

theorem forall_right {P : Game → Prop} :
    (∀ g ∈ (tree G A B).right, P g) ↔ ∀ v < G.size, B v → P (tree G (without A v) (beyond G B v)) := by
  rw [tree_eq]; simp only [Game.right, List.forall_mem_map]; simp

/-- The game in which I may play on `A` and they on `B` is worth at least `y` to me. Numbers that are no
vertices of `G` do not count. -/
def Bound (G : Graph) (A B : Nat → Prop) (y : Value) : Prop := y.game.Le (tree G A B)

/-- That game is not at most `y`: I win it less `y` if I move first. -/
def Exceeds (G : Graph) (A B : Nat → Prop) (y : Value) : Prop := ¬ (tree G A B).Le y.game

theorem bound_iff : Bound G A B y ↔
    (∀ l, IsLeft l y → Exceeds G A B l) ∧ ∀ w < G.size, B w → Exceeds G (without A w) (beyond G B w) y := by
  rw [Bound, Game.le_iff, forall_right]
  simp [mem_left, Exceeds]

theorem exceeds_iff : Exceeds G A B y ↔
    (∃ v < G.size, A v ∧ Bound G (beyond G A v) (without B v) y) ∨ ∃ r, IsRight r y ∧ Bound G A B r := by
  rw [Exceeds, Game.le_iff, forall_left, Classical.not_and_iff_not_or_not]
  simp [mem_right, Bound]

theorem exceeds_iff_swapped : Exceeds G A B y ↔ ¬ Bound G B A (-y) := by
  rw [Bound, tree_swap, game_neg, Game.neg_le_neg, Exceeds]

theorem Bound.weaken (h : Bound G A B y) (le : z ≤ y) : Bound G A B z := (game_le_game.mpr le).trans h

theorem Exceeds.weaken (h : Exceeds G A B y) (le : z ≤ y) : Exceeds G A B z :=
  fun wrong => h (wrong.trans (game_le_game.mpr le))

theorem Bound.exceeds (h : Bound G A B y) (notLe : ¬ y ≤ z) : Exceeds G A B z :=
  fun wrong => notLe (game_le_game.mp (Game.Le.trans h wrong))

/-- I can follow in `(A', B')` on `G` any play in `(A, B)` on `H`. I play `f v` for `v`, and take their
move `w` for `g w`. -/
structure Follows (H G : Graph) (f g : Nat → Nat) (A B A' B' : Nat → Prop) : Prop where
  mine : ∀ v < H.size, A v → f v < G.size ∧ A' (f v)
  theirs : ∀ w < G.size, B' w → g w < H.size ∧ B (g w)
  shared : ∀ v < H.size, ∀ w < G.size, A v → B' w → (f v = w ↔ g w = v)
  myEdges : ∀ u < H.size, ∀ v < H.size, A u → A v → u ≠ v → f u = f v ∨ G.Adj (f u) (f v) → H.Adj u v
  theirEdges : ∀ u < G.size, ∀ v < G.size, B' u → B' v → u ≠ v → g u = g v ∨ H.Adj (g u) (g v) → G.Adj u v

/-- The principle behind all rules: I am never worse off with more vertices or fewer edges between them,
nor if they have fewer vertices or more edges. -/
theorem Follows.le {H : Graph} {f g : Nat → Nat} (h : Follows H G f g A B A' B') :
    (tree H A B).Le (tree G A' B') := by
  induction A, B using move_induction H generalizing A' B' with
  | step A B afterMine afterTheirs =>
    obtain ⟨mine, theirs, shared, myEdges, theirEdges⟩ := h
    rw [Game.le_iff, forall_left, forall_right]
    constructor
    · intro v inRange move wrong
      have ⟨lt, legal⟩ := mine v inRange move
      refine forall_left.mp (Game.le_iff.mp wrong).1 (f v) lt legal (afterMine v inRange move ?_)
      clear afterMine afterTheirs
      constructor <;> grind
    · intro w inRange move wrong
      have ⟨lt, legal⟩ := theirs w inRange move
      refine forall_right.mp (Game.le_iff.mp wrong).2 (g w) lt legal (afterTheirs (g w) lt legal ?_)
      clear afterMine afterTheirs
      constructor <;> grind

theorem tree_mono (mine : ∀ v < G.size, A v → A' v) (theirs : ∀ v < G.size, B' v → B v) :
    (tree G A B).Le (tree G A' B') :=
  Follows.le (f := id) (g := id) (by constructor <;> grind)

theorem Bound.mono (h : Bound G A B y) (mine : ∀ v < G.size, A v → A' v)
    (theirs : ∀ v < G.size, B' v → B v) : Bound G A' B' y := Game.Le.trans h (tree_mono mine theirs)

theorem Exceeds.mono (h : Exceeds G A B y) (mine : ∀ v < G.size, A v → A' v)
    (theirs : ∀ v < G.size, B' v → B v) : Exceeds G A' B' y :=
  fun wrong => h ((tree_mono mine theirs).trans wrong)

end Verified.Col
