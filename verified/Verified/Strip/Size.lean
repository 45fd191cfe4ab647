import Verified.Strip.Placement

/-!
# The size of a position

Lemmas are proved by induction on how many vertices the two players have.
-/

namespace Verified.Strips

/-- The list has only vertices of `A`, and none twice. -/
def Among (l : List Vertex) (A : Region) : Prop := l.Nodup ∧ ∀ x ∈ l, A x

/-- `|A| + |B| < size`. -/
def Smaller (A B : Region) (size : Nat) : Prop := ∀ a b, Among a A → Among b B → a.length + b.length < size

variable {A B A' B' : Region} {size : Nat} {p : Placement} {l : List Vertex}

theorem not_smaller_zero : ¬ Smaller A B 0 := fun h => nomatch h [] [] (by simp [Among]) (by simp [Among])

theorem Among.map (h : Among l A) (injective : ∀ x y, A x → A y → p.image x = p.image y → x = y) :
    Among (l.map p.image) (p.images A) :=
  ⟨List.pairwise_map.2 (h.1.imp_of_mem fun hx hy => mt (injective _ _ (h.2 _ hx) (h.2 _ hy))),
    List.forall_mem_map.2 fun x mem => ⟨x, h.2 x mem, rfl⟩⟩

theorem Among.mono (h : Among l A) (sub : ∀ x, A x → A' x) : Among l A' :=
  ⟨h.1, fun x mem => sub x (h.2 x mem)⟩

theorem Smaller.of_images {S : Shape} {m n : Nat} (h : Smaller (p.images A) (p.images B) size)
    (fits : p.Fits S m n A B) : Smaller A B size := fun a b ha hb => by
  simpa using h _ _ (ha.map fun x y hx hy => fits.injective x y (.inl hx) (.inl hy))
    (hb.map fun x y hx hy => fits.injective x y (.inr hx) (.inr hy))

theorem Smaller.of_within (h : Smaller A' B' size) (mine : ∀ x, A x → A' x) (theirs : ∀ x, B x → B' x) :
    Smaller A B size := fun a b ha hb => h a b (ha.mono mine) (hb.mono theirs)

/-- A position that lacks a vertex of another is smaller. -/
theorem Smaller.of_lacks (h : Smaller A' B' (size + 1)) (mine : ∀ x, A x → A' x) (theirs : ∀ x, B x → B' x)
    {x : Vertex} (lacks : A' x ∧ ¬ A x ∨ B' x ∧ ¬ B x) : Smaller A B size := fun a b ha hb => by
  have cons {l A A'} (h : Among l A) (sub : ∀ x, A x → A' x) (lacks : A' x ∧ ¬ A x) : Among (x :: l) A' :=
    ⟨List.nodup_cons.2 ⟨mt (h.2 x) lacks.2, h.1⟩,
      List.forall_mem_cons.2 ⟨lacks.1, fun y mem => sub y (h.2 y mem)⟩⟩
  rcases lacks with lacks | lacks
  · have := h _ b (cons ha mine lacks) (hb.mono theirs); rw [List.length_cons] at this; omega
  · have := h a _ (ha.mono mine) (cons hb theirs lacks); rw [List.length_cons] at this; omega

/-- A position within finitely many vertices has a size. -/
theorem exists_smaller (all : List Vertex) (mine : ∀ x, A x → x ∈ all) (theirs : ∀ x, B x → x ∈ all) :
    ∃ size, Smaller A B size :=
  ⟨2 * all.length + 1, fun a b ha hb => by
    have := ha.1.length_le_of_subset (l₂ := all) (ha.mono mine).2
    have := hb.1.length_le_of_subset (l₂ := all) (hb.mono theirs).2
    omega⟩

end Verified.Strips
