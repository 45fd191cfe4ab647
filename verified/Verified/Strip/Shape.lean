import Verified.Strip.Stretch

/-!
# The edges of a member, unit by unit

All that the rules of theorems need to know about a strip: an edge spans at most two neighbouring units, and
all units but the first and the last have the same edges. From that follows which vertices are adjacent after
units have been repeated.
-/

namespace Verified.Strips

/-- A vertex of a member, named in a way that does not depend on the member's length. -/
inductive Vertex
  | unit (k v : Nat)
  | extra (x : Nat)

/-- A set of vertices. -/
abbrev Region := Vertex → Prop

/-- The edges of a strip. Those at one unit depend on whether it is the first, and whether it is the last. -/
structure Shape where
  width : Nat
  extras : Nat
  isRing : Prop
  within : (isFirst isLast : Prop) → Nat → Nat → Prop
  toExtra : (isFirst isLast : Prop) → Nat → Nat → Prop
  amongExtras : Nat → Nat → Prop
  next : Nat → Nat → Prop

namespace Shape
variable (S : Shape)

/-- The member of length `n` has this vertex. -/
def Has (n : Nat) : Region
  | .unit k v => k < n ∧ v < S.width
  | .extra x => x < S.extras

/-- There is a member of this length. -/
def Admits (n : Nat) : Prop := 0 < n ∧ (S.isRing → 3 ≤ n)

