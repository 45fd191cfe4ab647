import Verified.Col.Bound
import Verified.Col.Counting

/-!
# What paths and rings are worth

Call my private vertices `p`, theirs `k`, and the shared ones `s`. Suppose that a position is made of rings
of `s`, and of paths that have a `p` or a `k` only at their ends. Then each end `p` counts 1/2, each end `k`
counts -1/2, and each lone `s` a star. A lone `p` or `k` is two ends.
-/

namespace Verified.Col

open Classical Value

notation "HALF" => (140737488355328 : Int)

structure Paths (G : Graph) (A B : Nat → Prop) : Prop where
  shared : ∀ v, A v → B v → countTo (fun u => G.Adj v u ∧ (A u ∨ B u)) G.size ≤ 2
  mine : ∀ v a b, A v → ¬ B v → G.Adj v a → G.Adj v b → A a → A b → a = b
  theirs : ∀ v a b, B v → ¬ A v → G.Adj v a → G.Adj v b → B a → B b → a = b

section
variable (G : Graph) (A B : Nat → Prop)

/-- The neighbours that some player may take. An edge from a `p` to a `k` counts here, and cancels below. -/
noncomputable def degree (v : Nat) : Int := countTo (fun u => G.Adj v u ∧ (A u ∨ B u)) G.size

/-- What a vertex counts, in halves. -/
noncomputable def weight (v : Nat) : Int :=
  given (A v) (2 - degree G A B v) - given (B v) (2 - degree G A B v)

noncomputable def halves : Int := sumTo (weight G A B) G.size

def Lone (v : Nat) : Prop := A v ∧ B v ∧ ∀ u, G.Adj v u → ¬ A u ∧ ¬ B u

/-- What a move on `w` costs its player, in halves. It costs one more for each shared end beside it. -/
noncomputable def cost (w : Nat) : Int :=
  (if A w ∧ B w then degree G A B w else 2) +
    sumTo (fun v => given (G.Adj w v ∧ A v ∧ B v) (2 - degree G A B v)) G.size

noncomputable def pathsValue : Value := ⟨halves G A B * HALF, countTo (Lone G A B) G.size % 2 == 1⟩

theorem degree_swap : degree G B A = degree G A B := funext fun _ => countTo_congr (by grind)

theorem halves_swap : halves G B A = -halves G A B := by
  rw [halves, halves, ← sumTo_neg]
  exact sumTo_congr fun v _ => by simp only [weight, degree_swap G A B]; omega

theorem cost_swap : cost G B A = cost G A B := by
  ext w; simp only [cost, degree_swap G A B, and_comm (a := B _) (b := A _)]

end

variable {G : Graph} {A B : Nat → Prop} {u v w : Nat}

theorem degree_pos (adj : G.Adj v u) (h : A u ∨ B u) : 1 ≤ degree G A B v := countTo_pos adj.2.1 ⟨adj, h⟩

theorem degree_pos_of_not_lone (h : ¬ Lone G A B v) (mine : A v) (theirs : B v) : 1 ≤ degree G A B v := by
  have ⟨u, adj, h⟩ : ∃ u, G.Adj v u ∧ (A u ∨ B u) := by grind [Lone]
  exact degree_pos adj h

theorem only_neighbour (h : degree G A B v = 1) (adj : G.Adj v u) (present : A u ∨ B u) :
    ∀ a, G.Adj v a → A a ∨ B a → a = u :=
  fun a adj' h' => countTo_le_one.mp (Int.le_of_eq h) a adj'.2.1 u adj.2.1 ⟨adj', h'⟩ ⟨adj, present⟩

namespace Paths

theorem swap (h : Paths G A B) : Paths G B A :=
  ⟨fun v b a => Int.le_trans (countTo_mono (by grind)) (h.shared v a b), h.theirs, h.mine⟩

theorem theirMove (h : Paths G A B) (move : B w) : Paths G (without A w) (beyond G B w) := by
  refine ⟨fun v a b => Int.le_trans (countTo_mono (by grind)) (h.shared v a.1 b.1), ?_, ?_⟩
  · intro v a b mine notTheirs va vb ha hb
    by_cases theirs : B v
    · have adj : G.Adj w v := by grind
      have two := h.shared v mine.1 theirs
      rw [countTo_remove adj.1, given, if_pos ⟨adj.symm, .inr move⟩] at two
      exact countTo_le_one.mp (Int.le_of_add_le_add_right (c := 1) two)
        a va.2.1 b vb.2.1 (by grind) (by grind)
    · exact h.mine v a b mine.1 theirs va vb ha.1 hb.1
  · exact fun v a b _ _ va vb ha hb => h.theirs v a b (by grind) (by grind) va vb ha.1 hb.1

