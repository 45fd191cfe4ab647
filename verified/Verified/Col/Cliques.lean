import Verified.Col.Paths

/-!
# The cliques of a Sum

A clique with at most one hook plays like one private vertex of theirs, its *leader*. That makes the pieces
into `Paths`. A clique with two hooks is a game of its own, which is worth at least 0.
-/

namespace Verified.Col

open Classical Value

variable {G : Graph} {mine shared clique : Nat → Prop} {a b : Nat}

/-- Their move leaves a star or two vertices of mine. -/
theorem Bound.twoHooks (inRange : a < G.size ∧ b < G.size) (differ : a ≠ b)
    (joined : ∀ u, clique u → G.Adj u a ∧ G.Adj u b ∧ ∀ v, clique v → u = v ∨ G.Adj u v) :
    Bound G (fun v => v = a ∨ v = b) (fun v => v = a ∨ v = b ∨ clique v) ⟨0, false⟩ := by
  have := G.adj_comm
  refine .all (fun w _ => ?_) (by simp [leftOption_integer])
  rintro (rfl | rfl | move)
  · exact (Bound.sharedVertex inRange.2).mono (by grind) (by grind)
  · exact (Bound.sharedVertex inRange.1).mono (by grind) (by grind)
  · have := (joined w move).1.2.2.1
    exact ((Bound.privateVertex inRange.1).mono (by grind) (by grind)).weaken (by grind)

/-- How the cliques that have been read are arranged. -/
structure Layout where
  /-- The vertices of the cliques with at most one hook. -/
  plain : Nat → Prop
  leader : Nat → Nat
  /-- A leader, and the hook of its clique. -/
  hook : Nat → Nat → Prop
  /-- The vertices of the cliques with two hooks. -/
  double : Nat → Prop
  doubleHook : Nat → Prop

/-- `taken` are the vertices so far, `once` and `twice` those with one hook or more and with two, and the
cliques count `total` halves. -/
structure Layout.Fits (l : Layout) (G : Graph) (mine shared taken once twice : Nat → Prop) (total : Int) :
    Prop where
  inRange : ∀ v, taken v → v < G.size
  taken : ∀ v, taken v ↔ mine v ∨ l.plain v ∨ l.double v
  disjoint : ∀ v, ¬ (mine v ∧ l.plain v) ∧ ¬ (mine v ∧ l.double v) ∧ ¬ (l.plain v ∧ l.double v)
  leader : ∀ v, l.plain v → l.plain (l.leader v) ∧ l.leader (l.leader v) = l.leader v
  clique : ∀ u v, l.plain u → l.plain v → u ≠ v → l.leader u = l.leader v → G.Adj u v
  hook : ∀ k v, l.hook k v → l.plain k ∧ l.leader k = k ∧ shared v ∧ ¬ l.doubleHook v
  hookEdge : ∀ u v, l.plain u → l.hook (l.leader u) v → G.Adj u v
  oneHook : ∀ k a b, l.hook k a → l.hook k b → a = b
  hooks : ∀ v, ¬ l.doubleHook v → countTo (l.hook · v) G.size = given (once v) + given (twice v)
  once : ∀ v, twice v → once v
  doubleHook : ∀ v, l.doubleHook v → shared v ∧ twice v
  total : total = sumTo (fun k => given (l.plain k ∧ l.leader k = k) (countTo (l.hook k) G.size - 2)) G.size
  doubles : (∀ u v, l.doubleHook u → l.doubleHook v → ¬ G.Adj u v) →
    Bound G l.doubleHook (fun v => l.doubleHook v ∨ l.double v) ⟨0, false⟩

/-- The cliques so far have some layout. -/
def Cliques (G : Graph) (mine shared taken once twice : Nat → Prop) (total : Int) : Prop :=
  ∃ l : Layout, l.Fits G mine shared taken once twice total

namespace Cliques

variable {taken once twice hooks : Nat → Prop} {total : Int}

theorem none (inRange : ∀ v, mine v → v < G.size) :
    Cliques G mine shared mine (fun _ => False) (fun _ => False) 0 := by
  refine ⟨⟨fun _ => False, id, fun _ _ => False, fun _ => False, fun _ => False⟩, ?_⟩
  constructor
  case inRange => exact inRange
  case hooks => intro v _; rw [countTo_zero (by simp)]; grind
  case total => rw [sumTo_zero (by grind)]
  case doubles => simpa using Bound.empty
  all_goals simp

