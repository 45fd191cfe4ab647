import Verified.Strip.Lemma

/-! # Placements as a file gives them -/

namespace Verified.Strips

open Col Reader VertexSet Layout

/-- A permutation of the first so many numbers, and its inverse. -/
structure Permutation where
  order : Array Nat
  inverse : Array Nat

/-- Where `v` goes. An empty array keeps every number. -/
@[inline] def look (order : Array Nat) (v : Nat) : Nat := order.getD v v

/-- Reads the numbers below `count`, in any order. -/
def Permutation.read (count : Nat) : Reader Permutation := do
  let order ← times (fun order : Array Nat => do pure (order.push (← number))) count #[]
  let inverse := (List.range count).foldl (fun inverse v => inverse.setIfInBounds (look order v) v) order
  let undoes f g v := look f v < count && look g (look f v) == v
  require ((List.range count).all fun v => undoes order inverse v && undoes inverse order v)
    "a vertex is out of range, or is used twice"
  pure ⟨order, inverse⟩

theorem Permutation.read_ensures {count : Nat} : (Permutation.read count).Ensures fun p => ∀ v < count,
    (look p.order v < count ∧ look p.inverse (look p.order v) = v) ∧
      look p.inverse v < count ∧ look p.order (look p.inverse v) = v :=
  .skip fun _ => .require fun h => .pure (by simpa using h)

/-- The units go in a row from `start` on. The two orders are those within a unit, and among the extras. -/
structure Laying where
  start : Nat
  isBackwards : Bool
  within : Array Nat
  extras : Array Nat

namespace Laying

/-- Where unit `j` goes in the member of length `n`. -/
def unit (l : Laying) (n j : Nat) : Nat := (l.start + j * if l.isBackwards then n - 1 else 1) % n

/-- The same, with no division unless the row wraps round. -/
@[inline] def quickUnit (l : Laying) (n j : Nat) : Nat :=
  if l.isBackwards then if j ≤ l.start ∧ l.start < n then l.start - j else (l.start + j * (n - 1)) % n
  else if l.start + j < n then l.start + j else (l.start + j) % n

@[csimp] theorem unit_eq : @unit = @quickUnit := by
  funext l n j
  unfold unit quickUnit
  split <;> split
  · obtain ⟨n, rfl⟩ := Nat.exists_eq_add_one_of_ne_zero (n := n) (by omega)
    rw [Nat.add_sub_cancel, show l.start + j * n = l.start - j + j * (n + 1) by rw [Nat.mul_succ]; omega,
      Nat.add_mul_mod_self_right, Nat.mod_eq_of_lt (by omega)]
  · rfl
  · rwa [Nat.mul_one, Nat.mod_eq_of_lt]
  · rw [Nat.mul_one]

@[inline] def placement (l : Laying) (n : Nat) : Placement :=
  ⟨l.isBackwards, l.unit n, look l.within, look l.extras⟩

/-- Appends `first + order i` for each `i` below `count`. -/
def pushImages (first : Nat) (order : Array Nat) (count : Nat) (images : Array Nat) : Array Nat :=
  count.fold (fun i _ images => images.push (first + look order i)) images

/-- The image of each vertex of the member of length `m` in that of length `n`. -/
def images (l : Laying) (s : Layout) (m n : Nat) : Array Nat :=
  pushImages (n * s.width) l.extras s.extras <| m.fold (init := .emptyWithCapacity (s.size m))
    fun j _ => pushImages (l.unit n j * s.width) l.within s.width

/-- The laying goes into the member of length `n`. -/
def Valid (l : Laying) (s : Layout) (n : Nat) : Prop :=
  ∀ m x, s.shape.Has m x → s.shape.Has n ((l.placement n).image x)

def read (s : Layout) (n : Nat) : Reader Laying := do
  let start ← below n "a unit"
  let kind ← below 4 "the kind of a placement"
  if kind < 2 then pure ⟨start, kind == 1, #[], #[]⟩
  else pure ⟨start, kind == 3, (← Permutation.read s.width).order, (← Permutation.read s.extras).order⟩

variable {S : Type} [VertexSet S] {s : Layout} {l : Laying} {m n : Nat}

theorem read_ensures : (read s n).Ensures (·.Valid s n) :=
  below_ensures.bind fun _ lt => .skip fun _ => .ite
    (fun _ => .pure fun
      | _, .unit _ _, has => ⟨Nat.mod_lt _ (Nat.zero_lt_of_lt lt), has.2⟩
      | _, .extra _, has => has)
    fun _ => Permutation.read_ensures.bind fun _ within =>
    Permutation.read_ensures.bind fun _ extras => .pure fun
      | _, .unit _ v, has => ⟨Nat.mod_lt _ (Nat.zero_lt_of_lt lt), (within v has.2).1.1⟩
      | _, .extra x, has => (extras x has).1.1

theorem succeeds_mod (pos : 0 < n) (k : Nat) : Succeeds n (k % n) ((k + 1) % n) := by
  have := Nat.mod_lt k pos
  rw [← Nat.mod_add_mod]
  by_cases last : k % n + 1 = n
  · exact .inr ⟨last, by rw [last, Nat.mod_self]⟩
  · exact .inl ⟨(Nat.mod_eq_of_lt (by omega)).symm, Nat.mod_lt _ pos⟩