theorem myMove (h : Paths G A B) (move : A v) : Paths G (beyond G A v) (without B v) :=
  (h.swap.theirMove move).swap

theorem halves_theirMove (h : Paths G A B) (inRange : w < G.size) (move : B w) :
    halves G (without A w) (beyond G B w) = halves G A B + cost G A B w := by
  -- The move takes away each `k` beside it, and so the edges from those to a `p`.
  let Gone u := G.Adj w u ∧ B u ∧ ¬ A u
  let Cut v u := G.Adj v u ∧ Gone u ∧ A v ∧ ¬ B v
  have alone (u v) (gone : Gone u) (adj : G.Adj u v) (theirs : B v) : v = w :=
    h.theirs u v w gone.2.1 gone.2.2 adj gone.1.symm theirs move
  have comm := G.adj_comm
  have noLoop : ¬ G.Adj w w := by grind [Graph.Adj]
  have each (v) : weight G (without A w) (beyond G B w) v + countTo (Cut · v) G.size =
      weight G A B v + countTo (Cut v) G.size + given (G.Adj w v ∧ (A v ∨ B v)) +
        given (G.Adj w v ∧ A v ∧ B v) (2 - degree G A B v) + given (v = w) (-weight G A B w) := by
    have : v ≠ w → A v ∨ B v →
        degree G A B v =
          degree G (without A w) (beyond G B w) v + countTo (Cut v) G.size + given (G.Adj w v) := by
      intro _ _
      rw [degree, degree, countTo_remove inRange,
        ← countTo_split (P := fun u => (G.Adj v u ∧ (A u ∨ B u)) ∧ u ≠ w)
        fun u _ => by have := alone u v; grind]
      grind
    have : Gone v → degree G A B v = countTo (Cut · v) G.size + 1 := by
      intro gone
      rw [degree, countTo_remove inRange,
        countTo_congr (Q := (Cut · v)) fun u _ => by have := alone v u; grind]
      grind
    have : ¬ Gone v → countTo (Cut · v) G.size = 0 := fun _ => countTo_zero (by grind)
    have : ¬ A v ∨ B v → countTo (Cut v) G.size = 0 := fun _ => countTo_zero (by grind)
    clear alone comm
    by_cases v = w <;> by_cases A v <;> by_cases B v <;> grind [weight]
  have total := sumTo_congr (n := G.size) fun v _ => each v
  have : sumTo (fun v => countTo (Cut v) G.size) G.size = sumTo (fun v => countTo (Cut · v) G.size) G.size :=
    sumTo_swap (fun v u => given (Cut v u)) G.size
  have : sumTo (fun v => given (G.Adj w v ∧ (A v ∨ B v))) G.size = degree G A B w := rfl
  have : given (w < G.size) (-weight G A B w) + degree G A B w = if A w ∧ B w then degree G A B w else 2 := by
    clear each total alone comm; grind [weight]
  simp only [sumTo_add, sumTo_single] at total
  simp only [halves, cost]
  omega

theorem halves_myMove (h : Paths G A B) (inRange : v < G.size) (move : A v) :
    halves G (beyond G A v) (without B v) = halves G A B - cost G A B v := by
  rw [halves_swap, h.swap.halves_theirMove inRange move, halves_swap, cost_swap]; omega

/-- No move leaves a new lone `s`. -/
theorem lone_theirMove (h : Paths G A B) (move : B w) :
    Lone G (without A w) (beyond G B w) v ↔ Lone G A B v ∧ v ≠ w := by
  have comm := G.adj_comm
  refine ⟨fun ⟨a, b, lone⟩ => ⟨⟨a.1, b.1, fun u adj => ?_⟩, a.2⟩, by grind [Lone]⟩
  have := h.theirs u v w
  have := lone u adj
  grind

theorem lone_myMove (h : Paths G A B) (move : A w) :
    Lone G (beyond G A w) (without B w) v ↔ Lone G A B v ∧ v ≠ w := by
  have swap (A B) : Lone G A B v ↔ Lone G B A v := by grind [Lone]
  rw [swap, h.swap.lone_theirMove move, swap]

theorem cost_pos (h : Paths G A B) (notLone : ¬ Lone G A B w) : 1 ≤ cost G A B w := by
  have := degree_pos_of_not_lone notLone
  have : 0 ≤ sumTo (fun v => given (G.Adj w v ∧ A v ∧ B v) (2 - degree G A B v)) G.size :=
    sumTo_nonneg fun v _ => by have : A v → B v → degree G A B v ≤ 2 := h.shared v; grind
  grind [cost]

