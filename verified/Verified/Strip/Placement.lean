import Verified.Strip.Shape

/-!
# Placements grow

A placement lays a part on its goal. If units of the goal are repeated, and the part's units on them alike,
then the longer part lies on the longer goal. It keeps or drops edges as the shorter one does.
-/

namespace Verified.Strips

/-- Where the units of a part go, the vertices within each unit, and the extras. -/
structure Placement where
  isBackwards : Bool
  unit : Nat → Nat
  within : Nat → Nat
  extra : Nat → Nat

/-- The image of a vertex. -/
def Placement.image (p : Placement) : Vertex → Vertex
  | .unit j v => .unit (p.unit j) (p.within v)
  | .extra x => .extra (p.extra x)

/-- The image of a set. -/
def Placement.images (p : Placement) (A : Region) : Region := fun y => ∃ x, A x ∧ p.image x = y

/-- Unit `k'` comes after `k` if the member of length `n` is taken as a ring. -/
def Succeeds (n k k' : Nat) : Prop := k + 1 = k' ∧ k' < n ∨ k + 1 = n ∧ k' = 0

/-- The units go in a row, in the placement's direction, round the member of length `n`. -/
def Placement.InRow (p : Placement) (n : Nat) : Prop :=
  ∀ j, if p.isBackwards then Succeeds n (p.unit (j + 1)) (p.unit j)
    else Succeeds n (p.unit j) (p.unit (j + 1))

/-- The placement of the part stretched by `d` on the goal stretched by `e`. -/
def Placement.stretched (p : Placement) (d e : Nat → Nat) : Placement :=
  { p with
    unit := fun J =>
      let j := origin d J
      p.unit j + e (p.unit j) + if p.isBackwards then j + d (j + 1) - J else J - (j + d j) }

/-- The placement copies `(A, B)` from the member of length `m` to that of length `n`, where I have no more
edges and they no fewer. -/
structure Placement.Fits (p : Placement) (S : Shape) (m n : Nat) (A B : Region) : Prop where
  has : ∀ x, A x ∨ B x → S.Has m x ∧ S.Has n (p.image x)
  injective : ∀ x y, A x ∨ B x → A y ∨ B y → p.image x = p.image y → x = y
  mine : ∀ x y, A x → A y → S.Adj n (p.image x) (p.image y) → S.Adj m x y
  theirs : ∀ x y, B x → B y → S.Adj m x y → S.Adj n (p.image x) (p.image y)

/-- `A` has a vertex in unit `k`. -/
def Occupies (A : Region) (k : Nat) : Prop := ∃ v, A (.unit k v)

/-- `A` has the same vertices in unit `j` as in one beside it. -/
def HasTwin (A : Region) (j : Nat) : Prop :=
  ∃ i, (i = j ∨ i + 1 = j) ∧ ∀ v, A (.unit j v) → A (.unit i v) ∧ A (.unit (i + 1) v)

/-- The part has length `m` and the vertices `U`, and the goal has length `n`. Each unit of the part is
repeated as often as its image, which it then has to itself. -/
structure InStep (S : Shape) (p : Placement) (U : Region) (m n : Nat) (d e : Nat → Nat) : Prop where
  admitsPart : S.Admits m
  admitsGoal : S.Admits n
  part : Stretch m d
  goal : Stretch n e
  inRow : p.InRow n
  equal : ∀ j, Occupies U j → d (j + 1) + e (p.unit j) = d j + e (p.unit j + 1)
  alone : ∀ j j', Occupies U j → Occupies U j' → p.unit j = p.unit j' → d j < d (j + 1) → j = j'

namespace InStep
variable {S : Shape} {p : Placement} {U : Region} {m n J J' : Nat} {d e : Nat → Nat}
  (h : InStep S p U m n d e)
include h

theorem origin_unit (used : Occupies U (origin d J)) :
    origin e ((p.stretched d e).unit J) = p.unit (origin d J) := by
  have := h.equal _ used
  have := h.part.origin_spec J
  apply h.goal.origin_eq <;> simp only [Placement.stretched] <;> split <;> omega

/-- The copies of a vertex go to copies of its image. -/
theorem project_image : ∀ {x}, copies d U x → project e ((p.stretched d e).image x) = p.image (project d x)
  | .unit _ v, mem => congrArg (Vertex.unit · _) (h.origin_unit ⟨v, mem⟩)
  | .extra _, _ => rfl

theorem images_copies {A : Region} (sub : ∀ x, A x → U x) :
    (p.stretched d e).images (copies d A) = copies e (p.images A) := by
  funext y
  refine propext ⟨fun ⟨x, mem, eq⟩ => ⟨_, mem, eq ▸ (h.project_image (sub _ mem)).symm⟩,
    fun ⟨x, mem, eq⟩ => ?_⟩
  match x, y, eq with
  | .extra x, .extra _, eq => exact ⟨.extra x, mem, eq⟩
  | .unit j v, .unit K w, eq =>
    obtain ⟨unit, rfl⟩ := Vertex.unit.inj eq
    have := h.equal j ⟨v, sub _ mem⟩
    have := unit ▸ h.goal.origin_spec K
    let J := j + d j +
      if p.isBackwards then p.unit j + e (p.unit j + 1) - K else K - (p.unit j + e (p.unit j))
    have from_j : origin d J = j := by apply h.part.origin_eq <;> simp only [J] <;> split <;> omega
    refine ⟨.unit J v, by simpa only [copies, project, from_j], congrArg (Vertex.unit · _) ?_⟩
    simp only [Placement.stretched, from_j]
    simp only [J]; split <;> omega

/-- The copies of a unit keep their distances. -/
theorem unit_sub (same : origin d J = origin d J') :
    if p.isBackwards then (p.stretched d e).unit J + J = (p.stretched d e).unit J' + J'
    else (p.stretched d e).unit J + J' = (p.stretched d e).unit J' + J := by
  have := h.part.origin_spec J
  have := same ▸ h.part.origin_spec J'
  simp only [Placement.stretched, ← same]; split <;> omega

theorem injective (short : ∀ x y, U x → U y → p.image x = p.image y → x = y) (x y : Vertex)
    (hx : copies d U x) (hy : copies d U y) (eq : (p.stretched d e).image x = (p.stretched d e).image y) :
    x = y := by
  have same := short _ _ hx hy (by rw [← h.project_image hx, ← h.project_image hy, eq])
  match x, y, same with
  | .extra _, .extra _, same => exact same
  | .unit J v, .unit J' v', same =>
    obtain ⟨origins, rfl⟩ := Vertex.unit.inj same
    have := (Vertex.unit.inj eq).1
    have := h.unit_sub origins
    exact congrArg (Vertex.unit · v) (by split at this <;> omega)

/-- A copy faces a neighbouring unit just when its image does. -/
theorem faces {j' : Nat} (used : Occupies U (origin d J))
    (near : S.Follows m (origin d J) j' ∨ S.Follows m j' (origin d J)) :
    Faces d J j' ↔ Faces e ((p.stretched d e).unit J) (p.unit j') := by
  have equal := h.equal _ used
  have spec := h.part.origin_spec J
  by_cases repeated : d (origin d J) < d (origin d J + 1)
  · have := h.part.inner _ repeated
    have := h.goal.inner (p.unit (origin d J)) (by omega)
    have near : j' = origin d J + 1 ∨ j' + 1 = origin d J := by unfold Shape.Follows at near; omega
    simp only [Faces, h.origin_unit used]
    simp only [Placement.stretched]
    rcases near with rfl | before
    · have row := h.inRow (origin d J)
      unfold Succeeds at row
      split at row <;> simp only [*, if_true, if_false, Bool.false_eq_true, true_imp_iff] <;> omega
    · have row := before ▸ h.inRow j'
      unfold Succeeds at row
      split <;> rename_i way <;> simp only [way, if_true, if_false, Bool.false_eq_true] at row <;> omega
  · exact iff_of_true (h.part.faces repeated _) (h.goal.faces (by rw [h.origin_unit used]; omega) _)

omit h in
/-- The edge or gap between `x` and `y` of the longer part, and that between their images, are like those of
`x₀` and `y₀` in the shorter one, under conditions that agree if there is an edge in the part. -/
def Mirrors (S : Shape) (p : Placement) (m n : Nat) (d e : Nat → Nat) (x y x₀ y₀ : Vertex) : Prop :=
  ∃ P Q : Prop, (S.Adj (m + d m) x y ↔ S.Adj m x₀ y₀ ∧ P) ∧
    (S.Adj (n + e n) ((p.stretched d e).image x) ((p.stretched d e).image y) ↔
      S.Adj n (p.image x₀) (p.image y₀) ∧ Q) ∧
    (S.Adj m x₀ y₀ → (P ↔ Q))

/-- Two copies of a unit are like that unit and its twin. -/
theorem mirrors_copies {A : Region} {v v' : Nat} (sub : ∀ x, A x → U x) (twin : HasTwin A (origin d J))
    (hx : A (.unit (origin d J) v)) (hy : A (.unit (origin d J') v')) (same : origin d J = origin d J')
    (differ : J ≠ J') : ∃ x₀ y₀, A x₀ ∧ A y₀ ∧ Mirrors S p m n d e (.unit J v) (.unit J' v') x₀ y₀ := by
  obtain ⟨i, beside, twin⟩ := twin
  have used : Occupies U (origin d J) := ⟨v, sub _ hx⟩
  have repeated := h.part.repeats same differ
  have equal := h.equal _ used
  have inPart : 0 < i ∧ i + 1 < m ∨ 0 < i + 1 ∧ i + 1 + 1 < m := by have := h.part.inner _ repeated; omega
  have inGoal : 0 < p.unit i ∧ p.unit i + 1 < n ∨ 0 < p.unit (i + 1) ∧ p.unit (i + 1) + 1 < n := by
    have := h.goal.inner (p.unit (origin d J)) (by omega)
    rcases beside with eq | eq <;> rw [← eq] at this <;> omega
  have row : if p.isBackwards then p.unit (i + 1) + 1 = p.unit i else p.unit i + 1 = p.unit (i + 1) := by
    have row := h.inRow i
    unfold Succeeds at row
    split at row <;> simp only [*, if_true, if_false, Bool.false_eq_true] <;> omega
  have distance := h.unit_sub same
  have apart : p.unit i ≠ p.unit (i + 1) := by split at row <;> omega
  have long := h.goal.adj_copies (S := S) (v := p.within v) (v' := p.within v')
    ((h.origin_unit used).trans (same ▸ (h.origin_unit (same ▸ used)).symm)) (by split at distance <;> omega)
  have short := h.part.adj_copies (S := S) (v := v) (v' := v') same differ
  have hx := twin v hx
  have hy := twin v' (same ▸ hy)
  clear twin equal repeated beside used sub h same
  rcases Nat.lt_or_gt_of_ne differ with order | order
  · refine ⟨_, _, hx.1, hy.2, J + 1 = J', J + 1 = J', ?_, long.trans ?_, fun _ => .rfl⟩
    · rw [short, Shape.adj_inner inPart (by omega)]; grind
    · rw [Placement.image, Placement.image, Shape.adj_inner inGoal apart]; grind
  · refine ⟨_, _, hx.2, hy.1, J' + 1 = J, J' + 1 = J, ?_, long.trans ?_, fun _ => .rfl⟩
    · rw [short, Shape.adj_inner inPart.symm (by omega)]; grind
    · rw [Placement.image, Placement.image, Shape.adj_inner inGoal.symm apart.symm]; grind

/-- Copies of different units are like those units. -/
theorem mirrors_apart {v v' : Nat} (used : Occupies U (origin d J)) (used' : Occupies U (origin d J'))
    (differ : origin d J ≠ origin d J') :
    Mirrors S p m n d e (.unit J v) (.unit J' v') (.unit (origin d J) v) (.unit (origin d J') v') := by
  have short := h.part.adj_apart (v := v) (v' := v') h.admitsPart differ
  by_cases wraps : p.unit (origin d J) = p.unit (origin d J')
  · have single := mt (h.alone _ _ used used' wraps) differ
    have single' := mt (h.alone _ _ used' used wraps.symm) differ.symm
    have same : (p.stretched d e).unit J' = (p.stretched d e).unit J := by
      have := h.part.origin_spec J
      have := h.part.origin_spec J'
      simp only [Placement.stretched, wraps]; split <;> omega
    refine ⟨_, True, short, ?_, fun _ => iff_true_intro ⟨h.part.faces single _, h.part.faces single' _⟩⟩
    simp only [Placement.image, same, h.goal.adj_same h.admitsGoal, h.origin_unit used, wraps, and_true]
    rfl
  · have long := h.goal.adj_apart (v := p.within v) (v' := p.within v') (K := (p.stretched d e).unit J)
      (K' := (p.stretched d e).unit J') h.admitsGoal (by rwa [h.origin_unit used, h.origin_unit used'])
    rw [h.origin_unit used, h.origin_unit used'] at long
    refine ⟨_, _, short, long, fun adj => ?_⟩
    have near := (adj.resolve_left (differ ·.1)).imp And.left And.left
    rw [h.faces used near, h.faces used' near.symm]

/-- Each two vertices of the longer part are like two of the shorter. -/
theorem mirrors {A : Region} (sub : ∀ x, A x → U x) (twins : ∀ j, d j < d (j + 1) → HasTwin A j) :
    ∀ x y, copies d A x → copies d A y → ∃ x₀ y₀, A x₀ ∧ A y₀ ∧ Mirrors S p m n d e x y x₀ y₀
  | x, .extra _, hx, hy => ⟨_, _, hx, hy, True, True, by rw [and_true]; exact h.part.adj_extra_right x,
      by rw [and_true, ← h.project_image (sub _ hx)]; exact h.goal.adj_extra_right _, by simp⟩
  | .extra _, y, hx, hy => ⟨_, _, hx, hy, True, True, by rw [and_true]; exact h.part.adj_extra_left y,
      by rw [and_true, ← h.project_image (sub _ hy)]; exact h.goal.adj_extra_left _, by simp⟩
  | .unit J v, .unit J' v', hx, hy => by
    by_cases equal : J = J'
    · subst equal
      refine ⟨_, _, hx, hy, True, True, ?_, ?_, by simp⟩ <;> rw [and_true]
      · exact h.part.adj_same h.admitsPart
      · rw [← h.project_image (sub _ hx), ← h.project_image (sub _ hy)]; exact h.goal.adj_same h.admitsGoal
    by_cases same : origin d J = origin d J'
    · exact h.mirrors_copies sub (twins _ (h.part.repeats same equal)) hx hy same equal
    · exact ⟨_, _, hx, hy, h.mirrors_apart ⟨v, sub _ hx⟩ ⟨v', sub _ hy⟩ same⟩

end InStep

/-- The longer part fits on the longer goal. -/
theorem Placement.Fits.stretched {S : Shape} {p : Placement} {A B : Region} {m n : Nat} {d e : Nat → Nat}
    (fits : p.Fits S m n A B) (h : InStep S p (fun x => A x ∨ B x) m n d e)
    (twins : ∀ j, d j < d (j + 1) → HasTwin A j ∧ HasTwin B j) :
    (p.stretched d e).Fits S (m + d m) (n + e n) (copies d A) (copies d B) where
  has x mem := by
    rw [← h.part.has_project, ← h.goal.has_project, h.project_image mem]; exact fits.has _ mem
  injective := h.injective fits.injective
  mine x y hx hy := by
    obtain ⟨x₀, y₀, hx₀, hy₀, P, Q, part, goal, agree⟩ :=
      h.mirrors (fun _ => .inl) (fun j repeated => (twins j repeated).1) x y hx hy
    rw [part, goal]
    exact fun ⟨adj, q⟩ => have adj := fits.mine _ _ hx₀ hy₀ adj; ⟨adj, (agree adj).2 q⟩
  theirs x y hx hy := by
    obtain ⟨x₀, y₀, hx₀, hy₀, P, Q, part, goal, agree⟩ :=
      h.mirrors (fun _ => .inr) (fun j repeated => (twins j repeated).2) x y hx hy
    rw [part, goal]
    exact fun ⟨adj, p⟩ => ⟨fits.theirs _ _ hx₀ hy₀ adj, (agree adj).1 p⟩

end Verified.Strips
