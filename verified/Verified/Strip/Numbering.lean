import Verified.Statement
import Verified.Strip.Shape

/-!
# A strip's shape

The statement numbers the vertices of a member. This file shows that it is the same graph as that of the
strip's `Shape`, whose vertices are named by their units.
-/

namespace Verified.Strips

/-- A strip as the reader gives it, with the number of its extras at hand. -/
structure Layout extends Strip where
  extras : Nat
  extras_eq : extras = toStrip.letters.length
  width_pos : 0 < width
  next_lt : ∀ edge ∈ next, edge.1 < width ∧ edge.2 < width

namespace Layout
variable (s : Layout)

/-- The edge `a-b` is among those at a unit. -/
def Lists (isFirst isLast : Prop) (a b : Nat) : Prop :=
  (a, b) ∈ s.inside ∨ (a, b) ∈ s.every ∨ isFirst ∧ (a, b) ∈ s.first ∨ isLast ∧ (a, b) ∈ s.last

/-- The end `a` is the letter of extra `x`. -/
def Spells (a x : Nat) : Prop := s.width ≤ a ∧ s.letters.idxOf a = x

def shape : Shape where
  width := s.width
  extras := s.extras
  isRing := s.isRing
  within isFirst isLast v v' := v ≠ v' ∧ (s.Lists isFirst isLast v v' ∨ s.Lists isFirst isLast v' v)
  toExtra isFirst isLast v x := ∃ a, s.Spells a x ∧ (s.Lists isFirst isLast v a ∨ s.Lists isFirst isLast a v)
  amongExtras x x' := x ≠ x' ∧
    ((∃ a b, s.Spells a x ∧ s.Spells b x' ∧ s.Lists True True a b) ∨
      ∃ a b, s.Spells a x' ∧ s.Spells b x ∧ s.Lists True True a b)
  next v v' := (v, v') ∈ s.next

/-- How many vertices the member of length `n` has. -/
@[inline] def size (n : Nat) : Nat := n * s.width + s.extras

/-- The number of a vertex in the member of length `n`. -/
@[inline] def number (n : Nat) : Vertex → Nat
  | .unit k v => k * s.width + v
  | .extra x => n * s.width + x

/-- The vertex with this number. -/
@[inline] def name (n z : Nat) : Vertex :=
  if z < n * s.width then .unit (z / s.width) (z % s.width) else .extra (z - n * s.width)

variable {s} {n z k a : Nat} {x y : Vertex}

@[simp] theorem size_member : (s.member n).size = s.size n := by rw [size, s.extras_eq]; rfl

@[simp] theorem number_name : s.number n (s.name n z) = z := by
  unfold name; split
  · exact Nat.div_add_mod' _ _
  · simp only [number]; omega

theorem name_number (has : s.shape.Has n x) : s.name n (s.number n x) = x := by
  match x, has with
  | .extra x, _ => rw [name, if_neg (by simp [number])]; simp [number]
  | .unit k v, ⟨hk, (hv : v < s.width)⟩ =>
    have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right s.width (Nat.succ_le_of_lt hk)
    rw [name, number, if_pos (by omega), Nat.mul_add_mod_of_lt hv, Nat.add_comm,
      Nat.add_mul_div_right _ _ s.width_pos, Nat.div_eq_of_lt hv, Nat.zero_add]

@[simp] theorem has_name : s.shape.Has n (s.name n z) ↔ z < s.size n := by
  unfold name size; split
  · exact iff_of_true ⟨(Nat.div_lt_iff_lt_mul s.width_pos).2 ‹_›, Nat.mod_lt _ s.width_pos⟩ (by omega)
  · show _ < s.extras ↔ _; omega

theorem number_lt (has : s.shape.Has n x) : s.number n x < s.size n := by
  rwa [← has_name, name_number has]

theorem number_inj (hx : s.shape.Has n x) (hy : s.shape.Has n y) : s.number n x = s.number n y ↔ x = y :=
  ⟨fun eq => by rw [← name_number hx, eq, name_number hy], congrArg _⟩

theorem name_inj {z' : Nat} : s.name n z = s.name n z' ↔ z = z' :=
  ⟨fun eq => by rw [← @number_name s n z, eq, number_name], congrArg _⟩

theorem size_mono {m : Nat} (le : m ≤ n) : s.size m ≤ s.size n :=
  Nat.add_le_add_right (Nat.mul_le_mul_right _ le) _

/-- The end `a` in unit `k` stands for this vertex. -/
def StandsFor (s : Layout) (k a : Nat) : Vertex → Prop
  | .unit k' v => k = k' ∧ a = v
  | .extra x => s.Spells a x

theorem number_eq_vertex (has : s.shape.Has n x) (hk : k < n) :
    s.number n x = s.vertex n k a ↔ s.StandsFor k a x := by
  unfold Strip.vertex; split <;> rename_i ha
  · rw [← number, number_inj has (y := .unit k a) ⟨hk, ha⟩]
    cases x <;> simp [StandsFor, Spells] <;> omega
  · match x, has with
    | .extra x, _ => simp [StandsFor, Spells, number]; omega
    | .unit k' v, ⟨hk, (hv : v < s.width)⟩ =>
      have := Nat.succ_mul .. ▸ Nat.mul_le_mul_right s.width (Nat.succ_le_of_lt hk)
      simp only [StandsFor, number]; omega

theorem edge_iff (hx : s.shape.Has n x) (hy : s.shape.Has n y) :
    (s.member n).edge (s.number n x) (s.number n y) ↔ ∃ k < n, ∃ a b, s.StandsFor k a x ∧
      (s.StandsFor k b y ∧ s.Lists (k = 0) (k + 1 = n) a b ∨
        (a, b) ∈ s.next ∧ ∃ k' < n, s.shape.Follows n k k' ∧ s.StandsFor k' b y) := by
  refine exists_congr fun k => and_congr_right fun hk => exists_congr fun a => exists_congr fun b =>
    and_congr (number_eq_vertex hx hk) (or_congr (and_congr (number_eq_vertex hy hk) .rfl)
      (and_congr_right fun _ => ⟨?_, ?_⟩))
  · rintro (⟨lt, eq⟩ | ⟨last, ring, eq⟩)
    · exact ⟨_, lt, .inl rfl, (number_eq_vertex hy lt).1 eq⟩
    · exact ⟨0, by omega, .inr ⟨ring, last, rfl⟩, (number_eq_vertex hy (by omega)).1 eq⟩
  · rintro ⟨k', lt, rfl | ⟨ring, last, rfl⟩, stands⟩
    · exact .inl ⟨lt, (number_eq_vertex hy lt).2 stands⟩
    · exact .inr ⟨last, ring, (number_eq_vertex hy lt).2 stands⟩

theorem edge_units {k' v v' : Nat} (hx : s.shape.Has n (.unit k v)) (hy : s.shape.Has n (.unit k' v')) :
    (s.member n).edge (s.number n (.unit k v)) (s.number n (.unit k' v')) ↔
      k = k' ∧ s.Lists (k = 0) (k + 1 = n) v v' ∨ s.shape.Follows n k k' ∧ (v, v') ∈ s.next := by
  rw [edge_iff hx hy]
  constructor
  · rintro ⟨_, _, _, _, ⟨rfl, rfl⟩, ⟨⟨rfl, rfl⟩, lists⟩ | ⟨next, _, _, follows, rfl, rfl⟩⟩
    · exact .inl ⟨rfl, lists⟩
    · exact .inr ⟨follows, next⟩
  · exact fun edge => ⟨k, hx.1, v, v', ⟨rfl, rfl⟩, edge.imp (fun ⟨same, lists⟩ => ⟨⟨same, rfl⟩, lists⟩)
      fun ⟨follows, next⟩ => ⟨next, k', hy.1, follows, rfl, rfl⟩⟩

theorem edge_extra {v x : Nat} (hv : s.shape.Has n (.unit k v)) (hx : s.shape.Has n (.extra x)) :
    (s.member n).edge (s.number n (.unit k v)) (s.number n (.extra x)) ∨
      (s.member n).edge (s.number n (.extra x)) (s.number n (.unit k v)) ↔
        s.shape.toExtra (k = 0) (k + 1 = n) v x := by
  rw [edge_iff hv hx, edge_iff hx hv]
  constructor
  · rintro (⟨_, _, _, a, ⟨rfl, rfl⟩, ⟨spells, lists⟩ | ⟨next, _, _, _, spells⟩⟩ |
      ⟨_, _, a, _, spells, ⟨⟨rfl, rfl⟩, lists⟩ | ⟨next, _⟩⟩)
    · exact ⟨a, spells, .inl lists⟩
    · exact absurd (s.next_lt _ next).2 (Nat.not_lt.2 spells.1)
    · exact ⟨a, spells, .inr lists⟩
    · exact absurd (s.next_lt _ next).1 (Nat.not_lt.2 spells.1)
  · exact fun ⟨a, spells, lists⟩ => lists.imp (fun lists => ⟨k, hv.1, v, a, ⟨rfl, rfl⟩, .inl ⟨spells, lists⟩⟩)
      fun lists => ⟨k, hv.1, a, v, spells, .inl ⟨⟨rfl, rfl⟩, lists⟩⟩

theorem edge_extras {x x' : Nat} (pos : 0 < n) (hx : s.shape.Has n (.extra x))
    (hy : s.shape.Has n (.extra x')) :
    (s.member n).edge (s.number n (.extra x)) (s.number n (.extra x')) ↔
      ∃ a b, s.Spells a x ∧ s.Spells b x' ∧ s.Lists True True a b := by
  rw [edge_iff hx hy]
  constructor
  · rintro ⟨_, _, a, b, spells, ⟨spells', lists⟩ | ⟨next, _⟩⟩
    · exact ⟨a, b, spells, spells', by grind only [Lists]⟩
    · exact absurd (s.next_lt _ next).1 (Nat.not_lt.2 spells.1)
  · rintro ⟨a, b, spells, spells', lists⟩
    by_cases last : (a, b) ∈ s.last
    · exact ⟨n - 1, by omega, a, b, spells, .inl ⟨spells', by grind only [Lists]⟩⟩
    · exact ⟨0, pos, a, b, spells, .inl ⟨spells', by grind only [Lists]⟩⟩

/-- The two descriptions of a member have the same edges. -/
theorem adj_number (admits : s.shape.Admits n) (hx : s.shape.Has n x) (hy : s.shape.Has n y) :
    (s.member n).Adj (s.number n x) (s.number n y) ↔ s.shape.Adj n x y := by
  simp only [Graph.Adj, size_member, number_lt hx, number_lt hy, true_and, ne_eq, number_inj hx hy]
  match x, y with
  | .unit k v, .extra x => simp only [edge_extra hx hy, Shape.Adj]; simp
  | .extra x, .unit k v => rw [or_comm]; simp only [edge_extra hy hx, Shape.Adj]; simp
  | .extra x, .extra x' =>
    rw [edge_extras admits.1 hx hy, edge_extras admits.1 hy hx, Vertex.extra.injEq]; rfl
  | .unit k v, .unit k' v' =>
    rw [edge_units hx hy, edge_units hy hx, Vertex.unit.injEq]
    by_cases same : k = k'
    · subst same
      have : ¬ s.shape.Follows n k k := by unfold Shape.Follows; grind only [Shape.Admits]
      simp only [Shape.Adj, this, false_and, or_false, true_and]; rfl
    · simp only [Shape.Adj, same, Ne.symm same, false_and, false_or, not_false_eq_true, true_and]; rfl

theorem adj_name {z' : Nat} (admits : s.shape.Admits n) : (s.member n).Adj z z' ↔
    z < s.size n ∧ z' < s.size n ∧ s.shape.Adj n (s.name n z) (s.name n z') := by
  have same (hz : z < s.size n) (hz' : z' < s.size n) := adj_number admits (has_name.2 hz) (has_name.2 hz')
  simp only [number_name] at same
  refine ⟨fun adj => ?_, fun ⟨hz, hz', adj⟩ => (same hz hz').2 adj⟩
  have hz := size_member ▸ adj.1
  have hz' := size_member ▸ adj.2.1
  exact ⟨hz, hz', (same hz hz').1 adj⟩

end Layout

end Verified.Strips