end Paths

theorem cost_eq (noEnd : ∀ v, G.Adj w v → A v → B v → degree G A B v = 2) :
    cost G A B w = if A w ∧ B w then degree G A B w else 2 := by
  rw [cost, sumTo_zero (by grind)]; omega

theorem pathsValue_eq (noLone : ∀ v < G.size, ¬ Lone G A B v) :
    pathsValue G A B = ⟨halves G A B * HALF, false⟩ := by
  rw [pathsValue, countTo_zero noLone]; rfl

namespace Paths

/-- A lone `s` adds a star. -/
theorem bound_of_lone (h : Paths G A B) (inRange : w < G.size) (lone : Lone G A B w)
    (rest : Bound G (without A w) (beyond G B w) (pathsValue G (without A w) (beyond G B w))) :
    Bound G A B (pathsValue G A B) := by
  have ⟨mine, theirs, alone⟩ := lone
  have free : cost G A B w = 0 := by
    rw [cost_eq (by grind), if_pos ⟨mine, theirs⟩]; exact countTo_zero (by grind)
  have stars : countTo (Lone G A B) G.size = countTo (Lone G (without A w) (beyond G B w)) G.size + 1 := by
    rw [countTo_remove inRange, countTo_congr fun _ _ => h.lone_theirMove theirs, given, if_pos lone]
  refine (((Bound.sharedVertex inRange).add rest (by constructor <;> grind)).mono
    (by grind) (by grind)).weaken ?_
  simp only [pathsValue, h.halves_theirMove inRange theirs, free, stars]
  grind

/-- A path `s-s` adds nothing. -/
theorem bound_of_pair (h : Paths G A B) (noLone : ∀ v < G.size, ¬ Lone G A B v) (adj : G.Adj w u)
    (hw : A w ∧ B w ∧ degree G A B w = 1) (hu : A u ∧ B u ∧ degree G A B u = 1)
    (rest : ∀ A' B', Paths G A' B' → room G A' B' < room G A B → Bound G A' B' (pathsValue G A' B')) :
    Bound G A B (pathsValue G A B) := by
  have onlyU := only_neighbour hw.2.2 adj (.inl hu.1)
  have onlyW := only_neighbour hu.2.2 adj.symm (.inl hw.1)
  have answer : without A w u := ⟨hu.1, adj.2.2.1.symm⟩
  have after := h.theirMove hw.2.1
  have first : cost G A B w = 2 := by
    rw [cost, sumTo_congr (g := fun v => given (v = u)) (by grind), sumTo_single]
    have := adj.2.1
    grind
  have second : cost G (without A w) (beyond G B w) u = 2 := by rw [cost_eq (by grind)]; grind
  have rest := rest _ _ (after.myMove answer) (room_lt adj.1 (.inl hw.1) (by grind))
  rw [pathsValue_eq fun v _ => by rw [after.lone_myMove answer, h.lone_theirMove hw.2.1]; grind,
    after.halves_myMove adj.2.1 answer, h.halves_theirMove adj.1 hw.2.1, first, second] at rest
  have pair : Bound G (fun v => v = w ∨ v = u) (fun v => v = w ∨ v = u) ⟨0, false⟩ := by
    have := adj.symm
    refine .all (fun v _ => ?_) (by simp [leftOption_integer])
    rintro (rfl | rfl)
    · exact ((Bound.privateVertex adj.2.1).mono (by grind) (by grind)).weaken (by grind)
    · exact ((Bound.privateVertex adj.1).mono (by grind) (by grind)).weaken (by grind)
  rw [pathsValue_eq noLone]
  exact ((pair.add rest (by constructor <;> grind)).mono (by grind) (by grind)).weaken (by grind)