theorem inRow (pos : 0 < n) : (l.placement n).InRow n := fun j => by
  cases way : l.isBackwards <;>
    simp only [placement, unit, way, if_true, if_false, Bool.false_eq_true, Nat.succ_mul, ← Nat.add_assoc]
  · exact succeeds_mod pos _
  · have := succeeds_mod pos (l.start + j * (n - 1) + (n - 1))
    rwa [Nat.add_assoc _ (n - 1), Nat.sub_add_cancel pos, Nat.add_mod_right] at this

theorem pushImages_eq {f : Nat → Nat} {first done count : Nat} {order : Array Nat}
    (same : ∀ i < count, first + look order i = f (done + i)) :
    pushImages first order count ((Array.range done).map f) = (Array.range (done + count)).map f := by
  unfold pushImages
  induction count with
  | zero => rfl
  | succ count ih =>
    rw [Nat.fold_succ, ih fun i lt => same i (by omega), same count (by omega), ← Nat.add_assoc,
      Array.range_succ]
    simp

theorem images_eq : l.images s m n =
    (Array.range (s.size m)).map fun z => s.number n ((l.placement n).image (s.name m z)) := by
  generalize eq : (fun z => s.number n ((l.placement n).image (s.name m z))) = f
  have named x (has : s.shape.Has m x) : s.number n ((l.placement n).image x) = f (s.number m x) := by
    simp only [← eq, name_number has]
  have units k (le : k ≤ m) : k.fold (fun j _ => pushImages (l.unit n j * s.width) l.within s.width) #[] =
      (Array.range (k * s.width)).map f := by
    induction k with
    | zero => simp
    | succ k ih =>
      rw [Nat.fold_succ, ih (by omega), Nat.succ_mul]
      exact pushImages_eq fun v lt => named (.unit k v) ⟨le, lt⟩
  exact (congrArg _ (units m (Nat.le_refl m))).trans (pushImages_eq fun x lt => named (.extra x) lt)

theorem images_number {x : Vertex} (has : s.shape.Has m x) :
    (l.images s m n).getD (s.number m x) 0 = s.number n ((l.placement n).image x) := by
  simp [images_eq, Array.getD, number_lt has, name_number has]

/-- The ordinary rule of copies, said of named vertices. -/
theorem Valid.fits {A B : Nat → Prop} (valid : l.Valid s n) (source : s.shape.Admits m)
    (target : s.shape.Admits n) (copy : IsCopy (s.member m) (s.member n) ((l.images s m n).getD · 0) A B) :
    (l.placement n).Fits s.shape m n (fun x => s.shape.Has m x ∧ A (s.number m x))
      fun x => s.shape.Has m x ∧ B (s.number m x) := by
  refine ⟨fun x mem => ?_, fun x y hx hy eq => ?_, fun x y hx hy => ?_, fun x y hx hy => ?_⟩
  · have has := mem.elim And.left And.left
    exact ⟨has, valid m x has⟩
  · rw [← and_or_left] at hx hy
    exact (number_inj hx.1 hy.1).1 <| copy.injective _ _ hx.2 hy.2 <| by
      simp only [images_number hx.1, images_number hy.1, eq]
  · simpa only [images_number hx.1, images_number hy.1, adj_number source hx.1 hy.1,
      adj_number target (valid m x hx.1) (valid m y hy.1)] using copy.mine _ _ hx.2 hy.2
  · simpa only [images_number hx.1, images_number hy.1, adj_number source hx.1 hy.1,
      adj_number target (valid m x hx.1) (valid m y hy.1)] using copy.theirs _ _ hx.2 hy.2

theorem Valid.region_images {old new : S} (valid : l.Valid s n) (inRange : ∀ v ∈ old, v < s.size m)
    (mem : ∀ w, w ∈ new ↔ ∃ v ∈ old, (l.images s m n).getD v 0 = w) :
    s.region n new = (l.placement n).images (s.region m old) := by
  funext y
  refine propext ⟨fun ⟨has, inNew⟩ => ?_, ?_⟩
  · obtain ⟨v, inOld, eq⟩ := (mem _).1 inNew
    have named := has_name.2 (inRange v inOld)
    rw [← @number_name s m v, images_number named] at eq
    exact ⟨_, region_name.2 ⟨inRange v inOld, inOld⟩, (number_inj (valid m _ named) has).1 eq⟩
  · rintro ⟨x, ⟨has, inOld⟩, rfl⟩
    exact ⟨valid m x has, (mem _).2 ⟨_, inOld, images_number has⟩⟩

/-- The ordinary rule of pairings, said of named vertices. -/
theorem Valid.pairs (valid : l.Valid s n) (admits : s.shape.Admits n)
    (pairing : IsPairing (s.member n) ((l.images s n n).getD · 0))
    (copy : IsCopy (s.member n) (s.member n) ((l.images s n n).getD · 0) (· < (s.member n).size)
      (· < (s.member n).size)) : Pairs s.shape n (l.placement n) := by
  have fits := valid.fits admits admits copy
  have all {x} (has : s.shape.Has n x) : s.shape.Has n x ∧ s.number n x < (s.member n).size :=
    ⟨has, size_member ▸ number_lt has⟩
  refine ⟨valid n, fun x y hx hy => fits.injective x y (.inl (all hx)) (.inl (all hy)),
    fun x y hx hy => ⟨fits.mine x y (all hx) (all hy), fits.theirs x y (all hx) (all hy)⟩, fun x has => ?_⟩
  have image := valid n x has
  simpa only [images_number has, images_number image, ne_eq, number_inj image has,
    number_inj (valid n _ image) has, adj_number admits has image] using pairing.paired _ (all has).2

end Laying

end Verified.Strips