/-- Unit `k'` comes next after unit `k`. -/
def Follows (n k k' : Nat) : Prop := k + 1 = k' ∨ S.isRing ∧ k + 1 = n ∧ k' = 0

/-- Adjacency in the member of length `n`. -/
def Adj (n : Nat) : Vertex → Vertex → Prop
  | .unit k v, .unit k' v' =>
    k = k' ∧ S.within (k = 0) (k + 1 = n) v v' ∨
      S.Follows n k k' ∧ S.next v v' ∨ S.Follows n k' k ∧ S.next v' v
  | .unit k v, .extra x | .extra x, .unit k v => S.toExtra (k = 0) (k + 1 = n) v x
  | .extra x, .extra x' => S.amongExtras x x'

variable {S} {n k k' v v' : Nat}

theorem Admits.add (h : S.Admits n) (more : Nat) : S.Admits (n + more) := by
  unfold Admits at *; grind

theorem adj_same (h : S.Admits n) :
    S.Adj n (.unit k v) (.unit k v') ↔ S.within (k = 0) (k + 1 = n) v v' := by
  simp only [Adj, Follows, Admits] at *; grind

/-- Between two units of which one is neither first nor last, it makes no difference that there is a ring. -/
theorem adj_inner (inner : 0 < k ∧ k + 1 < n ∨ 0 < k' ∧ k' + 1 < n) (differ : k ≠ k') :
    S.Adj n (.unit k v) (.unit k' v') ↔ k + 1 = k' ∧ S.next v v' ∨ k' + 1 = k ∧ S.next v' v := by
  simp only [Adj, Follows]; grind

end Shape

/-- The vertex of which this vertex of the longer member is a copy. -/
def project (e : Nat → Nat) : Vertex → Vertex
  | .unit K v => .unit (origin e K) v
  | .extra x => .extra x

/-- All copies of the vertices of `A`. -/
abbrev copies (e : Nat → Nat) (A : Region) : Region := fun x => A (project e x)

/-- If unit `k'` is beside the origin of `K`, then `K` is the outermost copy on that side. -/
def Faces (e : Nat → Nat) (K k' : Nat) : Prop :=
  (k' = origin e K + 1 → K = origin e K + e (origin e K + 1)) ∧
    (k' + 1 = origin e K → K = origin e K + e (origin e K))

namespace Stretch
variable {S : Shape} {n K K' v v' x : Nat} {e : Nat → Nat} (h : Stretch n e)
include h

theorem has_project (y : Vertex) : S.Has n (project e y) ↔ S.Has (n + e n) y := by
  cases y <;> simp [project, Shape.Has, h.origin_lt]

theorem project_onto : ∀ y, ∃ z, project e z = y
  | .unit k v => ⟨.unit (k + e k) v, by rw [project, h.origin_first]⟩
  | .extra x => ⟨.extra x, rfl⟩

theorem adj_extra_right (y : Vertex) : S.Adj (n + e n) y (.extra x) ↔ S.Adj n (project e y) (.extra x) := by
  cases y <;> simp only [project, Shape.Adj, ← h.is_first, h.is_last]

theorem adj_extra_left (y : Vertex) : S.Adj (n + e n) (.extra x) y ↔ S.Adj n (.extra x) (project e y) := by
  cases y <;> simp only [project, Shape.Adj, ← h.is_first, h.is_last]

/-- Each copy has the edges within its origin. -/
theorem adj_same (admits : S.Admits n) :
    S.Adj (n + e n) (.unit K v) (.unit K v') ↔ S.Adj n (.unit (origin e K) v) (.unit (origin e K) v') := by
  simp only [Shape.adj_same admits, Shape.adj_same (admits.add _), ← h.is_first, h.is_last]

/-- A unit with two copies is repeated. -/
theorem repeats (same : origin e K = origin e K') (differ : K ≠ K') :
    e (origin e K) < e (origin e K + 1) := by
  have := h.origin_spec K
  have := same ▸ h.origin_spec K'
  omega

/-- The copies of one unit form a row. -/
theorem adj_copies (same : origin e K = origin e K') (differ : K ≠ K') :
    S.Adj (n + e n) (.unit K v) (.unit K' v') ↔ K + 1 = K' ∧ S.next v v' ∨ K' + 1 = K ∧ S.next v' v := by
  have := h.inner _ (h.repeats same differ)
  have := h.is_first K
  have := h.is_last K
  have := h.origin_lt K n
  exact Shape.adj_inner (by omega) differ

theorem follows_apart (admits : S.Admits n) (differ : origin e K ≠ origin e K') :
    S.Follows (n + e n) K K' ↔
      S.Follows n (origin e K) (origin e K') ∧ Faces e K (origin e K') ∧ Faces e K' (origin e K) := by
  have := h.origin_spec K
  have := h.origin_spec K'
  have := h.mono (origin e K + 1) (origin e K')
  have := h.mono (origin e K') (origin e K + 1)
  have := h.mono (origin e K' + 1) (origin e K)
  simp only [Shape.Follows, Faces, h.is_last K, h.is_first K']
  by_cases ring : S.isRing
  · have := admits.2 ring
    simp only [ring, true_and]; omega
  · simp only [ring, false_and, or_false]; omega

/-- The edges between two units go to the copies that face each other. -/
theorem adj_apart (admits : S.Admits n) (differ : origin e K ≠ origin e K') :
    S.Adj (n + e n) (.unit K v) (.unit K' v') ↔
      S.Adj n (.unit (origin e K) v) (.unit (origin e K') v') ∧
        Faces e K (origin e K') ∧ Faces e K' (origin e K) := by
  have : K ≠ K' := fun same => differ (same ▸ rfl)
  simp only [Shape.Adj, h.follows_apart admits differ, h.follows_apart admits differ.symm, this, differ]
  grind

/-- A unit that is not repeated faces both ways. -/
theorem faces (single : ¬ e (origin e K) < e (origin e K + 1)) (k' : Nat) : Faces e K k' := by
  have := h.origin_spec K
  unfold Faces; omega

/-- An edge of the longer member comes from one of the shorter, or joins copies of a repeated unit. -/
theorem adj_project (admits : S.Admits n) : ∀ {y z : Vertex}, S.Adj (n + e n) y z →
    S.Adj n (project e y) (project e z) ∨
      ∃ k v v', project e y = .unit k v ∧ project e z = .unit k v' ∧ e k < e (k + 1)
  | y, .extra _, adj => .inl ((h.adj_extra_right y).1 adj)
  | .extra _, z, adj => .inl ((h.adj_extra_left z).1 adj)
  | .unit K v, .unit K' v', adj => by
    by_cases equal : K = K'
    · subst equal; exact .inl ((h.adj_same admits).1 adj)
    by_cases same : origin e K = origin e K'
    · exact .inr ⟨_, v, v', rfl, by rw [project, same], h.repeats same equal⟩
    · exact .inl ((h.adj_apart admits same).1 adj).1

/-- If no unit at or beside `w` is repeated, then all copies of its neighbours are its neighbours. -/
theorem adj_of_project (admits : S.Admits n) {y w : Vertex}
    (calm : ∀ t v k, project e w = .unit t v → e k < e (k + 1) → k + 2 ≤ t ∨ t + 2 ≤ k)
    (near : project e y = project e w ∨ S.Adj n (project e y) (project e w)) :
    y = w ∨ S.Adj (n + e n) y w := by
  match y, w with
  | y, .extra _ => exact near.imp (by cases y <;> simp [project]) (h.adj_extra_right y).2
  | .extra _, .unit _ _ => exact near.imp nofun (h.adj_extra_left _).2
  | .unit K' v', .unit K v =>
    have single := mt (calm _ v (origin e K) rfl) (by omega)
    by_cases same : origin e K = origin e K'
    · obtain rfl : K = K' := Decidable.byContradiction (mt (h.repeats same) single)
      exact near.imp (by simp [project]) (h.adj_same admits).2
    · refine .inr ((h.adj_apart admits (Ne.symm same)).2
        ⟨near.resolve_left fun eq => same (Vertex.unit.inj eq).1.symm, ?_, h.faces single _⟩)
      have := calm _ v (origin e K') rfl
      have := h.origin_spec K'
      unfold Faces; omega

end Stretch

end Verified.Strips