/-- I reach the left option by taking an end: a shared one if there is one. -/
theorem exists_good_move {l : Int} (h : Paths G A B) (noLone : ∀ v < G.size, ¬ Lone G A B v)
    (noPair : ∀ w u, G.Adj w u → A w ∧ B w ∧ degree G A B w = 1 → ¬ (A u ∧ B u ∧ degree G A B u = 1))
    (left : leftOption (halves G A B * HALF) = some l) :
    ∃ v < G.size, A v ∧ l ≤ (halves G A B - cost G A B v) * HALF := by
  have oneOrTwo (v) (lt : v < G.size) (a : A v) (b : B v) : degree G A B v = 1 ∨ degree G A B v = 2 := by
    have := degree_pos_of_not_lone (noLone v lt) a b
    have : degree G A B v ≤ 2 := h.shared v a b
    omega
  by_cases someEnd : ∃ v < G.size, A v ∧ B v ∧ degree G A B v = 1
  · obtain ⟨v, lt, isEnd⟩ := someEnd
    have := leftOption_le left (k := 47) (by omega) (by omega)
    refine ⟨v, lt, isEnd.1, ?_⟩
    rw [cost_eq fun u adj => by have := oneOrTwo u adj.2.1; have := noPair v u adj isEnd; grind,
      if_pos ⟨isEnd.1, isEnd.2.1⟩]
    omega
  have two (v) (lt : v < G.size) (a : A v) (b : B v) : degree G A B v = 2 :=
    (oneOrTwo v lt a b).resolve_left fun one => someEnd ⟨v, lt, a, b, one⟩
  clear someEnd oneOrTwo noPair noLone
  have even : halves G A B % 2 = 0 := by
    refine (sumTo_parity fun v lt => ?_).trans
      (handshake (E := fun v u => (A v ∨ B v) ∧ G.Adj v u ∧ (A u ∨ B u)) (by grind [Graph.Adj.symm])
        (by grind [Graph.Adj]))
    by_cases present : A v ∨ B v
    · rw [show countTo _ G.size = degree G A B v from countTo_congr (by grind)]; grind [weight]
    · rw [countTo_zero (by grind)]; grind [weight]
  have positive : ¬ halves G A B ≤ 0 := fun _ => by
    rw [leftOption_integer (by omega) (by omega)] at left; cases left
  have ⟨v, lt, mine, notTheirs⟩ : ∃ v < G.size, A v ∧ ¬ B v := by
    refine Classical.byContradiction fun none => positive (sumTo_nonpos fun v lt => ?_)
    have : B v → ¬ A v → degree G A B v ≤ 1 := fun b a =>
      countTo_le_one.mpr fun x _ y _ hx hy => h.theirs v x y b a hx.1 hy.1 (by grind) (by grind)
    grind [weight]
  have := leftOption_le left (k := 48) (by omega) (by omega)
  refine ⟨v, lt, mine, ?_⟩
  rw [cost_eq fun u adj => two u adj.2.1, if_neg (by grind)]
  omega

/-- By induction: each move of theirs costs them at least 1/2, and I can reach the left option. -/
theorem bound {A B : Nat → Prop} (h : Paths G A B) : Bound G A B (pathsValue G A B) := by
  have ih (A' B') (h : Paths G A' B') (_ : room G A' B' < room G A B) := bound h
  have afterTheirs (w) (lt : w < G.size) (move : B w) :=
    ih _ _ (h.theirMove move) (room_lt lt (.inr move) (by grind))
  by_cases someLone : ∃ w < G.size, Lone G A B w
  · obtain ⟨w, lt, lone⟩ := someLone
    exact h.bound_of_lone lt lone (afterTheirs w lt lone.2.1)
  have noLone (v) (lt : v < G.size) (lone : Lone G A B v) : False := someLone ⟨v, lt, lone⟩
  by_cases somePair : ∃ w u, G.Adj w u ∧ (A w ∧ B w ∧ degree G A B w = 1) ∧ A u ∧ B u ∧ degree G A B u = 1
  · obtain ⟨w, u, adj, hw, hu⟩ := somePair
    exact h.bound_of_pair noLone adj hw hu ih
  rw [pathsValue_eq noLone]
  refine bound_iff.mpr ⟨fun l isLeft => ?_, fun w lt move => (afterTheirs w lt move).exceeds ?_⟩
  · simp [IsLeft] at isLeft
    obtain ⟨v, lt, move, good⟩ :=
      h.exists_good_move noLone (fun w u adj hw hu => somePair ⟨w, u, adj, hw, hu⟩) isLeft.2
    refine exceeds_iff.mpr
      (.inl ⟨v, lt, move, (ih _ _ (h.myMove move) (room_lt lt (.inl move) (by grind))).weaken ?_⟩)
    rw [pathsValue_eq fun u lt lone => noLone u lt ((h.lone_myMove move).mp lone).1, h.halves_myMove lt move]
    simp only [le_def, isLeft.1, and_true]
    omega
  · have := h.cost_pos (noLone w lt)
    simp only [le_def, pathsValue, h.halves_theirMove lt move]
    omega
termination_by room G A B

end Paths

end Verified.Col