theorem addPlain (h : Cliques G mine shared taken once twice total) (sharedMine : ∀ v, shared v → mine v)
    (nonempty : ∃ k, clique k) (new : ∀ v, clique v → v < G.size ∧ ¬ taken v)
    (joined : ∀ u v, clique u → clique v ∨ hooks v → u = v ∨ G.Adj u v)
    (free : ∀ v, hooks v → shared v ∧ ¬ twice v) (atMostOne : ∀ a b, hooks a → hooks b → a = b) :
    Cliques G mine shared (fun v => taken v ∨ clique v) (fun v => once v ∨ hooks v)
      (fun v => twice v ∨ hooks v ∧ once v) (total + (countTo hooks G.size - 2)) := by
  obtain ⟨l, h⟩ := h
  obtain ⟨k, first⟩ := nonempty
  have fresh (v) (mem : clique v) : ¬ mine v ∧ ¬ l.plain v ∧ ¬ l.double v := by have := h.taken v; grind
  have leader := h.leader
  have noHook (v) : ¬ l.hook k v := fun hook => (fresh k first).2.1 (h.hook k v hook).1
  refine ⟨{ l with
    plain := fun v => l.plain v ∨ clique v
    leader := fun v => if clique v then k else l.leader v
    hook := fun u v => l.hook u v ∨ u = k ∧ hooks v }, ?_⟩
  constructor <;> (try dsimp only)
  case inRange => have := h.inRange; grind
  case taken => have := h.taken; grind
  case disjoint => have := h.disjoint; grind
  case leader => grind
  case clique => have := h.clique; grind
  case hook => have := h.hook; have := h.doubleHook; grind
  case hookEdge => have := h.hookEdge; grind
  case oneHook => have := h.oneHook; grind
  case hooks =>
    intro v single
    rw [countTo_remove (new k first).1, countTo_congr (Q := (l.hook · v)) (by grind), h.hooks v single]
    grind
  case once => have := h.once; grind
  case doubleHook => have := h.doubleHook; grind
  case total =>
    rw [h.total]
    refine (sumTo_except (new k first).1 fun u _ => ?_).symm
    by_cases same : u = k
    · rw [countTo_congr (Q := hooks) (by grind)]; grind
    · rw [countTo_congr (Q := l.hook u) (by grind)]; grind
  case doubles => exact h.doubles

theorem addDouble (h : Cliques G mine shared taken once twice total) (sharedMine : ∀ v, shared v → mine v)
    (new : ∀ v, clique v → v < G.size ∧ ¬ taken v) (isPair : ∀ v, hooks v ↔ v = a ∨ v = b) (differ : a ≠ b)
    (joined : ∀ u v, clique u → clique v ∨ hooks v → u = v ∨ G.Adj u v)
    (free : ∀ v, hooks v → shared v ∧ ¬ once v) :
    Cliques G mine shared (fun v => taken v ∨ clique v) (fun v => once v ∨ hooks v)
      (fun v => twice v ∨ hooks v) total := by
  obtain ⟨l, h⟩ := h
  have fresh (v) (mem : clique v) : ¬ mine v ∧ ¬ l.plain v ∧ ¬ l.double v := by have := h.taken v; grind
  have old (v) (hook : hooks v) : mine v ∧ v < G.size ∧ ¬ l.doubleHook v := by
    have := h.taken v; have := h.inRange v; have := h.doubleHook v; have := h.once v; grind
  refine ⟨{ l with double := fun v => l.double v ∨ clique v,
                   doubleHook := fun v => l.doubleHook v ∨ hooks v },
    { h with inRange := ?_, taken := ?_, disjoint := ?_, hook := ?hook, hooks := ?_, once := ?_,
             doubleHook := ?_, doubles := ?doubles }⟩ <;> (try dsimp only)
  case hook =>
    intro k v hook
    have ⟨plain, _⟩ := h.hook k v hook
    have := @countTo_pos (l.hook · v) G.size k (h.inRange k ((h.taken k).mpr (.inr (.inl plain)))) hook
    have := h.hooks v; have := h.once v
    grind
  case doubles =>
    intro noEdge
    have piece := @Bound.twoHooks G clique a b ⟨(old a (by grind)).2.1, (old b (by grind)).2.1⟩ differ
      fun u mem => by have := joined u a; have := joined u b; grind
    have := h.doubleHook
    have := h.disjoint
    exact ((h.doubles (by grind)).add piece (by constructor <;> grind)).mono (by grind) (by grind)
  · have := h.inRange; grind
  · have := h.taken; grind
  · have := h.disjoint; grind
  · have := h.hooks; grind
  · have := h.once; grind
  · have := h.doubleHook; grind

/-- The links of a vertex of mine: its neighbours among my vertices, and its hooks. -/
noncomputable def links (G : Graph) (mine once twice : Nat → Prop) (v : Nat) : Int :=
  countTo (fun u => G.Adj v u ∧ mine u) G.size + given (once v) + given (twice v)

theorem bound (h : Cliques G mine shared taken once twice total) (sharedMine : ∀ v, shared v → mine v)
    (noBranch : ∀ v, mine v → links G mine once twice v ≤ 1 + given (shared v)) :
    Bound G mine (fun v => taken v ∧ (mine v → shared v))
      ⟨(total + sumTo (fun v => given (mine v ∧ ¬ shared v) (2 - links G mine once twice v)) G.size) * HALF,
        countTo (fun v => shared v ∧ links G mine once twice v = 0) G.size % 2 == 1⟩ := by
  obtain ⟨l, h⟩ := h
  have comm := G.adj_comm
  have inRange (v) (mem : mine v ∨ l.plain v) : v < G.size := h.inRange v (by have := h.taken v; grind)
  have double (v) (hook : l.doubleHook v) :
      shared v ∧ links G mine once twice v = 2 ∧ ∀ u, mine u → ¬ G.Adj v u := by
    have := h.doubleHook v hook; have := h.once v; have := noBranch v
    have := countTo_nonneg (fun u => G.Adj v u ∧ mine u) G.size
    refine ⟨by grind, by grind [links], fun u mem adj => ?_⟩
    have := @countTo_pos (fun u => G.Adj v u ∧ mine u) G.size u adj.2.1 ⟨adj, mem⟩
    grind [links]
  have disjoint := h.disjoint
  have hook := h.hook
  -- Without the cliques that have two hooks, and with only the leaders of the others, the pieces are paths.
  obtain ⟨H, size, adj⟩ : ∃ H : Graph, H.size = G.size ∧
      ∀ u v, H.Adj u v ↔ mine u ∧ mine v ∧ G.Adj u v ∨ l.hook u v ∨ l.hook v u :=
    ⟨⟨G.size, fun u v => mine u ∧ mine v ∧ G.Adj u v ∨ l.hook u v⟩, rfl, fun u v => by
      have := hook u v; have := hook v u; have := comm u v
      have : G.Adj u v → u ≠ v := fun adj => adj.2.2.1
      rw [Graph.Adj]
      grind⟩
  obtain ⟨A, isA⟩ : ∃ A : Nat → Prop, ∀ v, A v ↔ mine v ∧ ¬ l.doubleHook v := ⟨_, fun _ => .rfl⟩
  obtain ⟨B, isB⟩ : ∃ B : Nat → Prop, ∀ v, B v ↔ shared v ∧ ¬ l.doubleHook v ∨ l.plain v ∧ l.leader v = v :=
    ⟨_, fun _ => .rfl⟩
  have degreeMine (v) (mem : A v) : degree H A B v = links G mine once twice v := by
    rw [links, Int.add_assoc, ← h.hooks v (by grind), degree, size]
    exact countTo_split fun u _ => by have := hook u v; have := hook v u; have := double u; grind
  have degreeLeader (k) (mem : l.plain k) : degree H A B k = countTo (l.hook k) G.size := by
    rw [degree, size]
    exact countTo_congr fun v _ => by have := hook k v; have := hook v k; grind
  have paths : Paths H A B := by
    refine ⟨fun v a _ => show degree H A B v ≤ 2 by grind, fun v a b mem _ va vb ha hb => ?_, ?_⟩
    · have : degree H A B v ≤ 1 := by grind
      exact countTo_le_one.mp this a va.2.1 b vb.2.1 ⟨va, .inl ha⟩ ⟨vb, .inl hb⟩
    · intro v a b _ _ _ _ _ _
      have := hook a v; have := hook b v
      exact h.oneHook v a b (by grind) (by grind)
  have counts : halves H A B =
      total + sumTo (fun v => given (mine v ∧ ¬ shared v) (2 - links G mine once twice v)) G.size := by
    rw [h.total, ← sumTo_add, halves, size]
    refine sumTo_congr fun v _ => ?_
    by_cases mine v <;> by_cases l.doubleHook v <;> grind [weight]
  have stars : countTo (Lone H A B) H.size =
      countTo (fun v => shared v ∧ links G mine once twice v = 0) G.size := by
    rw [size]
    refine countTo_congr fun v _ => ?_
    have : Lone H A B v ↔ A v ∧ B v ∧ degree H A B v = 0 :=
      ⟨fun ⟨a, b, lone⟩ => ⟨a, b, countTo_zero fun u _ => by have := lone u; grind⟩, fun ⟨a, b, _⟩ =>
        Classical.byContradiction fun h => by have := degree_pos_of_not_lone h a b; omega⟩
    grind
  have follows : Follows H G id (fun v => if l.plain v then l.leader v else v) A B A
      (fun v => shared v ∧ ¬ l.doubleHook v ∨ l.plain v) := by
    clear degreeMine degreeLeader counts stars double noBranch
    have leader := h.leader
    refine ⟨by grind, by grind, by grind, by grind, fun u _ v _ _ _ _ => ?_⟩
    have := h.clique u v; have := h.hookEdge u v; have := h.hookEdge v u
    by_cases l.plain u <;> by_cases l.plain v <;> grind
  have rest : Bound G _ _ _ := Game.Le.trans paths.bound follows.le
  rw [pathsValue, counts, stars] at rest
  clear degreeMine degreeLeader counts stars follows noBranch adj isB hook
  have := h.taken
  exact (((h.doubles (by grind)).add rest (by constructor <;> grind)).mono (by grind) (by grind)).weaken
    (by simp [le_def])

end Cliques

end Verified.Col
